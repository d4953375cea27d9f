"""A catalogue that is not the tfconfig.yaml at the top: in a subfolder, or a subproject's."""

import re
import unittest

import support
from repository import Repository
from server import Server

CATALOGUE = "features:\n  cuda:\n"
BOTH = CATALOGUE + "  zip:\n"
CMAKE_ALONE = "outputs: {bazelrc: false, build: false, bzl: false}\n"
CMAKE_HEAD = "cmake_minimum_required(VERSION 3.15)\nproject(p NONE)\n"
CMAKE = CMAKE_HEAD + "include(tfconfig/features.cmake)\n"
AMBIGUOUS = ('filegroup(name = "a", srcs = select({"//tfconfig:cuda": ["BUILD"],\n'
             '    "//tfconfig:zip": [], "//conditions:default": []}))\n')


def in_lib(test, files=None, kind=support.Workspace):
    workspace = kind(test, {"MODULE.bazel": "", "lib/tfconfig.yaml": BOTH, **(files or {})})
    workspace.tfconfig("generate", "--catalogue=lib/tfconfig.yaml")
    return workspace


def left_out(workspace, *arguments, expect=0):
    return [(found["severity"], found["file"])
            for found in workspace.report("lint", *arguments, expect=expect)["diagnostics"]
            if found["rule"] == "not-checked"]


class FoundByItsOutputs(unittest.TestCase):
    def test_each_command_answers_as_if_it_were_named(self):
        workspace = in_lib(self, {"lib/other.yaml": "not: a catalogue\n", "lib/BUILD": AMBIGUOUS,
                                  "src/main.c": ""}, Repository)
        workspace.commit()
        workspace.tfconfig("enable", "cuda", folder="lib")
        self.assertIn("cuda: on", workspace.read("tfconfig.local.yaml"))
        workspace.write("lib/tfconfig.yaml", BOTH + "  png:\n")
        option = "--catalogue=lib/tfconfig.yaml"
        for command, status in (("check", 1), ("list", 0), ("why cuda", 0), ("lint", 1),
                                ("generate --check", 1), ("diff HEAD", 0), ("matrix", 0),
                                ("emit cmake", 0), ("import", 2), ("adopt --dry-run", 0)):
            named = workspace.tfconfig(*command.split(), option, expect=status)
            for folder in ("", "lib", "src"):
                with self.subTest(command, folder=folder):
                    found = workspace.tfconfig(*command.split(), folder=folder, expect=status)
                    self.assertEqual(found.stdout + found.stderr,
                                     (named.stdout + named.stderr).replace(f" {option}", ""))
        workspace.tfconfig("generate", folder="lib")
        self.assertIn('name = "png"', workspace.read("tfconfig/BUILD.bazel"))
        self.assertEqual([path for path in workspace.snapshot() if "lib/tfconfig/" in path], [])

    def test_the_server_keeps_to_it(self):
        workspace = in_lib(self)
        server = Server(workspace)
        self.assertEqual([feature["name"] for feature in server.ask("/v1/catalogue")["features"]],
                         ["cuda", "zip"])
        (workspace.root / "lib/tfconfig.yaml").rename(workspace.root / "tfconfig.yaml")
        self.assertIn("lib/tfconfig.yaml is gone", server.request("GET", "/v1/catalogue").text)

    def test_wherever_the_builds_include_them(self):
        name = "my features/caf\u00e9.yaml"
        cmake_at = "outputs: {bazelrc: false, build: false, bzl: false, cmake: %s}\n"
        for outputs, files in (
                (CMAKE_ALONE, {"CMakeLists.txt": CMAKE}),
                (cmake_at % "a/b.cmake",
                 {"CMakeLists.txt": CMAKE_HEAD + 'include("${PROJECT_SOURCE_DIR}/a/b.cmake")\n'}),
                (cmake_at % "cmake/B.cmake", {"CMakeLists.txt": CMAKE_HEAD + "include(B)\n"}),
                (cmake_at % "cmake/b.cmake",
                 {"cmake/CMakeLists.txt": CMAKE_HEAD + "include(b.cmake)\n"}),
                ("bazel: {package: //a}\noutputs: {bazelrc: a/b.rc, cmake: false}\n",
                 {".bazelrc": "import %workspace%/a/b.rc\n"}),
                ("bazel: {package: //a}\noutputs: {bazelrc: .bazelrc, cmake: false}\n", {})):
            with self.subTest(outputs):
                workspace = support.Workspace(self, {name: outputs + BOTH, "src/a.c": "", **files})
                workspace.tfconfig("generate", f"--catalogue={name}")
                workspace.write(name, outputs + BOTH + "  png:\n")
                self.assertIn("png", workspace.tfconfig("list", folder="src").stdout)
                self.assertIn("stale-output", dict(workspace.errors("lint", expect=1)))

    def test_adopt_adds_to_it(self):
        workspace = Repository(self, {"CMakeLists.txt": CMAKE_HEAD + 'option(A "a" ON)\n'
                                                                     'option(B "b" OFF)\n'})
        workspace.commit()
        workspace.tfconfig("adopt", "A", "--catalogue=config/tfconfig.yaml")
        workspace.commit()
        workspace.tfconfig("adopt", folder="config")
        self.assertEqual([feature["name"] for feature in workspace.report("list")["features"]],
                         ["a", "b"])
        self.assertNotIn("tfconfig.yaml", workspace.snapshot())
        self.assertIn("the catalogue of the project in",
                      workspace.tfconfig("adopt", "--workspace=config", expect=2).stderr)

    def test_import_says_how_to_go_on_with_it(self):
        workspace = support.Workspace(self, {"CMakeLists.txt": CMAKE_HEAD + 'option(A "a" ON)\n'})
        advice = workspace.tfconfig("import", "--catalogue=config/a.yaml").stdout
        for command in re.findall("`tfconfig (.*?)`", advice):
            workspace.tfconfig(*command.split())
        self.assertIn("config/a.yaml", workspace.read("tfconfig/features.cmake"))

    def test_one_that_is_missing_is_named(self):
        workspace = in_lib(self, {"CMakeLists.txt": CMAKE})
        (workspace.root / "lib/tfconfig.yaml").rename(workspace.root / "lib/new.yaml")
        for command in ("check", "generate", "import", "adopt"):
            self.assertIn("come from lib/tfconfig.yaml, which is missing",
                          workspace.tfconfig(command, expect=2).stderr)
        self.assertEqual([severity for severity, _ in left_out(workspace)], ["warning"])
        self.assertNotIn("warning",
                         workspace.tfconfig("generate", "--catalogue=lib/new.yaml").stderr)
        workspace.tfconfig("check")

    def test_so_it_is_in_the_folder_that_it_has_moved_to(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": CMAKE_ALONE + BOTH, "util/a.c": "",
                                             "CMakeLists.txt": CMAKE + 'option(A "a" ON)\n'})
        workspace.tfconfig("generate")
        (workspace.root / "tfconfig.yaml").rename(workspace.root / "util/tfconfig.yaml")
        before = workspace.snapshot()
        for command in ("enable cuda", "generate", "adopt --force"):
            self.assertIn("which is missing",
                          workspace.tfconfig(*command.split(), folder="util", expect=2).stderr)
        self.assertEqual(workspace.snapshot(), before)

    def test_diff_follows_a_move(self):
        workspace = in_lib(self, kind=Repository)
        workspace.commit()
        for old, new in (("lib/tfconfig.yaml", "caf\u00e9.yaml"),
                         ("caf\u00e9.yaml", "tfconfig.yaml")):
            text = workspace.read(old)
            gone = text.split()[-1]
            (workspace.root / old).unlink()
            workspace.write(new, text.replace(gone, "newer" + gone))
            workspace.tfconfig("generate", f"--catalogue={new}")
            workspace.commit()
        for arguments in (["HEAD~"], ["HEAD~2", "HEAD~"], ["HEAD~", "--catalogue=tfconfig.yaml"]):
            self.assertIn("zip is gone",
                          workspace.tfconfig("diff", *arguments, "--check", expect=1).stdout)

    def test_a_stamp_does_not_lead_out_of_the_workspace(self):
        workspace = in_lib(self)
        workspace.write("../outside.yaml", BOTH)
        for path in workspace.snapshot():
            workspace.write(path, workspace.read(path).replace("lib/tfconfig.yaml",
                                                               "../outside.yaml"))
        self.assertIn("which is missing", workspace.tfconfig("list", expect=2).stderr)

    def test_a_built_in_one_is_not_missing(self):
        workspace = support.Workspace(self)
        workspace.tfconfig("generate")
        workspace.tfconfig("check")
        self.assertEqual(left_out(workspace, expect=None), [])


class Several(unittest.TestCase):
    NET = "bazel: {package: //net}\noutputs: {bazelrc: net.rc, cmake: false}\nfeatures:\n  tls:\n"

    def with_net(self):
        workspace = in_lib(self, {"net.yaml": self.NET, "lib/BUILD": AMBIGUOUS})
        workspace.tfconfig("generate", "--catalogue=net.yaml")
        workspace.write(".bazelrc", "import %workspace%/net.rc\n")
        return workspace

    def test_a_command_asks_for_one_except_in_its_folder(self):
        workspace = self.with_net()
        self.assertIn("several catalogues: lib/tfconfig.yaml and net.yaml",
                      workspace.tfconfig("generate", expect=2).stderr)
        self.assertIn("zip", workspace.tfconfig("list", folder="lib").stdout)

    def test_lint_names_those_that_it_does_not_take(self):
        workspace = self.with_net()
        self.assertEqual(left_out(workspace),
                         [("warning", "lib/tfconfig.yaml"), ("warning", "net.yaml")])
        self.assertEqual(left_out(workspace, "--catalogue=lib/tfconfig.yaml", expect=1),
                         [("note", "net.yaml")])

    def test_lint_shows_a_feature_of_those_by_its_label(self):
        workspace = self.with_net()
        (workspace.root / ".bazelrc").unlink()
        workspace.write("lib/BUILD", AMBIGUOUS.replace("//tfconfig:zip", "//net:tls"))
        self.assertIn("if //net:tls is on", workspace.findings()[0]["message"])

    def test_the_requests_for_one_stay_in_the_builds(self):
        lib, net = "--catalogue=lib/tfconfig.yaml", "--catalogue=net.yaml"
        for change in (["enable", "zip"], ["set", "home=/opt/zip"]):
            workspace = self.with_net()
            workspace.write("lib/tfconfig.yaml", "settings:\n  home: {type: path}\n"
                            + workspace.read("lib/tfconfig.yaml"))
            workspace.tfconfig("generate", lib)
            workspace.tfconfig(*change, lib)
            before = workspace.snapshot()
            workspace.tfconfig("generate", net)
            self.assertIn("are for lib/tfconfig.yaml",
                          workspace.tfconfig("enable", "tls", net, expect=2).stderr)
            self.assertEqual(workspace.snapshot(), before)
            workspace.tfconfig("reset", change[1].split("=")[0], lib)
            workspace.tfconfig("enable", "tls", net)

    def test_one_does_not_take_the_outputs_of_another_unnoticed(self):
        workspace = in_lib(self, {"other.yaml": "features:\n  tls:\n",
                                  "CMakeLists.txt": CMAKE_HEAD + 'option(A "a" ON)\n'})
        before = workspace.snapshot()
        self.assertIn(("other-catalogue", "tfconfig/features.cmake"),
                      workspace.errors("adopt", "--force", "--catalogue=new.yaml", expect=2))
        self.assertEqual(workspace.snapshot(), before)
        self.assertIn("warning: other.yaml takes tfconfig/features.cmake from lib/tfconfig.yaml",
                      workspace.tfconfig("generate", "--catalogue=other.yaml").stderr)


class Subproject(unittest.TestCase):
    def adopted(self, *order):
        def option(name):
            return f'option({name} "x" ON)\nif({name})\n  message(STATUS "{name} is on")\nendif()\n'

        workspace = Repository(self, {
            "CMakeLists.txt": CMAKE_HEAD + option("TOP_A") + "add_subdirectory(lib)\n",
            "lib/CMakeLists.txt": CMAKE_HEAD + option("LIB_B")})
        for arguments in order:
            workspace.commit()
            workspace.tfconfig("adopt", *arguments)
        return workspace

    def test_it_and_its_parent_are_adopted_in_either_order(self):
        for order in ((["--workspace=lib"], []), (["TOP_A"], ["--workspace=lib"])):
            with self.subTest(order):
                workspace = self.adopted(*order)
                self.assertIn("TOP_A", workspace.read("tfconfig/features.cmake"))
                self.assertIn("LIB_B", workspace.read("lib/tfconfig/features.cmake"))
                for off, on in (("TOP_A", "LIB_B"), ("LIB_B", "TOP_A")):
                    log = workspace.cmake(f"-D{off}=OFF", folder=off).stdout
                    self.assertEqual(re.findall(r"(\w+) is on", log), [on])

    def test_its_catalogue_names_it(self):
        for order in ([["--workspace=lib"]], [["--workspace=lib"], []]):
            with self.subTest(order):
                workspace = self.adopted(*order)
                workspace.replace("lib/tfconfig.yaml", "features:\n", "features:\n  more:\n")
                self.assertEqual(left_out(workspace), [("note", "lib/tfconfig.yaml")])
                option = "--catalogue=lib/tfconfig.yaml"
                self.assertEqual(workspace.errors("lint", option, expect=1),
                                 [("stale-output", "tfconfig/features.cmake")])
                before = workspace.snapshot()
                workspace.tfconfig("generate", option)
                self.assertEqual([path for path, text in workspace.snapshot().items()
                                  if before.get(path) != text], ["lib/tfconfig/features.cmake"])

    def test_adopt_says_when_it_works_on_the_parent(self):
        workspace = self.adopted(["TOP_A"])
        inside = workspace.tfconfig("adopt", "--dry-run", folder="lib")
        self.assertIn(f"--workspace={workspace.root}/lib adopts the subproject", inside.stderr)
        self.assertNotIn("subproject alone", inside.stdout)
        self.assertNotIn("subproject", workspace.tfconfig("adopt", "--dry-run").stderr)

    def test_one_for_cmake_alone_leaves_bazel_s_files_to_the_top(self):
        workspace = support.Workspace(self, {
            "MODULE.bazel": "", "base/BUILD": 'filegroup(name = "base")\n',
            "lib/BUILD": 'filegroup(name = "a", srcs = ["//base"])\n',
            "lib/tfconfig.yaml": CMAKE_ALONE + CATALOGUE,
            "lib/CMakeLists.txt": CMAKE + "if(ENABLE_CUDA)\n  add_subdirectory(gone)\nendif()\n"})
        workspace.tfconfig("generate", "--workspace=lib")
        findings = workspace.report("lint", "--workspace=lib", expect=1)["diagnostics"]
        self.assertEqual([(found["rule"], found["file"]) for found in findings],
                         [("inner-folder", ""), ("missing-file", "CMakeLists.txt")])


class BelowTheTop(unittest.TestCase):
    def test_a_folder_of_a_bazel_workspace_gets_no_wrong_labels(self):
        for beside in ("BUILD", "CMakeLists.txt", "README"):
            with self.subTest(beside):
                workspace = support.Workspace(self, {
                    "MODULE.bazel": "", f"lib/{beside}": "", "lib/tfconfig.yaml": CATALOGUE})
                before = workspace.snapshot()
                refusal = workspace.tfconfig("generate", "--workspace=lib", expect=2).stderr
                self.assertEqual(workspace.snapshot(), before)
                workspace.tfconfig("generate", re.search("there with `(.*)`", refusal)[1])
                self.assertIn('name = "cuda"', workspace.read("tfconfig/BUILD.bazel"))

    def test_adopt_writes_no_wrong_labels_either(self):
        workspace = support.Workspace(self, {
            "MODULE.bazel": "", "lib/WORKSPACE": "", "lib/tfconfig.yaml": CATALOGUE,
            "lib/CMakeLists.txt": "cmake_minimum_required(VERSION 3.15)\nproject(lib NONE)\n"
                                  'include(tfconfig/features.cmake)\noption(FAST "Be fast" OFF)\n'})
        workspace.tfconfig("generate", "--workspace=lib")
        (workspace.root / "lib/WORKSPACE").unlink()
        before = workspace.snapshot()
        self.assertEqual([rule for rule, _ in workspace.errors("adopt", "--force",
                                                               "--workspace=lib", expect=2)],
                         ["inner-folder"])
        self.assertEqual(workspace.snapshot(), before)

    def test_nothing_is_saved_where_no_build_reads_it(self):
        workspace = support.Workspace(self, {"MODULE.bazel": "", "lib/tfconfig.yaml": CATALOGUE})
        before = workspace.snapshot()
        for command in (["enable", "cuda"], ["configure"]):
            self.assertEqual(workspace.errors(*command, "--workspace=lib", expect=2),
                             [("inner-folder", "")])
        self.assertEqual(workspace.snapshot(), before)
        workspace.tfconfig("check", "--workspace=lib")

    def test_it_may_generate_for_cmake_alone(self):
        workspace = support.Workspace(self, {"MODULE.bazel": "", "lib/tfconfig.yaml": CATALOGUE})
        refusal = workspace.tfconfig("generate", "--workspace=lib", expect=2).stderr
        outputs = re.search("write '(.*)'", refusal)[1]
        workspace.write("lib/tfconfig.yaml", f"{outputs}\n{CATALOGUE}")
        workspace.tfconfig("generate", "--workspace=lib")
        self.assertIn("lib/tfconfig/features.cmake", workspace.snapshot())

    def test_a_repository_of_its_own_is_a_top(self):
        for marker in ("WORKSPACE", "REPO.bazel"):
            with self.subTest(marker):
                workspace = support.Workspace(self, {
                    "MODULE.bazel": "", f"lib/{marker}": "", "lib/tfconfig.yaml": CATALOGUE})
                workspace.tfconfig("generate", "--workspace=lib")
                self.assertIn("lib/tfconfig/BUILD.bazel", workspace.snapshot())

    def test_lint_is_sent_to_the_top(self):
        self.assertEqual(in_lib(self).errors("lint", "--workspace=lib", expect=2),
                         [("inner-folder", "")])


if __name__ == "__main__":
    support.main()
