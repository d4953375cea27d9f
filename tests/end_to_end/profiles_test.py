"""Profiles and matrix rows give the same features in tfconfig, real Bazel and real CMake."""

import json
import shlex
import unittest

import probe
import support

HELP = 'Says "${sourceDir}" and $env{HOME} \\'
CATALOGUE = f"""
    supported: linux or windows
    outputs: {{presets: CMakePresets.json}}
    features:
      rocm: {{platforms: linux, conflicts: cuda}}
      cuda: {{formerly: gpu}}
      nccl: {{requires: rocm or cuda}}
      jemalloc: {{default: true, bazel: {{enable: {{options: "--define=probe_option=a b"}}}}}}
    profiles:
      fast: {{enable: nccl, help: '{HELP}'}}
      small: {{disable: jemalloc, platform: linux_x86_64}}
      plain:
"""
PLATFORMS = "".join(
    f"platform(name = '{name}', constraint_values = ['@platforms//os:{name}'])\n"
    for name in ("linux", "windows"))


class Profiles(unittest.TestCase):
    def setUp(self):
        self.workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE,
                                                  "platforms/BUILD": PLATFORMS})
        self.assertIn("build there with fast.windows", self.workspace.tfconfig("generate").stderr)
        probe.install(self.workspace)

    def expect_in_both(self, bazel, system, features, for_bazel, for_cmake):
        seen, log = probe.ask_bazel(bazel, f"--platforms=//platforms:{system}", *for_bazel)
        self.assertEqual(seen and set(seen["macros"]), features, log)
        self.assertEqual(seen["variables"],
                         {"probe_option": "a b"} if "jemalloc" in features else {})
        seen, log = probe.ask_cmake(self.workspace, f"-DCMAKE_SYSTEM_NAME={system.title()}",
                                    *for_cmake, folder=system)
        self.assertEqual(seen and seen["variables"], features, log)
        self.assertNotIn("Warning", log)

    def test_configs_presets_and_rows(self):
        bazel = support.Bazel(self.workspace, "7.7.1")
        rows = json.loads(self.workspace.tfconfig(
            "matrix", "--platform=linux,windows", "--format=github").stdout)["include"]
        self.assertEqual([row["profile"] for row in rows[:4]], ["fast", "small", "plain", ""])
        for row in rows:
            self.expect_in_both(bazel, row["os"], set(row["features"]), shlex.split(row["bazel"]),
                                ["-UENABLE_*", *shlex.split(row["cmake"])])

        # Neither saved requests nor the last use of a build folder may show through a profile.
        self.workspace.tfconfig("enable", "cuda")
        self.workspace.tfconfig("disable", "jemalloc")
        for name, system in (("fast", "linux"), ("small", "linux"), ("plain", "linux"),
                             ("fast.windows", "windows")):
            report = self.workspace.report("check", f"--profile={name.partition('.')[0]}",
                                           f"--platform={system}")
            self.expect_in_both(bazel, system, support.enabled(report), [f"--config={name}"],
                                [f"--preset={name}"])

    def test_cmake_lists_and_builds_the_presets(self):
        def cmake(*arguments):
            result = support.run(["cmake", *arguments], self.workspace.root)
            self.assertEqual(result.returncode, 0, result.stderr)
            return result.stdout

        self.assertIn(f"- {HELP}, for linux\n", cmake("--list-presets"))
        self.assertRegex(cmake("--preset=fast", "-DENABLE_JEMALLOC=OFF"), r"jemalloc +OFF")
        cmake("--build", "--preset=fast")

    def test_the_help_lists_them(self):
        self.assertRegex(self.workspace.tfconfig("emit", "help").stdout,
                         r"--config=small +# A profile, for linux_x86_64\n")

    def test_a_projects_own_presets_are_kept(self):
        own = {"version": 4, "configurePresets": [{"name": "mine", "binaryDir": "out"}]}
        self.workspace.write("CMakePresets.json", json.dumps(own))
        before = self.workspace.snapshot()
        self.assertIn("tfconfig/presets.json", self.workspace.tfconfig("generate", expect=2).stderr)
        self.assertEqual(self.workspace.snapshot(), before)

        self.workspace.replace("tfconfig.yaml", "CMakePresets.json", "tfconfig/presets.json")
        self.assertIn('under "include"', self.workspace.tfconfig("generate").stderr)
        own["configurePresets"] = [{"name": "mine", "inherits": "fast"}]
        self.workspace.write("CMakePresets.json",
                             json.dumps({**own, "include": ["tfconfig/presets.json"]}))
        seen, log = probe.ask_cmake(self.workspace, "--preset=mine")
        self.assertEqual(seen and seen["variables"], {"rocm", "nccl", "jemalloc"}, log)

    def test_a_profile_that_cannot_hold_stops_generate(self):
        self.workspace.replace("tfconfig.yaml", "plain:", "plain: {enable: [rocm, cuda]}")
        before = self.workspace.snapshot()
        refused = self.workspace.tfconfig("generate", expect=1).stderr
        self.assertIn("tfconfig.yaml:11:3: error: the profile plain cannot hold", refused)
        self.assertIn("conflicts with", refused)
        self.assertEqual(self.workspace.snapshot(), before)


class Matrix(unittest.TestCase):
    def test_the_same_rows_whatever_is_saved(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE})
        first = workspace.report("matrix")["matrix"]
        workspace.tfconfig("enable", "nccl", "--platform=windows")
        line = workspace.tfconfig("matrix", "--format=github").stdout
        self.assertEqual((json.loads(line), line.count("\n")), (first, 1))
        names = [row["name"] for row in first["include"]]
        self.assertEqual(len(names), len(set(names)))

    def test_a_tree_with_its_own_files_is_given_no_undefined_config(self):
        workspace = support.Workspace(self, {
            "tfconfig.yaml": "supported: linux_x86_64\nfeatures: {xla: {default: true}}",
            ".bazelrc": "build:other --define=a=b\n"})
        flags = {row["bazel"] for row in workspace.report("matrix")["matrix"]["include"]}
        self.assertEqual(flags,
                         {"", "--define=no_xla_support=true --define=with_xla_support=false"})

    def test_what_gets_no_row_is_said(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": """
            features: {a: }
            rules: [{require: not windows}]
            profiles: {p: {platform: macos}}"""})
        said = workspace.tfconfig("matrix", "--platform=linux", "--platform=windows").stderr
        self.assertIn("no configuration is valid on windows_x86_64", said)
        self.assertIn("the profile p has no row: it is for macos", said)
        workspace.tfconfig("matrix", "--platform=windows", expect=1)
        self.assertIn("did you mean 'linux'?",
                      workspace.tfconfig("matrix", "--platform=macos,linx", expect=2).stderr)


if __name__ == "__main__":
    support.main()
