# shellcheck shell=bash
# Sourced by the other scripts here and by .ci/run: installs packages and builds.
# All output goes to stderr, so that stdout is tfconfig's alone.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
build=$root/build

# install_packages GROUP...: installs what is missing of those groups in tools/packages.txt.
install_packages() {
  local group name rest wanted=() missing=() sudo=()
  while read -r group name rest; do
    if [[ -n $group && " $* " == *" $group "* ]]; then wanted+=("$name"); fi
  done <"$root/tools/packages.txt"

  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    [[ -f $build/CMakeCache.txt ]] ||
      echo "There is no apt here. Install your system's equivalents of: ${wanted[*]}" >&2
    return 0
  fi

  local installed
  installed=$(dpkg-query -W -f '${Package} ${db:Status-Status}\n' "${wanted[@]}" 2>/dev/null) || true
  for name in "${wanted[@]}"; do
    [[ $'\n'$installed == *$'\n'"$name installed"* ]] || missing+=("$name")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    sudo=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source fails the update, although the packages may come from another.
  "${sudo[@]}" apt-get update -qq >&2 </dev/null || true
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# install_page_tools: two browsers, and the packages of package.json, which test and lint the page.
install_page_tools() {
  [[ -n ${CHROMIUM-} ]] || command -v chromium >/dev/null || install_packages chromium
  [[ -n ${FIREFOX-} ]] || command -v firefox >/dev/null || install_packages firefox
  # Debian's npm would remove a Node.js that came from elsewhere.
  command -v npm >/dev/null || install_packages node
  if command -v npm >/dev/null &&
    [[ $root/package-lock.json -nt $root/node_modules/.package-lock.json ]]; then
    npm ci --prefix "$root" --ignore-scripts --no-audit --no-fund >&2 </dev/null
  fi
}

# Prints the folder of the system's source package of yaml-cpp, or nothing if there is none to have.
yaml_source() {
  local folder=$build/yaml-cpp-source
  [[ -f /etc/debian_version && $* != *-DTFCONFIG_STATIC=OFF* ]] || return 0
  [[ $* != *-DTFCONFIG_YAML_SOURCE=* ]] || return 0
  if [[ -d $folder ]] || "$root/tools/fetch-source" yaml-cpp "$folder" >&2; then
    echo "$folder"
  else
    echo "Without yaml-cpp's source, large catalogues load more slowly." >&2
  fi
}

# link_headers FOLDER NAME...: puts those of /usr/include, which are the same for every system, where a
# cross compiler can see them without seeing this system's own.
link_headers() {
  local name
  mkdir -p "$1"
  for name in "${@:2}"; do ln -sfn "/usr/include/$name" "$1/$name"; done
}

# build_target TARGET [CMAKE_OPTION...]: prints nothing when all is up to date.
build_target() {
  local target=$1
  shift
  mkdir -p "$build"
  {
    if command -v flock >/dev/null; then flock 9; fi
    if [[ $# -gt 0 || ! (-f $build/build.ninja || -f $build/Makefile) ]]; then
      CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$build" --log-level=WARNING \
        "-DTFCONFIG_YAML_SOURCE=$(yaml_source "$@")" "$@"
    fi
    cmake --build "$build" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)" |
      while IFS= read -r line; do
        [[ $line == *"no work to do"* || $line == *"Re-checking globbed"* ]] || echo "$line"
      done
  } >&2 </dev/null 9>"$build/.lock"
}

# build_sanitized TARGET SANITIZERS OPTIMISATION: the same with clang, into $build.
build_sanitized() {
  CXX=clang++ build_target "$1" "-DTFCONFIG_SANITIZERS=$2" "-DCMAKE_CXX_FLAGS=$3" \
    -DCMAKE_BUILD_TYPE=None -DTFCONFIG_STATIC=OFF -DTFCONFIG_TESTS=ON -DTFCONFIG_WERROR=ON
}
