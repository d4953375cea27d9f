"""What docs/safety.md promises of a repository that a stranger wrote.

"Outside" is a folder beside the workspace, and each program is a script that notes that it ran.
"""

import json
import os
import unittest

import support

ANSWERS = {"python": "Python 3.12.1", "gcc": "gcc (GCC) 12.2.0", "clang": "clang version 17.0.1",
           "bazel": "bazel 7.4.1", "nvcc": "Cuda compilation tools, release 12.4"}


class Clone(unittest.TestCase):
    def clone(self, catalogue="", links=None, files=None):
        self.workspace = workspace = support.Workspace(self, files)
        workspace.write("tfconfig.yaml", "features: {a: }\n" + catalogue)
        for folder in (".git", "vendored/.git", "../outside"):
            workspace.write(f"{folder}/config", "")
            workspace.write(f"{folder}/hooks/keep.sh", "mine")
            (workspace.root / folder / "link").symlink_to("config")
        for path, target in (links or {}).items():
            (workspace.root / path).parent.mkdir(parents=True, exist_ok=True)
            (workspace.root / path).symlink_to(target)
        return workspace


class Writing(Clone):
    def guarded(self):
        root = self.workspace.root
        paths = [path for folder in (".git", "vendored/.git", "../outside")
                 for path in (root / folder).rglob("*")]
        return (sorted(os.listdir(self.workspace.scratch)),
                {path: (path.is_symlink() and os.readlink(path),
                        path.is_file() and path.read_bytes()) for path in paths})

    def attempt(self, *command):
        """Even with --force, nothing outside or in a .git changes."""
        before = self.guarded()
        result = self.workspace.tfconfig(*command, "--force", expect=None)
        self.assertEqual(self.guarded(), before)
        self.assertIn(result.returncode, (0, 2))
        return result.stderr

    @staticmethod
    def ways_to_write(folder):
        effects = ({"scripts": {f"{folder}/new": "x"}}, {"scripts": {f"{folder}/config": "x"}},
                   {"links": {f"{folder}/link": "hooks"}}, {"delete": {folder: ""}},
                   {"edits": [{"file": f"{folder}/hooks/keep.sh", "from": "mine", "to": "x"}]})
        yield "generate", "outputs: " + json.dumps({"cmake": f"{folder}/config"})
        yield "generate", "outputs: " + json.dumps({"help": f"{folder}/hooks/deep/new.sh"})
        for effect in effects:
            yield "configure", "configure: " + json.dumps({"effects": [effect]})

    def test_paths_in_the_catalogue(self):
        for folder in ("../outside", "a/../../outside", "ABSOLUTE", ".git", "./vendored/.git",
                       ".GIT", ".git.", "GIT~1", ".git::$INDEX_ALLOCATION", r"..\outside", ".hg"):
            for command, catalogue in self.ways_to_write(folder):
                with self.subTest(catalogue):
                    workspace = self.clone(catalogue)
                    workspace.write("tfconfig.yaml", workspace.read("tfconfig.yaml").replace(
                        "ABSOLUTE", str(workspace.scratch / "outside")))
                    self.assertRegex(self.attempt(command), r"tfconfig.yaml:2:\d+: error: .* files")

    def test_linked_folders(self):
        for target in ("../outside", ".git", "vendored/.git", "../outside/missing", "door"):
            for command, catalogue in self.ways_to_write("door"):
                with self.subTest(catalogue, target=target):
                    self.clone(catalogue, {"door": target})
                    # An effect on a folder that is not the workspace's own does not apply.
                    self.assertRegex(self.attempt(command), r"\A\Z|no folder door|door.*( leads "
                                                            "through a link|symbolic links)")

    def test_each_way_to_write_does_write_where_the_link_stays_inside(self):
        """Without this, the test above could pass because nothing was ever attempted."""
        for command, catalogue in self.ways_to_write("door"):
            with self.subTest(catalogue):
                workspace = self.clone(catalogue, {"door": "own", "own/link": "config"},
                                       {"own/config": "old", "own/hooks/keep.sh": "mine"})

                def own_files():
                    return {path: content for path, content in workspace.snapshot().items()
                            if path.startswith("own/")}

                before = own_files()
                workspace.tfconfig(command, "--force")
                self.assertNotEqual(own_files(), before)

    def test_linked_files(self):
        for name, command in (("tfconfig/features.cmake", ["generate"]),
                              ("tfconfig.local.yaml", ["enable", "a"]),
                              (".tf_configure.bazelrc", ["configure"]),
                              (".tf_configure.cmake", ["enable", "a"])):
            for target in ("../outside/config", "../outside/new", "vendored/.git/config"):
                with self.subTest(name, target=target):
                    self.clone("", {name: "../" * name.count("/") + target})
                    self.assertIn(f"{name} leads through a link", self.attempt(*command))

    def test_links_in_place_of_drafts(self):
        workspace = self.clone("", {".tfconfig.local.yaml.tfconfig-new": "../outside/config",
                                    "..tf_configure.cmake.tfconfig-new": "../outside/new",
                                    "..tf_configure.bazelrc.tfconfig-new": "../outside"})
        self.attempt("enable", "a")
        self.assertIn("a: on", workspace.read("tfconfig.local.yaml"))

    def test_a_link_that_gets_its_target_from_another_output(self):
        self.clone("outputs: {bazelrc: made/x.rc, cmake: door/x.cmake}",
                   {"door": "made/../../outside"})
        self.assertIn("through a link", self.attempt("generate"))

    def test_a_link_that_the_same_run_turns_outwards(self):
        for second in ("links: {door/new: config}", "delete: {door: config}"):
            self.clone("configure: {effects: [{links: {door: ../outside}}, {%s}]}" % second,
                       {"door": "own"}, {"own/config": ""})
            self.attempt("configure")
            self.assertEqual(os.readlink(self.workspace.root / "door"), "../outside")

    def test_a_refusal_comes_before_old_links_go(self):
        workspace = self.clone("configure: {effects: [{links: {old: notes}}]}", {}, {"notes": ""})
        workspace.tfconfig("configure")
        workspace.replace("tfconfig.yaml", "{old: notes}", "{new: notes}")
        (workspace.root / ".tf_configure.cmake").unlink()
        (workspace.root / ".tf_configure.cmake").symlink_to("../outside/new")
        self.assertIn("through a link", workspace.tfconfig("configure", expect=2).stderr)
        self.assertTrue((workspace.root / "old").is_symlink())

    def test_a_deletion_passes_over_version_control(self):
        workspace = self.clone("configure: {effects: [{delete: {top: .sh}}]}", {"top": "."},
                               {"vendored/gone.sh": ""})
        self.attempt("configure")
        self.assertFalse((workspace.root / "vendored/gone.sh").exists())

    def test_committed_saved_requests_list_no_foreign_link(self):
        links = {"door": "../outside", "own": "door"}
        workspace = self.clone("", links, {"tfconfig.local.yaml": """
            found: {links: [../outside/link, door/link, .git/link, vendored/.git/link, own]}"""})
        self.attempt("configure")
        self.assertFalse((workspace.root / "own").is_symlink(), "the list was not acted on")

    def test_a_link_does_not_hand_over_a_file_of_the_user(self):
        workspace = self.clone("", {".tf_configure.bazelrc": "notes"}, {"notes": "mine"})
        self.assertIn("did not write", workspace.tfconfig("configure", expect=2).stderr)
        self.assertEqual(workspace.read("notes"), "mine")

    def test_links_among_its_own_files_work(self):
        workspace = self.clone("", {"tfconfig": "real"}, {"real/notes": ""})
        workspace.tfconfig("generate")
        self.assertIn("ENABLE_A", workspace.read("real/features.cmake"))
        workspace = self.clone("", {"tfconfig/features.cmake": "features.bzl"},
                               {"tfconfig/features.bzl": ""})
        self.assertIn("is the same file", self.attempt("generate"))


class Running(Clone):
    def program(self, path, tool):
        """Returns its absolute path."""
        log = self.workspace.scratch / "ran"
        self.workspace.write(path, f"#!/bin/sh\necho \"$PWD $*\" >> '{log}'\n"
                                   f"echo '{ANSWERS[tool]}'\n")
        (self.workspace.root / path).chmod(0o755)
        return os.path.normpath(self.workspace.root / path)

    def configure(self, *arguments, **variables):
        """Returns the folder and the arguments of each program that ran."""
        log = self.workspace.scratch / "ran"
        log.write_text("")
        self.result = self.workspace.tfconfig(
            "configure", *arguments, expect=None,
            env={"PATH": str(self.workspace.scratch / "bin"), **variables})
        return log.read_text().splitlines()

    def assert_refused(self, words, *arguments, **variables):
        self.assertEqual(self.configure(*arguments, **variables), [])
        self.assertIn(words, self.result.stderr)

    def test_a_default_is_not_run(self):
        self.clone("settings:\n  tool: {detect: python, default: ../outside/python}\n"
                   "  library: {detect: python_library}")
        self.program("../outside/python", "python")
        self.assert_refused("Python was not found")

    def test_roots_from_the_catalogue(self):
        for folder in ("kit", "../outside"):
            for settings in ("{kit: {detect: cuda, inputs: {roots: 'ROOT'}}}",
                             "{r: {default: 'ROOT'}, kit: {detect: cuda, inputs: {roots: '${r}'}}}",
                             "{r: {type: list, env: R, adds: [{value: 'ROOT'}]},"
                             " kit: {detect: cuda, inputs: {roots: '${r}'}}}"):
                with self.subTest(settings, folder=folder):
                    workspace = self.clone("settings: " + settings)
                    nvcc = self.program(f"{folder}/bin/nvcc", "nvcc")
                    workspace.replace("tfconfig.yaml", "ROOT", nvcc.removesuffix("/bin/nvcc"))
                    self.assert_refused("only the catalogue names it", R="/missing")

    def test_roots_from_the_user(self):
        self.clone("settings: {r: {type: folders}, kit: {detect: cuda, inputs: {roots: '${r}'}}}")
        self.program("kit/bin/nvcc", "nvcc")
        self.workspace.write("tfconfig.local.yaml", "settings: {r: kit}")
        self.assert_refused("part of the repository")
        self.assertTrue(self.configure("r=kit"))

    def test_committed_saved_requests(self):
        for tool in ("python", "gcc", "clang", "bazel"):
            for value, words in ((f"./{tool}", "part of the repository"),
                                 (f"link/{tool}", "part of the repository"),
                                 ("../outside/make", "not named like"), ("make", "not named like")):
                with self.subTest(tool, value=value):
                    self.clone("settings: {tool: {detect: %s}}" % tool, {"link": "../outside"},
                               {"tfconfig.local.yaml": "settings: {tool: %s}" % value})
                    for path in (tool, f"../outside/{tool}", "../outside/make", "../bin/make"):
                        self.program(path, tool)
                    self.assert_refused(words)

    def test_a_built_in_catalogue_trusts_them_no_more(self):
        self.clone(files={"tfconfig.local.yaml": "settings: {python_bin_path: ./python}"})
        python = self.program("python", "python")
        self.assert_refused("part of the repository", "--catalogue=tensorflow-1")
        self.assertTrue(self.configure("--catalogue=tensorflow-1", PYTHON_BIN_PATH=python))

    def test_a_committed_finding_is_not_run(self):
        workspace = self.clone(
            "settings: {tool: {detect: python}, library: {detect: python_library}}")
        workspace.write("tfconfig.local.yaml", json.dumps({
            "settings": {"tool": "./python"},
            "found": {"settings": {"tool": {
                "query": "python named=" + self.program("python", "python"),
                "value": self.program("../outside/make", "python")}}}}))
        self.assert_refused("not named like")

    def test_a_variable_that_the_catalogue_chose(self):
        self.clone("settings: {tool: {detect: gcc, env: EDITOR}, kit: {detect: cuda, env: PWD}}")
        self.program("bin/nvcc", "nvcc")
        self.assert_refused("part of the repository", PWD=str(self.workspace.root),
                            EDITOR=self.program("../outside/editor", "gcc"))
        self.assertIn("not named like", self.result.stderr)

    def test_the_repository_reaches_beyond_the_workspace(self):
        workspace = self.clone()
        workspace.write("part/tfconfig.yaml", "features: {}\nsettings: {tool: {detect: python}}")
        workspace.write("part/tfconfig.local.yaml", "settings: {tool: ../python}")
        self.program("python", "python")
        self.assert_refused("part of the repository", "--workspace=part")
        workspace.write("part/.git", "gitdir: ../.git/modules/part")
        self.assert_refused("part of the repository", "--workspace=part")

    @unittest.skipUnless(os.path.exists("/proc/self/cwd"), "there is no /proc")
    def test_a_path_that_depends_on_the_current_folder(self):
        workspace = self.clone("settings: {tool: {detect: python}}", files={
            "tfconfig.local.yaml": "settings: {tool: /proc/self/cwd/outside/python}"})
        self.program("outside/python", "python")
        self.program("../outside/python", "python")
        result = support.run([support.TFCONFIG, "configure", "--workspace=workspace"],
                             workspace.scratch, env={})
        self.assertIn("part of the repository", result.stderr)
        self.assertFalse((workspace.scratch / "ran").exists())

    def test_the_users_own_program_in_the_repository(self):
        workspace = self.clone("settings: {tool: {detect: python}}")
        python = self.program(".venv/bin/python3", "python")
        self.assertTrue(self.configure(PATH=os.path.dirname(python)))
        self.assertEqual(self.configure(PATH=".venv/bin"), [])
        self.assertTrue(self.configure("tool=.venv/bin/python3"))
        before = workspace.snapshot()
        self.assert_refused("stays as it was last found")
        self.assertEqual((self.result.returncode, workspace.snapshot()), (0, before))

    def test_bazel_is_not_run_where_the_repository_could_redirect_it(self):
        for name, text in (("tools/bazel", ""), (".bazeliskrc", "USE_BAZEL_VERSION=./mine"),
                           (".bazelversion", "~/mine"), (".tool-versions", "bazel path:mine")):
            with self.subTest(name):
                self.clone("settings: {tool: {detect: bazel}}", files={name: text})
                self.program("../bin/bazel", "bazel")
                self.assert_refused(f"{name} could have Bazel run")
                self.assertEqual(self.result.returncode, 0)

    def test_old_bazel_reads_no_rc(self):
        self.clone("settings: {tool: {detect: bazel}}", files={".bazelversion": "0.26.1\n# a/b"})
        self.program("../bin/bazel", "gcc")  # It does not answer --version as Bazel would.
        self.assertIn(f"{self.workspace.root} --batch --ignore_all_rc_files version",
                      self.configure())

    def test_only_a_plain_pin_lets_a_program_start_in_the_workspace(self):
        for tool, pin, folder in (("python", "3.12", "workspace"), ("python", "../mine", "bin"),
                                  ("gcc", "3.12", "bin")):
            self.clone("settings: {tool: {detect: %s}}" % tool, files={".python-version": pin})
            self.program(f"../bin/{tool}", tool)
            self.assertEqual({line.split(" -")[0] for line in self.configure()},
                             {str(self.workspace.scratch / folder)})

    def test_no_other_command_runs_a_program(self):
        workspace = self.clone("settings: {tool: {detect: python}}")
        self.program("../bin/python3", "python")
        for command in ("generate", "check", "list", "lint", "enable a", "set tool=python3"):
            workspace.tfconfig(*command.split(), expect=None,
                               env={"PATH": str(workspace.scratch / "bin")})
        self.assertFalse((workspace.scratch / "ran").exists())
        self.assertTrue(self.configure())


if __name__ == "__main__":
    support.main()
