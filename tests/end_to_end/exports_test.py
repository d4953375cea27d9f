"""The config header and what features bring, compiled by real CMake and real Bazel."""

import re
import unittest

import support

FILES = {
    "tfconfig.yaml": r"""
        project: lib
        header: {path: lib/config.h, values: {LIB_VERSION: '"1.2"'}}
        c_macro: {if_off: undefined}
        probes: {has_stdio: {cmake: {header: stdio.h}, c_macro: HAVE_STDIO}}
        features:
          threads:
            default: true
            c_macro: [HAVE_THREADS, {name: NO_THREADS, inverted: true, if_off: 0}]
          math:
            bazel: {enable: {define: with_math}}
            default: threads
            brings:
              libraries: m
              defines: 'GREETING="it''s $5, a \"bargain\""'
              compile_options: [-include, stddef.h, -include, math.h]
              link_options: ['-Wl,--defsym=linked=42']
              bazel: {libraries: //:extra}
              cmake: {libraries: '${EXTRA}'}
        settings:
          level:
            choices: {low: {c_value: 1}, high: {c_value: 9, brings: {defines: IS_HIGH}}}
            default: low
            c_macro: LEVEL_NUMBER
    """,
    "extra.c": "int extra(void) { return 7; }\n",
    "main.c": r"""
        #include <stdio.h>
        #include "lib/config.h"
        int extra(void);
        int main(int count, char** words) {
          printf("%s %d %d %d", LIB_VERSION, HAVE_STDIO, NO_THREADS, LEVEL_NUMBER);
        #ifdef IS_HIGH
          printf(" high");
        #endif
        #ifdef ENABLE_MATH
          extern char linked[];
          static char* volatile address = linked;
          printf(" %s %d %d %d", GREETING, (int)cbrt(count * 27), extra(), address != NULL);
        #elif defined(GREETING) || defined(M_PI)
          printf(" leaked");
        #endif
        }
    """,
    "BUILD": """
        load("//tfconfig:features.bzl", "with_math_copts")
        cc_library(name = "extra", srcs = ["extra.c"], visibility = ["//visibility:public"])
        cc_binary(name = "main", srcs = ["main.c"], copts = with_math_copts(),
                  deps = ["//tfconfig:with_level", "//tfconfig:with_math"])
    """,
    "CMakeLists.txt": """
        cmake_minimum_required(VERSION 3.10)
        project(lib C)
        set(EXTRA extra)
        include(tfconfig/features.cmake)
        add_library(extra STATIC extra.c)
        add_executable(main main.c)
        target_link_libraries(main PRIVATE lib::with_level lib::with_math)
    """,
    ".bazelrc": "import %workspace%/tfconfig/features.bazelrc\n",
}
HEAD = "cmake_minimum_required(VERSION 3.10)\nproject(top C)\n"


class Exports(unittest.TestCase):
    def setUp(self):
        self.workspace = support.Workspace(self, FILES)
        self.workspace.tfconfig("generate")

    def exercise(self, build_and_run, no_threads, high):
        self.assertEqual(build_and_run(), """1.2 1 0 1 it's $5, a "bargain" 3 7 1""")
        self.assertEqual(build_and_run(no_threads, high), "1.2 1 1 9 high")

    def test_cmake(self):
        for index, program in enumerate(("cmake", support.oldest_cmake())):
            self.workspace.cmake_program, folder = program, f"build{index}"

            def build_and_run(*flags):
                for result in (self.workspace.cmake("--warn-uninitialized", *flags, folder=folder),
                               self.workspace.cmake_build(folder)):
                    self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
                    self.assertNotIn("features.cmake", result.stderr)
                return support.run([self.workspace.scratch / folder / "main"]).stdout

            self.exercise(build_and_run, "-DENABLE_THREADS=OFF", "-DLEVEL=high")

    def test_bazel(self):
        for version in support.BAZEL_VERSIONS[:2]:
            bazel = support.Bazel(self.workspace, version)

            def build_and_run(*flags):
                result = bazel("run", "//:main", *flags)
                self.assertEqual(result.returncode, 0, result.stderr)
                return result.stdout

            self.exercise(build_and_run, "--config=nothreads", "--define=level=high")

    def test_an_old_cmake_refuses_options_that_it_would_tear_apart(self):
        self.workspace.replace("tfconfig.yaml", "-include, stddef.h", "-Xpreprocessor, -DA")
        self.workspace.tfconfig("generate")
        self.assertEqual(self.workspace.cmake().returncode, 0)
        self.workspace.cmake_program = support.oldest_cmake()
        self.assertIn("'-Xpreprocessor -DA' needs CMake 3.12",
                      self.workspace.cmake(folder="old").stderr)

    def test_configuring_again_compiles_nothing(self):
        for _ in range(2):
            self.workspace.cmake()
            built = self.workspace.cmake_build()
        self.assertIn("no work to do", built.stdout)

    def test_buildifier_leaves_the_files_alone(self):
        self.workspace.write("config.h.in", '#cmakedefine ENABLE_MATH "@LEVEL@" {\n')
        for keys in ("", " template: config.h.in,"):
            self.workspace.replace("tfconfig.yaml", "config.h,", "config.h," + keys)
            self.workspace.tfconfig("generate")
            result = support.run([support.buildifier(), "--mode=diff", "--diff_command=diff -u",
                                  "--lint=warn", "-r", "tfconfig"], self.workspace.root)
            self.assertEqual(result.stdout + result.stderr, "")

    def test_the_targets_can_be_installed(self):
        self.workspace.write("CMakeLists.txt", HEAD + """
            include(tfconfig/features.cmake)
            install(TARGETS lib_config EXPORT lib INCLUDES DESTINATION include)
            install(EXPORT lib NAMESPACE lib:: DESTINATION share/lib FILE libConfig.cmake)
            install(FILES ${TFCONFIG_HEADER} DESTINATION include/lib)
        """)
        self.workspace.write("user/CMakeLists.txt", HEAD + "find_package(lib REQUIRED)\n"
                             "add_executable(user ../main.c)\n"
                             "target_link_libraries(user lib::config)\n")
        prefix = self.workspace.scratch / "installed"
        self.workspace.cmake(f"-DCMAKE_INSTALL_PREFIX={prefix}", "-DENABLE_MATH=OFF")
        support.run(["cmake", "--install", self.workspace.scratch / "build"])
        self.workspace.cmake(f"-DCMAKE_PREFIX_PATH={prefix}", source="user", folder="user")
        self.workspace.cmake_build("user")
        self.assertEqual(support.run([self.workspace.scratch / "user/user"]).stdout, "1.2 1 0 1")

    def test_two_folders_share_the_targets_unless_they_differ(self):
        self.workspace.write("CMakeLists.txt", HEAD + "add_subdirectory(a)\nadd_subdirectory(b)\n")
        for folder in "ab":
            self.workspace.write(f"{folder}/CMakeLists.txt",
                                 "include(../tfconfig/features.cmake)\n")
        self.assertEqual(self.workspace.cmake().returncode, 0)
        self.workspace.replace("b/CMakeLists.txt", "include", "set(LEVEL high)\ninclude")
        self.assertIn("with other results", self.workspace.cmake().stderr)

    def test_a_changed_template_is_a_stale_output_and_an_unknown_name_an_error(self):
        self.workspace.replace("tfconfig.yaml", "config.h,", "config.h, template: config.h.in,")
        self.workspace.write("config.h.in", "#cmakedefine HAVE_THREADS\n")
        warnings = self.workspace.tfconfig("generate").stderr
        self.assertEqual(re.findall(r"the header will not have (\w+)", warnings),
                         ["HAVE_STDIO", "NO_THREADS", "LEVEL_NUMBER"])
        self.workspace.write("config.h.in", "#cmakedefine01 HAVE_THREADS\n")
        self.assertIn("BUILD.bazel does not match",
                      self.workspace.tfconfig("check", expect=1).stderr)
        self.workspace.write("config.h.in", "\n#cmakedefine HAVE_THREAD\n")
        self.assertRegex(self.workspace.tfconfig("generate", expect=2).stderr,
                         r"(?s)^config.h.in:2:14: error: .*did you mean 'HAVE_THREADS'")


if __name__ == "__main__":
    support.main()
