"""What real CMake and real Bazel find out for themselves."""

import shutil
import unittest

import probe
import support

CATALOGUE = """
    probes:
      has_gizmo: {cmake: {package: Gizmo 1.2, components: core}}
    features:
      tools: {default: true}
      gizmo: {default: true, requires: has_gizmo and tools}
"""
PACKAGE = {
    "sdk/lib/cmake/Gizmo/GizmoConfig.cmake": """
        message(STATUS "searched")
        set(Gizmo_LIBRARIES from_the_package)
        if(NOT Gizmo_FIND_COMPONENTS STREQUAL "core")
          set(Gizmo_FOUND FALSE)
        elseif(NOT TARGET Gizmo::core)
          add_library(Gizmo::core INTERFACE IMPORTED)
        endif()
    """,
    "sdk/lib/cmake/Gizmo/GizmoConfigVersion.cmake": """
        set(PACKAGE_VERSION 1.5)
        if(NOT PACKAGE_FIND_VERSION VERSION_GREATER 1.5)
          set(PACKAGE_VERSION_COMPATIBLE TRUE)
        endif()
    """,
}


class Project(unittest.TestCase):
    def start(self, catalogue=CATALOGUE, language="NONE"):
        self.workspace = support.Workspace(self, {"tfconfig.yaml": catalogue, **PACKAGE})
        self.workspace.tfconfig("generate")
        probe.install(self.workspace)
        self.workspace.replace("CMakeLists.txt", "NONE", language)
        self.root = f"-DGizmo_ROOT={self.workspace.root / 'sdk'}"

    def enabled(self, *flags, **options):
        shutil.rmtree(self.workspace.scratch / "build", ignore_errors=True)
        seen, self.log = probe.ask_cmake(self.workspace, "--warn-uninitialized", *flags, **options)
        self.assertNotRegex(self.log, r"Warning.* at .*features.cmake")
        return seen and seen["variables"]


class Packages(Project):
    def test_auto_is_on_if_found(self):
        self.start()
        self.workspace.replace("CMakeLists.txt", "file(", 'message("${Gizmo_LIBRARIES}")\nfile(')
        self.assertEqual(self.enabled(), {"tools"})
        self.assertRegex(self.log, r"gizmo +OFF +requires has_gizmo \(the package Gizmo 1.2 with")
        for way in (self.root, self.root.replace("Gizmo_ROOT", "CMAKE_PREFIX_PATH")):
            self.assertEqual(self.enabled(way), {"tools", "gizmo"})
            self.assertIn("from_the_package", self.log)
        self.assertEqual(self.enabled(self.root, "-DCMAKE_DISABLE_FIND_PACKAGE_Gizmo=1"), {"tools"})

    def test_on_without_it_names_it_and_says_how_to_point_at_it(self):
        self.start()
        self.assertIsNone(self.enabled("-DENABLE_GIZMO=ON"))
        self.assertIn("the package Gizmo 1.2 with core was not found", self.log)
        self.assertIn("-DGizmo_ROOT=FOLDER", self.log)
        self.assertIsNone(self.enabled("-DENABLE_GIZMO=ON", self.root,
                                       "-DCMAKE_DISABLE_FIND_PACKAGE_Gizmo=ON"))
        self.assertIn("CMAKE_DISABLE_FIND_PACKAGE_Gizmo hides the package", self.log)

    def test_a_build_folder_sees_a_package_that_comes_later(self):
        self.start()
        self.assertEqual(self.enabled(), {"tools"})
        self.assertIn("gizmo", probe.ask_cmake(self.workspace, self.root)[0]["variables"])

    def test_the_version_and_the_components_count(self):
        for old, new in (("1.2", "1.6"), ("components: core", "components: [core, gui]")):
            self.start(CATALOGUE.replace(old, new))
            self.assertEqual(self.enabled(self.root), {"tools"})

    def test_it_is_not_looked_for_in_vain(self):
        self.start()
        for flag in ("-DENABLE_GIZMO=OFF", "-DENABLE_TOOLS=OFF"):
            self.assertNotIn("gizmo", self.enabled(self.root, flag))
            self.assertNotIn("searched", self.log)
        self.start(CATALOGUE.replace("true, requires: has_gizmo and tools",
                                     "top_level and has_gizmo"))
        self.assertEqual(self.enabled(self.root, source="parent"), {"tools"})
        self.assertNotIn("searched", self.log)
        self.assertEqual(self.enabled(self.root), {"tools", "gizmo"})

    def test_a_target_that_a_parent_made_is_the_package(self):
        self.start()
        self.workspace.replace("parent/CMakeLists.txt", "add_sub", "add_library(mine INTERFACE)\n"
                               "add_library(Gizmo::core ALIAS mine)\nadd_sub")
        self.assertEqual(self.enabled(self.root, source="parent"), {"tools", "gizmo"})
        self.assertNotIn("searched", self.log)

    def test_a_version_that_a_parent_found_may_be_too_old(self):
        self.start(CATALOGUE.replace("1.2", "1.6"))
        self.workspace.replace("parent/CMakeLists.txt", "add_sub",
                               "find_package(Gizmo REQUIRED core)\nadd_sub")
        self.assertEqual(self.enabled(self.root.replace("Gizmo_ROOT", "CMAKE_PREFIX_PATH"),
                                      source="parent"), {"tools"})


class Libraries(Project):
    def test_they_are_found_under_a_prefix(self):
        self.start("""
            probes: {has_gizmo: {cmake: {library: gizmo, header: gizmo/all.h}}}
            features: {gizmo: {default: true, requires: has_gizmo}}
        """, "C")
        self.workspace.replace("CMakeLists.txt", "file(", 'message("${GIZMO_INCLUDE_DIR}")\nfile(')
        prefix = self.root.replace("Gizmo_ROOT", "CMAKE_PREFIX_PATH")
        for path, cure in (("lib/libgizmo.a", "LIBRARY"), ("include/gizmo/all.h", "INCLUDE_DIR")):
            self.assertIsNone(self.enabled(prefix, "-DENABLE_GIZMO=ON"))
            self.assertIn(f"-DGIZMO_{cure}=", self.log)
            self.workspace.write(f"sdk/{path}", "")
        self.assertEqual(self.enabled(prefix), {"gizmo"})
        self.assertIn("sdk/include", self.log)
        self.assertEqual(self.enabled(), set())


class Compilers(Project):
    CATALOGUE = """
        probes:
          good_flag: {cmake: {compiler_flag: -fno-common}}
          bad_flag: {cmake: {compiler_flag: -fno-such-thing}}
          good_header: {cmake: {header: stdio.h}}
          bad_header: {cmake: {header: no/such.h}}
          new_enough: {cmake: {compiler_at_least: {gcc: 5.1, msvc: 99}}}
          too_old: {cmake: {compiler_at_least: {gcc: 99}}}
          in_ci: {cmake: {variable: "ENV{NO_SUCH_VARIABLE}"}, bazel: false}
        features:
    """ + "".join(f"      is_{name}: {{default: {name}}}\n    " for name in (
        "good_flag bad_flag good_header bad_header new_enough too_old in_ci gcc clang msvc"
    ).split())

    def test_in_cmake(self):
        for program, language in (("cmake", "CXX"), ("cmake", "C"), (support.oldest_cmake(), "C")):
            with self.subTest(f"{program} {language}"):
                self.start(self.CATALOGUE, language)
                self.workspace.cmake_program = program
                compiler = "gcc" if language == "C" else "g++"
                self.assertEqual(self.enabled(f"-DCMAKE_{language}_COMPILER={compiler}"),
                                 {"is_good_flag", "is_good_header", "is_new_enough", "is_gcc"})

    def test_without_a_language_cmake_says_so(self):
        self.start(self.CATALOGUE)
        self.assertIsNone(self.enabled())
        self.assertIn("after project() has enabled C or CXX", self.log)

    def test_in_bazel(self):
        for version in support.BAZEL_VERSIONS[:2]:
            with self.subTest(version):
                self.start(self.CATALOGUE)
                bazel = support.Bazel(self.workspace, version)
                seen, log = probe.ask_bazel(bazel, "--repo_env=CC=gcc")
                self.assertEqual(seen and seen["macros"][-2:], ["is_too_old", "is_gcc"], log)

    def test_clang(self):
        if not shutil.which("clang"):
            self.skipTest("clang is installed only for the sanitizers")
        self.start(self.CATALOGUE, "C")
        self.assertLess({"is_clang", "is_too_old"}, self.enabled("-DCMAKE_C_COMPILER=clang"))
        seen, log = probe.ask_bazel(support.Bazel(self.workspace, "7.7.1"), "--repo_env=CC=clang")
        self.assertEqual(seen and seen["macros"][-2:], ["is_too_old", "is_clang"], log)


class Assumptions(Project):
    def test_check_says_what_it_assumes_and_takes_others(self):
        self.start()
        self.assertRegex(self.workspace.tfconfig("check").stdout, r"has_gizmo +yes +assumed")
        without = ("check", "--assume=has_gizmo=false")
        self.assertEqual(support.enabled(self.workspace.report(*without)), {"tools"})
        self.assertIn("you assumed that has_gizmo does not hold",
                      self.workspace.tfconfig(*without, "--enable=gizmo", expect=1).stderr)

    def test_the_solver_sets_no_probe_but_an_assumption_can_be_saved(self):
        self.start(CATALOGUE.rstrip(" ") + "      fallback: {requires: not has_gizmo}\n")
        self.assertIn("fix: add --assume=has_gizmo=false",
                      self.workspace.tfconfig("enable", "fallback", expect=1).stderr)
        self.workspace.tfconfig("enable", "fallback", "--assume=has_gizmo=false")
        self.assertEqual(support.enabled(self.workspace.report("check")), {"tools", "fallback"})
        self.assertEqual(self.enabled(), {"tools", "fallback"})
        self.workspace.tfconfig("reset", "has_gizmo", "fallback")
        self.assertEqual(support.enabled(self.workspace.report("check")), {"tools", "gizmo"})

    def test_why_says_that_a_soft_request_would_be_ignored(self):
        self.start("features: {neon: {platforms: arm64, unmet: ignore}}")
        self.assertIn("would be ignored",
                      self.workspace.tfconfig("why", "neon", "--platform=linux_x86").stdout)

    def test_the_rows_of_a_matrix_can_be_built(self):
        probes = "probes:\n      ci: {cmake: {variable: CI}, bazel: false}"
        self.start(CATALOGUE.replace("probes:", probes) + "      strict: {requires: ci}\n")
        bazel = support.Bazel(self.workspace, "7.7.1")
        rows = self.workspace.report("matrix", "--platform=linux")["matrix"]["include"]
        self.assertEqual({name for row in rows for name in row["without"]}, {"ci", "has_gizmo"})
        for row in rows:
            self.assertEqual(self.enabled(self.root, *row["cmake"].split()), set(row["features"]))
            seen, log = probe.ask_bazel(bazel, *row["bazel"].split())
            self.assertEqual(seen and set(seen["macros"]), set(row["features"]) - {"strict"}, log)


if __name__ == "__main__":
    support.main()
