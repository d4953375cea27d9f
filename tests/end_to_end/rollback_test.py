"""Builds that already exist follow a change, and its rollback, without a clean."""

import unittest

import probe
import support

CATALOGUE = """
    features:
      cuda:
      nccl: {default: true, requires: cuda}
      hdfs: {default: true}
"""


class ExistingCmakeFolder(unittest.TestCase):
    generator = "Ninja"

    def setUp(self):
        self.workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE}, name="a [1] é")
        self.workspace.tfconfig("generate")
        probe.install(self.workspace)
        self.assertEqual(self.configure("-G", self.generator), {"hdfs"})

    def configure(self, *flags):
        seen, self.log = probe.ask_cmake(self.workspace, *flags)
        self.assertTrue(seen, self.log)
        return seen["variables"]

    def next_build(self):
        result = self.workspace.cmake_build()
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return probe.seen_by_cmake(self.workspace)["variables"]

    def edit(self, old, new):
        self.workspace.replace("tfconfig.yaml", old, new)
        self.workspace.tfconfig("generate")

    def test_follows_a_changed_default(self):
        self.edit("hdfs: {default: true}", "hdfs: {default: false}")
        self.assertEqual(self.next_build(), set())
        self.edit("hdfs: {default: false}", "hdfs: {default: true}")
        self.assertEqual(self.next_build(), {"hdfs"})

    def test_follows_a_later_enable_and_reset(self):
        self.workspace.tfconfig("enable", "nccl")
        self.assertEqual(self.next_build(), {"cuda", "nccl", "hdfs"})
        self.workspace.tfconfig("reset", "nccl")
        self.assertEqual(self.next_build(), {"hdfs"})
        self.workspace.tfconfig("disable", "hdfs")
        self.assertEqual(self.next_build(), set())
        (self.workspace.root / ".tf_configure.cmake").unlink()
        self.assertEqual(self.next_build(), {"hdfs"})

    def test_drops_a_removed_feature_and_remembers_its_switch(self):
        self.assertEqual(self.configure("-DENABLE_CUDA=ON"), {"cuda", "nccl", "hdfs"})
        before = self.workspace.read("tfconfig.yaml")
        self.edit(before, "features: {other: }")  # CMakeLists.txt still tests the old variables.
        self.assertEqual(self.next_build(), set())
        self.edit("features: {other: }", before)
        self.assertEqual(self.next_build(), {"cuda", "nccl", "hdfs"})

    def test_the_cache_beats_the_saved_switches_unless_it_is_auto(self):
        self.workspace.tfconfig("disable", "hdfs")
        self.assertEqual(self.configure("-DENABLE_HDFS=ON"), {"hdfs"})
        self.assertRegex(self.log, r"hdfs +ON +set by ENABLE_HDFS in the cache")
        self.assertEqual(self.configure("-DENABLE_HDFS=auto"), set())
        self.assertRegex(self.log, r"hdfs +OFF +set by \.tf_configure\.cmake")

    def test_a_parent_projects_variable_beats_the_cache(self):
        self.workspace.write("parent/CMakeLists.txt", """
            cmake_minimum_required(VERSION 3.16)
            project(parent NONE)
            set(ENABLE_HDFS OFF)
            set(ENABLE_CUDA AUTO)
            add_subdirectory(.. child)""")
        for _ in range(2):
            result = self.workspace.cmake("-DENABLE_HDFS=ON", "-DENABLE_CUDA=ON",
                                          "--log-level=VERBOSE", source="parent", folder="parent")
            self.assertRegex(result.stdout, r"hdfs +OFF +set by the variable ENABLE_HDFS")
            self.assertEqual(probe.seen_by_cmake(self.workspace, "parent")["variables"], set())

    def test_leaves_a_parents_own_cache_entry_when_a_feature_goes(self):
        self.workspace.write("parent/CMakeLists.txt", """
            cmake_minimum_required(VERSION 3.16)
            project(parent NONE)
            set(ENABLE_HDFS ON CACHE BOOL "The parent's own")
            add_subdirectory(.. child)""")
        self.workspace.cmake("-DENABLE_HDFS=OFF", source="parent", folder="parent")
        self.edit("hdfs: {default: true}", "")
        for _ in range(2):
            listed = self.workspace.cmake("-L", source="parent", folder="parent").stdout
            self.assertIn("ENABLE_HDFS:BOOL=OFF", listed)

    def test_two_catalogues_share_a_project(self):
        self.workspace.write("b/tfconfig.yaml", "cmake: {prefix: B_}\nfeatures: {zip: }")
        self.workspace.tfconfig("generate", "--workspace=b")
        self.workspace.write("CMakeLists.txt", self.workspace.read("CMakeLists.txt")
                             + "include(b/tfconfig/features.cmake)\n")
        self.configure("-L")
        self.assertRegex(self.log, r"(?s)B_ZIP:BOOL=OFF.*ENABLE_HDFS:BOOL=ON")

    def test_refuses_a_value_that_cmake_would_take_as_true(self):
        seen, log = probe.ask_cmake(self.workspace, "-DENABLE_CUDA=disabled")
        self.assertIsNone(seen)
        self.assertIn("ENABLE_CUDA takes AUTO, ON or OFF, not 'disabled'", log)


class ExistingMakeFolder(ExistingCmakeFolder):
    generator = "Unix Makefiles"


class PulledRollback(unittest.TestCase):
    def test_bazel_builds_although_the_users_rc_names_a_feature_that_is_gone(self):
        for style in ("define", "flag"):
            with self.subTest(style):
                workspace = support.Workspace(self, {
                    "tfconfig.yaml": f"bazel: {{switches: {style}}}\nfeatures:\n  hdfs:\n"})
                bazel = support.Bazel(workspace, "7.7.1")
                workspace.tfconfig("generate")
                probe.install(workspace)
                committed = workspace.snapshot()
                workspace.replace("tfconfig.yaml", "hdfs:", "hdfs:\n  nccl:")
                workspace.tfconfig("generate")
                probe.install(workspace)
                workspace.tfconfig("enable", "hdfs", "nccl")
                self.assertEqual(probe.ask_bazel(bazel)[0]["macros"], ["hdfs", "nccl"])
                for path, content in committed.items():
                    workspace.write(path, content)
                self.assertEqual(probe.ask_bazel(bazel)[0]["macros"], ["hdfs"])


class Drift(unittest.TestCase):
    def test_any_one_output_reverted_alone_is_caught(self):
        in_regions = support.Workspace(self, copy_of=support.ROOT / "examples/nccl")
        whole = support.Workspace(self, {"tfconfig.yaml": (
            "outputs: {help: help.txt, markdown: FEATURES.md}\nfeatures:\n  hdfs:\n")})
        for workspace, count in ((in_regions, 5), (whole, 6)):
            workspace.tfconfig("generate")
            before = workspace.snapshot()
            workspace.replace("tfconfig.yaml", "features:\n", "features:\n  nccl:\n")
            changed = [file["path"] for file in workspace.report("generate")["files"]
                       if file["state"] == "updated"]
            self.assertEqual(len(changed), count)
            for path in changed:
                fresh = workspace.read(path)
                workspace.write(path, before[path])
                reverted = workspace.snapshot()
                for command in (["generate", "--check"], ["check"]):
                    errors = workspace.report(*command, expect=1)["diagnostics"]
                    self.assertEqual([(e["rule"], e["file"]) for e in errors],
                                     [("stale-output", path)])
                self.assertEqual(workspace.snapshot(), reverted)
                diff = workspace.tfconfig("generate", "--check", expect=1).stdout
                (workspace.scratch / "diff").write_text(diff)
                applied = support.run(["git", "apply", workspace.scratch / "diff"], workspace.root)
                self.assertEqual(workspace.read(path), fresh, applied.stderr)
            (workspace.root / "tfconfig.yaml").write_bytes(before["tfconfig.yaml"])
            workspace.tfconfig("generate", "--check", expect=1)

    def test_a_deleted_output_is_caught(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE})
        workspace.tfconfig("generate")
        (workspace.root / "tfconfig/features.cmake").unlink()
        self.assertIn("is missing", workspace.tfconfig("generate", "--check", expect=1).stderr)


if __name__ == "__main__":
    support.main()
