#!/usr/bin/env python3
"""Times `tfconfig adopt` beside one real CMake configure of the same project.

Usage: adopt.py TFCONFIG TREE... [-- CMAKE_FLAG...]

Each tree is copied into a new git repository, so the tree itself is not changed. Pass the flags
that turn the projects' downloads off. Each time is the median wall time of whole processes, run in
turns. Exits with 1 if adopt is the slower one.
"""

import json
import pathlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

ROUNDS = 3
GIT = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.com",
       "-c", "gc.auto=0"]


def timed(command: list[str], folder: pathlib.Path) -> tuple[float, str]:
    start = time.perf_counter()
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{result.stdout}{result.stderr}")
    return time.perf_counter() - start, result.stdout


def restore(copy: pathlib.Path) -> None:
    timed([*GIT, "checkout", "--quiet", "."], copy)
    timed([*GIT, "clean", "--quiet", "-fdx"], copy)


def ratio_on(tree: pathlib.Path, tfconfig: str, flags: list[str]) -> float:
    """Prints the tree's row."""
    adopts, configures = [], []
    with tempfile.TemporaryDirectory() as scratch:
        copy = pathlib.Path(scratch) / tree.name
        shutil.copytree(tree, copy, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        for step in (["init"], ["add", "--all", "--force"], ["commit", "--message=Before"]):
            timed([*GIT, *step], copy)
        for number in range(ROUNDS):
            configures.append(
                timed(["cmake", "-GNinja", "-S.", f"-B{scratch}/.build{number}", *flags], copy)[0])
            restore(copy)
            seconds, report = timed([tfconfig, "adopt", "--format=json"], copy)
            adopts.append(seconds)
            restore(copy)
    adopted = json.loads(report)["adopted"]
    ours, theirs = statistics.median(adopts), statistics.median(configures)
    print(f"| {tree.name} | {len(adopted['moved'])} | {len(adopted['left'])} | {ours:.2f} s "
          f"| {theirs:.2f} s | {ours / theirs:.2f} |", flush=True)
    return ours / theirs


def main() -> int:
    end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    if end < 3:
        sys.exit(__doc__)
    tfconfig = str(pathlib.Path(sys.argv[1]).resolve())
    print("| Tree | Moved | Left | adopt | CMake | Ratio |\n|---|" + "--:|" * 5)
    ratios = [ratio_on(pathlib.Path(tree).resolve(), tfconfig, sys.argv[end + 1:])
              for tree in sys.argv[2:end]]
    return 1 if max(ratios) >= 1 else 0


if __name__ == "__main__":
    sys.exit(main())
