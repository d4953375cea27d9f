#!/usr/bin/env python3
"""Times real Bazel's analysis of targets that use generated macros, beside hand-written settings.

Usage: analysis.py TFCONFIG [BAZEL_VERSION...]

Both packages have the same 1,000 targets, each with three macros of a 200-feature catalogue. One
server builds them in turns, and forgets all that it knows before each build. The time of a package
with one plain target is taken off both, since it goes to Bazel's start and its toolchains. Exits
with 1 if the target is missed.
"""

import json
import pathlib
import random
import statistics
import subprocess
import sys
import tempfile
import time

TOOLS = pathlib.Path(__file__).resolve().parents[2] / "tools"
FEATURES, TARGETS, MACROS = 200, 1000, 3
WARM_UP_ROUNDS, ROUNDS = 8, 15  # The server's compiler needs the first few.
MAX_RATIO = 1.25


def run(root: pathlib.Path, *command: object) -> str:
    result = subprocess.run([str(word) for word in command], cwd=root, capture_output=True,
                            text=True, check=False)
    if result.returncode != 0:
        sys.exit(result.stderr)
    return result.stdout


def write(root: pathlib.Path, path: str, text: str) -> None:
    (root / path).parent.mkdir(exist_ok=True)
    (root / path).write_text(text)


def write_targets(root: pathlib.Path, package: str, bzl: str, macros: list[str]) -> None:
    rng = random.Random(0)
    text = f"load({bzl!r}, {', '.join(map(repr, macros))})\n"
    for index in range(TARGETS):
        sources = "".join(f" + {macro}(['{index}_{macro}.cc'])"
                          for macro in rng.sample(macros, MACROS))
        text += f"cc_library(name = 't{index}', srcs = ['{index}.cc']{sources})\n"
    write(root, f"{package}/BUILD", text)


def write_workspace(root: pathlib.Path, tfconfig: pathlib.Path, version: str) -> None:
    """Each hand-written setting tests one define, and both packages choose the same sources."""
    run(root, sys.executable, TOOLS / "make-model", FEATURES, root)
    for path, text in (("WORKSPACE", ""), ("MODULE.bazel", ""), (".bazelversion", version)):
        write(root, path, text)
    run(root, tfconfig, "generate")
    settings, bzl, macros = "package(default_visibility = ['//visibility:public'])\n", "", []
    for feature in json.loads(run(root, tfconfig, "list", "--format=json"))["features"]:
        name, macro = feature["name"], feature["definition"]["macro"]
        matched, unmatched = ("[]", "sources") if feature["enabled"] else ("sources", "[]")
        settings += f"config_setting(name = '{name}', define_values = {{'{name}': 'flip'}})\n"
        bzl += (f"def {macro}(sources):\n    return select({{'//settings:{name}': {matched}, "
                f"'//conditions:default': {unmatched}}})\n")
        macros.append(macro)
    write(root, "settings/BUILD", settings)
    write(root, "settings/features.bzl", bzl)
    write(root, "plain/BUILD", "cc_library(name = 't', srcs = ['t.cc'])\n")
    write_targets(root, "generated", "//tfconfig:features.bzl", macros)
    write_targets(root, "by_hand", "//settings:features.bzl", macros)


def median_seconds(root: pathlib.Path, version: str, packages: list[str]) -> list[float]:
    """One server analyses the packages in turns, and forgets all that it knows before each."""
    bazel = [TOOLS / "offline-bazel", version, "--nohome_rc", "--nosystem_rc"]
    times: dict[str, list[float]] = {package: [] for package in packages}
    try:
        for _ in range(WARM_UP_ROUNDS + ROUNDS):
            for package, samples in times.items():
                run(root, *bazel, "clean")
                start = time.perf_counter()
                run(root, *bazel, "build", "--nobuild", f"//{package}:all")
                samples.append(time.perf_counter() - start)
    finally:
        run(root, *bazel, "clean", "--expunge")
    return [statistics.median(samples[WARM_UP_ROUNDS:]) for samples in times.values()]


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print("| Bazel | Generated | By hand | One plain target | Ratio without it |")
    print("|---|--:|--:|--:|--:|")
    worst = 0.0
    for version in sys.argv[2:] or ["5.4.1", "7.7.1"]:
        with tempfile.TemporaryDirectory() as folder:
            write_workspace(pathlib.Path(folder), pathlib.Path(sys.argv[1]).resolve(), version)
            ours, by_hand, plain = median_seconds(pathlib.Path(folder), version,
                                                  ["generated", "by_hand", "plain"])
        ratio = (ours - plain) / (by_hand - plain)
        worst = max(worst, ratio)
        print(f"| {version} | {ours:.2f} s | {by_hand:.2f} s | {plain:.2f} s | {ratio:.2f} |",
              flush=True)
    if worst > MAX_RATIO:
        print(f"Missed: the generated macros take more than {MAX_RATIO} times as long")
    return int(worst > MAX_RATIO)


if __name__ == "__main__":
    sys.exit(main())
