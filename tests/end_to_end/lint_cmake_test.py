"""Lint's rules on small CMake projects. Real CMake must fail with the witness of each error."""

import json
import re
import unittest

import support

HEAD = """cmake_minimum_required(VERSION 3.20)
project(demo C)
option(DEMO_ZIP "Compression" OFF)
add_executable(tool main.c)
if(DEMO_ZIP)
  target_compile_definitions(tool PRIVATE DEMO_HAS_ZIP)
endif()
"""
FILES = {"main.c": "#ifdef DEMO_HAS_ZIP\n#endif\nint main(void) { return 0; }\n",
         "packer.c": "int pack;\n", "config.h.in": "", "cmake/Warnings.cmake": ""}
THREADS = "find_package(Threads)\n"
ON = ["-DDEMO_ZIP=ON"]


def with_zip(text):
    return f"if(DEMO_ZIP)\n{text}\nendif()"


# Each has its rule, its text, its witness and whether --fix mends it.
ERRORS = [
    ("missing-file", with_zip("target_sources(tool PRIVATE gone.c)"), ON, False),
    ("missing-file", with_zip("target_sources(tool PRIVATE Packer.c)"), ON, True),
    ("missing-file", "set(extra packer.c)\n" + with_zip("list(APPEND extra zip/gone.c)")
     + "\nadd_library(core ${extra})", ON, False),
    ("missing-file", with_zip("configure_file(zip.h.in zip.h)"), ON, False),
    ("missing-file", with_zip("add_subdirectory(zip)"), ON, False),
    ("missing-file", with_zip("include(cmake/zip.cmake)"), ON, False),
    ("missing-file", "list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)\n"
     + with_zip("include(Warnigns)"), ON, True),
    ("missing-file", with_zip("configure_file(config.h.in made.c)")
     + "\ntarget_sources(tool PRIVATE made.c)", [], False),
    ("missing-file", with_zip("configure_file(zip.sym.in zip.sym)"), ON, False),
    ("missing-file", "include(CMakePackageConfigHelpers)\n" + with_zip(
        "configure_package_config_file(zip.cmake.in zip.cmake INSTALL_DESTINATION .)"), ON, False),
    ("missing-file", "get_filename_component(name zip.c NAME_WE)\nadd_library(${name} packer.c)\n"
     + with_zip("target_sources(${name} PRIVATE zip.c)"), ON, False),
    ("missing-file", "target_sources(tool PRIVATE $<$<BOOL:${DEMO_ZIP}>:zip.c>)", ON, False),
    ("missing-file", THREADS + with_zip("include(SetupZip)"), ON, False),
    ("unknown-target", THREADS + with_zip("set_target_properties(zip PROPERTIES A b)"), ON, False),
    ("unknown-target", THREADS + with_zip("set_up_zip(tool)"), ON, False),
    ("unknown-target", THREADS + with_zip("target_link_libraries(tool demo::zip)"), ON, False),
    ("unknown-target", "find_package(Other QUIET)\n" + with_zip("install(TARGETS zip)"), ON, False),
    ("unknown-target", "add_library(demo_packer packer.c)\n"
     + with_zip("target_compile_options(demo_pakcer PRIVATE -O1)"), ON, True),
    ("unknown-target", with_zip("add_library(zip packer.c)\nadd_library(demo::zip ALIAS zip)")
     + "\ntarget_link_libraries(tool PRIVATE demo::zip)", [], False),
    ("unknown-target", with_zip("add_library(zip packer.c)")
     + "\ntarget_compile_definitions(tool PRIVATE ZIP=$<TARGET_FILE_NAME:zip>)", [], False),
    ("unknown-target", with_zip("install(TARGETS tool EXPORT demo)")
     + "\nexport(EXPORT demo FILE demo.cmake)", [], False),
    ("unknown-target", with_zip("target_link_librarys(tool PRIVATE m)"), ON, False),
    ("unknown-target", with_zip("target_link_libaries(tool PRIVATE m)"), ON, True),
    ("unknown-target", with_zip("check_include_file(zlib.h HAS_ZLIB)"), ON, False),
    ("syntax-error", with_zip("if(${DEMO_LEVEL} STREQUAL fast)\nendif()"), ON, False),
    ("syntax-error", with_zip("target_compile_options(tool -O1)"), ON, False),
    ("syntax-error", with_zip("set_target_properties(tool PROPERTIES FOLDER)"), ON, False),
    ("syntax-error", with_zip("list(APEND CMAKE_MODULE_PATH zip)"), ON, True),
    ("syntax-error", with_zip("add_executable(tool packer.c)"), ON, False),
    ("syntax-error", "target_link_libraries(tool m)\n"
     + with_zip("target_link_libraries(tool PRIVATE c)"), ON, False),
    ("malformed-define", with_zip("add_definitions(DEMO_LEVEL=1)"), ON, True),
    ("malformed-define", with_zip("target_compile_definitions(tool PRIVATE /DLEVEL)"), ON, True),
]

# CMake accepts these, or fails only elsewhere. The last part is what --fix makes of the text.
WARNINGS = [
    ("dead-option", 'option(DEMO_NET ON)\nif(DEMO_NET)\nendif()', '"" ON'),
    ("dead-option", 'option(DEMO_NET "" DEMO_ZIP)\nif(DEMO_NET)\nendif()', "${DEMO_ZIP}"),
    ("dead-option", 'if(DEMO_NET)\nadd_library(net packer.c)\nendif()\noption(DEMO_NET "" ON)', ""),
    ("impossible-setting", "if(DEMO_ZPI)\nendif()", "if(DEMO_ZIP)\nendif()"),
    ("impossible-setting", "if(DEMO_GZIP)\nendif()", ""),
    ("impossible-setting", "if(demo_zip)\nendif()", "if(DEMO_ZIP)\nendif()"),
    ("impossible-setting", "if(!DEMO_ZIP)\nendif()", "NOT DEMO_ZIP"),
    ("impossible-setting", 'if(CMAKE_C_COMPILER_ID STREQUAL "GCC")\nendif()', '"GNU"'),
    ("impossible-setting", 'if(CMAKE_SYSTEM_NAME STREQUAL "linux")\nendif()', '"Linux"'),
    ("syntax-error", with_zip('message(FATAL "no zlib")'), "FATAL_ERROR"),
    ("misspelled-macro", "if(NOT DEMO_ZIP)\nadd_compile_definitions(DEMO_HAS_ZPI=0)\nendif()",
     "DEMO_HAS_ZIP=0"),
    ("foreign-flag", "if(MSVC)\nendif()\ntarget_compile_options(tool PRIVATE -Wextra)", ""),
    ("unknown-target", with_zip("add_library(demo::zip INTERFACE IMPORTED)")
     + "\nadd_library(api INTERFACE)\ntarget_link_libraries(api INTERFACE demo::zip)", ""),
    ("minimum-version", "block()\nendblock()", ""),
]

# What lint cannot know, and what only looks like a fault.
FINE = [
    "find_package(Zip QUIET)\nif(Zip_FOUND)\ntarget_link_libraries(tool Zip::zip)\nendif()",
    with_zip("add_library(zip packer.c)") + "\nif(TARGET zip)\nadd_dependencies(tool zip)\nendif()",
    with_zip("function(try_zip)\nendfunction()") + "\nif(COMMAND try_zip)\ntry_zip()\nendif()",
    with_zip("add_library(zip packer.c)")
    + "\ntarget_link_libraries(tool $<$<BOOL:${DEMO_ZIP}>:zip>)"
    + "\ntarget_sources(tool PRIVATE $<$<BOOL:${DEMO_ZIP}>:$<TARGET_OBJECTS:zip>>)",
    "add_custom_command(OUTPUT made.c COMMAND touch made.c)\ntarget_sources(tool PRIVATE made.c)",
    "file(WRITE ${PROJECT_BINARY_DIR}/made.c \"\")\nadd_library(made ${PROJECT_BINARY_DIR}/made.c)",
    "if(EXISTS ${PROJECT_SOURCE_DIR}/local.c)\ntarget_sources(tool PRIVATE local.c)\nendif()",
    'if(DEMO_NET)\nset(DEMO_NET_IS_ASKED_FOR TRUE)\nendif()\noption(DEMO_NET "" ON)\n'
    "if(DEMO_NET_IS_ASKED_FOR)\nendif()",
    THREADS + "set_target_properties(Threads::Threads PROPERTIES A b)\ncheck_include_file(a.h A)",
    "find_package(PkgConfig QUIET)\n" + with_zip("pkg_check_modules(ZIP zip)"),
    "find_package(Other QUIET)\n" + with_zip("set_up_zip(tool)"),
    "include(cmake/local.cmake OPTIONAL)",
    with_zip("add_subdirectory(third_party/zip)\ntarget_link_libraries(tool zip)"),
    with_zip("include(FetchContent)\nFetchContent_MakeAvailable(zip)\nadd_dependencies(tool zip)\n"
             "target_sources(tool PRIVATE ${zip_SOURCE_DIR}/zip.c)"),
    with_zip('message(FATAL_ERROR "not yet")\ntarget_sources(tool PRIVATE gone.c)'),
    "target_link_libraries(tool m)\nadd_library(later packer.c)\nadd_dependencies(tool later)",
    "if(MSVC)\ntarget_compile_options(tool PRIVATE /W4)\nelse()\n"
    "target_compile_options(tool PRIVATE -Wextra)\nendif()",
    "if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.25)\nblock()\nendblock()\nendif()",
    "set(names packer)\nlist(TRANSFORM names APPEND .c)\nadd_library(core ${names})",
]


class LintCmakeTest(unittest.TestCase):
    def project(self, text):
        return support.Workspace(self, {**FILES, "CMakeLists.txt": f"{HEAD}{text}\n"})

    def fix(self, workspace):
        self.assertEqual(workspace.report("lint", "--fix", "--strict")["lint"]["fixed"], 1)
        fixed = workspace.snapshot()
        workspace.tfconfig("lint", "--fix", "--strict")
        self.assertEqual(workspace.snapshot(), fixed)

    def test_each_error_fails_in_cmake_and_its_fix_mends_it(self):
        for rule, text, flags, has_fix in ERRORS:
            with self.subTest(text):
                workspace = self.project(text)
                [found] = workspace.findings()
                self.assertEqual(
                    (found["rule"], found["severity"], found["flags"], bool(found["edits"])),
                    (rule, "error", flags, has_fix))
                self.assertFalse(workspace.cmake_builds(*found["flags"]))
                if has_fix:
                    self.fix(workspace)
                    self.assertTrue(workspace.cmake_builds(*found["flags"]))

    def test_warnings(self):
        for rule, text, fixed in WARNINGS:
            with self.subTest(text):
                workspace = self.project(text)
                [found] = workspace.findings()
                self.assertEqual((found["rule"], found["severity"], bool(found["edits"])),
                                 (rule, "warning", bool(fixed)))
                if fixed:
                    self.fix(workspace)
                    self.assertIn(fixed, workspace.read("CMakeLists.txt")[len(HEAD):])

    def test_what_is_sound_or_unknown_raises_no_alarm(self):
        for text in FINE:
            with self.subTest(text):
                workspace = self.project(text)
                self.assertEqual(workspace.findings(), [])
                self.assertEqual(workspace.cmake().returncode, 0)

    def test_a_fault_on_one_platform_names_it(self):
        [found] = self.project("if(WIN32)\ntarget_sources(tool PRIVATE win.c)\nendif()").findings()
        self.assertEqual((found["severity"], found["platform"], found["flags"]),
                         ("error", "windows_x86_64", []))

    def test_the_catalogue_says_which_options_go_together_and_what_is_on_by_default(self):
        workspace = self.project("""include(tfconfig/features.cmake)
            if(ENABLE_CUDA)
              add_library(kernels packer.c)
            endif()
            if(ENABLE_NCCL)
              target_compile_options(kernels PRIVATE -O1)
            endif()
            if(ENABLE_HDFS AND WIN32)
              target_sources(tool PRIVATE never.c)
            elseif(NOT ENABLE_HDFS AND UNIX)
              target_sources(tool PRIVATE gone.c)
            endif()""")
        workspace.write("tfconfig.yaml", "features:\n  cuda: {}\n  nccl: {requires: cuda}\n"
                                         "  hdfs: {default: true, platforms: not windows}\n")
        workspace.tfconfig("generate")
        [found] = workspace.findings("--disable=unread-option")
        self.assertEqual((found["rule"], found["flags"]), ("missing-file", ["-DENABLE_HDFS=OFF"]))
        self.assertTrue(workspace.cmake_builds("-DENABLE_NCCL=ON", "-DENABLE_CUDA=ON"))
        self.assertFalse(workspace.cmake_builds(*found["flags"]))

    def test_a_list_that_many_searches_add_to_does_not_stop_the_run(self):
        searches = "".join(f"find_package(P{n} QUIET)\nif(P{n}_FOUND)\nlist(APPEND found p{n})\n"
                           "endif()\n" for n in range(60))
        workspace = self.project(searches + "add_library(core packer.c ${found})\n"
                                 + with_zip("target_sources(tool PRIVATE gone.c)"))
        self.assertEqual([found["rule"] for found in workspace.findings()], ["missing-file"])

    def test_the_first_project_past_the_cap_is_named(self):
        start = "cmake_minimum_required(VERSION 3.20)\nproject(part NONE)\n"
        workspace = support.Workspace(self, {f"p{n:02}/CMakeLists.txt": start for n in range(16)})
        workspace.write("WORKSPACE", "")
        self.assertEqual(workspace.findings(), [])
        workspace.write("p16/CMakeLists.txt", start)
        self.assertEqual([(found["rule"], found["file"]) for found in workspace.findings()],
                         [("not-checked", "p16/CMakeLists.txt")])

    def test_from_a_subfolder_the_whole_project_is_checked(self):
        workspace = self.project("add_subdirectory(app)")
        workspace.write("app/CMakeLists.txt", "add_library(app gone.c)\nadd_dependencies(app tool)")
        result = support.run([support.TFCONFIG, "lint", "--format=json"], workspace.root / "app")
        self.assertEqual(json.loads(result.stdout)["diagnostics"], workspace.findings())
        self.assertEqual(len(workspace.findings()), 1)

    def test_a_fix_is_shown_in_text_and_in_sarif_and_keeps_the_line_ends(self):
        workspace = self.project("# café\nadd_definitions(-DA=é LEVEL)")
        workspace.replace("CMakeLists.txt", "\n", "\r\n")
        before = workspace.read("CMakeLists.txt")
        self.assertIn("fix: add_definitions(-DA=é -DLEVEL)\n",
                      workspace.tfconfig("lint", expect=1).stdout)
        [run] = json.loads(workspace.tfconfig("lint", "--format=sarif", expect=1).stdout)["runs"]
        self.assertEqual(run["results"][0]["fixes"][0]["artifactChanges"][0]["replacements"], [{
            "deletedRegion": {"startLine": 9, "startColumn": 23, "endLine": 9, "endColumn": 28},
            "insertedContent": {"text": "-DLEVEL"}}])
        self.fix(workspace)
        self.assertEqual(workspace.read("CMakeLists.txt"), before.replace(" LEVEL", " -DLEVEL"))

    def test_fix_leaves_alone_what_is_silenced_or_in_the_baseline(self):
        workspace = self.project("add_definitions(OLD)\n"
                                 "add_definitions(MEANT)  # tfconfig: ignore=malformed-define")
        workspace.tfconfig("lint", "--update-baseline")
        before = workspace.read("CMakeLists.txt")
        workspace.write("CMakeLists.txt", before + "add_definitions(NEW)\n")
        self.fix(workspace)
        self.assertEqual(workspace.read("CMakeLists.txt"), before + "add_definitions(-DNEW)\n")

    def test_no_command_or_module_of_this_cmake_is_taken_for_a_slip(self):
        def listed(kind):
            return support.run(["cmake", f"--help-{kind}-list"]).stdout.split()

        # These make blocks, or are only for CTest's scripts.
        others = r"(else|end|ctest_)\w*|if|foreach|while|function|macro|block"
        for name in [name for name in listed("command") if not re.fullmatch(others, name)]:
            with self.subTest(name):
                self.assertNotIn(f"no command {name}", str(self.project(f"{name}()").findings()))
        modules = "\n".join(f"include({name})" for name in listed("module"))
        self.assertEqual([found["message"] for found in self.project(modules).findings()], [])


if __name__ == "__main__":
    support.main()
