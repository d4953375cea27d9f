#!/usr/bin/env python3
"""Times `tfconfig lint` beside buildifier on real trees, and counts what it finds there.

Usage: lint.py TFCONFIG TREE...

Each time is the median wall time of whole processes, run in turns so that both meet the same load.
Lint keeps no cache, so every run is a first run; the files are in the system's cache for both.
The largest tree's build files are also laid out ten times in one workspace, with each copy's labels
leading into that copy. Exits with 1 if a target is missed.
"""

import collections
import json
import os
import pathlib
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

ROUNDS = 5
# By the least number of files: TensorFlow 2's size, and XNNPACK's, where CMake takes half the time.
MAX_RATIOS = {1000: 0.4, 100: 1.5}
MAX_MEGABYTES = 300
COPIES = 10
MAX_GROWTH = 11
MIN_RESOLVED = 0.9


def find_buildifier() -> str:
    cache = pathlib.Path(os.environ.get("XDG_CACHE_HOME", pathlib.Path.home() / ".cache"))
    prefix = cache / "tfconfig/buildifier"
    program = shutil.which("buildifier") or str(prefix / "bin/buildifier")
    if not os.path.exists(program):
        if not shutil.which("micromamba"):
            sys.exit("buildifier is not on PATH, and there is no micromamba to install it")
        subprocess.run(["micromamba", "create", "-q", "-y", "-p", prefix, "-c", "conda-forge",
                        "buildifier"], check=True)
    return program


def measure(command: list[str], tree: str) -> tuple[float, float]:
    """Seconds and peak megabytes. Both programs exit with a fault when they find one."""
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=tree, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        usage = os.wait4(process.pid, 0)[2]
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def report_on(tree: str, lint: list[str], buildifier: list[str]) -> list[str]:
    """Prints the tree's row, and returns the targets that it misses."""
    answer = subprocess.run([*lint, "--format=json"], cwd=tree, capture_output=True, text=True)
    if answer.returncode not in (0, 1):
        sys.exit(f"lint failed in {tree}: {answer.stdout}{answer.stderr}")
    report = json.loads(answer.stdout)
    summary = report["lint"]
    found = collections.Counter(finding["severity"] for finding in report["diagnostics"])
    rounds = [(measure(lint, tree), measure(buildifier, tree)) for _ in range(ROUNDS)]
    ours = statistics.median(own[0] for own, _ in rounds)
    theirs = statistics.median(peer[0] for _, peer in rounds)
    megabytes = max(own[1] for own, _ in rounds)
    resolved = summary["resolved_selects"] / max(summary["selects"], 1)
    name = pathlib.Path(tree).resolve().name
    print(f"| {name} | {summary['files']:,} | {summary['selects']} | {resolved:.1%} "
          f"| {found['error']} | {found['warning']} | {ours:.2f} s | {theirs:.2f} s "
          f"| {ours / theirs:.2f} | {megabytes:.0f} MB |", flush=True)
    most = next((ratio for least, ratio in MAX_RATIOS.items() if summary["files"] >= least), None)
    misses = {
        f"takes more than {most} of buildifier's time": most is not None and ours > most * theirs,
        f"takes more than {MAX_MEGABYTES} MB": megabytes > MAX_MEGABYTES,
        f"has under {MIN_RESOLVED:.0%} of its selects resolved": resolved < MIN_RESOLVED,
        "has a file that does not parse":
            any(finding["rule"] == "syntax-error" for finding in report["diagnostics"]),
    }
    return [f"{name} {miss}" for miss, is_missed in misses.items() if is_missed]


def lay_out(tree: pathlib.Path, workspace: pathlib.Path, copies: int) -> None:
    """A file that lint does not read is left empty. Those at the top are there only once."""
    is_read = re.compile(r"BUILD|WORKSPACE|CMakeLists|bazel|\.(bzl|tpl|cmake|in|sh|md)$").search
    folders = "|".join(re.escape(path.name) for path in tree.iterdir() if path.is_dir())
    for path in tree.rglob("*"):
        parts = path.relative_to(tree).parts
        if not path.is_file() or parts[0] == ".git":
            continue
        text = path.read_bytes() if is_read(path.name) else b""
        for copy in range(copies if len(parts) > 1 else 1):
            prefix = f"copy{copy}/" if copy else ""
            made = workspace / (prefix + "/".join(parts))
            made.parent.mkdir(parents=True, exist_ok=True)
            made.write_bytes(re.sub(rf'(?<="//)(?=({folders})\b)'.encode(), prefix.encode(), text))


def report_growth(tree: str, lint: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (pathlib.Path(scratch, str(copies)) for copies in (1, COPIES))
        for workspace in (small, large):
            lay_out(pathlib.Path(tree), workspace, int(workspace.name))
        rounds = [(measure(lint, str(small)), measure(lint, str(large))) for _ in range(ROUNDS)]
    one, many = (statistics.median(both[side][0] for both in rounds) for side in (0, 1))
    print(f"\n{COPIES} copies of {pathlib.Path(tree).resolve().name} take {many:.2f} s and "
          f"{rounds[0][1][1]:.0f} MB, which is {many / one:.1f} times the {one:.2f} s of one.")
    return [f"they take more than {MAX_GROWTH} times as long"] * (many > MAX_GROWTH * one)


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    lint = [str(pathlib.Path(sys.argv[1]).resolve()), "lint", "--workspace=."]
    buildifier = [find_buildifier(), "-mode=check", "-lint=off", "-r", "."]
    print("| Tree | Files | Selects | Resolved | Errors | Warnings | lint | buildifier | Ratio "
          "| Peak memory |\n|---|" + "--:|" * 9)
    missed = [miss for tree in sys.argv[2:] for miss in report_on(tree, lint, buildifier)]
    missed += report_growth(
        max(sys.argv[2:], key=lambda tree: len(list(pathlib.Path(tree).rglob("BUILD*")))), lint)
    for miss in missed:
        print(f"Missed: {miss}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
