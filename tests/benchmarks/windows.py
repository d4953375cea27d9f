#!/usr/bin/env python3
"""Compares the Windows program, under Wine, with this one in real projects.

Usage: windows.py TFCONFIG TFCONFIG_EXE TREE...

Both run `lint`, and `adopt --dry-run`, which prints every edit and every generated file. No tree is
changed. Exits with 1 if they print other bytes or have another exit code.
"""

import os
import pathlib
import subprocess
import sys
import time

COMMANDS = (["lint", "--format=json"], ["adopt", "--dry-run"])
WINE = ["env", "WINEDEBUG=-all", "LC_ALL=C.UTF-8", "wine"]


def timed(command: list[str], tree: str) -> tuple[float, tuple[int, bytes, bytes]]:
    start = time.perf_counter()
    result = subprocess.run(command, cwd=tree, capture_output=True, stdin=subprocess.DEVNULL)
    return time.perf_counter() - start, (result.returncode, result.stdout, result.stderr)


def main() -> int:
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    here, there = (os.path.abspath(path) for path in sys.argv[1:3])
    # Wine's own processes start once, and hold none of our pipes.
    for start in (["wineserver", "--persistent=60"], [*WINE, "wineboot"]):
        subprocess.run(start, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    differences = 0
    print("| Tree | Command | Bytes | Equal | Linux | Wine | Ratio |")
    print("|---|---|--:|---|--:|--:|--:|")
    for tree in sys.argv[3:]:
        for command in COMMANDS:
            ours, wanted = timed([here, *command], tree)
            theirs, got = timed([*WINE, there, *command], tree)
            differences += got != wanted
            print(f"| {pathlib.Path(tree).name} | {command[0]} | {len(wanted[1]):,} "
                  f"| {'yes' if got == wanted else 'NO'} | {ours:.2f} s | {theirs:.2f} s "
                  f"| {theirs / ours:.1f} |", flush=True)
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
