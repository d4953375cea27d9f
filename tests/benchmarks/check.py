#!/usr/bin/env python3
"""Times `tfconfig check` beside Kconfiglib and the C kconfig-conf, on the same models.

Usage: check.py TFCONFIG

Each time is the median of whole processes, run in turns so that all meet the same load. Exits with
1 if a target is missed.
"""

import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

MAKE_MODEL = pathlib.Path(__file__).resolve().parents[2] / "tools/make-model"
KCONFIGLIB = [sys.executable, "-c", "import kconfiglib; kconfiglib.Kconfig().write_config('out')"]
KCONFIG_CONF = ["kconfig-conf", "--alldefconfig", "Kconfig"]
MAX_BUILT_IN_MS = 10
MAX_RATIO = 0.7
MAX_MEGABYTES = 200
MAX_GROWTH = 15  # For ten times the features: linear, with room for the processor's caches.


def run(command: list[str], folder: str) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL,
                   stderr=subprocess.DEVNULL)


def median_ms(commands: list[list[str]], folder: str, rounds: int) -> list[float]:
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(rounds + 1):
        for command, samples in zip(commands, times):
            start = time.perf_counter()
            run(command, folder)
            samples.append((time.perf_counter() - start) * 1000)
    return [statistics.median(samples[1:]) for samples in times]  # The first warms the caches.


def peak_megabytes(command: list[str], folder: str) -> float:
    run(["time", "--format=%M", "--output=peak", *command], folder)
    return int(pathlib.Path(folder, "peak").read_text()) * 1024 / 1e6


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    check = [str(pathlib.Path(sys.argv[1]).resolve()), "check"]
    missed = []
    with tempfile.TemporaryDirectory() as folder:
        built_in, empty = median_ms([[*check, "--catalogue=tensorflow-1"], ["true"]], folder, 200)
        print(f"Built-in catalogue: {built_in:.1f} ms; an empty process: {empty:.1f} ms\n")
        if built_in > MAX_BUILT_IN_MS:
            missed.append(f"the built-in catalogue takes more than {MAX_BUILT_IN_MS} ms")

        print("| Features | tfconfig | Kconfiglib | Ratio | kconfig-conf | Peak memory |")
        print("|--:|--:|--:|--:|--:|--:|")
        our_times = []
        for count, rounds in ((2_000, 41), (20_000, 15)):
            run([sys.executable, str(MAKE_MODEL), str(count), folder], folder)
            ours, in_python, in_c = median_ms([check, KCONFIGLIB, KCONFIG_CONF], folder, rounds)
            megabytes = peak_megabytes(check, folder)
            our_times.append(ours)
            print(f"| {count:,} | {ours:.0f} ms | {in_python:.0f} ms | {ours / in_python:.2f} "
                  f"| {in_c:.0f} ms | {megabytes:.0f} MB |")
            if ours > MAX_RATIO * in_python:
                missed.append(f"{count:,} features take more than {MAX_RATIO} of Kconfiglib's time")
            if megabytes > MAX_MEGABYTES:
                missed.append(f"{count:,} features take more than {MAX_MEGABYTES} MB")

    growth = our_times[1] / our_times[0]
    print(f"\nTen times the features take {growth:.1f} times as long.")
    if growth > MAX_GROWTH:
        missed.append("time grows faster than the catalogue")
    for target in missed:
        print(f"Missed: {target}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
