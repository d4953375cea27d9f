"""Renamed and retired features in real Bazel and real CMake."""

import unittest

import probe
import support

BEFORE = """
    features:
      gpu:
      nccl: {default: true, requires: gpu}
      kafka:
"""
MESSAGE = 'use "I/O" ${x} @y@; \\'
AFTER = f"""
    features:
      cuda: {{formerly: [gpu, nvidia]}}
      nccl: {{default: true, requires: cuda}}
    profiles: {{plain: }}
    retired:
      kafka: {{message: '{MESSAGE}'}}
"""
RETIRED = f"kafka is retired: {MESSAGE}"


def old_workspace(test, head=""):
    """Its BUILD file and its CMakeLists.txt go on using the old names."""
    workspace = support.Workspace(test)
    workspace.write("tfconfig.yaml", head + BEFORE)
    workspace.tfconfig("generate")
    probe.install(workspace)
    return workspace


def change_to(workspace, catalogue):
    workspace.write("tfconfig.yaml", catalogue)
    workspace.tfconfig("generate")


class InBazel(unittest.TestCase):
    def check(self, version, style, old_on, old_off):
        head = f"    bazel: {{switches: {style}, version: {version}}}"
        workspace = old_workspace(self, head)
        change_to(workspace, head + AFTER)
        result = support.run([support.buildifier(), "-mode=diff", "-diff_command=diff -u",
                              "-lint=warn", "-r", "tfconfig"], workspace.root)
        self.assertEqual((result.returncode, result.stdout + result.stderr), (0, ""))
        self.assertEqual(workspace.report("lint")["diagnostics"], [])
        bazel = support.Bazel(workspace, version)

        def expect(flags, is_on, notice=""):
            seen, log = probe.ask_bazel(bazel, *flags)
            names = ["gpu", "nccl"] if is_on else []
            self.assertEqual(seen and (seen["macros"], seen["conditions"]), (names, names), log)
            self.assertIn(f"ENABLE_GPU={int(is_on)}", seen["defines"])
            self.assertIn(f"ENABLE_CUDA={int(is_on)}", seen["defines"])
            self.assertIn(notice, log)
            return log

        log = expect(["--config=cuda"], True, "if_gpu is now called if_cuda")
        self.assertIn(RETIRED, log)  # From the leftover if_kafka.
        self.assertNotIn("old name", log)
        expect(["--config=gpu"], True,
               f"--config=gpu or {old_on} is an old name: use --config=cuda")
        expect([old_on], True)
        expect([old_on, "--config=nocuda"], False)
        expect(["--config=nvidia", "--config=nogpu"], False)
        expect([old_off, "--config=nvidia"], True)
        expect(["--config=nokafka"], False, RETIRED)
        expect([old_on, "--config=kafka", "--config=plain"], False)
        for flags, error in ((["--config=kafka"], RETIRED),
                             (["--config=cuda", old_off], "cuda is switched both on and off")):
            seen, log = probe.ask_bazel(bazel, *flags)
            self.assertIsNone(seen)
            self.assertIn(error, log)

    def test_defines(self):
        self.check("5.4.1", "define", "--define=with_gpu_support=true",
                   "--define=no_gpu_support=true")

    def test_flags(self):
        self.check("9.0.0", "flag", "--//tfconfig:gpu_switch=on", "--//tfconfig:gpu_switch=off")


class InSavedRequests(unittest.TestCase):
    def test_a_request_that_todays_name_overrules_is_named(self):
        workspace = support.Workspace(self, {
            "tfconfig.yaml": "features: {cuda: {formerly: gpu}}",
            "tfconfig.local.yaml": "requests: {cuda: off, gpu: on}"})
        self.assertIn("the request for cuda overrules this one", workspace.tfconfig("check").stderr)


class InLint(unittest.TestCase):
    def test_a_former_switch_is_no_way_around_a_rule(self):
        workspace = support.Workspace(self, {
            "WORKSPACE": "", "x": "", "y": "",
            "BUILD": 'filegroup(name = "a", srcs = select({"//tfconfig:cuda": ["x"], '
                     '"//tfconfig:rocm": ["y"], "//conditions:default": []}))'})
        for rule, rules in (("at_most_one(cuda, rocm)", []), ("true", ["ambiguous-select"])):
            change_to(workspace, "features: {cuda: {formerly: gpu}, rocm: }\n"
                                 f"rules: [{{require: '{rule}'}}]")
            found = workspace.report("lint", expect=None)["diagnostics"]
            self.assertEqual([finding["rule"] for finding in found], rules)


class InCmake(unittest.TestCase):
    def setUp(self):
        self.workspace = old_workspace(self)

    def configure(self, *flags):
        seen, self.log = probe.ask_cmake(self.workspace, *flags)
        self.defines = seen and seen["defines"]
        return seen and seen["variables"]

    def test_the_last_option_wins_under_any_name(self):
        change_to(self.workspace, AFTER)
        self.assertEqual(self.configure("-DENABLE_GPU=ON"), {"gpu", "nccl"})
        self.assertIn("ENABLE_GPU is now called ENABLE_CUDA", self.log)
        self.assertEqual(self.defines, [f"ENABLE_{name}=1"
                                        for name in ("CUDA", "NCCL", "GPU", "NVIDIA")])
        self.assertEqual(self.configure(), {"gpu", "nccl"})
        self.assertNotIn("is now called", self.log)
        self.assertEqual(self.configure("-DENABLE_CUDA=OFF"), set())
        self.assertEqual(self.configure("-DENABLE_NVIDIA:BOOL=yes"), {"gpu", "nccl"})
        self.assertEqual(self.configure("-DENABLE_GPU=AUTO"), set())
        self.assertEqual(self.configure("-DENABLE_GPU=OFF", "-DENABLE_CUDA=ON"), {"gpu", "nccl"})
        self.assertEqual(self.configure("-UENABLE_GPU"), set())

    def test_a_build_folder_follows_the_change_and_its_rollback(self):
        self.assertEqual(self.configure("-DENABLE_GPU=ON", "-DENABLE_KAFKA=ON"),
                         {"gpu", "nccl", "kafka"})
        change_to(self.workspace, AFTER)
        self.assertEqual(self.configure(), {"gpu", "nccl"})
        self.assertIn(RETIRED, self.log)
        change_to(self.workspace, BEFORE)
        self.assertEqual(self.configure(), {"gpu", "nccl", "kafka"})
        change_to(self.workspace, AFTER)
        self.assertEqual(self.configure("-DENABLE_CUDA=OFF"), set())

    def test_switches_that_were_saved_before_the_rename(self):
        self.workspace.tfconfig("enable", "gpu")
        saved = self.workspace.read(".tf_configure.cmake")
        change_to(self.workspace, AFTER)
        self.workspace.write(".tf_configure.cmake", saved)  # As after a pull.
        self.assertEqual(self.configure(), {"gpu", "nccl"})

    def test_a_parent_project_that_uses_the_old_name(self):
        change_to(self.workspace, AFTER)
        for index, line in enumerate(["set(ENABLE_GPU ON)", 'option(ENABLE_GPU "Own" ON)']):
            self.workspace.write("parent/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\n"
                                 f"project(parent NONE)\n{line}\nadd_subdirectory(.. child)")
            for _ in range(2):
                result = self.workspace.cmake("--log-level=VERBOSE", source="parent",
                                              folder=f"parent{index}")
                self.assertRegex(result.stdout, r"cuda +ON")
                self.assertIn("ENABLE_GPU is now called ENABLE_CUDA", result.stdout)

    def test_a_retired_option(self):
        change_to(self.workspace, AFTER)
        for flags in (["-DENABLE_KAFKA=ON"], []):
            self.assertIsNone(self.configure(*flags))
            self.assertIn(RETIRED, self.log)
        self.assertEqual(self.configure("-DENABLE_KAFKA=OFF"), set())
        self.assertIn(RETIRED, self.log)
        self.assertEqual(self.configure("-UENABLE_KAFKA"), set())
        self.assertNotIn("retired", self.log)


if __name__ == "__main__":
    support.main()
