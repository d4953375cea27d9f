#!/usr/bin/env python3
"""Times real Bazel's analysis of targets that use the config header, beside the same without it.

Usage: header.py TFCONFIG [BAZEL_VERSION...]

Both packages have 1,000 targets, and in one of them each depends on the header of a 2,000-feature
catalogue. Exits with 1 if the target is missed.
"""

import pathlib
import sys
import tempfile

from analysis import TARGETS, TOOLS, median_seconds, run, write

FEATURES = 2000
MAX_RATIO = 2.0
DEPENDENCIES = {"with_header": ["//tfconfig:config"], "without": []}


def write_workspace(root: pathlib.Path, tfconfig: pathlib.Path, version: str) -> None:
    run(root, sys.executable, TOOLS / "make-model", FEATURES, root)
    write(root, "tfconfig.yaml", "header: config.h\n" + (root / "tfconfig.yaml").read_text())
    for path, text in (("WORKSPACE", ""), ("MODULE.bazel", ""), (".bazelversion", version)):
        write(root, path, text)
    run(root, tfconfig, "generate")
    for package, deps in DEPENDENCIES.items():
        write(root, f"{package}/BUILD", "".join(
            f"cc_library(name = 't{index}', srcs = ['{index}.cc'], deps = {deps})\n"
            for index in range(TARGETS)))


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print("| Bazel | With the header | Without it | Ratio |")
    print("|---|--:|--:|--:|")
    worst = 0.0
    for version in sys.argv[2:] or ["5.4.1", "7.7.1"]:
        with tempfile.TemporaryDirectory() as folder:
            write_workspace(pathlib.Path(folder), pathlib.Path(sys.argv[1]).resolve(), version)
            ours, without = median_seconds(pathlib.Path(folder), version, list(DEPENDENCIES))
        worst = max(worst, ours / without)
        print(f"| {version} | {ours:.2f} s | {without:.2f} s | {ours / without:.2f} |", flush=True)
    if worst > MAX_RATIO:
        print(f"Missed: with the header, analysis takes more than {MAX_RATIO} times as long")
    return int(worst > MAX_RATIO)


if __name__ == "__main__":
    sys.exit(main())
