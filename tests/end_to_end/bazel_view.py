"""What real Bazel makes of a workspace's rc files, seen from a small workspace that imports them.

That workspace has the flags and platforms that TensorFlow's rc names, a rule that prints the
defines and flags, and a repository rule that prints its environment.
"""

import json
import os
import pathlib
import re
import shutil
import subprocess
from dataclasses import dataclass

OFFLINE_BAZEL = pathlib.Path(__file__).resolve().parents[2] / "tools/offline-bazel"
LOCAL_FILES = (".tf_configure.bazelrc", ".litert_configure.bazelrc", ".bazelrc.user")
PUBLIC = 'package(default_visibility = ["//visibility:public"])\n'
FLAGS = PUBLIC + 'load("@bazel_skylib//rules:common_settings.bzl", "bool_flag", "string_flag")\n'
FILES = {
    "WORKSPACE": """workspace(name = "org_tensorflow")
load("//:view.bzl", "variables")
variables(name = "variables")
local_repository(name = "local_config_cuda", path = "cuda")
""",
    "BUILD": 'load("//:view.bzl", "view")\nview(name = "view")\n',
    "view.bzl": """load("@bazel_skylib//rules:common_settings.bzl", "BuildSettingInfo")

def _variables(ctx):
    ctx.file("BUILD", "exports_files(['all.json'])")
    ctx.file("all.json", json.encode(ctx.os.environ))

variables = repository_rule(implementation = _variables, local = True, environ = ["VIEW_RUN"])

def _view(ctx):
    out = ctx.actions.declare_file("view.json")
    flags = {flag.label.name: flag[BuildSettingInfo].value for flag in ctx.attr._flags}
    ctx.actions.write(out, json.encode({"defines": ctx.var, "flags": flags}))
    return [DefaultInfo(files = depset([out, ctx.file._variables]))]

view = rule(implementation = _view, attrs = {
    "_flags": attr.label_list(default = ["@local_config_cuda//:enable_cuda",
                                         "@local_config_cuda//:cuda_compiler"]),
    "_variables": attr.label(default = "@variables//:all.json", allow_single_file = True),
})
""",
    "cuda/WORKSPACE": "",
    "cuda/BUILD": FLAGS + """bool_flag(name = "enable_cuda", build_setting_default = False)
string_flag(name = "cuda_compiler", build_setting_default = "nvcc")
""",
    "cuda/cuda/BUILD":
        FLAGS + 'bool_flag(name = "include_cuda_libs", build_setting_default = False)',
    "python/WORKSPACE": "",
    "python/python/BUILD": "",
    "python/python/defs.bzl": "def py_binary(**_): pass\ndef py_test(**_): pass\n",
    "python/python/config_settings/BUILD":
        FLAGS + 'string_flag(name = "precompile", build_setting_default = "auto")',
    "tensorflow/tools/toolchains/android/BUILD": PUBLIC + """platform(name = "arm64-v8a",
    constraint_values = ["@platforms//os:android", "@platforms//cpu:arm64"])""",
}


@dataclass
class View:
    options: list[str]  # With the configs expanded, in the order in which they count.
    defines: dict[str, str]
    flags: dict[str, object]
    variables: dict[str, str]  # As repository rules see them.


class BazelView:
    def __init__(self, folder: pathlib.Path, version: str) -> None:
        self.folder = folder
        self.runs = 0
        self.outdated: list[str] = []  # Options of an old tree that this Bazel no longer has.
        self.command = [str(OFFLINE_BAZEL), version, "--nohome_rc", "--nosystem_rc",
                        "--max_idle_secs=60", "--host_jvm_args=-XX:TieredStopAtLevel=1"]
        for name, text in FILES.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)

    def _run(self, *arguments: str) -> subprocess.CompletedProcess[str]:
        env = {name: value for name, value in os.environ.items()
               if not re.match("TF_|ANDROID_|CUDA|HERMETIC_|CC$|LD_|PYTHON", name)}
        return subprocess.run([*self.command, *arguments], cwd=self.folder, env=env, text=True,
                              capture_output=True)

    def of(self, workspace: pathlib.Path, *arguments: str, command: str = "build") -> View:
        """Raises if Bazel refuses the rc files."""
        for name in (".bazelrc", *LOCAL_FILES):
            (self.folder / name).unlink(missing_ok=True)
            if (workspace / name).exists():
                shutil.copyfile(workspace / name, self.folder / name)
        own = (self.folder / ".bazelrc").read_text()
        for option in self.outdated:
            own = own.replace(option, "--logging=3")
        (self.folder / ".bazelrc").write_text(own)
        self.runs += 1
        events = self.folder / "events.json"
        result = self._run(command, *arguments, f"--repo_env=VIEW_RUN={self.runs}",
                           f"--override_repository=rules_python={self.folder}/python",
                           f"--build_event_json_file={events}", "--symlink_prefix=/", "//:view")
        unknown = re.search(r"Unrecognized option: (\S+)", result.stderr)
        if unknown and unknown[1] in own:
            self.outdated.append(unknown[1])
            return self.of(workspace, *arguments, command=command)
        if result.returncode not in (0, 4):  # 4 says that there was no test to run.
            raise RuntimeError(result.stderr[-3000:])
        lines = [json.loads(line) for line in events.read_text().splitlines()]
        files = {file["name"].rpartition("/")[2]: pathlib.Path(file["uri"].removeprefix("file://"))
                 for line in lines for file in line.get("namedSetOfFiles", {}).get("files", [])}
        seen = json.loads(files["view.json"].read_text())
        options = next(line["optionsParsed"]["cmdLine"]
                       for line in lines if "optionsParsed" in line)
        return View(options, seen["defines"], seen["flags"],
                    json.loads(files["all.json"].read_text()))

    def close(self) -> None:
        (self.folder / ".bazelrc").unlink(missing_ok=True)
        self._run("clean", "--expunge")


def features_in(view: View) -> dict[str, bool]:
    """Each built-in feature as TensorFlow's own conditions test it, apart from the platform."""
    def defined(name: str, value: str = "true") -> bool:
        return view.defines.get(name) == value

    cuda = view.variables.get("TF_NEED_CUDA") == "1" and (
        defined("using_cuda") or view.flags["enable_cuda"] is True)
    rocm = defined("using_rocm_hipcc") and view.variables.get("TF_NEED_ROCM") == "1"
    monolithic = not defined("framework_shared_object")
    return {
        **{name: not defined(f"no_{name}_support")
           for name in ("aws", "gcp", "hdfs", "ignite", "kafka")},
        **{name: defined(f"with_{name}_support")
           for name in ("gdr", "mpi", "ngraph", "numa", "tpu", "verbs", "xla")},
        "cuda": cuda,
        "cuda_clang": cuda and (defined("using_cuda_clang")
                                or view.flags["cuda_compiler"] == "clang"),
        "rocm": rocm,
        "nccl": (cuda or rocm) and not defined("no_nccl_support"),
        "tensorrt": view.variables.get("TF_NEED_TENSORRT") == "1",
        "sycl": defined("using_sycl"),
        "sycl_trisycl": defined("using_trisycl"),
        "sycl_nodouble": "--cxxopt=-DTENSORFLOW_SYCL_NO_DOUBLE" in view.options,
        "sycl_asan": "--linkopt=-fsanitize=address" in view.options,
        "mkl": defined("build_with_mkl"),
        "mkl_open_source_only": defined("build_with_mkl_dnn_only"),
        "mkl_threadpool": defined("build_with_mkl") and defined("build_with_mkl_opensource")
        and not defined("build_with_openmp"),
        "mkl_aarch64": defined("build_with_mkl_aarch64"),
        "mkl_aarch64_threadpool": defined("build_with_mkl_aarch64")
        and not defined("build_with_openmp"),
        "monolithic": monolithic,
        "dynamic_kernels": defined("dynamic_loaded_kernels") and not monolithic,
        "v2": defined("tf_api_version", "2"),
        "clang_local": view.variables.get("USE_HERMETIC_CC_TOOLCHAIN") != "1"
        or "--noincompatible_enable_cc_toolchain_resolution" == next(
            (option for option in reversed(view.options)
             if "incompatible_enable_cc_toolchain_resolution" in option), None),
    }


def disagreements(report: dict[str, list[dict[str, object]]], view: View) -> list[str]:
    """The BUILD files leave out a feature that the platform lacks, whatever the options say."""
    real = features_in(view)
    return [f"{feature['name']} is reported {'on' if feature['enabled'] else 'off'}"
            for feature in report["features"]
            if (feature["available"] or feature["enabled"])
            and real[str(feature["name"])] != feature["enabled"]]
