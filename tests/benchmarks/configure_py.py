#!/usr/bin/env python3
"""Times `tfconfig configure` beside configure.py in real TensorFlow checkouts, and has real Bazel
read what it writes there.

Usage: configure_py.py TFCONFIG TREE...

Both programs run each recorded Linux case that succeeds, in turns, in a scratch copy of the tree.
The tree itself is not changed. Each time is the median wall time of whole processes.
Exits with 1 if tfconfig misses its target, or if Bazel refuses an rc.
"""

import json
import pathlib
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

TESTS = pathlib.Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS / "end_to_end"))
import configure_case  # noqa: E402

ROUNDS = 9
# A request for a component may have tfconfig load every BUILD file, which the script never does.
MOST_WITH_COMPONENT = 10
# A case puts files of its own in place of these.
REPLACED = ("WORKSPACE", ".bazelrc", "third_party/mpi/mpi.bzl")
# For each catalogue of the cases: its release, and the nearest Bazel that can be installed.
RELEASES = {"tensorflow-1": ("tensorflow-1", "5.4.1"), "tensorflow-2": ("tensorflow-2.21", "7.7.1")}


def seconds(command: list[str], folder: pathlib.Path, env: dict[str, str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, env=env, stdin=subprocess.DEVNULL, capture_output=True,
                   check=True)
    return time.perf_counter() - start


def bazel_faults(workspace: pathlib.Path, catalogue: str, configs: list[str]) -> list[str]:
    """What Bazel says against the rc files, before it would fetch TensorFlow's dependencies."""
    bazel = [str(TESTS.parent / "tools/offline-bazel"), RELEASES[catalogue][1], "--nohome_rc",
             "--max_idle_secs=20"]
    (workspace / "WORKSPACE").write_text("")
    faults = []
    for command in ("build", "test"):
        log = subprocess.run([*bazel, command, "--nobuild", "--announce_rc", *configs],
                             cwd=workspace, capture_output=True, text=True).stderr
        if f"{workspace}/.tf_configure.bazelrc:" not in log:
            faults.append(f"Bazel did not read the rc: {log[-300:]}")
        faults += re.findall(r"(?m)^.*(?:is not defined in any|nrecognized option|While parsing).*",
                             log)
    return faults


def restore(tree: pathlib.Path, workspace: pathlib.Path) -> None:
    for path in REPLACED:
        if (tree / path).exists():
            shutil.copyfile(tree / path, workspace / path)


def run_case(tfconfig: str, tree: pathlib.Path, name: str, scratch: pathlib.Path) -> list[str]:
    """Prints the case's row, if it is one for this tree, and returns the targets that it misses."""
    shutil.rmtree(scratch / "root", ignore_errors=True)
    workspace = scratch / "workspace"
    (workspace / "tfconfig.local.yaml").unlink(missing_ok=True)
    case = configure_case.set_up(name, scratch)
    if case["catalogue"] not in RELEASES or case["host"] != "linux" or not case["expect"]["ok"]:
        return []
    restore(tree, workspace)
    ours = [tfconfig, "configure", *case["args"]]
    report = json.loads(subprocess.run([*ours, "--format=json"], cwd=workspace, env=case["env"],
                                       capture_output=True).stdout)
    chosen = next(note["message"] for note in report["diagnostics"]
                  if note["rule"] == "built-in-catalogue")
    if RELEASES[case["catalogue"]][0] not in chosen.split():
        return []
    configs = [f"--config={config['name']}" for config in report["summary"]["configs"]]
    misses = bazel_faults(workspace, case["catalogue"], ["--config=opt", *configs])
    with open(workspace / ".tf_configure.bazelrc", "a") as rc:
        rc.write("build --no_such_option\n" if "cuda" in name else "build --config=no_such\n")
    if not bazel_faults(workspace, case["catalogue"], []):
        misses.append("a fault that was put in the rc went unseen")

    restore(tree, workspace)
    rounds = []
    for _ in range(ROUNDS):
        peer = seconds([case["env"]["PYTHON_BIN_PATH"], "configure.py"], workspace, case["env"])
        (workspace / "tfconfig.local.yaml").unlink()
        rounds.append((seconds(ours, workspace, case["env"]), peer))
    own, theirs = (statistics.median(times) for times in zip(*rounds))
    print(f"| {name} | {own * 1000:.0f} ms | {theirs * 1000:.0f} ms | {own / theirs:.2f} "
          f"| {'refused' if misses else 'accepted'} |", flush=True)
    has_component = any(key.startswith("TF_NEED_") and value == "1"
                        for key, value in case["env"].items())
    if own >= theirs * (MOST_WITH_COMPONENT if has_component else 1):
        misses.append("too slow")
    return [f"{name}: {miss}" for miss in misses]


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    tfconfig = str(pathlib.Path(sys.argv[1]).resolve())
    print("| Case | tfconfig | configure.py | Ratio | Bazel |\n|---|--:|--:|--:|---|")
    missed = []
    for tree in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as scratch:
            shutil.copytree(tree, f"{scratch}/workspace", symlinks=True,
                            ignore=shutil.ignore_patterns(".git"))
            for case in sorted(configure_case.CASES.glob("*.json")):
                missed += run_case(tfconfig, pathlib.Path(tree), case.stem,
                                   pathlib.Path(scratch).resolve())
    for miss in missed:
        print(f"Missed: {miss}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
