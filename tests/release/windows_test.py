"""The Windows program, under Wine, does what the Linux one does."""

import os
import re
import shutil
import subprocess
import sys
import unittest

import packages
import support
import wine
from repository import Repository

CATALOGUE = "features: {a: {help: Ärger}, b: {requires: a}}\n"
BROKEN = 'filegroup(name = "f", srcs = select({":gone": []}))\n'
WINDOWS_OWN = {"advapi32", "dbghelp", "kernel32", "msvcrt", "mswsock", "shell32", "ws2_32"}


class SameAsOnLinux(unittest.TestCase):
    def test_it_needs_only_windows_own_libraries(self):
        headers = support.run(["x86_64-w64-mingw32-objdump", "-p",
                               packages.program("windows-x86_64")]).stdout.lower()
        needed = set(re.findall(r"dll name: (\w+)", headers))
        self.assertIn("kernel32", needed)
        self.assertLessEqual(needed, WINDOWS_OWN)

    def test_the_main_job(self):
        packages.assert_passes(self, wine.tfconfig())

    def test_the_readme(self):
        packages.assert_passes(self, wine.tfconfig(), "docs_test", "Transcripts.test_readme",
                               WINEPATH=wine.git_folder())

    def test_the_lint_cases(self):
        packages.assert_passes(self, wine.tfconfig(), *packages.LINT_CASES)

    def assert_same(self, here, there, *arguments):
        """Byte for byte: the exit code, both streams, and every file."""
        results = [subprocess.run([program, *arguments], cwd=workspace.root, capture_output=True)
                   for program, workspace in ((support.TFCONFIG, here), (wine.tfconfig(), there))]
        self.assertEqual(*[(one.returncode, one.stdout, one.stderr) for one in results])
        self.assertEqual(here.snapshot(), there.snapshot())

    def test_adopt_generate_and_lint_print_and_write_the_same_bytes(self):
        cases = support.ROOT / "tests/cases"
        projects = [cases / "import/codec", *sorted(cases.glob("lint-twins/[cd]*"))]
        self.assertGreater(len(projects), 9)
        for folder in projects:
            for line_end in (b"\n", b"\r\n"):
                with self.subTest(folder.name, line_end=line_end):
                    here, there = (support.Workspace(self, copy_of=folder) for _ in range(2))
                    for path, content in here.snapshot().items():
                        for workspace in (here, there):
                            workspace.write(path, content.replace(b"\n", line_end))
                    for command in (["lint"], ["adopt", "--force"], ["generate"], ["matrix"],
                                    ["lint", "--fix", "--format=sarif"]):
                        self.assert_same(here, there, *command)

    def test_a_large_catalogue_in_included_files(self):
        here = support.Workspace(self)
        support.run([sys.executable, support.ROOT / "tools/make-model", 1000, here.root])
        here.write("tfconfig.yaml", here.read("tfconfig.yaml") + "include: ['more/[a-b]?.yaml']\n")
        here.write_all({f"more/{name}.yaml": f"features: {{extra_{name.lower()}: }}\n"
                        for name in ("a1", "b2", "c3")})
        there = support.Workspace(self, copy_of=here.root)
        self.assert_same(here, there, "generate")
        self.assertEqual(set(re.findall(r"extra_\w\d", there.read("tfconfig/features.bzl"))),
                         {"extra_a1", "extra_b2"})

    def test_what_is_nested_up_to_its_cap_fits_the_stack(self):
        for depth in (90, 190, 490, 990, 5000):
            files = {"WORKSPACE": "", "BUILD": f"x = {'[' * depth}{']' * depth}\n",
                     "CMakeLists.txt": "function(f)\nf()\nendfunction()\nf()\n"
                                       + "if(A)\n" * depth + "endif()\n" * depth}
            self.assert_same(support.Workspace(self, files), support.Workspace(self, files), "lint")

    def test_diff_and_adopt_ask_git(self):
        project = Repository(self, {"tfconfig.yaml": CATALOGUE, "CMakeLists.txt": """
            cmake_minimum_required(VERSION 3.16)
            project(demo NONE)
            option(WITH_ZIP "Zip" OFF)"""})
        project.commit()
        project.write("tfconfig.yaml", "features: {a: }\n")
        self.assertEqual(wine.run(project, "diff", "HEAD", WINEPATH=wine.git_folder()),
                         project.run("tfconfig", "diff", "HEAD"))
        (project.root / "tfconfig.yaml").unlink()
        project.replace("CMakeLists.txt", "Zip", "Zip files")
        self.assertIn("CMakeLists.txt has changes that are not committed",
                      wine.run(project, "adopt", expect=2, WINEPATH=wine.git_folder()))
        project.commit()
        wine.run(project, "adopt", WINEPATH=wine.git_folder())


class Paths(unittest.TestCase):
    def setUp(self):
        self.workspace = support.Workspace(self, name="Zoé's 日本 (1)", files={
            "WORKSPACE": "", "tfconfig.yaml": CATALOGUE, "Lib/BUILD": BROKEN,
            "Other/BUILD": BROKEN})
        self.root = wine.windows_path(self.workspace.root)

    def test_each_spelling_of_a_file_is_that_file(self):
        for typed in (r"Lib\BUILD", r".\lib\build", "LIB/Build", r"other\..\Lib" + "\\",
                      r"z:Lib\BUILD", rf"{self.root.upper()}\LIB\BUILD", rf"{self.root[2:]}\Lib",
                      rf"\\?\{self.root}\Lib\BUILD"):
            with self.subTest(typed):
                printed = wine.run(self.workspace, "lint", typed, expect=1)
                self.assertEqual(re.findall(r"^(\S+):1:\d+: error", printed, re.M), ["Lib/BUILD"])

    def test_a_workspace_and_a_catalogue_on_other_drives(self):
        wine.command()
        (wine.DRIVE_C / "Mes données").mkdir()
        (wine.DRIVE_C / "Mes données/more.yaml").write_text("features: {far: }\n")
        # cmd.exe leaves this quote of "C:\my folder\".
        wine.run(self.workspace, "enable", "b", "--workspace", self.root.lower() + '"',
                 folder=wine.DRIVE_C)
        self.assertEqual(support.enabled(self.workspace.report("check")), {"a", "b"})
        self.assertIn("far", wine.run(self.workspace, "list",
                                      r"--catalogue=c:\mes données\more.yaml"))

    def test_more_than_260_characters(self):
        deep = "/".join(["a folder with a long name, é" * 2] * 6)
        self.assertGreater(len(deep), 300)
        self.workspace.write(f"{deep}/tfconfig.yaml", CATALOGUE)
        self.workspace.write(f"{deep}/Lib/BUILD", BROKEN)
        self.workspace.write(f"{deep}/WORKSPACE", "")
        there = "--workspace=" + deep.replace("/", "\\").upper()
        for command in (["generate"], ["enable", "a"], ["enable", "b"], ["generate", "--check"]):
            wine.run(self.workspace, *command, there)
        self.assertEqual(support.enabled(self.workspace.report("check", f"--workspace={deep}")),
                         {"a", "b"})
        self.assertIn("//Lib:gone", wine.run(self.workspace, "lint", there, expect=1))

    def test_what_linux_would_not_find_is_not_found(self):
        self.workspace.write_all({"more/a.yaml": "features: {x: }\n", "more/a.h.in": "",
                                  "Lib/BUILD": 'filegroup(name = "f", srcs = ["//other:f"])\n'})
        self.assertIn("//other:f does not exist", wine.run(self.workspace, "lint", expect=1))
        for key, code, said in (
                ("include: [more/A.yaml]", 2, "on the disk it is more/a.yaml"),
                ("include: [More/*.yaml]", 0, "no file matches"),
                (r"include: [more\a.yaml]", 2, "write '/' between folders"),
                ("header: {path: a.h, template: MORE/a.h.in}", 2, "on the disk it is more/a.h.in"),
                ("outputs: {cmake: LIB/a.cmake}", 2, "LIB/a.cmake is Lib/a.cmake"),
                ("outputs: {cmake: new/A.txt, bazelrc: new/a.txt}", 2, "the same file as another")):
            with self.subTest(key):
                self.workspace.write("tfconfig.yaml", f"{CATALOGUE}{key}\n")
                self.assertIn(said, wine.run(self.workspace, "generate", expect=code))

    def test_a_link_to_a_folder_is_not_followed(self):
        """Bazel's own are junctions, which lead to copies of every BUILD file."""
        (self.workspace.root / "bazel-demo").symlink_to("Lib")
        self.assertIn("2 errors", wine.run(self.workspace, "lint", expect=1))

    def test_a_catalogue_writes_nothing_outside_and_to_no_device(self):
        before = sorted(os.listdir(self.workspace.scratch)), sorted(self.workspace.snapshot())
        for path in (r"..\out.cmake", r"x\..\..\out.cmake", r"\out.cmake", r"C:\out.cmake", "NUL",
                     r".GIT\hooks\x", r"\\?\C:\out.cmake"):
            with self.subTest(path):
                self.workspace.write("tfconfig.yaml", f"{CATALOGUE}outputs: {{cmake: '{path}'}}\n")
                wine.run(self.workspace, "generate", expect=2)
                self.assertEqual((sorted(os.listdir(self.workspace.scratch)),
                                  sorted(self.workspace.snapshot())), before)


class Replacing(unittest.TestCase):
    def setUp(self):
        self.workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE})
        wine.run(self.workspace, "enable", "a")

    def hold_open(self, path):
        """Another Windows program reads the file, until its input is closed."""
        holder = self.enterContext(subprocess.Popen(
            [*wine.command(), wine.python(), "-uc", f"f = open('{path}'); print(); input()"],
            cwd=self.workspace.root, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE))
        self.assertEqual(holder.stdout.readline().strip(), b"")
        return holder

    def test_a_file_that_stays_open_changes_none(self):
        before = self.workspace.snapshot()
        self.hold_open(".tf_configure.cmake")
        self.assertRegex(wine.run(self.workspace, "enable", "b", expect=2),
                         "cannot write .*tf_configure.cmake: another program has it open")
        self.assertEqual(self.workspace.snapshot(), before)

    def test_a_file_that_is_open_for_a_moment_is_waited_for(self):
        holder = self.hold_open("tfconfig.local.yaml")
        with subprocess.Popen([wine.tfconfig(), "enable", "b"], cwd=self.workspace.root,
                              stdout=subprocess.DEVNULL) as command:
            while command.poll() is None and not list(self.workspace.root.glob("*.tfconfig-new")):
                pass
            holder.stdin.close()
        self.assertEqual(command.returncode, 0)
        self.assertEqual(support.enabled(self.workspace.report("check")), {"a", "b"})

    def test_a_read_only_file_is_replaced_and_stays_so(self):
        saved = self.workspace.root / "tfconfig.local.yaml"
        saved.chmod(0o444)
        wine.run(self.workspace, "enable", "b")
        self.assertIn("b: on", saved.read_text())
        self.assertEqual(saved.stat().st_mode & 0o222, 0)


class Packages(unittest.TestCase):
    def test_pip_for_windows_installs_the_wheel(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE})
        python = workspace.root / "venv/Scripts/python.exe"
        for step in ([wine.python(), "-m", "venv", "venv"],
                     [python, "-m", "pip", "install", "--no-index", "--find-links",
                      wine.windows_path(packages.DIST), "tfconfig"],
                     [python.with_name("tfconfig.exe"), "enable", "a"],
                     [python, "-m", "tfconfig", "enable", "b"]):
            result = support.run([*wine.command(), *step], workspace.root)
            self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(support.enabled(workspace.report("check")), {"a", "b"})

    def test_the_launcher_of_the_bazel_module(self):
        """Bazel for Windows is not at hand, so this lays out what its manual describes."""
        workspace = support.Workspace(self, {"sub/a.yaml": CATALOGUE}, name="my project")
        out = workspace.scratch / "bin"
        shutil.unpack_archive(packages.file("*-bazel.tar.gz"), out)
        (out / "programs").rename(out / "launcher.programs")
        root = wine.windows_path(workspace.root)
        (out / "MANIFEST").write_text(f"_main/sub/a.yaml Z:{workspace.root}/sub/a.yaml\n")

        def launch(*arguments, **variables):
            return support.run([*wine.command(), "cmd", "/c", "launcher.bat", *arguments], out,
                               env=os.environ | variables).returncode

        test = {"TEST_SRCDIR": wine.windows_path(out), "TEST_WORKSPACE": "_main",
                "TFCONFIG_CATALOGUE": "sub/a.yaml", "TFCONFIG_WAY_UP": "../."}
        self.assertEqual(launch("generate", "--check", **test), 1)
        self.assertEqual(
            launch("generate", "--catalogue", "sub/a.yaml", BUILD_WORKING_DIRECTORY=root), 0)
        self.assertEqual(launch("generate", "--check", **test), 0)
        self.assertEqual(launch("--version", **test | {"TFCONFIG_CATALOGUE": "other"}), 2)
