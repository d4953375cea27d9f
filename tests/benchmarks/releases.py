#!/usr/bin/env python3
"""Holds `tfconfig` against real checkouts of TensorFlow and LiteRT, with real Bazel as the judge.

Usage: releases.py TFCONFIG [--record] [--features] TREE...

It runs each tree's own configure.py and `tfconfig configure` with the same variables, and compares
what Bazel makes of the two results. With --features it also turns each feature on and off, and
compares the states that tfconfig reports with Bazel's. With --record it saves the script's results
in tests/cases/configure. All happens in a scratch copy of the tree.

Exits with 1 on a difference that the manual does not list.
"""

import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
from typing import Any

sys.path.insert(0, str(pathlib.Path(__file__).resolve().parents[1] / "end_to_end"))
import bazel_view  # noqa: E402
import configure_case  # noqa: E402

Json = dict[str, Any]

# The options in which the two may differ, each by its row in docs/configure-py.md.
LISTED = {
    "the chosen Python": r"--repo_env=(HERMETIC|TF)_PYTHON_VERSION",
    "paths that the script finds again":
        r"--action_env=(CUDA_PATH|TF_CUDA_PATHS|CUDNN_INSTALL_PATH)|--\w+_env=CUDA_CLANG_PATH",
    "Android's variables": r"--repo_env=ANDROID_\w+|--action_env=ANDROID_HOME",
    "your capabilities": r"--repo_env=(HERMETIC|TF)_CUDA_COMPUTE_CAPABILITIES",
    "a config that pulls in TensorRT": r"--repo_env=TF_NEED_TENSORRT",
    "the CUDA compiler": r"--action_env=TF_CUDA_CLANG|--repo_env=(CC|CUDA_NVCC)",
    "a declined Clang": r"--repo_env=USE_HERMETIC_CC_TOOLCHAIN|--(no)?incompatible_enable_\w+",
    "both pairs of test filters": r"--(test|build)_tag_filters",
}


def program(text: str) -> dict[str, str]:
    return {"exec": f"#!/bin/sh\n{text}\n"}


def toolkit(version: str, cudnn: int) -> Json:
    major, minor = map(int, version.split("."))
    files: Json = {
        f"cuda/bin/{name}": program(
            f'echo "Cuda compilation tools, release {version}, V{version}.1"')
        for name in ("nvcc", "nvlink", "bin2c", "fatbinary")}
    files |= {
        "cuda/bin/crt/link.stub": "",
        "cuda/nvvm/libdevice/libdevice.10.bc": "",
        "cuda/include/cuda.h": f"#define CUDA_VERSION {major * 1000 + minor * 10}\n",
        "cuda/include/cupti.h": "",
        "cuda/include/nvml.h": "",
        "cuda/include/cudnn.h": f"#define CUDNN_MAJOR {cudnn}\n#define CUDNN_MINOR 6\n"
                                "#define CUDNN_PATCHLEVEL 0\n",
        f"cuda/lib64/libcudnn.so.{cudnn}": "",
    }
    for header, library in (("cublas_api", "cublas"), ("cusolver_common", "cusolver"),
                            ("curand", "curand"), ("cufft", "cufft"), ("cusparse", "cusparse")):
        files[f"cuda/include/{header}.h"] = "".join(
            f"#define {library.upper()}_VER_{part} {major}\n"
            for part in ("MAJOR", "MINOR", "PATCH"))
        files[f"cuda/lib64/lib{library}.so.{major}"] = ""
    return files | {f"cuda/lib64/lib{name}.so.{version}": "" for name in ("cudart", "cupti")}


def scenarios(tree: pathlib.Path) -> dict[str, Json]:
    script = (tree / "configure.py").read_text()
    pin = tree / ".bazelversion"
    bazel = pin.read_text().split()[0] if pin.exists() else re.findall(
        r"(?:_TF_MAX_BAZEL_VERSION = |check_bazel_version\('[\d.]+', )'([\d.]+)", script)[0]
    files = {"bin/bazel": program(f'case $1 in --version) echo "bazel {bazel}";; '
                                  f'*) echo "Build label: {bazel}";; esac'),
             "bin/clang": program("echo clang version 18.1.8"),
             "bin/gcc": program("echo 'gcc (GCC) 9.3.0'"), "site/.keep": "", "home/.keep": ""}
    env = {"PATH": "${ROOT}/bin", "HOME": "${ROOT}/home", "PYTHON_BIN_PATH": "${PYTHON}",
           "PYTHON_LIB_PATH": "${ROOT}/site"}
    is_new = "TF_NEED_CLANG" in script
    cuda_files = files | (toolkit("12.2", 8) if is_new else toolkit("10.1", 7))
    cuda = env | {"TF_NEED_CUDA": "1"} | (
        {"HERMETIC_CUDA_COMPUTE_CAPABILITIES": "7.0,7.5"} if "HERMETIC_CUDA" in script else
        {"TF_CUDA_COMPUTE_CAPABILITIES": "7.0,7.5", "TF_CUDA_PATHS": "${ROOT}/cuda"})
    android_files = files | {
        "sdk/platforms/android-30/.keep": "", "sdk/build-tools/30.0.3/.keep": "",
        "ndk/source.properties": "Pkg.Revision = 21.4.7075529\n",
        "ndk/meta/platforms.json": '{"min": 16, "max": 30, "aliases": {"L": 21, "O": 26}}\n',
        **{f"ndk/platforms/android-{level}/.keep": "" for level in (18, 21, 26)}}
    android = env | {"TF_SET_ANDROID_WORKSPACE": "1", "ANDROID_SDK_HOME": "${ROOT}/sdk",
                     "ANDROID_NDK_HOME": "${ROOT}/ndk", "ANDROID_API_LEVEL": "30",
                     "ANDROID_BUILD_TOOLS_VERSION": "30.0.3"}
    return {
        "cpu": {"env": env | {"TF_SYSTEM_LIBS": "curl,snappy", "LIBDIR": "${ROOT}/lib"},
                "files": files},
        "cuda": {"env": cuda | {"TF_CUDA_CLANG": "0"}, "files": cuda_files},
        "cuda-clang": {"env": cuda | {"TF_CUDA_CLANG": "1"}, "files": cuda_files},
        "android": {"env": android, "files": android_files, "configs": ["--config=android_arm64"]},
    }


class Checkout:
    def __init__(self, tfconfig: str, tree: pathlib.Path, scratch: pathlib.Path) -> None:
        self.tfconfig, self.scratch, self.root = tfconfig, scratch, scratch / "workspace"
        shutil.copytree(tree, self.root, symlinks=True, ignore=shutil.ignore_patterns(".git"))
        self.catalogue = self.run("check")[1]["diagnostics"][0]["message"].split()[-1]
        script = (self.root / "configure.py").read_text()
        self.local = self.root / re.findall(r"_TF_BAZELRC_FILENAME = '(.*)'", script)[0]
        pin = self.root / ".bazelversion"
        is_new = pin.exists() and int(pin.read_text().split(".")[0]) >= 6
        self.bazel = bazel_view.BazelView(scratch / "view", "7.7.1" if is_new else "5.4.1")

    def run(self, *arguments: str, env: dict[str, str] | None = None) -> tuple[int, Json]:
        result = subprocess.run([self.tfconfig, *arguments, "--format=json"], cwd=self.root,
                                env=env or {}, stdin=subprocess.DEVNULL, capture_output=True)
        return result.returncode, json.loads(result.stdout)

    def forget(self) -> None:
        for path in (self.local, self.root / "tfconfig.local.yaml"):
            path.unlink(missing_ok=True)

    def effect(self, configs: list[str], wants_cuda: bool) -> dict[str, str] | None:
        """Empty if Bazel refuses the rc, or would leave out the CUDA that was asked for."""
        try:
            view = self.bazel.of(self.root, "--config=opt", *configs, command="test")
        except RuntimeError as refusal:
            if "is not defined in any .rc file" in str(refusal):
                return None
            raise
        if wants_cuda and not bazel_view.features_in(view)["cuda"]:
            return None
        own = [option for option in view.options
               if not re.match("--(config=|repo_env=VIEW)", option)]
        effect: dict[str, str] = configure_case.effect_of(configure_case.options(own))
        for key in ("--test_tag_filters", "--build_tag_filters"):
            effect[key] = ",".join(sorted(effect[key].split(",")))
        return effect | {f"--{name}": str(value) for name, value in view.flags.items()}

    def compare(self, name: str, scenario: Json, record: bool) -> list[str]:
        root, python = self.scratch / "root", os.path.realpath(sys.executable)
        shutil.rmtree(root, ignore_errors=True)
        configure_case.write_files(root, scenario["files"])
        env = {key: value.replace("${ROOT}", str(root)).replace("${PYTHON}", python)
               for key, value in scenario["env"].items()}
        self.forget()
        subprocess.run([python, "configure.py"], cwd=self.root, env=env, check=True,
                       stdin=subprocess.DEVNULL, capture_output=True)
        lines = self.local.read_text().replace(str(root), "${ROOT}").replace(python, "${PYTHON}")
        theirs = self.effect(scenario.get("configs", []), "TF_NEED_CUDA" in env)
        self.forget()
        code, report = self.run("configure", env=env)
        ours = self.effect(
            scenario.get("configs", []), "TF_NEED_CUDA" in env) if code == 0 else None
        if record:
            self.record(name, scenario, lines.splitlines(), ours is not None)
        if theirs is None or ours is None:
            print(f"| {self.catalogue} | {name} | "
                  f"the script's rc {'works' if theirs else 'fails'}, "
                  f"and tfconfig {'agrees' if ours else 'refuses'} |")
            return [] if theirs == ours else [str(report["diagnostics"])]
        differing = [key for key in theirs.keys() | ours.keys() if theirs.get(key) != ours.get(key)]
        rows = {key: next((row for row, listed in LISTED.items() if re.fullmatch(listed, key)), "")
                for key in differing}
        print(f"| {self.catalogue} | {name} | {', '.join(sorted(set(rows.values()))) or 'none'} |")
        return [f"{key}: {theirs.get(key)} from the script, {ours.get(key)} from tfconfig"
                for key, row in rows.items() if not row]

    def record(self, name: str, scenario: Json, lines: list[str], is_ok: bool) -> None:
        path = configure_case.CASES / f"{self.catalogue.replace('tensorflow-', 'tf')}-{name}.json"
        expect = json.loads(path.read_text())["expect"] if path.exists() else {"ok": is_ok}
        path.write_text(json.dumps({
            "catalogue": self.catalogue, "host": "linux", "args": [], "env": scenario["env"],
            "files": scenario["files"], "recorded": {"exit": 0, "bazelrc": lines},
            "expect": expect}, indent=1) + "\n")

    def judge_features(self, platform: str) -> list[str]:
        configs = [f"--config={platform}"] if platform.startswith("android") else []
        self.forget()
        misses, judged, refused = [], 0, []
        for feature in self.run("check", f"--platform={platform}")[1]["features"]:
            for verb in ("enable", "disable") if feature["available"] else ():
                self.forget()
                code, report = self.run(verb, feature["name"], f"--platform={platform}")
                if code != 0:
                    refused.append(f"{verb} {feature['name']}")
                    continue
                judged += 1
                misses += [f"after {verb} {feature['name']} for {platform}, {miss}" for miss in
                           bazel_view.disagreements(report, self.bazel.of(self.root, *configs))]
        print(f"| {self.catalogue} | features on {platform} | {judged} judged, "
              f"{len(misses)} wrong; refused: {', '.join(refused) or 'none'} |")
        return misses


def main() -> int:
    trees = [pathlib.Path(word) for word in sys.argv[2:] if not word.startswith("--")]
    if not trees:
        sys.exit(__doc__)
    print("| Checkout | Case | Differences |\n|---|---|---|")
    missed = []
    for tree in trees:
        with tempfile.TemporaryDirectory() as scratch:
            checkout = Checkout(
                os.path.realpath(sys.argv[1]), tree, pathlib.Path(scratch).resolve())
            try:
                for name, scenario in scenarios(tree).items():
                    missed += [f"{checkout.catalogue} {name}: {miss}"
                               for miss in checkout.compare(name, scenario, "--record" in sys.argv)]
                for platform in ("linux_x86_64", "linux_arm64", "android_arm64"):
                    if "--features" in sys.argv:
                        missed += checkout.judge_features(platform)
            finally:
                checkout.bazel.close()
            sys.stdout.flush()
    for miss in missed:
        print(f"Missed: {miss}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
