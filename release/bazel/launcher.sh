#!/bin/sh
# Runs tfconfig where `bazel run` was typed, or in a test at the top of the checkout.
set -eu
programs=${0%.sh}.programs
case $programs in /*) ;; *) programs=$PWD/$programs ;; esac
case $(uname -sm) in
  "Linux x86_64") program=$programs/linux-x86_64/tfconfig ;;
  "Linux aarch64") program=$programs/linux-arm64/tfconfig ;;
  *)
    program=$(command -v tfconfig) || {
      echo "The tfconfig module has no program for $(uname -sm), and there is none on PATH." >&2
      exit 2
    }
    ;;
esac
if [ -n "${TFCONFIG_CATALOGUE-}" ]; then
  # Among the runfiles, the catalogue is a link into the checkout.
  cd "$(dirname "$(readlink -f "$TFCONFIG_CATALOGUE")")/$TFCONFIG_WAY_UP"
  exec "$program" "$@" "--catalogue=$TFCONFIG_CATALOGUE"
fi
cd "${BUILD_WORKING_DIRECTORY:-.}"
exec "$program" "$@"
