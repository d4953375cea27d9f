#!/usr/bin/env python3
"""Times `tfconfig matrix` on three platforms, and checks its rows against the model.

Usage: matrix.py TFCONFIG

The check shares no code with tfconfig: each row is valid, each pair that no row has is impossible,
and no row can be dropped. Exits with 1 if it fails, or if a target is missed.
"""

import itertools
import json
import pathlib
import resource
import runpy
import statistics
import subprocess
import sys
import tempfile

MAKE_MODEL = pathlib.Path(__file__).resolve().parents[2] / "tools/make-model"
PLATFORMS = ["linux_x86_64", "windows_x86_64", "macos_arm64"]
MAX_SECONDS_AT_100 = 1

Value = tuple[str, bool]  # Of a feature; or a platform, and True.


class Model:
    def __init__(self, count: int, seed: int) -> None:
        features = runpy.run_path(str(MAKE_MODEL))["make"](count, seed, 0)
        self.needs: dict[str, list[list[str]]] = {f[0]: f[3] for f in features}
        self.rivals: dict[str, set[str]] = {name: set() for name in self.needs}
        for name, _, _, _, conflicts in features:
            for rival in conflicts:
                self.rivals[name].add(rival)
                self.rivals[rival].add(name)

    def is_valid(self, enabled: set[str]) -> bool:
        return all(not self.rivals[name] & enabled
                   and all(enabled.intersection(need) for need in self.needs[name])
                   for name in enabled)

    def can_meet(self, needs: list[list[str]], enabled: set[str], barred: set[str]) -> bool:
        """Tries each alternative of each need. All else stays off, which breaks nothing here."""
        unmet = sorted((need for need in needs if enabled.isdisjoint(need)), key=len)
        return not unmet or any(
            self.can_meet(unmet[1:] + self.needs[name], enabled | {name},
                          barred | self.rivals[name])
            for name in unmet[0] if name not in barred)

    def is_possible(self, *values: Value) -> bool:
        if len({name for name, _ in values if name in PLATFORMS}) > 1:
            return False
        return self.can_meet([[name] for name, is_on in values if is_on and name in self.needs],
                             set(), {name for name, is_on in values if not is_on})


def faults_of(model: Model, rows: list[tuple[str, set[str]]]) -> list[str]:
    faults = [f"row {i} is not valid" for i, row in enumerate(rows) if not model.is_valid(row[1])]
    values = [*itertools.product(model.needs, (False, True)), *((p, True) for p in PLATFORMS)]
    rows_with = {(name, is_on): sum(1 << i for i, (platform, enabled) in enumerate(rows)
                                    if (name == platform or name in enabled) == is_on)
                 for name, is_on in values}
    needed = 0
    for a, b in itertools.combinations(values, 2):
        both = rows_with[a] & rows_with[b]
        if both.bit_count() == 1:
            needed |= both
        elif not both and model.is_possible(a, b):
            faults.append(f"no row has {a} and {b}")
    return faults + [f"row {i} can be dropped" for i in range(len(rows)) if not needed >> i & 1]


def run(command: list[str], folder: str) -> tuple[bytes, float]:
    """Returns the output, and the seconds of CPU time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return output, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    matrix = [str(pathlib.Path(sys.argv[1]).resolve()), "matrix", "--format=github",
              f"--platform={','.join(PLATFORMS)}"]
    missed = []
    print("| Features | Seed | Rows | CPU time |\n|--:|--:|--:|--:|")
    for count, seed in itertools.product((100, 1_000), (1, 2, 3)):
        with tempfile.TemporaryDirectory() as folder:
            run([sys.executable, str(MAKE_MODEL), str(count), folder, f"--seed={seed}"], folder)
            outputs, times = zip(*(run(matrix, folder) for _ in range(3)))
        rows = [(row["platform"], set(row["features"]))
                for row in json.loads(outputs[0])["include"]]
        seconds = statistics.median(times)
        print(f"| {count:,} | {seed} | {len(rows)} | {seconds:.2f} s |", flush=True)
        faults = faults_of(Model(count, seed), rows)
        if len(set(outputs)) > 1:
            faults.append("two runs differ")
        if count == 100 and seconds > MAX_SECONDS_AT_100:
            faults.append(f"it takes more than {MAX_SECONDS_AT_100} s")
        missed += [f"{count:,} features, seed {seed}: {fault}" for fault in faults[:5]]
    for target in missed:
        print(f"Missed: {target}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
