"""Sets up a run recorded from TensorFlow's configure.py, and compares what tfconfig makes of it.

A case in tests/cases/configure holds the whole environment ("env"), fake tools and SDKs ("files",
made under ${ROOT}), what configure.py wrote ("recorded"), and "expect":
  ok     whether tfconfig succeeds; if not, the old rc must be left as it was
  drop   recorded options that were bugs, and must not be in effect
  add    rc lines whose effect is wanted on top of the recorded ones
  free   options that may have any value
  says   words that the output must contain
Results are compared by effect: the options that `bazel test --config=opt` would end up with in a
stand-in workspace. More options are allowed; other switches are not.
"""

import json
import os
import pathlib
import shlex
import sys

CASES = pathlib.Path(__file__).resolve().parents[1] / "cases/configure"
KEYED = {"--define", "--action_env", "--repo_env"}  # NAME=VALUE, the last wins.
REPEATED = {"--copt", "--host_copt", "--cxxopt", "--linkopt", "--test_env"}
BOOKKEEPING = ("--logging", "--define=tfconfig_options_")
OLD_RC = "# left by an earlier run\n"


def options(words):
    """Pairs each flag with its value, whether joined by `=` or by a space."""
    pairs, rest = [], iter(words)
    for word in rest:
        flag, joined, value = word.partition("=")
        if not joined:
            value = next(rest) if flag in KEYED | REPEATED | {"--config"} else "true"
        pairs.append((flag, value))
    return pairs


def effect_of(pairs):
    """Maps each option in effect to its value. A value that switches nothing counts as absent."""
    result = {}
    for flag, value in pairs:
        if flag in KEYED:
            name, _, text = value.partition("=")
            result[f"{flag}={name}"] = text
        elif flag in REPEATED:
            result[f"{flag}={value}"] = "true"
        else:
            result[flag] = value
    return {key: value for key, value in result.items() if value not in ("false", "0", "auto")
            and not key.startswith(BOOKKEEPING)}


def effect(lines, configs=("opt",)):
    """The effect of rc lines on `bazel test` with those configs."""
    sections = {}
    for words in filter(None, (shlex.split(line, comments=True) for line in lines)):
        sections.setdefault(words[0], []).extend(options(words[1:]))

    def expand(suffix):
        for command in ("common", "build", "test"):
            for flag, value in sections.get(command + suffix, []):
                if flag != "--config":
                    yield flag, value
                    continue
                if not {f"common:{value}", f"build:{value}"} & sections.keys():
                    yield f"undefined config {value}", "true"
                yield from expand(f":{value}")

    return effect_of(pair for suffix in ("", *(f":{name}" for name in configs))
                     for pair in expand(suffix))


def local_bazelrc(catalogue):
    return ".litert_configure.bazelrc" if catalogue == "litert" else ".tf_configure.bazelrc"


def differences(case, written):
    """How the lines that were written differ in effect from those that the case wants."""
    stand_in = (CASES / f"{case['catalogue']}.bazelrc").read_text().splitlines()
    expect = case["expect"]
    want = effect(stand_in + case["recorded"]["bazelrc"] + expect.get("add", []))
    got = effect(stand_in + written)
    names = {line.split()[0].partition(":")[2] for line in stand_in if line.startswith("build:")}
    switches = set(expect.get("drop", [])).union(*(effect(stand_in, (name,)) for name in names))
    for key in expect.get("drop", []):
        want.pop(key, None)
    wrong = [key for key in got if key.startswith("undefined config")]
    for key in sorted((want.keys() | switches) - set(expect.get("free", []))):
        if key.endswith("_tag_filters"):
            same = set(want.get(key, "").split(",")) <= set(got.get(key, "").split(","))
        else:
            same = want.get(key) == got.get(key)
        if not same:
            wrong.append(f"{key}: want {want.get(key)}, got {got.get(key)}")
    return wrong


def write_files(folder, files):
    for name, body in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(body["exec"] if isinstance(body, dict) else body)
        path.chmod(0o755 if isinstance(body, dict) else 0o644)


def set_up(name, folder):
    """Makes folder/root and folder/workspace, and returns the case with its paths filled in."""
    text = (CASES / f"{name}.json").read_text().replace("${ROOT}", str(folder / "root"))
    case = json.loads(text.replace("${PYTHON}", os.path.realpath(sys.executable)))
    write_files(folder / "root", case["files"])
    write_files(folder / "workspace", {
        "WORKSPACE": "",
        ".bazelrc": (CASES / f"{case['catalogue']}.bazelrc").read_text(),
        local_bazelrc(case["catalogue"]): OLD_RC,
        "tools/BUILD": "",
        "third_party/mpi/mpi.bzl": "MPI_LIB_IS_OPENMPI = True\n",
    })
    return case
