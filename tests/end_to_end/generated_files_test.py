"""What `generate` may write, replace and leave behind."""

import re
import sys
import unittest

import support
from repository import Repository

CATALOGUE = "features:\n  cuda:\n"
REGION = "# tfconfig: begin bazelrc\n# tfconfig: end bazelrc\n"


def generated(test, head="", files=None):
    workspace = support.Workspace(test, {"tfconfig.yaml": head + CATALOGUE, **(files or {})})
    workspace.tfconfig("generate")
    return workspace


class Size(unittest.TestCase):
    def test_fifty_features_take_few_lines_of_starlark(self):
        workspace = support.Workspace(self)
        support.run([sys.executable, support.ROOT / "tools/make-model", 50, workspace.root])
        workspace.tfconfig("generate")
        lines = [len(text.splitlines()) for path, text in workspace.snapshot().items()
                 if path.endswith((".bzl", ".bazel"))]
        self.assertEqual(len(lines), 3)
        self.assertLessEqual(sum(lines), 1500)


class Releases(unittest.TestCase):
    def stamped(self, release):
        workspace = generated(self, "outputs: {bazelrc: .bazelrc}\n")
        for path in (".bazelrc", "tfconfig/features.bzl"):
            text, count = re.subn(r"with tfconfig \S+", f"with tfconfig {release}",
                                  workspace.read(path))
            self.assertEqual(count, 1)
            workspace.write(path, text)
        return workspace

    def test_the_files_of_a_newer_one_are_not_replaced(self):
        workspace = self.stamped("0.100.0")
        workspace.write("tfconfig.yaml", workspace.read("tfconfig.yaml") + "  zip:\n")
        before = workspace.snapshot()
        self.assertEqual(workspace.errors("generate", expect=2),
                         [("newer-output", ".bazelrc"), ("newer-output", "tfconfig/features.bzl")])
        self.assertEqual(workspace.snapshot(), before)
        workspace.tfconfig("generate", "--force")
        workspace.tfconfig("generate", "--check")

    def test_an_upgrade_alone_changes_no_file(self):
        workspace = self.stamped("0.1.9")
        before = workspace.snapshot()
        workspace.tfconfig("generate", "--check")
        workspace.tfconfig("generate")
        self.assertEqual(workspace.snapshot(), before)


class MovedOutputs(unittest.TestCase):
    def test_the_old_files_are_reported_and_then_deleted(self):
        for before, after, gone in (
                ("", "outputs: {cmake: cmake/features.cmake}\n", "tfconfig/features.cmake"),
                ("outputs: {cmake: a/b.cmake}\n", "outputs: {cmake: false}\n", "a/b.cmake"),
                ("outputs: {presets: CMakePresets.json}\n", "", "CMakePresets.json"),
                ("outputs: {markdown: list.rst}\n", "", "list.rst"),
                ("", "bazel: {package: //config}\n", "tfconfig/tfconfig_runtime.bzl")):
            with self.subTest(gone):
                workspace = generated(self, before)
                workspace.write("tfconfig.yaml", after + CATALOGUE)
                self.assertIn(("stale-output", gone),
                              workspace.errors("generate", "--check", expect=1))
                self.assertIn(f"deleted {gone}", workspace.tfconfig("generate").stdout)
                self.assertNotIn(gone, workspace.snapshot())
                workspace.tfconfig("generate", "--check")

    def test_an_include_of_the_old_module_is_warned_of(self):
        for included, is_warned in (("tfconfig/features.cmake", True),
                                    ("new/tfconfig/features.cmake", False)):
            workspace = generated(self, files={"CMakeLists.txt": f"include({included})\n"})
            workspace.write("tfconfig.yaml",
                            "outputs: {cmake: new/tfconfig/features.cmake}\n" + CATALOGUE)
            self.assertEqual("still includes" in workspace.tfconfig("generate").stderr, is_warned)

    def test_an_old_region_is_reported_and_left_to_the_user(self):
        workspace = generated(self, "outputs: {bazelrc: .bazelrc}\n", {".bazelrc": REGION})
        before = workspace.read(".bazelrc")
        workspace.write("tfconfig.yaml", CATALOGUE)
        self.assertEqual(workspace.errors("generate", expect=1), [("stale-output", ".bazelrc")])
        self.assertEqual(workspace.read(".bazelrc"), before)

    def test_a_copy_and_another_catalogues_files_stay(self):
        workspace = generated(self, files={
            "lib/tfconfig.yaml": CATALOGUE,
            "other.yaml": CATALOGUE
            + "outputs: {cmake: other.cmake, bazelrc: false, build: false, bzl: false}\n"})
        workspace.tfconfig("generate", "--workspace=lib")
        workspace.tfconfig("generate", "--catalogue=other.yaml")
        workspace.write("backup/features.cmake", workspace.read("tfconfig/features.cmake"))
        before = workspace.snapshot()
        workspace.tfconfig("generate")
        self.assertEqual(workspace.snapshot(), before)


class WithoutACatalogue(unittest.TestCase):
    def test_tensorflows_stays_out_of_other_projects(self):
        for sign in ("MODULE.bazel", "WORKSPACE", "CMakeLists.txt", "cmake/CMakeLists.txt"):
            workspace = support.Workspace(self, {sign: ""})
            for command in ("generate", "generate --check", "enable cuda", "configure --yes"):
                with self.subTest(sign, command=command):
                    log = workspace.tfconfig(*command.split(), expect=2).stderr
                    self.assertRegex(log, "tfconfig import.*--catalogue")
                    self.assertEqual(list(workspace.snapshot()), [sign])
            workspace.tfconfig("check")
            workspace.tfconfig("generate", "--catalogue=tensorflow-1")

    def test_it_does_not_replace_another_catalogues_outputs(self):
        workspace = support.Workspace(self, {"mine.yaml": CATALOGUE, "CMakeLists.txt": ""})
        workspace.tfconfig("generate", "--catalogue=mine.yaml")
        before = workspace.snapshot()
        workspace.tfconfig("generate")
        self.assertEqual(workspace.snapshot(), before)

    def test_import_says_that_generated_files_have_one(self):
        workspace = generated(self, files={
            "MODULE.bazel": "", ".bazelrc": "import %workspace%/tfconfig/features.bazelrc\n",
            "CMakeLists.txt": "project(p)\ninclude(tfconfig/features.cmake)\n"
                              "option(WITH_ZIP z ON)"})
        (workspace.root / "tfconfig.yaml").unlink()
        report = workspace.report("import")
        self.assertEqual([feature["name"] for feature in workspace.report("list")["features"]],
                         ["zip"])
        self.assertLessEqual({"tfconfig/BUILD.bazel", "tfconfig/features.cmake"},
                             {found["file"] for found in report["diagnostics"]
                              if "already have a catalogue" in found["message"]})


class Advice(unittest.TestCase):
    def test_a_module_without_platforms_is_told_to_add_it(self):
        workspace = support.Workspace(self, {
            "tfconfig.yaml": "outputs: {bazelrc: .bazelrc}\nfeatures: {epoll: {platforms: linux}}",
            "MODULE.bazel": ""})
        advice, = (found["help"] for found in workspace.report("generate")["diagnostics"]
                   if found["rule"] == "missing-dependency")
        workspace.write("MODULE.bazel", advice.partition(": ")[2])
        self.assertRegex(workspace.read("MODULE.bazel"), r'^bazel_dep\(name = "platforms"')
        self.assertNotIn("platforms", workspace.tfconfig("generate").stderr)

    def test_generate_warns_if_git_ignores_an_output(self):
        repository = Repository(self, {"tfconfig.yaml": CATALOGUE, ".gitignore": "*.cmake\n"})
        self.assertIn("git ignores tfconfig/features.cmake,",
                      repository.tfconfig("generate").stderr)
        repository.run("git", "add", "--force", "tfconfig")
        repository.write("tfconfig.yaml", CATALOGUE + "  zip:\n")
        self.assertNotIn("git ignores", repository.tfconfig("generate").stderr)

    def test_saving_warns_if_git_would_commit_the_local_files(self):
        repository = Repository(self, {"tfconfig.yaml": CATALOGUE})
        self.assertIn("git would commit .tf_configure.bazelrc, .tf_configure.cmake and "
                      "tfconfig.local.yaml", repository.tfconfig("enable", "cuda").stderr)
        repository.run("git", "add", "tfconfig.local.yaml")
        repository.write(".gitignore", "tfconfig.local.yaml\n.tf_configure.*\n")
        self.assertIn("git would commit tfconfig.local.yaml,",
                      repository.tfconfig("disable", "cuda").stderr)
        repository.run("git", "rm", "--force", "--cached", "tfconfig.local.yaml")
        self.assertNotIn("git would", repository.tfconfig("enable", "cuda").stderr)


if __name__ == "__main__":
    support.main()
