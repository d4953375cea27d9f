"""`configure` and the commands around it in small checkouts, with real Bazel as the judge."""

import os
import pathlib
import shutil
import unittest

import bazel_view
import configure_case
import support

RC = (configure_case.CASES / "tensorflow-2.15.bazelrc").read_text()
USER_RC = "try-import %workspace%/.bazelrc.user\n"
HERMETIC_RC = """
build --define=framework_shared_object=true --define=with_xla_support=true
build --repo_env USE_HERMETIC_CC_TOOLCHAIN=1 --incompatible_enable_cc_toolchain_resolution
build:clang_local --repo_env USE_HERMETIC_CC_TOOLCHAIN=0
build:clang_local --noincompatible_enable_cc_toolchain_resolution
build:cuda --repo_env TF_NEED_CUDA=1 --@local_config_cuda//:enable_cuda
build:cuda --repo_env=HERMETIC_CUDA_VERSION="12.5.1"
build:cuda_clang --config=cuda --@local_config_cuda//:cuda_compiler=clang
build:cuda_nvcc --config=cuda --action_env=TF_NVCC_CLANG=1
build:android --config=clang_local --define=with_xla_support=false
build:android_arm64 --config=android --cpu=arm64-v8a
build:nogcp --define=no_gcp_support=true
try-import %workspace%/.tf_configure.bazelrc
""" + USER_RC
TABLE = "third_party/xla/third_party/gpus/cuda/hermetic/cuda_redist_versions.bzl"
SETTING = 'config_setting(name = "{0}", define_values = {{"{0}": "true"}})\n'


def prints(text):
    return {"exec": f"#!/bin/sh\necho '{text}'\n"}


def toolkit(folder, lib, version="12.6", include="include"):
    number = int(version.split(".")[0]) * 1000 + int(version.split(".")[1]) * 10
    return {**{f"{folder}/bin/{name}": prints(f"Cuda compilation tools, release {version}, V1")
               for name in ("nvcc", "ptxas", "nvlink", "bin2c", "fatbinary")},
            f"{folder}/bin/crt/link.stub": "",
            f"{folder}/nvvm/libdevice/libdevice.10.bc": "",
            f"{folder}/{include}/cuda.h": f"#define CUDA_VERSION {number}\n",
            f"{folder}/{lib}/libcudart.so": "",
            f"{folder}/extras/CUPTI/include/cupti.h": "",
            f"{folder}/extras/CUPTI/lib64/libcupti.so": ""}


class Checkout(support.Workspace):
    def __init__(self, test, release, rc, files=None):
        major, minor = release.split(".")
        super().__init__(test, {
            "WORKSPACE": "", ".bazelrc": rc,
            "tensorflow/core/public/version.h":
                f"#define TF_MAJOR_VERSION {major}\n#define TF_MINOR_VERSION {minor}\n",
            **(files or {})})
        self.machine = self.scratch / "machine"
        self.install({"bin/bazel": prints("bazel 0.26.1" if major == "1" else "bazel 7.4.1"),
                      "bin/python3": prints("Python 3.11.2"), "bin/gcc": prints("gcc 12.2.0")})

    def install(self, files):
        configure_case.write_files(self.machine, files)

    def configure(self, *arguments, expect=0, **variables):
        env = {"PATH": f"{self.machine}/bin", "PYTHON_LIB_PATH": str(self.machine),
               **{name: value.replace("@", str(self.machine)) for name, value in variables.items()}}
        before = self.snapshot()
        result = self.tfconfig("configure", *arguments, expect=expect, env=env)
        if expect != 0:
            self.test.assertEqual(self.snapshot(), before)
        return result.stdout + result.stderr

    def effect(self):
        lines = self.read(".bazelrc") + self.read(".tf_configure.bazelrc")
        return configure_case.effect(lines.splitlines(), ())

    def refusal(self, *arguments):
        before = self.snapshot()
        result = self.tfconfig(*arguments, expect=1)
        self.test.assertEqual(self.snapshot(), before)
        return result.stdout + result.stderr


class WithRealBazel(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.cleanups = unittest.TestCase()
        workspace = support.Workspace(cls.cleanups)
        support.Bazel(workspace, "7.7.1")
        cls.bazel = bazel_view.BazelView(workspace.root, "7.7.1")
        cls.addClassCleanup(cls.cleanups.doCleanups)

    def judge(self, checkout, *configs):
        view = self.bazel.of(checkout.root, *configs)
        self.assertEqual(bazel_view.disagreements(checkout.report("check"), view), [])
        return view

    def test_each_feature_is_reported_as_bazel_has_it(self):
        old_rc = (configure_case.CASES / "tensorflow-1.bazelrc").read_text()
        for release, rc in (("1.15", old_rc), ("2.21", HERMETIC_RC)):
            checkout = Checkout(self, release, rc)
            for feature in checkout.report("check")["features"]:
                if not feature["available"]:
                    continue
                with self.subTest(f"{release} {feature['name']}"):
                    (checkout.root / "tfconfig.local.yaml").unlink(missing_ok=True)
                    checkout.tfconfig("disable" if feature["enabled"] else "enable",
                                      feature["name"])
                    seen = bazel_view.features_in(self.judge(checkout))
                    self.assertNotEqual(seen[feature["name"]], feature["enabled"])

    def test_a_platforms_config_changes_a_default_and_a_request_beats_it(self):
        checkout = Checkout(self, "2.21", HERMETIC_RC)
        checkout.tfconfig("reset", "xla", "--platform=android_arm64")
        self.assertRegex(checkout.tfconfig("why", "xla").stdout, r"xla is off: .bazelrc:10 ")
        self.assertEqual(self.judge(checkout, "--config=android_arm64").defines["with_xla_support"],
                         "false")
        checkout.tfconfig("enable", "xla")
        self.assertEqual(self.judge(checkout, "--config=android_arm64").defines["with_xla_support"],
                         "true")

    def test_what_the_rc_turns_on_is_on_until_it_is_turned_off(self):
        checkout = Checkout(self, "2.15", "build --config=cuda --config=nonccl\n" + RC)
        self.assertEqual(support.enabled(checkout.report("check")) & {"cuda", "nccl"}, {"cuda"})
        for request in (("enable", "nccl"), ("reset", "nccl"), ("disable", "cuda")):
            checkout.tfconfig(*request)
            view = self.judge(checkout)
        self.assertEqual((view.variables["TF_NEED_CUDA"], view.flags["enable_cuda"]), ("0", False))
        crosstools = [option for option in view.options if option.startswith("--crosstool_top")]
        self.assertNotIn("cuda", crosstools[-1])

    def test_a_config_that_pulls_in_more_than_was_asked(self):
        checkout = Checkout(self, "2.15", RC)
        checkout.install(toolkit("cuda", "lib64") | {
            "bin/clang": prints("clang version 17.0.6"), "cuda/include/cudnn.h": "",
            "cuda/include/cublas_api.h": "", "cuda/lib64/libcudnn.so": "",
            "cuda/lib64/libcublas.so": ""})
        checkout.configure(TF_NEED_CUDA="1", TF_CUDA_PATHS="@/cuda",
                           TF_CUDA_COMPUTE_CAPABILITIES="sm_87")
        variables = self.judge(checkout).variables
        self.assertEqual(variables["TF_NEED_TENSORRT"], "0")
        self.assertEqual(variables["TF_CUDA_COMPUTE_CAPABILITIES"], "sm_87")
        self.assertEqual(variables["TF_PYTHON_VERSION"], "3.11")

    def test_the_rc_of_configure_py_is_reported(self):
        checkout = Checkout(self, "2.15", RC)
        checkout.tfconfig("enable", "mkl")
        checkout.write(".tf_configure.bazelrc",
                       'build --action_env PYTHON_BIN_PATH="/opt/py"\nbuild --config=cuda\n'
                       "build:opt --copt=-O3 --host_copt=-O3\nbuild:opt --copt=-g\n")
        self.assertIn("cc_opt_flags is '-O3 -g'", checkout.tfconfig("why", "cc_opt_flags").stdout)
        self.assertEqual(bazel_view.features_in(self.judge(checkout))["cuda_clang"], False)
        told = checkout.tfconfig("why", "cuda")
        self.assertIn("cuda is on: .tf_configure.bazelrc:2", told.stdout)
        self.assertRegex(told.stderr, "warning: .*configure.py.*not what you saved")
        self.assertIn("python_bin_path is /opt/py",
                      checkout.tfconfig("why", "PYTHON_BIN_PATH").stdout)


class RepositoryRules(unittest.TestCase):
    def test_build_and_query_give_them_the_same_variables(self):
        for version in ("5.4.1", "9.0.0"):
            with self.subTest(version):
                checkout = Checkout(self, "2.21", "import %workspace%/.tf_configure.bazelrc\n", {
                    ".bazelversion": version, "BUILD": "",
                    "tfconfig.yaml": "settings: {python: {detect: python}, kit: {detect: cuda}}",
                    "WORKSPACE": 'load("//:probe.bzl", "probe")\nprobe(name = "probe")',
                    "MODULE.bazel": 'use_repo_rule("//:probe.bzl", "probe")(name = "probe")',
                    "probe.bzl": """
                        NAMES = ["PYTHON_BIN_PATH", "CUDA_PATH"]
                        def _impl(ctx):
                            print("SEEN", [ctx.os.environ.get(name) for name in NAMES])
                            ctx.symlink(ctx.os.environ["CUDA_PATH"], "cuda")
                            files = ["cuda/lib64/libcudart.so"]
                            ctx.file("BUILD", "filegroup(name = 't', srcs = %r)" % files)
                        probe = repository_rule(implementation = _impl, environ = NAMES)
                    """})
                # As conda has it, with a file that `//...` must not come upon.
                checkout.install(toolkit("env", "lib") | {"env/include/x/BUILD": "syntax error"})
                checkout.configure(CUDA_PATH="@/env")
                bazel = support.Bazel(checkout, version)
                logs = [bazel(*command) for command in (
                    ("build", "@probe//:t", "//..."), ("query", "@probe//:t"),
                    ("build", "@probe//:t"))]
                self.assertEqual([log.returncode for log in logs], [0] * 3, logs[0].stderr)
                self.assertEqual(["SEEN" in log.stderr for log in logs], [True, False, False])
                self.assertIn(f"{checkout.machine}/bin/python3", logs[0].stderr)

    def test_a_checkouts_own_variables_reach_query_and_a_users_are_not_copied(self):
        checkout = Checkout(self, "2.21", HERMETIC_RC,
                            {".bazelrc.user": "build --repo_env=TOKEN=secret"})
        checkout.configure(TF_NEED_CUDA="1")
        written = checkout.read(".tf_configure.bazelrc")
        for variable in ("USE_HERMETIC_CC_TOOLCHAIN=1", "TF_NEED_CUDA=1", "PYTHON_BIN_PATH=/"):
            self.assertIn(f"query --repo_env={variable}", written)
        self.assertNotIn("secret", written)


class Refusals(unittest.TestCase):
    def test_a_checkout_that_nothing_fits(self):
        checkout = Checkout(self, "1.12", RC, {"configure.py": "CUDA_TOOLKIT_PATH"})
        self.assertIn("TensorFlow 1.12", checkout.configure(expect=2))
        checkout.tfconfig("lint")

    def test_a_variable_that_only_the_checkouts_script_reads(self):
        checkout = Checkout(self, "2.6", RC, {
            "configure.py": "TF_CUDA_PATHS\nget_var(environ_cp, 'TF_NEED_IPU', 'IPU', False)"})
        checkout.configure(TF_NEED_IPU="0")
        self.assertIn("configure.py reads it", checkout.configure(expect=1, TF_NEED_IPU="1"))

    def test_a_later_line_that_nothing_can_undo(self):
        checkout = Checkout(self, "2.21", HERMETIC_RC, {
            ".bazelrc.user": "\n\n# Mine\nbuild --define with_xla_support=false\n"
                             "build --repo_env=HERMETIC_PYTHON_VERSION=3.12\n"})
        self.assertRegex(checkout.refusal("enable", "xla"), r".bazelrc.user:2.*xla cannot be on")
        self.assertIn("TF_PYTHON_VERSION has no effect",
                      checkout.configure(expect=1, TF_PYTHON_VERSION="3.10"))

    def test_a_switch_that_no_longer_removes_its_component(self):
        build = SETTING.format("no_gcp_support") + """
filegroup(name = "licences", srcs = select({":no_gcp_support": [], "//conditions:default": []}))
cc_library(name = "gcs_file_system")
"""
        checkout = Checkout(self, "2.21", HERMETIC_RC, {
            "tensorflow/BUILD": build + 'cc_library(name = "core", deps = [":gcs_file_system"])'})
        self.assertRegex(checkout.refusal("disable", "gcp"), "BUILD:5.*gcs_file_system is linked")
        checkout.write("tensorflow/BUILD", build + """cc_library(name = "core", deps = select({
            ":no_gcp_support": [], "//conditions:default": [":gcs_file_system"]}))""")
        checkout.tfconfig("disable", "gcp")
        checkout.write("third_party/xla/xla/tsl/platform/default/build_config.bzl",
                       "def tf_additional_core_deps():\n    return [':gcs_file_system']\n")
        self.assertIn("links the GCS file system", checkout.refusal("check"))
        checkout.tfconfig("reset", "gcp")
        checkout.write(".bazelrc.user", "build --config=nogcp")
        self.assertIn("gcp", support.enabled(checkout.report("check")))
        self.assertNotIn("nogcp", checkout.tfconfig("list").stdout + checkout.configure())

    def test_a_define_that_no_select_tests(self):
        checkout = Checkout(self, "1.15", RC, {"BUILD": SETTING.format("with_verbs_support")})
        self.assertIn("no select depends on with_verbs_support",
                      checkout.refusal("enable", "verbs"))

    def test_a_request_that_makes_a_select_ambiguous(self):
        build = SETTING.format("with_gdr_support") + SETTING.format("with_verbs_support") + """
filegroup(name = "net", srcs = select({
    ":with_gdr_support": ["a"], ":with_verbs_support": ["b"], "//conditions:default": []}),
    visibility = ["//visibility:public"])"""
        package = "tensorflow/tools/pip_package/BUILD"
        checkout = Checkout(self, "1.15", RC, {
            "BUILD": build, package: 'filegroup(name = "build_pip_package", srcs = ["//:net"])'})
        checkout.tfconfig("enable", "gdr")
        self.assertIn("with gdr on and verbs on, Bazel stops", checkout.refusal("enable", "verbs"))
        checkout.write(package, 'filegroup(name = "build_pip_package")')
        self.assertIn("warning: with gdr on", checkout.tfconfig("enable", "verbs").stderr)

    def test_what_the_build_would_fail_on_or_ignore(self):
        checkout = Checkout(self, "2.12", RC)
        checkout.install({"sdk/platforms/android-30/x": "", "sdk/build-tools/30.0.3/x": "",
                          "sdk/ndk/25.2.1/source.properties": "Pkg.Revision = 25.2.1"})
        self.assertIn("cannot use NDK 25", checkout.configure(
            expect=1, TF_SET_ANDROID_WORKSPACE="1", ANDROID_HOME="@/sdk"))
        checkout.install({"sdk/ndk/21.4.1/source.properties": "Pkg.Revision = 21.4.1"})
        older = Checkout(self, "2.4", RC)
        self.assertIn("ndk/21.4.1", older.configure(
            TF_SET_ANDROID_WORKSPACE="1", TF_IGNORE_MAX_BAZEL_VERSION="1",
            ANDROID_HOME=f"{checkout.machine}/sdk"))
        self.assertIn("ignores it on Windows",
                      checkout.configure("--platform=windows", expect=1, TF_SYSTEM_LIBS="curl"))
        self.assertIn("built without it", Checkout(self, "2.21", HERMETIC_RC).configure(
            expect=1, TF_NEED_TENSORRT="1"))

    def test_list_has_only_spellings_that_the_checkout_has(self):
        listed = Checkout(self, "2.21", HERMETIC_RC).tfconfig("list").stdout
        for spelling in ("--config=cuda ", "--config=nogcp", "--define=with_xla_support=false"):
            self.assertIn(spelling, listed)
        self.assertNotRegex(listed, "config=(nocuda|nonccl|xla)|with_cuda_support|//tfconfig|-DTF_")


class WhatIsChosen(unittest.TestCase):
    def setUp(self):
        self.checkout = Checkout(self, "2.21", HERMETIC_RC, {
            "WORKSPACE": 'python_init_repositories(requirements = {"3.10": "a", "3.11": "b"})',
            TABLE: 'CUDA_REDIST_JSON_DICT = {"12.5.1": [], "12.8.0": [], "12.8.1": []}\n'
                   'CUDNN_REDIST_JSON_DICT = {"9.3.0": []}\n'})

    def variables(self, *arguments, **given):
        (self.checkout.root / "tfconfig.local.yaml").unlink(missing_ok=True)
        self.checkout.configure(*arguments, **given)
        self.assertNotIn("out of date", self.checkout.tfconfig("check").stderr)
        return {key.partition("=")[2]: value for key, value in self.checkout.effect().items()}

    def test_python(self):
        self.checkout.install({"old/python3": prints("Python 3.10.4"),
                               "new/python3": prints("Python 3.14.0")})
        self.assertEqual(self.variables(PYTHON_BIN_PATH="@/old/python3")["HERMETIC_PYTHON_VERSION"],
                         "3.10")
        self.assertIn("Python 3.14.0 is not among those of this checkout: 3.10 and 3.11",
                      self.checkout.configure(expect=1, PYTHON_BIN_PATH="@/new/python3"))

    def test_the_compiler(self):
        hermetic = "USE_HERMETIC_CC_TOOLCHAIN"
        self.assertIn(hermetic, self.variables())  # There is no Clang here, and none is needed.
        self.assertIn(hermetic, self.variables(TF_NEED_CUDA="1"))
        self.assertIn("cannot find Clang",
                      self.checkout.configure("--enable=clang_local", expect=1))
        self.assertNotIn(hermetic, self.variables(TF_NEED_CLANG="0"))
        self.assertIn("TF_NEED_CLANG=0 asked", self.checkout.tfconfig("why", "clang_local").stdout)
        self.checkout.configure("--disable=clang_local", expect=1, TF_NEED_CLANG="0")
        with_gcc = self.variables(TF_NEED_CUDA="1", TF_CUDA_CLANG="0")
        self.assertEqual((with_gcc.get(hermetic), with_gcc["CUDA_NVCC"], with_gcc["CC"]),
                         (None, "1", f"{self.checkout.machine}/bin/gcc"))
        self.assertIn("TF_NVCC_CLANG",
                      self.variables("--disable=clang_local", TF_NEED_CUDA="1", TF_CUDA_CLANG="0"))
        self.checkout.install({"llvm/clang": prints("clang version 19.1.0")})
        self.assertNotIn(hermetic, self.variables(CLANG_COMPILER_PATH="@/llvm/clang"))

    def test_a_setting_that_is_saved_later_switches_its_feature_too(self):
        self.checkout.tfconfig("set", "use_clang=0")
        self.assertNotIn("--repo_env=USE_HERMETIC_CC_TOOLCHAIN", self.checkout.effect())
        self.checkout.tfconfig("reset", "use_clang")
        self.assertIn("--repo_env=USE_HERMETIC_CC_TOOLCHAIN", self.checkout.effect())

    def test_generate_keeps_a_feature_that_a_setting_switched(self):
        project = support.Workspace(self, {"WORKSPACE": "", "tfconfig.yaml": """
            features: {local: {}}
            settings: {cc: {}}
            configure: {effects: [{when: cc, enable: local}]}
        """})
        project.tfconfig("generate")
        project.tfconfig("set", "cc=gcc")
        project.tfconfig("generate")
        self.assertIn("with_local_support=true", project.read(".tf_configure.bazelrc"))
        self.assertNotIn("out of date", project.tfconfig("check").stderr)

    def test_versions_and_capabilities(self):
        chosen = self.variables(TF_NEED_CUDA="1", TF_CUDA_VERSION="12.8",
                                HERMETIC_CUDNN_VERSION="9")
        self.assertEqual((chosen["HERMETIC_CUDA_VERSION"], chosen["HERMETIC_CUDNN_VERSION"]),
                         ("12.8.1", "9.3.0"))
        self.checkout.configure(expect=2, TF_NEED_CUDA="1", HERMETIC_CUDA_VERSION="12.9.0")
        blackwell = {"TF_NEED_CUDA": "1", "HERMETIC_CUDA_COMPUTE_CAPABILITIES": "sm_120"}
        self.assertIn("CUDA 12.5.1 does not", self.checkout.configure(expect=2, **blackwell))
        blackwell["HERMETIC_CUDA_VERSION"] = "12.8"
        self.assertIn("Clang 18 does not", self.checkout.configure(expect=2, **blackwell))
        self.checkout.configure(TF_CUDA_CLANG="0", **blackwell)

    def test_a_value_in_the_users_rc_beats_a_default_and_is_not_copied(self):
        python = "--repo_env=HERMETIC_PYTHON_VERSION"
        self.checkout.write(".bazelrc.user", f"common {python}=3.10")
        self.checkout.configure()
        self.assertNotIn(python, self.checkout.read(".tf_configure.bazelrc"))
        self.assertIn("is 3.10: from .bazelrc.user:1",
                      self.checkout.tfconfig("why", "hermetic_python_version").stdout)
        self.assertEqual(self.variables(TF_PYTHON_VERSION="3.11")["HERMETIC_PYTHON_VERSION"],
                         "3.11")
        self.checkout.write(".bazelrc.user",
                            "build --repo_env=HERMETIC_CUDA_COMPUTE_CAPABILITIES=sm_120")
        self.assertRegex(self.checkout.configure(expect=2, TF_NEED_CUDA="1"),
                         r"(?s).bazelrc.user:1.*CUDA 12.5.1 does not")

    def test_a_forks_own_defaults_are_kept(self):
        self.checkout.write(".bazelrc", HERMETIC_RC.replace("try-import", (
            "build --repo_env=HERMETIC_PYTHON_VERSION=3.10 --action_env=PYTHON_BIN_PATH=/theirs\n"
            "build:cuda --repo_env=HERMETIC_CUDA_COMPUTE_CAPABILITIES=sm_90\ntry-import"), 1))
        chosen = self.variables(TF_NEED_CUDA="1", TF_CUDA_CLANG="0")
        self.assertEqual(
            [chosen[name] for name in ("HERMETIC_PYTHON_VERSION", "PYTHON_BIN_PATH",
                                       "HERMETIC_CUDA_COMPUTE_CAPABILITIES")],
            ["3.10", f"{self.checkout.machine}/bin/python3", "sm_90"])

    def test_the_config_for_nvcc_keeps_its_clang(self):
        self.checkout.write(".bazelrc", HERMETIC_RC.replace(
            "TF_NVCC_CLANG=1", "TF_NVCC_CLANG=1 --@local_config_cuda//:cuda_compiler=nvcc"))
        self.checkout.write(".bazelrc.user", "build --config=cuda_nvcc")
        chosen = self.variables(TF_NEED_CUDA="1")
        self.assertEqual((chosen["USE_HERMETIC_CC_TOOLCHAIN"], chosen.get("CC")), ("1", None))

    def test_check_tells_what_only_configure_would_bring_about(self):
        self.checkout.write(".bazelrc.user", "build --config=cuda\nbuild --config=nosuch\nimport x")
        self.assertRegex(self.checkout.tfconfig("check").stderr,
                         r"(?s)(?=.*Bazel has cuda_clang off)(?=.*config nosuch).*x is missing")
        for name in (".bazelrc.user", ".bazelrc"):
            self.checkout.write(name, "# Mine\rbuild --config=cuda\r")
            self.assertEqual(self.checkout.configure(TF_NEED_CLANG="0").count("in a bare CR"), 1)

    def test_the_clangs_and_cudas_that_the_rules_know(self):
        self.checkout.write(TABLE, 'PTX_VERSION_DICT = {"clang": {"14": "7.5", "20": "8.7",\n},\n'
                                   '"cuda": {"11.8": "7.8", "12.9": "8.8",\n}}')
        self.checkout.install({f"{major}/clang": prints(f"clang version {major}.1.8")
                               for major in (13, 20, 21)})
        for major, expect in ((13, 1), (20, 0), (21, 1)):
            self.checkout.configure(expect=expect, TF_NEED_CUDA="1",
                                    TF_CUDA_COMPUTE_CAPABILITIES="7.5",
                                    CLANG_CUDA_COMPILER_PATH=f"@/{major}/clang")
        for version, expect in (("11.7", 1), ("12.0", 1), ("13.0", 1), ("12.9", 0)):
            self.checkout.install(toolkit("cuda", "lib64", version))
            local = {"TF_NEED_CUDA": "1", "LOCAL_CUDA_PATH": "@/cuda"}
            self.checkout.configure(expect=expect, **local)
            self.checkout.configure(TF_CUDA_CLANG="0", **local)
        self.assertEqual(self.variables(TF_CUDA_VERSION="12", **local)["HERMETIC_CUDA_VERSION"],
                         "12.9")

    def test_rocm(self):
        rules = "third_party/xla/third_party/gpus/rocm"
        self.checkout.write(".bazelrc", "build:rocm --define=using_rocm_hipcc=true\n"
                            "build:rocm_ci --repo_env=ROCM_VERSION=6.2.0\n" + HERMETIC_RC)
        self.checkout.write(rules + "_configure.bzl", '"TF_ROCM_CLANG" "TF_ROCM_MULTIPLE_PATHS"')
        self.checkout.write(rules + "/rocm_redist.bzl", '"ubuntu_22.04": rocm_redist_ubuntu_22_04')
        self.checkout.write(rules + "/rocm_redist_ubuntu_22_04.bzl", 'x = {\n    "6.2.0": {}}')
        self.checkout.install({"bin/clang": prints("clang version 18.1.8"),
                               "rocm/bin/hipcc": prints(""), "rocm/.info/version": "6.2.0"})
        wanted = {"TF_NEED_ROCM": "1", "ROCM_VERSION": "6.2"}
        local = self.variables(ROCM_PATH="@/rocm", **wanted)
        self.assertEqual((local["TF_ROCM_CLANG"], local.get("ROCM_VERSION")), ("1", None))
        self.assertEqual(self.variables(OS="ubuntu_22.04", **wanted)["ROCM_VERSION"], "6.2.0")
        self.checkout.configure(expect=2, OS="centos", **wanted)
        self.assertIn("ROCm 9.9 is not among", self.checkout.configure(
            expect=1, TF_NEED_ROCM="1", OS="ubuntu_22.04", ROCM_VERSION="9.9"))
        parts = self.variables(TF_NEED_ROCM="1", TF_ROCM_MULTIPLE_PATHS="/a:/b", TF_NEED_CLANG="0")
        self.assertEqual((parts["TF_ROCM_MULTIPLE_PATHS"], parts.get("TF_ROCM_CLANG")),
                         ("/a:/b", None))

    def test_the_table_of_rules_that_bazel_has_fetched(self):
        self.checkout.write("WORKSPACE", 'load("@rules_ml_toolchain//gpu/cuda:x.bzl", "x")')
        newer = {"TF_NEED_CUDA": "1", "HERMETIC_CUDA_VERSION": "12.9.0"}
        self.assertIn("is not checked", self.checkout.configure(**newer))
        self.checkout.install({
            "base/execroot/tf/bazel-out/x": "",
            "base/external/rules_ml_toolchain/gpu/cuda/cuda_redist_versions.bzl":
                'CUDA_REDIST_JSON_DICT = {"12.9.1": []}'})
        (self.checkout.root / "bazel-out").symlink_to(
            self.checkout.machine / "base/execroot/tf/bazel-out")
        self.assertIn("of this checkout: 12.9.1", self.checkout.configure(expect=2, **newer))


class FoldersOfLinks(unittest.TestCase):
    def folder(self, checkout, option):
        return pathlib.Path(checkout.effect()[option])

    def test_local_paths_get_the_layout_of_the_hermetic_rules(self):
        checkout = Checkout(self, "2.21", HERMETIC_RC)
        checkout.install(toolkit("cuda", "lib64") | {
            "usr/include/x86_64-linux-gnu/cudnn.h": "", "usr/lib/x86_64-linux-gnu/libcudnn.so": "",
            "nccl/include/nccl.h": "", "nccl/lib/libnccl.so": ""})
        paths = {"TF_NEED_CUDA": "1", "LOCAL_CUDA_PATH": "@/cuda", "LOCAL_NCCL_PATH": "@/nccl",
                 "LOCAL_CUDNN_PATH": "@/usr/lib/x86_64-linux-gnu"}
        checkout.configure(**paths)
        cuda = self.folder(checkout, "--repo_env=LOCAL_CUDA_PATH")
        for path in ("bin/nvcc", "include/cuda.h", "include/cupti.h", "lib/libcudart.so",
                     "lib/libcupti.so", "nvvm/libdevice/libdevice.10.bc"):
            self.assertTrue((cuda / path).exists(), path)
        cudnn = self.folder(checkout, "--repo_env=LOCAL_CUDNN_PATH")
        self.assertTrue((cudnn / "include/cudnn.h").exists())
        self.assertTrue((cudnn / "lib/libcudnn.so").exists())
        self.assertEqual(self.folder(checkout, "--repo_env=LOCAL_NCCL_PATH"),
                         checkout.machine / "nccl")
        self.assertEqual(checkout.effect()["--repo_env=HERMETIC_CUDA_VERSION"], "12.6")
        self.assertIn("No file needed to change", checkout.configure(**paths))

        # A merged folder becomes one link, and that a merged folder again.
        machine = checkout.machine
        installed = sorted(machine.rglob("*"))
        header = machine / "cuda/extras/CUPTI/include/cupti.h"
        header.rename(machine / "cuda/include/cupti.h")
        checkout.configure(**paths)
        self.assertTrue((cuda / "include").is_symlink())
        (machine / "cuda/include/cupti.h").rename(header)
        checkout.configure(**paths)
        self.assertTrue((cuda / "include/cupti.h").exists())
        checkout.configure()
        self.assertFalse((checkout.root / ".tf_configure.links").exists())
        self.assertEqual(sorted(machine.rglob("*")), installed)

    def test_debians_toolkit_gets_one_folder(self):
        checkout = Checkout(self, "1.15",
                            (configure_case.CASES / "tensorflow-1.bazelrc").read_text())
        nvcc = prints("Cuda compilation tools, release 10.1, V1")
        checkout.install({
            "usr/lib/nvidia-cuda-toolkit/bin/nvcc": nvcc, "usr/bin/ptxas": nvcc,
            "usr/lib/nvidia-cuda-toolkit/libdevice/libdevice.10.bc": "",
            "usr/include/cuda.h": "#define CUDA_VERSION 10010\n",
            **{f"usr/include/{name}.h": "" for name in ("cupti", "cudnn", "cublas_api")},
            **{f"usr/lib/x86_64-linux-gnu/lib{name}.so": ""
               for name in ("cudart", "cupti", "cudnn", "cublas")}})
        checkout.configure(TF_NEED_CUDA="1", TF_CUDA_PATHS="@/usr")
        cuda = self.folder(checkout, "--action_env=CUDA_TOOLKIT_PATH")
        for path in ("bin/nvcc", "bin/ptxas", "include/cuda.h", "lib64/libcudart.so",
                     "nvvm/libdevice/libdevice.10.bc"):
            self.assertTrue((cuda / path).exists(), path)

    def test_an_android_level_with_a_minor_version(self):
        checkout = Checkout(self, "2.21", HERMETIC_RC)
        checkout.install({"sdk/platforms/android-37.0/android.jar": "",
                          "sdk/build-tools/37.0.0/x": "",
                          "sdk/ndk/25.2.1/source.properties": "Pkg.Revision = 25.2.1"})
        checkout.configure(TF_SET_ANDROID_WORKSPACE="1", ANDROID_HOME="@/sdk")
        sdk = self.folder(checkout, "--repo_env=ANDROID_SDK_HOME")
        self.assertEqual(checkout.effect()["--repo_env=ANDROID_SDK_API_LEVEL"], "37")
        self.assertTrue((sdk / "platforms/android-37/android.jar").exists())
        self.assertTrue((sdk / "build-tools/37.0.0").exists())

    def test_nothing_is_written_or_deleted_through_a_link_of_the_repository(self):
        checkout = Checkout(self, "2.21", HERMETIC_RC)
        checkout.install(toolkit("cuda", "lib64") | {"other/.gitignore": "mine"})
        links = checkout.root / ".tf_configure.links"
        links.symlink_to(checkout.machine / "other")
        paths = {"TF_NEED_CUDA": "1", "LOCAL_CUDA_PATH": "@/cuda"}
        checkout.configure()
        self.assertIn("is not a folder", checkout.configure(expect=2, **paths))
        links.unlink()
        links.mkdir()
        (links / "notes.txt").write_text("mine")
        (links / "local_cuda_path.with_lib").symlink_to(checkout.machine / "other")
        checkout.configure(**paths)
        checkout.configure()
        self.assertEqual(os.listdir(checkout.machine / "other"), [".gitignore"])
        self.assertEqual(os.listdir(links), ["notes.txt"])

    def test_a_wrapper_script_is_no_toolkit(self):
        checkout = Checkout(self, "2.21", "", {"tfconfig.yaml": "settings: {kit: {detect: cuda}}"})
        checkout.install(toolkit("cuda", "lib64") | {
            "wrappers/bin/nvcc": prints("Cuda compilation tools, release 12.6, V1")})
        self.assertIn("it is no toolkit", checkout.configure(expect=2, CUDA_PATH="@/wrappers"))
        nvcc = checkout.machine / "cuda/bin/nvcc"
        shutil.copy(shutil.which("echo"), nvcc)  # Any real program: it is told from a script.
        checkout.install({"wrappers/bin/nvcc": prints(
            f"Cuda compilation tools, release 12.6, V1\n#$ _HERE_={nvcc.parent}")})
        self.assertIn(f"{nvcc} does not tell its release",
                      checkout.configure(expect=2, CUDA_PATH="@/wrappers"))


if __name__ == "__main__":
    support.main()
