"""`tfconfig adopt` on hand-written projects: its edits, its refusals, and what real CMake says."""

import shutil
import signal
import textwrap
import unittest

import support
from repository import Repository

CODEC = support.ROOT / "tests/cases/import/codec"
START = "cmake_minimum_required(VERSION 3.16)\nproject(p NONE)\n"


class Case(unittest.TestCase):
    def project(self, cmake, files=None):
        project = Repository(self, {"CMakeLists.txt": START + textwrap.dedent(cmake),
                                    **(files or {})})
        project.commit()
        return project

    def codec(self):
        project = Repository(self)
        shutil.copytree(CODEC, project.root, dirs_exist_ok=True)
        project.commit()
        return project

    @staticmethod
    def files(project):
        return {path: text for path, text in project.snapshot().items()
                if not path.startswith(".git/")}

    @staticmethod
    def moved(project, *arguments):
        report = project.report("adopt", *arguments)
        return [option["name"] for option in report["adopted"]["moved"]]

    @staticmethod
    def seen(project, *flags, source=""):
        """The messages that start with "seen", in a new build folder."""
        shutil.rmtree(project.scratch / "build", ignore_errors=True)
        result = project.cmake(*flags, source=source)
        if result.returncode != 0:
            return "refused"
        return [line for line in result.stdout.splitlines() if line.startswith("-- seen")]

    def assert_unchanged(self, project, runs, source=""):
        before = [self.seen(project, *flags, source=source) for flags in runs]
        self.assertGreater(len({str(outcome) for outcome in before}), 1)
        moved = self.moved(project)
        self.assertEqual([self.seen(project, *flags, source=source) for flags in runs], before)
        return moved


class Behaviour(Case):
    def test_a_subproject_gets_no_tests(self):
        project = self.project("""
            option(P_TESTS "Tests" ${PROJECT_IS_TOP_LEVEL})
            if(P_TESTS)
              message(STATUS "seen tests")
            endif()""")
        project.write("../parent/CMakeLists.txt", START + "add_subdirectory(../workspace p)")
        self.assertEqual(self.assert_unchanged(project, [[], ["-DP_TESTS=ON"]], "../parent"),
                         ["tests"])

    def test_what_was_ignored_or_taken_still_is_in_each_release_of_cmake(self):
        for program in ("cmake", support.oldest_cmake()):
            project = self.project("""
                include(CMakeDependentOption)
                option(P_DEV "Developer mode" OFF)
                cmake_dependent_option(P_WERROR "Warnings are errors" ON P_DEV OFF)
                set(P_STD OFF CACHE STRING "Level")
                if(P_STD STREQUAL "V17" OR P_STD STREQUAL "V20")
                  message(STATUS "seen modern")
                endif()
                if(P_WERROR)
                  message(STATUS "seen werror")
                endif()
                message(STATUS "seen ${P_DEV} ${P_STD}")""")
            project.replace("CMakeLists.txt", "3.16", "3.10")
            project.commit()
            project.cmake_program = program
            moved = self.assert_unchanged(project, [
                [], ["-DP_WERROR=ON"], ["-DP_DEV=yes"], ["-DP_DEV=banana", "-DP_WERROR=0"],
                ["-DP_STD=V17"], ["-DP_STD=V99"]])
            self.assertEqual(moved, ["dev", "werror", "std"])

    def test_an_option_that_would_differ_stays_and_has_a_witness(self):
        project = self.project("""
            option(P_A "First" ON)
            if(P_A AND NOT P_B)
              message(STATUS "seen early")
            endif()
            option(P_B "Second" ON)""")
        adopted = project.report("adopt", "--dry-run")["adopted"]
        self.assertEqual([(one["name"], one["line"], one["witness"]) for one in adopted["left"]],
                         [("P_B", 5, "with the defaults")])
        self.assertEqual(self.assert_unchanged(project, [[], ["-DP_A=OFF"], ["-DP_B=ON"]]), ["a"])

    def test_a_check_stays_in_a_folder_that_can_be_built_by_itself(self):
        project = self.project("""
            option(P_ASAN "Addresses" OFF)
            option(P_TSAN "Threads" OFF)
            add_subdirectory(part)""", {
            "part/CMakeLists.txt": START + "include(checks.cmake)",
            "part/checks.cmake": """
                if(P_ASAN AND P_TSAN)
                  message(FATAL_ERROR "not both")
                endif()"""})
        self.assertEqual(
            self.assert_unchanged(project, [[], ["-DP_ASAN=ON", "-DP_TSAN=ON"]], "part"),
            ["asan", "tsan"])

    def test_a_check_stays_in_a_file_that_is_installed(self):
        check = "if(P_GUI AND WIN32)\n  set(P_GUI OFF)\nendif()\n"
        project = self.project("""
            option(P_GUI "Windows" ON)
            include(checks.cmake)
            install(FILES checks.cmake DESTINATION share)""", {"checks.cmake": check})
        self.assertEqual(self.moved(project), ["gui"])
        self.assertEqual(project.read("checks.cmake"), check)

    def test_code_that_spells_an_option_anew_stays(self):
        """A command of a package may read the variable without being given its name."""
        project = self.project("""
            option(P_LATEX "LaTeX" OFF)
            if(P_LATEX)
              set(P_LATEX YES)
            else()
              set(P_LATEX NO)
            endif()
            include(${READER} OPTIONAL)""")
        project.write("../reader.cmake", 'message(STATUS "seen ${P_LATEX}")')
        reader = f"-DREADER={project.scratch}/reader.cmake"
        self.assertEqual(self.assert_unchanged(project, [[reader], [reader, "-DP_LATEX=ON"]]),
                         ["latex"])

    def test_a_build_folder_from_before_keeps_its_values(self):
        project = self.project("""
            option(P_ALL "All" OFF)
            option(P_PART "A part" ${P_ALL})
            message(STATUS "seen ${P_ALL} ${P_PART}")""")
        project.cmake()
        self.assertIn("seen ON OFF", project.cmake("-DP_ALL=ON").stdout)
        self.assertEqual(self.moved(project), ["all", "part"])
        self.assertIn("seen ON OFF", project.cmake().stdout)

    def test_builds_that_differ_each_keep_their_default(self):
        project = self.project('option(WITH_LOG "Log" ON)\nif(WITH_LOG)\nadd_subdirectory(a)\n'
                               "endif()", {"WORKSPACE": "", "a/CMakeLists.txt": "", "BUILD": """
            config_setting(name = "log", define_values = {"with_log": "true"})
            filegroup(name = "a", srcs = select({":log": ["l"], "//conditions:default": []}))"""})
        self.assertIn("The builds differ in 1 of them", project.tfconfig("adopt").stdout)
        self.assertIn("default: not in_bazel", project.read("tfconfig.yaml"))


class Edits(Case):
    def test_the_result_is_clean_and_a_second_run_changes_nothing(self):
        project = self.codec()
        self.assertEqual(self.moved(project), ["net", "threads", "gpu", "ssl", "tests", "log"])
        project.tfconfig("generate", "--check")
        self.assertEqual([one["message"] for one in project.report("lint")["diagnostics"]
                          if one["severity"] == "error"], [])
        self.assertIn("# Vendor GPU kernels\n", project.read(".bazelrc"))
        adopted = self.files(project)
        self.assertIn("nothing was changed", project.tfconfig("adopt").stdout)
        self.assertEqual(self.files(project), adopted)

    def test_files_that_passed_buildifier_still_do(self):
        project = self.codec()
        project.run(support.buildifier(), "-r", ".")
        project.run("git", "commit", "--all", "--allow-empty", "--message=Format")
        project.tfconfig("adopt")
        self.assertIn("alias(", project.read("config/BUILD"))
        project.run(support.buildifier(), "-mode=check", "-r", ".")

    def test_a_dry_run_prints_the_edits_as_a_patch(self):
        real, dry = self.codec(), self.codec()
        real.tfconfig("adopt")
        before = self.files(dry)
        patch = "".join(file["diff"] for file in dry.report("adopt", "--dry-run")["files"])
        self.assertEqual(self.files(dry), before)
        dry.write("../edits.patch", patch)
        dry.run("git", "apply", "../edits.patch")
        self.assertEqual(self.files(dry), self.files(real))

    def test_line_ends_and_a_byte_order_mark_are_kept(self):
        plain, saved = self.codec(), self.codec()

        def as_saved(path, text):
            mark = b"\xef\xbb\xbf" if path.endswith((".txt", ".cmake")) else b""
            return mark + text.replace(b"\n", b"\r\n")

        paths = self.files(plain)
        for path, text in paths.items():
            saved.write(path, as_saved(path, text))
        saved.commit()
        self.assertEqual(self.moved(saved), self.moved(plain))
        for path in paths:
            self.assertEqual(self.files(saved)[path], as_saved(path, self.files(plain)[path]), path)

    def test_named_options_and_a_later_run(self):
        project = self.codec()
        self.assertIn("did you mean", project.tfconfig("adopt", "gpuu", expect=2).stderr)
        self.assertEqual(self.moved(project, "CODEC_*_GPU"), ["gpu"])
        project.replace("tfconfig.yaml", "features:", "# Ours.\nfeatures:")
        project.commit()
        self.assertEqual(self.moved(project), ["net", "threads", "ssl", "tests", "log"])
        self.assertIn("# Ours.\n", project.read("tfconfig.yaml"))
        self.assertEqual(project.read("CMakeLists.txt").count("features.cmake"), 1)
        self.assertEqual(project.read(".bazelrc").count("features.bazelrc"), 1)
        project.tfconfig("generate", "--check")

    def test_the_summary_fits_on_a_screen(self):
        project = self.project('option(P_A "" ON)\n' + "".join(
            f'set(P_DIR{i} "" CACHE PATH "A folder")\n' for i in range(40)))
        self.assertLessEqual(len(project.tfconfig("adopt", "--dry-run").stdout.split("\n\nWould")[1]
                                 .splitlines()), 24)
        self.assertEqual(project.tfconfig("adopt", "--verbose").stdout.count("P_DIR"), 40)

    def test_warnings(self):
        project = self.project('option(P_A "" ON)', {"Makefile.am": "EXTRA_DIST = CMakeLists.txt"})
        self.assertEqual([one["rule"] for one in project.report("adopt")["diagnostics"]],
                         ["file-list"])
        typed = self.project('option(P_A\u00a0"First" ON)')
        printed = typed.tfconfig("adopt")
        self.assertIn("no-break space", printed.stdout + printed.stderr)
        below = Repository(self, {"WORKSPACE": "", "meta/CMakeLists.txt": 'option(P_A "" ON)'})
        self.assertIn("--cmake", below.tfconfig("adopt", "P_A", expect=2).stderr)


class NothingIsLost(Case):
    def assert_refused(self, project, message):
        before = self.files(project)
        self.assertIn(message, project.tfconfig("adopt", expect=2).stderr)
        self.assertEqual(self.files(project), before)

    def test_uncommitted_changes(self):
        project = self.codec()
        project.replace("CMakeLists.txt", "The tests", "All tests")
        self.assert_refused(project, "CMakeLists.txt has changes that are not committed")
        self.assertIn("tests", self.moved(project, "--force"))

    def test_no_repository(self):
        self.assert_refused(support.Workspace(self, copy_of=CODEC), "git could not undo")

    def test_a_file_that_does_not_parse(self):
        for path in ("cmake/Options.cmake", "config/BUILD", "config/defs.bzl"):
            with self.subTest(path):
                project = self.codec()
                project.write(path, project.read(path) + "broken(\n")
                project.commit()
                self.assert_refused(project, path + ":")

    def killed_at(self, project, call, number):
        if not shutil.which("strace"):
            support.unavailable("strace is not installed")
        project.run("git", "checkout", "--quiet", ".")
        project.run("git", "clean", "--quiet", "-fdx")
        result = support.run(["strace", "-o", project.scratch / "trace", "-e",
                              f"inject={call}:signal=KILL:when={number}", support.TFCONFIG,
                              "adopt"], project.root, env=project.environment)
        if "PTRACE_" in result.stderr:
            support.unavailable("processes may not be traced here")
        return result.returncode == -signal.SIGKILL

    def test_the_next_run_completes_one_that_was_killed(self):
        project = self.codec()
        project.tfconfig("adopt")
        whole = self.files(project)
        kills = 0
        for call in ("fsync", "?rename,?renameat,?renameat2", "?unlink,?unlinkat"):
            number = 1
            while self.killed_at(project, call, number):
                project.tfconfig("adopt")
                self.assertEqual(self.files(project), whole, (call, number))
                number += 1
                kills += 1
        self.assertGreater(kills, 20)

    def test_an_edit_after_a_kill_is_kept(self):
        project = self.codec()
        self.assertTrue(self.killed_at(project, "?rename,?renameat,?renameat2", 3))
        project.replace("CMakeLists.txt", "The tests", "All tests")
        self.assert_refused(project, "CMakeLists.txt has been edited since")


class WithoutGit(unittest.TestCase):
    def adopt(self, gitignore):
        project = Repository(self, {"CMakeLists.txt": """
            cmake_minimum_required(VERSION 3.16)
            project(demo NONE)
            option(WITH_ZIP "Zip" OFF)"""})
        project.write(".gitignore", gitignore)
        project.commit()
        self.assertIn("install git", project.tfconfig("adopt", expect=2, env={}).stderr)
        return project, project.tfconfig("adopt", "--force", env={}).stdout

    def test_no_rule_keeps_the_module_out_of_the_commit(self):
        project, _ = self.adopt("*.cmake\n")
        project.commit()
        self.assertIn("tfconfig/features.cmake", project.run("git", "ls-files"))

    def test_rules_in_utf_16_are_left_whole(self):
        rules = "*.cmake\r\n".encode("utf-16")
        project, said = self.adopt(rules)
        self.assertIn("UTF-16", said)
        self.assertEqual(project.snapshot()[".gitignore"], rules)


if __name__ == "__main__":
    support.main()
