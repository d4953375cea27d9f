"""Runs recorded from configure.py, and its known bugs, against `tfconfig configure`."""

import os
import pathlib
import subprocess
import unittest

import configure_case
import support

FAKE_HOST = pathlib.Path(support.TFCONFIG).parent / "tests/configure_on_fake_host"
SYSTEMS = {"windows": "Windows", "macos": "Darwin"}


class Run:
    """One case in a scratch folder."""

    def __init__(self, test, name):
        self.test = test
        self.workspace = support.Workspace(test)
        self.root = self.workspace.scratch / "root"
        self.case = configure_case.set_up(name, self.workspace.scratch)

    def configure(self, **variables):
        """A variable that is None is unset. Returns the exit code and all output."""
        case = self.case
        env = {name: value for name, value in {**case["env"], **variables}.items()
               if value is not None}
        command = [support.TFCONFIG, "configure", "--catalogue", case["catalogue"], *case["args"]]
        if case["host"] in SYSTEMS:
            command = [FAKE_HOST, SYSTEMS[case["host"]], self.workspace.scratch, case["catalogue"]]
        idle, writer = os.pipe()  # Open and silent, as under CI: a question would hang.
        try:
            result = subprocess.run(command, cwd=self.workspace.root, env=env, stdin=idle,
                                    text=True, timeout=60, stdout=subprocess.PIPE,
                                    stderr=subprocess.STDOUT)
        finally:
            os.close(idle)
            os.close(writer)
        return result.returncode, result.stdout

    def rc(self):
        return self.workspace.read(configure_case.local_bazelrc(self.case["catalogue"]))

    def effect(self, **variables):
        code, output = self.configure(**variables)
        self.test.assertEqual(code, 0, output)
        stand_in = self.workspace.read(".bazelrc")
        return configure_case.effect((stand_in + self.rc()).splitlines())

    def refusal(self, **variables):
        before = self.workspace.snapshot()
        code, output = self.configure(**variables)
        self.test.assertIn(code, (1, 2), output)
        self.test.assertEqual(self.workspace.snapshot(), before)
        return output


class Recordings(unittest.TestCase):
    def test_each_has_the_recorded_effect(self):
        names = sorted(path.stem for path in configure_case.CASES.glob("*.json"))
        self.assertGreater(len(names), 20)
        for name in names:
            with self.subTest(name):
                run = Run(self, name)
                if run.case["expect"]["ok"]:
                    code, output = run.configure()
                    self.assertEqual(code, 0, output)
                    written = run.rc().splitlines()
                    self.assertEqual(configure_case.differences(run.case, written), [])
                else:
                    output = run.refusal()
                for word in run.case["expect"].get("says", []):
                    self.assertIn(word.lower(), output.lower())

    def test_later_commands_write_the_same_files_without_the_environment(self):
        for name in ("tf1-spack-cuda", "tf1-android-ci-job", "tf2-conda-forge-cuda", "tf2-rocm"):
            with self.subTest(name):
                run = Run(self, name)
                run.effect()
                before = run.workspace.snapshot()
                catalogue = "--catalogue=" + run.case["catalogue"]
                self.assertNotIn("out of date", run.workspace.tfconfig("check", catalogue).stderr)
                run.workspace.tfconfig("reset", "monolithic", catalogue)
                self.assertEqual(run.workspace.snapshot(), before)
                self.assertIn("No file needed to change", run.configure()[1])

    def test_the_comparison_sees_a_wrong_result(self):
        run = Run(self, "tf1-defaults")
        run.effect(TF_NEED_HDFS="0", CC_OPT_FLAGS="-O1")
        self.assertEqual(len(configure_case.differences(run.case, run.rc().splitlines())), 4)

    def test_links_and_the_script(self):
        run = Run(self, "tf1-nixpkgs-cuda-mpi")
        mpi = run.workspace.root / "third_party/mpi"
        run.workspace.write("tools/python_bin_path.sh", 'export PYTHON_BIN_PATH="/old"')
        run.workspace.write("tensorflow/contrib/makefile/downloads/re2/BUILD", "")
        run.workspace.write("tensorflow/contrib/makefile/downloads/re2/re2.h", "")
        run.effect()
        self.assertEqual(os.readlink(mpi / "libmpi.so"), f"{run.root}/mpi/lib/libmpi.so")
        downloads = run.workspace.root / "tensorflow/contrib/makefile/downloads"
        self.assertEqual(os.listdir(downloads / "re2"), ["re2.h"])
        sourced = support.run(["sh", "-c", ". tools/python_bin_path.sh; echo $PYTHON_BIN_PATH"],
                              run.workspace.root)
        self.assertEqual(sourced.stdout.strip(), run.case["env"]["PYTHON_BIN_PATH"])

        (run.root / "mpi/include/mpi_portable_platform.h").rename(run.root / "mpi/include/mpio.h")
        run.effect()
        self.assertEqual(sorted(os.listdir(mpi)), ["libmpi.so", "mpi.bzl", "mpi.h", "mpio.h"])
        self.assertEqual((mpi / "mpi.bzl").read_text(), "MPI_LIB_IS_OPENMPI = False\n")
        run.effect(TF_NEED_MPI=None)
        self.assertEqual(os.listdir(mpi), ["mpi.bzl"])

    def test_folders_are_written_as_tensorflows_own_search_needs_them(self):
        run = Run(self, "tf1-spack-cuda")
        effect = run.effect(NCCL_INSTALL_PATH=f"{run.root}/nccl/lib",
                            TENSORRT_INSTALL_PATH=f"{run.root}/tensorrt/lib",
                            TF_CUDA_PATHS=f"{run.root}/cudnn")
        self.assertEqual(effect["--action_env=NCCL_INSTALL_PATH"], f"{run.root}/nccl")
        self.assertEqual(effect["--action_env=TENSORRT_INSTALL_PATH"], f"{run.root}/tensorrt")
        self.assertEqual(effect["--action_env=TF_CUDA_PATHS"], f"{run.root}/cudnn,{run.root}/cuda")

    def test_what_the_build_does_not_use_does_not_stop_it(self):
        Run(self, "tf1-spack-cuda").effect(TF_NEED_TENSORRT="0", TENSORRT_INSTALL_PATH="/gone")
        Run(self, "tf2-old-cuda-names").effect(CUDA_PATH="/gone")
        Run(self, "tf1-android-ci-job").effect(ANDROID_NDK_VERSION="r18b")

    def test_variables_can_be_operands(self):
        run = Run(self, "tf1-defaults")
        run.case["args"] = ["TF_NEED_HDFS=0", "CC_OPT_FLAGS=-O1"]
        self.assertLessEqual({"--define=no_hdfs_support", "--copt=-O1"}, run.effect().keys())


class BugsOfConfigurePy(unittest.TestCase):
    def test_bad_values_are_refused_by_name(self):
        nowhere = "/no/such/place"
        capabilities = ("86", "2.0", "sm_80,ampere", "120", "sm80", "8.6junk", "8.6;9.0", "sm_9999",
                        "8x6")
        for name, variable, value in (
                *(("tf2-conda-forge-cuda", "HERMETIC_CUDA_COMPUTE_CAPABILITIES", value)
                  for value in (*capabilities, "sm_35")),
                *(("tf1-spack-cuda", "TF_CUDA_COMPUTE_CAPABILITIES", value)
                  for value in (*capabilities, "8.0")),
                ("tf2-defaults", "PYTHON_BIN_PATH", nowhere),
                ("tf2-defaults", "PYTHON_LIB_PATH", nowhere),
                ("tf1-capability-spelling", "CLANG_CUDA_COMPILER_PATH", nowhere),
                ("tf2-conda-forge-cuda", "LOCAL_CUDA_PATH", nowhere),
                ("tf2-conda-forge-cuda", "HERMETIC_CUDA_VERSION", "banana"),
                ("tf1-android", "ANDROID_NDK_API_LEVEL", "banana"),
                ("tf1-android", "ANDROID_NDK_API_LEVEL", "35"),
                ("tf2-macos-ios", "TF_NEED_CUDA", "1"),
                ("tf2-windows-clang", "TF_NEED_ROCM", "1"),
                ("tf2-windows-clang", "TF_NEED_CUDA", "1"),
                ("tf1-windows-cuda", "TF_CUDA_CLANG", "1"),
                ("tf1-windows-cuda", "TF_NEED_MPI", "1"),
                ("tf1-windows-cuda", "TF_NEED_OPENCL_SYCL", "1"),
                ("tf1-windows-cuda", "TF_CONFIGURE_IOS", "1")):
            with self.subTest(f"{name} {variable}={value}"):
                self.assertIn(variable, Run(self, name).refusal(**{variable: value}))

    def test_bazel_must_be_there_and_not_ancient(self):
        run = Run(self, "tf2-defaults")
        configure_case.write_files(run.root, {"bin/bazel": {"exec": "#!/bin/sh\necho bazel 0.1\n"}})
        self.assertIn("Bazel 0.1 is too old", run.refusal())
        run = Run(self, "tf1-defaults")
        (run.root / "bin/bazel").unlink()
        self.assertIn("PATH has no bazel", run.refusal())

    def test_a_link_to_ccache_is_kept_and_gcc_is_not_clang(self):
        run = Run(self, "tf2-defaults")
        ccache = '#!/bin/sh\ncase $0 in */clang) echo clang version 18.1.8;; *) exit 1;; esac\n'
        configure_case.write_files(run.root, {"ccache": {"exec": ccache},
                                              "gcc": {"exec": "#!/bin/sh\necho gcc 12.2.0\n"}})
        (run.root / "bin/clang").unlink()
        (run.root / "bin/clang").symlink_to("../ccache")
        self.assertEqual(run.effect()["--repo_env=CC"], f"{run.root}/bin/clang")
        self.assertIn("is not Clang", run.refusal(CLANG_COMPILER_PATH=f"{run.root}/gcc"))

    def test_words_for_on_and_off_and_quotes_in_flags(self):
        effect = Run(self, "tf2-defaults").effect(TF_ENABLE_XLA="no", PREFIX="/my prefix",
                                                  CC_OPT_FLAGS='-DX="a b" -O2')
        self.assertNotIn("--define=with_xla_support", effect)
        self.assertEqual(effect["--define=PREFIX"], "/my prefix")
        self.assertIn("--copt=-DX=a b", effect)
        effect = Run(self, "tf1-spack-cuda").effect(TF_NEED_CUDA=" Yes ")
        self.assertIn("-no_gpu", effect["--test_tag_filters"].split(","))

    def test_boringssl_joins_the_list_on_s390x(self):
        run = Run(self, "tf2-defaults")
        run.case["args"] = ["--platform=linux_s390x"]
        self.assertEqual(run.effect(TF_SYSTEM_LIBS="zlib curl")["--action_env=TF_SYSTEM_LIBS"],
                         "boringssl,curl,zlib")

    def test_android_levels_and_a_new_ndk(self):
        run = Run(self, "tf1-android")
        configure_case.write_files(run.root, {
            "sdk/platforms/android-9/.keep": "",
            "ndk\\21/source.properties": "Pkg.Revision = 21.4.7075529\n",
            "ndk\\21/meta/platforms.json": '{"min": 19, "max": 33}'})
        level = "--action_env=ANDROID_SDK_API_LEVEL"
        self.assertEqual(run.effect(ANDROID_API_LEVEL=None, HOME=None)[level], "29")
        effect = run.effect(ANDROID_API_LEVEL=None, ANDROID_SDK_API_LEVEL=None)
        self.assertEqual(effect[level], "34")
        effect = run.effect(ANDROID_NDK_HOME=f"{run.root}/ndk\\21", ANDROID_NDK_API_LEVEL=None)
        self.assertEqual(effect["--action_env=ANDROID_NDK_HOME"], f"{run.root}/ndk\\21")
        self.assertEqual(effect["--action_env=ANDROID_NDK_API_LEVEL"], "19")
        (run.root / "sdk/platforms").rename(run.root / "moved")
        (run.root / "sdk/platforms").mkdir()
        self.assertIn("platforms is empty", run.refusal(ANDROID_API_LEVEL=None,
                                                        ANDROID_SDK_API_LEVEL=None))

    def test_a_python_without_getsitepackages(self):
        run = Run(self, "tf2-defaults")
        configure_case.write_files(run.root, {
            "custom/sitecustomize.py": "import site\ndel site.getsitepackages\n"})
        # That folder is itself a candidate, so it is named in a way that is passed over.
        result = run.effect(PYTHON_LIB_PATH=None, PYTHONPATH="../root/custom",
                            PYTHONDONTWRITEBYTECODE="1")
        self.assertRegex(result["--action_env=PYTHON_LIB_PATH"], "-packages$")

    def test_the_choice_among_python_libraries_is_repeatable(self):
        run = Run(self, "tf1-defaults")
        for name in "abc":
            (run.root / name).mkdir()
        search_path = ":".join(str(run.root / name) for name in "cab")
        effects = [run.effect(PYTHON_LIB_PATH=None, PYTHONPATH=search_path) for _ in range(4)]
        self.assertEqual(effects, effects[:1] * 4)

    def test_what_is_missing_ends_the_run(self):
        self.assertIn("TRISYCL_INCLUDE_DIR", Run(self, "tf1-sycl").refusal(
            TF_NEED_COMPUTECPP="0", TRISYCL_INCLUDE_DIR="/no/such/place"))
        run = Run(self, "tf1-capability-spelling")
        (run.root / "bin/clang").unlink()
        self.assertIn("CLANG_CUDA_COMPILER_PATH", run.refusal())

    def test_cudnn_8(self):
        run = Run(self, "tf1-capability-spelling")
        configure_case.write_files(run.root, {
            "cudnn/include/cudnn.h": '#include "cudnn_version.h"\n',
            "cudnn/include/cudnn_version.h": "#define CUDNN_MAJOR 8\n#define CUDNN_MINOR 2\n"})
        self.assertIn("cannot read the version of cuDNN 8.2", run.refusal(TF_CUDNN_VERSION="8"))
        run.workspace.write("third_party/gpus/find_cuda_config.py", 'PATCHED = "cudnn_version.h"')
        code, output = run.configure(TF_CUDNN_VERSION="8")
        self.assertEqual(code, 0, output)
        self.assertRegex(output, r"cudnn_install_path .*8\.2")

    def test_a_config_that_the_tree_lacks(self):
        self.assertIn("TF_DOWNLOAD_CLANG needs --config=download_clang",
                      Run(self, "tf1-defaults").refusal(TF_DOWNLOAD_CLANG="1"))
        self.assertIn("no such download for Windows", Run(self, "tf1-windows-cuda").refusal(
            TF_NEED_CUDA="0", TF_DOWNLOAD_CLANG="1"))


if __name__ == "__main__":
    support.main()
