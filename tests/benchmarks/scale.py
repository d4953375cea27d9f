#!/usr/bin/env python3
"""Measures the refusal past each cap, and the growth up to ten times the usual size.

usage: scale.py TFCONFIG [PART_OF_A_NAME]
"""

import pathlib
import resource
import statistics
import subprocess
import sys
import tempfile

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "end_to_end"))
import caps  # noqa: E402

MOST_SECONDS = 2
MOST_MEGABYTES = 1000
MOST_GROWTH = 15  # For ten times the size. Caches and sorting take their share.


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(files: caps.Files, command: list[str], runs: int) -> tuple[float, float]:
    """The median CPU seconds, of all threads together, and the peak megabytes."""
    with tempfile.TemporaryDirectory() as scratch:
        root = pathlib.Path(scratch, "workspace")
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
        figures = pathlib.Path(scratch, "figures")
        seconds, megabytes = [], []
        for _ in range(runs):
            before = cpu_seconds()
            subprocess.run(["time", "-o", figures, "-f", "%M", *command], cwd=root,
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            seconds.append(cpu_seconds() - before)
            megabytes.append(int(figures.read_text().split()[-1]) / 1024)
        return statistics.median(seconds), max(megabytes)


def main(tfconfig: str, wanted: str = "") -> int:
    misses = 0
    print("| Past a cap | Time | Memory |\n|---|--:|--:|")
    for case in caps.collect("PAST"):
        if wanted in case.name:
            seconds, megabytes = measure(case.files(), [tfconfig, *case.arguments], 1)
            misses += seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES
            print(f"| {case.name} | {seconds:.2f} s | {megabytes:.0f} MB |", flush=True)
    print("\n| Input | Usual size | At ten times | Time grows | Memory grows |")
    print("|---|--:|--:|--:|--:|")
    for case in caps.collect("GROWING"):
        if wanted in case.name:
            usual, large = (measure(case.files(size), [tfconfig, *case.arguments], 3)
                            for size in (case.usual_size, 10 * case.usual_size))
            growth = [after / before for before, after in zip(usual, large)]
            misses += max(growth) > MOST_GROWTH ** case.power
            print(f"| {case.name} | {case.usual_size:,} | {large[0]:.2f} s, {large[1]:.0f} MB"
                  f" | {growth[0]:.1f} | {growth[1]:.1f} |", flush=True)
    print(f"\n{misses} missed their target")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
