#include "engine/builds/bazel/known_repositories.h"

#include "absl/strings/str_cat.h"

namespace tfconfig::bazel {
namespace {

std::string Constraint(string_view setting, string_view values, string_view aliases = "{}") {
  return absl::StrCat("constraint_setting(name = '", setting, "')\n",
                      "[constraint_value(name = name, constraint_setting = '", setting,
                      "') for name in '", values, "'.split(' ')]\n",
                      "[alias(name = name, actual = to) for name, to in ", aliases, ".items()]\n");
}

constexpr string_view kConditions = R"(
[config_setting(name = name, constraint_values = ["@platforms//os:" + os]) for name, os in {
    "darwin": "macos", "freebsd": "freebsd", "linux": "linux", "openbsd": "openbsd",
    "windows": "windows"}.items()]
[config_setting(
    name = name + "_" + cpu,
    constraint_values = ["@platforms//os:" + os, "@platforms//cpu:" + cpu.replace("x64", "x86_64")],
) for name, os, cpus in [
    ("darwin", "macos", ["x86_64", "arm64", "arm64e"]),
    ("linux", "linux", ["x86_64", "aarch64", "ppc", "ppc64le", "s390x", "mips64", "riscv64"]),
    ("windows", "windows", ["x64", "arm64"]),
] for cpu in cpus]
config_setting(name = "windows_msvc", values = {"cpu": "x64_windows_msvc"})
config_setting(name = "host_windows_x64_constraint", values = {"host_cpu": "x64_windows"})
config_setting(name = "host_windows_arm64_constraint", values = {"host_cpu": "arm64_windows"})
alias(name = "host_windows", actual = select({
    ":host_windows_arm64_constraint": ":host_windows_arm64_constraint",
    "//conditions:default": ":host_windows_x64_constraint"}))
config_setting(name = "remote", values = {"define": "EXECUTOR=remote"})
config_setting(name = "debian_build", values = {"define": "distribution=debian"})
)";

constexpr string_view kCompilers = R"(
[config_setting(name = name, flag_values = {"@bazel_tools//tools/cpp:compiler": name})
 for name in ["clang", "clang-cl", "emscripten", "gcc", "mingw-gcc", "msvc-cl"]]
)";

// Old workspaces name the constraints of @platforms through these.
constexpr string_view kOldConstraints = R"(
[alias(name = name, actual = "@platforms//%s:%s" % (kind, name)) for kind, names in {
    "os": ["android", "freebsd", "ios", "linux", "osx", "windows"],
    "cpu": ["aarch64", "arm", "ppc", "s390x", "x86_32", "x86_64"]}.items() for name in names]
)";

// They are read as templates, so %{unknown} is an unknown value.
constexpr std::pair<string_view, string_view> kSkylib[] = {
    {"dicts.bzl", R"(
dicts = struct(
    add = lambda *all, **more: {key: d[key] for d in all + (more,) for key in d},
    omit = lambda d, keys: {key: d[key] for key in d if key not in keys},
    pick = lambda d, keys: {key: d[key] for key in keys if key in d},
))"},
    {"collections.bzl", R"(
collections = struct(
    uniq = lambda items: {item: None for item in items}.keys(),
    before_each = lambda first, items: [x for item in items for x in (first, item)],
    after_each = lambda last, items: [x for item in items for x in (item, last)],
))"},
    {"types.bzl", R"(
def _is(name):
    return lambda value: type(value) == name

types = struct(is_set = %{unknown}, **{
    "is_" + name: _is(name)
    for name in ["bool", "depset", "dict", "function", "int", "list", "string", "tuple"]
}))"},
    {"paths.bzl", R"(
def _join(path, *parts):
    for part in parts:
        joint = "/" if path and not path.endswith("/") else ""
        path = part if part.startswith("/") else path + joint + part
    return path

def _split_extension(path):
    dot = path.rfind(".")
    return (path[:dot], path[dot:]) if dot > path.rfind("/") + 1 else (path, "")

paths = struct(
    basename = lambda path: path.split("/")[-1],
    dirname = lambda path: path[:path.rfind("/") + 1].rstrip("/") or ("/" if path[:1] == "/" else ""),
    is_absolute = lambda path: path[:1] == "/" or (len(path) > 2 and path[1] == ":"),
    join = _join,
    split_extension = _split_extension,
    replace_extension = lambda path, extension: _split_extension(path)[0] + extension,
    **{name: %{unknown} for name in ["is_normalized", "normalize", "relativize", "starts_with"]}
))"},
};

}  // namespace

std::optional<std::string> KnownExtension(string_view label) {
  for (const auto& [name, text] : kSkylib) {
    if (label == absl::StrCat("@bazel_skylib//lib:", name)) return std::string(text);
  }
  return std::nullopt;
}

std::optional<std::string> KnownBuildFile(string_view repository, string_view package) {
  if (repository == "platforms" && package == "os") {
    return Constraint("os",
                      "android chromiumos emscripten freebsd fuchsia haiku ios linux netbsd nixos "
                      "none openbsd osx qnx tvos uefi visionos vxworks wasi watchos windows",
                      "{'macos': 'osx'}");
  }
  if (repository == "platforms" && package == "cpu") {
    return Constraint("cpu",
                      "aarch32 aarch64 arm64_32 arm64e armv6-m armv7 armv7-m armv7e-m armv7e-mf "
                      "armv7k armv8-m cortex-r52 cortex-r82 i386 mips64 ppc ppc32 ppc64le riscv32 "
                      "riscv64 s390x wasm32 wasm64 x86_32 x86_64",
                      "{'arm': 'aarch32', 'arm64': 'aarch64'}");
  }
  if (repository == "platforms" && package.empty()) {
    return Constraint("incompatible_setting", "incompatible");
  }
  if (repository == "bazel_tools" && package == "src/conditions") return std::string(kConditions);
  if (repository == "bazel_tools" && package == "platforms") return std::string(kOldConstraints);
  if (repository == "rules_cc" && package == "cc/compiler") return std::string(kCompilers);
  if (repository == "apple_support" && package == "constraints") {
    return Constraint("target_environment", "device simulator catalyst");
  }
  return std::nullopt;
}

}  // namespace tfconfig::bazel
