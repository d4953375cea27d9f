"""Whoever reads an option in real CMake finds its result, and a build folder keeps its requests."""

import json
import platform
import unittest

import support

CATALOGUE = """
    features:
      cuda:
      nccl: {platforms: not windows, requires: cuda}
      zip: {default: true}
"""
HEAD = "cmake_minimum_required(VERSION 3.16)\nproject(p NONE)\n"
INCLUDE = "include(tfconfig/features.cmake)\n"
OPTIONS = 'option(ENABLE_CUDA "" OFF)\noption(ENABLE_NCCL "" OFF)\noption(ENABLE_ZIP "" ON)\n'
READ = """
foreach(name CUDA NCCL ZIP WIDE NARROW)
  if(ENABLE_${name})
    file(APPEND "${CMAKE_BINARY_DIR}/seen" "${name} ")
  endif()
endforeach()
"""


class Project(unittest.TestCase):
    def start(self, files, catalogue=CATALOGUE, library="."):
        self.workspace = support.Workspace(self, {f"{library}/tfconfig.yaml": catalogue, **files})
        self.workspace.tfconfig("generate", f"--workspace={library}")

    def configure(self, *flags):
        """The options that READ found on."""
        seen = self.workspace.scratch / "build/seen"
        seen.unlink(missing_ok=True)
        result = self.workspace.cmake("--warn-uninitialized", "-Werror=dev", *flags)
        self.log = result.stdout + result.stderr
        self.assertEqual(result.returncode, 0, self.log)
        return set(seen.read_text().lower().split()) if seen.exists() else set()


class AsSubproject(Project):
    def embed(self, before="", after=READ):
        self.start({"lib/CMakeLists.txt": HEAD + INCLUDE, "sibling/CMakeLists.txt": OPTIONS + READ,
                    "CMakeLists.txt": f"{HEAD}{before}\nadd_subdirectory(lib)\n{after}"},
                   library="lib")

    def test_a_parent_reads_the_result_and_is_told_nothing(self):
        self.embed()
        for _ in range(2):
            self.assertEqual(self.configure(), {"zip"})
            self.assertNotRegex(self.log, "(?i)zip|features")
        self.assertEqual(self.configure("-DENABLE_ZIP=OFF", "-DENABLE_CUDA=1"), {"cuda"})
        self.assertEqual(self.configure("-DENABLE_ZIP=AUTO"), {"cuda", "zip"})

    def test_a_parent_is_told_of_an_error(self):
        self.embed()
        result = self.workspace.cmake("-DENABLE_NCCL=ON")
        self.assertEqual(result.returncode, 1)
        self.assertIn("nccl requires cuda", result.stderr)

    def test_a_sibling_with_the_same_names_reads_the_result(self):
        self.embed(after="add_subdirectory(sibling)")
        for _ in range(3):
            self.assertEqual(self.configure(), {"zip"})

    def test_a_sibling_that_comes_first_reads_the_result(self):
        self.embed(before="add_subdirectory(sibling)", after="")
        for _ in range(3):
            self.assertEqual(self.configure(), {"zip"})

    def test_each_way_in_which_a_parent_sets_an_option(self):
        for line in ("set(ENABLE_ZIP OFF)", 'option(ENABLE_ZIP "Mine" OFF)',
                     'set(ENABLE_ZIP OFF CACHE BOOL "")', 'set(ENABLE_ZIP OFF CACHE INTERNAL "")',
                     'set(ENABLE_ZIP OFF CACHE BOOL "" FORCE)', 'set(ENABLE_ZIP "")'):
            with self.subTest(line):
                self.embed(before=line)
                for _ in range(3):
                    self.assertEqual(self.configure(), set())

    def test_a_parents_variable_leaves_no_request_behind(self):
        self.embed(before="set(ENABLE_ZIP OFF)")
        self.assertEqual(self.configure(), set())
        self.workspace.replace("CMakeLists.txt", "set(ENABLE_ZIP OFF)", "")
        self.assertEqual(self.configure(), {"zip"})

    def test_a_variable_for_the_library_alone_does_not_change_the_parents_entry(self):
        for before, after in (("set(ENABLE_ZIP OFF)", "unset(ENABLE_ZIP)"),
                              ("set(old ${ENABLE_ZIP})\nset(ENABLE_ZIP OFF)",
                               "set(ENABLE_ZIP ${old})")):
            for flags in ([], ["-DENABLE_ZIP=ON"]):
                with self.subTest(before, flags=flags):
                    self.embed(f'option(ENABLE_ZIP "Mine" ON)\n{before}', f"{after}\n{READ}")
                    self.assertEqual(self.configure(*flags), {"zip"})
                    self.assertEqual(self.configure(), {"zip"})

    def test_a_parents_entry_is_a_request_when_the_library_joins_its_build_folder(self):
        self.start({"lib/CMakeLists.txt": HEAD + INCLUDE,
                    "CMakeLists.txt": HEAD + 'option(ENABLE_ZIP "Mine" ON)\n'},
                   "features: {cuda: , zip: {default: true, requires: cuda}}", "lib")
        self.configure()
        self.workspace.write("CMakeLists.txt",
                             self.workspace.read("CMakeLists.txt") + "add_subdirectory(lib)")
        self.assertIn("zip requires cuda", self.workspace.cmake().stderr)

    def test_two_catalogues_with_one_option(self):
        """Siblings keep their own defaults, and a parent's result sets its child's switch."""
        for top, wanted in (("add_subdirectory(one)\n", set()),
                            ("include(one/tfconfig/features.cmake)\n", {"zip"})):
            self.start({"one/CMakeLists.txt": HEAD + INCLUDE,
                        "two/tfconfig.yaml": "features: {zip: }",
                        "two/CMakeLists.txt": HEAD + INCLUDE + READ,
                        "CMakeLists.txt": f"{HEAD}{top}add_subdirectory(two)\n"
                                          'message(STATUS "top ${ENABLE_ZIP}")'}, library="one")
            self.workspace.tfconfig("generate", "--workspace=two")
            for _ in range(2):
                self.assertEqual(self.configure(), wanted)
                self.assertIn("top ON", self.log)
            self.assertEqual(self.configure("-DENABLE_ZIP=ON"), {"zip"})
            self.assertEqual(self.configure(), {"zip"})


class OneBuildFolder(Project):
    def setUp(self):
        self.start({"CMakeLists.txt": HEAD + INCLUDE + READ})

    def check_out(self, declarations):
        self.workspace.write("CMakeLists.txt", HEAD + declarations + READ)

    def flip_defaults(self):
        self.workspace.write("tfconfig.yaml", "features: {cuda: {default: true}, zip: }")
        self.workspace.tfconfig("generate")

    def test_a_commit_from_before_adoption_reads_the_results(self):
        self.assertEqual(self.configure("-DENABLE_CUDA=ON"), {"cuda", "zip"})
        self.check_out(OPTIONS)
        self.assertEqual(self.configure(), {"cuda", "zip"})
        self.assertEqual(self.configure("-DENABLE_ZIP=OFF"), {"cuda"})
        self.check_out(INCLUDE)
        self.assertEqual(self.configure(), {"cuda"})

    def test_a_visit_to_such_a_commit_makes_no_request_of_a_default(self):
        self.configure()
        self.check_out(OPTIONS)
        self.configure()
        self.check_out(INCLUDE)
        self.flip_defaults()
        self.assertEqual(self.configure(), {"cuda"})

    def test_a_folder_from_before_adoption_keeps_requests_and_follows_enable(self):
        self.check_out(OPTIONS)
        self.configure("-DENABLE_ZIP=OFF")
        self.check_out(INCLUDE)
        self.workspace.tfconfig("enable", "cuda")
        self.assertEqual(self.configure(), {"cuda"})

    def test_an_if_before_the_include_reads_the_result(self):
        self.configure()
        self.workspace.write("CMakeLists.txt", HEAD + READ + INCLUDE)
        self.assertEqual(self.configure(), {"zip"})

    def test_a_request_that_equals_the_default_outlasts_it(self):
        self.configure()
        self.assertEqual(self.configure("-DENABLE_CUDA=OFF"), {"zip"})
        self.flip_defaults()
        self.assertEqual(self.configure(), set())
        self.assertEqual(self.configure("-DENABLE_CUDA=AUTO"), {"cuda"})
        self.assertEqual(self.configure("-DENABLE_ZIP:BOOL=ON"), {"cuda", "zip"})
        self.assertEqual(self.configure("-UENABLE_ZIP"), {"cuda"})

    def test_an_edit_of_the_cache_is_a_request(self):
        self.configure()
        self.workspace.replace("../build/CMakeCache.txt", "\nENABLE_ZIP:BOOL=ON",
                               "\nENABLE_ZIP:BOOL=OFF")
        for _ in range(2):
            self.assertEqual(self.configure(), set())

    def test_an_initial_cache_and_a_preset_are_requests(self):
        self.workspace.write("first.cmake", 'set(ENABLE_ZIP ON CACHE BOOL "Mine")')
        self.workspace.write("CMakePresets.json", json.dumps({"version": 3, "configurePresets": [
            {"name": "p", "cacheVariables": {"ENABLE_CUDA": False}}]}))
        self.configure("-C", self.workspace.root / "first.cmake", "--preset=p")
        self.flip_defaults()
        self.assertEqual(self.configure(), {"zip"})

    def test_the_project_can_still_force_an_entry_after_the_include(self):
        self.workspace.write("CMakeLists.txt", HEAD.replace("3.16", "3.16...3.25") + INCLUDE
                             + 'set(ENABLE_ZIP OFF CACHE BOOL "Not found" FORCE)' + READ)
        for _ in range(2):
            self.assertEqual(self.configure(), set())

    def test_an_empty_value_is_off(self):
        for _ in range(2):
            self.assertEqual(self.configure("-DENABLE_ZIP="), set())

    def test_a_refused_request_is_still_refused_on_the_next_run(self):
        for flags in (["-DENABLE_NCCL=ON"], []):
            self.assertIn("nccl requires cuda", self.workspace.cmake(*flags).stderr)
        self.assertEqual(self.configure("-DENABLE_CUDA=ON"), {"cuda", "nccl", "zip"})


class Platform(Project):
    CPUS = "features: {wide: {default: x86_64}, narrow: {default: x86}}"

    def test_the_cpu_is_the_one_that_the_compiler_builds_for(self):
        if platform.machine() != "x86_64":
            self.skipTest("-m32 needs an x86-64 host")
        for language, line, flags, wanted in (
                ("C", "", [], "wide"),
                ("C", "", ["-DCMAKE_C_FLAGS=-m32"], "narrow"),
                ("CXX", "", ["-DCMAKE_CXX_FLAGS=-m32"], "narrow"),
                ("C", "add_compile_options(-m32)\n", [], "narrow"),
                ("C", "add_compile_options($<$<COMPILE_LANGUAGE:C>:-m32>)\n", [], "narrow"),
                ("C", "", ["-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=i686"], "wide")):
            with self.subTest(line=line, flags=flags):
                self.start({"CMakeLists.txt": HEAD.replace("NONE", language) + line + INCLUDE
                            + READ}, self.CPUS)
                self.assertEqual(self.configure("-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
                                                *flags), {wanted})

    def test_it_refuses_to_guess_before_project(self):
        self.start({"CMakeLists.txt": HEAD.replace("project", INCLUDE + "project")})
        self.assertIn("Include this file after project()", self.workspace.cmake().stderr)


class CMacros(Project):
    def test_false_means_none(self):
        self.start({"CMakeLists.txt": HEAD + INCLUDE + 'message(STATUS "[${TFCONFIG_DEFINES}]")'},
                   "features: {docs: {c_macro: false}, zip: }")
        self.configure()
        self.assertIn("[ENABLE_ZIP=0]", self.log)

    def test_an_option_cannot_be_changed_behind_a_macro_that_is_in_use(self):
        use = 'add_compile_definitions(${TFCONFIG_DEFINES})\n'
        for change in ("set(ENABLE_ZIP OFF)\n", 'set(ENABLE_CUDA ON CACHE BOOL "" FORCE)\n'):
            with self.subTest(change):
                self.start({"CMakeLists.txt": HEAD + INCLUDE + use + change})
                self.assertIn("was changed after its catalogue was included",
                              self.workspace.cmake().stderr)
                self.start({"CMakeLists.txt": HEAD + change + INCLUDE + use})
                self.configure()


if __name__ == "__main__":
    support.main()
