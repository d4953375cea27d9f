"""`tfconfig import` on hand-written projects, and on bad input."""

import random
import re
import resource
import signal
import textwrap
import unittest

import yaml

import support

CODEC = support.ROOT / "tests/cases/import/codec"
SKYLIB = 'load("@bazel_skylib//rules:common_settings.bzl", "int_flag", "string_flag")\n'


def definitions(workspace):
    """Imports, and returns the text under each feature of a catalogue that passes `check`."""
    workspace.tfconfig("import")
    workspace.tfconfig("check")
    text = workspace.read("tfconfig.yaml").split("\nfeatures:\n")[1]
    return {name: [line.strip() for line in body.splitlines()]
            for name, body in re.findall(r"^  ([\w-]+):\n((?:    .*\n)*)", text, re.M)}


def notes(report, rule):
    return "\n".join(note["message"] for note in report["diagnostics"] if note["rule"] == rule)


class HandWritten(unittest.TestCase):
    def test_the_manual_shows_real_output(self):
        workspace = support.Workspace(self, copy_of=CODEC)
        manual = (support.ROOT / "docs/import.md").read_text()
        self.assertIn("$ tfconfig import\n" + workspace.tfconfig("import").stdout, manual)
        excerpt = re.findall(r"^```yaml\n(.*?)^```", manual, re.M | re.S)[0]
        self.assertIn(excerpt, workspace.read("tfconfig.yaml"))

    def test_pairs_and_what_is_left_out(self):
        report = support.Workspace(self, copy_of=CODEC).report("import", "--dry-run")
        self.assertEqual(
            [tuple(option.values()) for option in report["imported"]["options"]],
            [("net", "no_net_support", "CODEC_ENABLE_NET", "CODEC_NET", "c_macro"),
             ("threads", "threads", "CODEC_ENABLE_THREADS", "", "name"),
             ("gpu", "using_gpu", "CODEC_ENABLE_GPU", "FAST_MATH", "c_macro"),
             ("ssl", "tls", "CODEC_WITH_SSL", "HAVE_OPENSSL", "c_macro"),
             ("tests", "", "CODEC_BUILD_TESTS", "", "")])
        self.assertIn("paired by name alone", report["text"])
        self.assertIn("--config=quiet", notes(report, "not-imported"))

    def test_configs_whose_meaning_changes_are_pointed_out(self):
        settings = "".join(
            f'config_setting(name = "{name}_{value}", define_values = {{"{name}": "{value}"}})\n'
            for name, value in (("cuda", "true"), ("nccl", "true"), ("ssl", "a"), ("ssl", "b")))
        workspace = support.Workspace(self, {
            "WORKSPACE": "",
            "BUILD": 'load("@bazel_skylib//rules:common_settings.bzl", "bool_flag")\n' + settings +
                     'bool_flag(name = "enable_gpu", build_setting_default = False)\n'
                     'config_setting(name = "gpu_on", flag_values = {":enable_gpu": "true"})\n',
            ".bazelrc": """
                build --flag_alias=gpu=//:enable_gpu
                build:gpu --gpu --copt=-DGPU
                build:cuda --define=cuda=true
                build:nccl --config=cuda --define=nccl=true
                build:everything --config=nccl --config=gpu
                build:a --define=ssl=a
            """})
        report = workspace.report("import")
        self.assertIn("a build must now switch that on too", notes(report, "import-doubt"))
        self.assertIn("--config=everything becomes a profile", notes(report, "import-doubt"))
        self.assertEqual(notes(report, "not-imported"),
                         "--config=a gives ssl a value, and settings have no configs: keep it")
        configs = [feature["definition"]["enable"]["config"]
                   for feature in workspace.report("list")["features"]]
        self.assertIn("--config=gpu", configs)

    def test_a_choice_becomes_a_setting_for_both_builds(self):
        workspace = support.Workspace(self, copy_of=CODEC)
        workspace.replace("CMakeLists.txt", "add_library(",
                          'set(CODEC_HOST "a b$" CACHE STRING "Where")\nadd_library(')
        self.assertEqual(workspace.report("import")["imported"]["settings"],
                         ["log", "value_codec_host"])
        self.assertIn("debug", workspace.tfconfig("set", "log=loud", expect=2).stderr)
        workspace.tfconfig("set", "log=debug")
        self.assertIn("--define=log=debug", workspace.read(".tf_configure.bazelrc"))
        self.assertRegex(workspace.read(".tf_configure.cmake"), "CODEC_LOG.*debug")

    def test_files_as_people_save_them(self):
        expected = support.Workspace(self, copy_of=CODEC).tfconfig("import", "--dry-run").stdout
        workspace = support.Workspace(self, copy_of=CODEC)
        for path, content in workspace.snapshot().items():
            mark = b"" if path.endswith("rc") else b"\xef\xbb\xbf"
            workspace.write(path, mark + content.rstrip().replace(b"\n", b"\r\n"))
        self.assertEqual(workspace.tfconfig("import", "--dry-run").stdout, expected)

    def test_cmake_alone(self):
        workspace = support.Workspace(self, {"CMakeLists.txt": """
            project(Foo C)
            option(BUILD_SHARED_LIBS "" ON)
            find_package(ZLIB)
            option(FOO_ZLIB "null" ${ZLIB_FOUND})
            option(FOO_DISABLE_IPV6 "- no: v6" OFF)
            option(FOO_OPENSSL "a" ON)
            option(FOO_GNUTLS "b" OFF)
            option(FOO_WINDOWS "c" OFF)
            if(FOO_OPENSSL AND FOO_GNUTLS)
              message(FATAL_ERROR "pick one")
            elseif(NOT FOO_OPENSSL AND NOT FOO_GNUTLS)
              message(FATAL_ERROR "need " "one")
            endif()
            if(BUILD_SHARED_LIBS)
              option(FOO_PLUGINS "d" ON)
            endif()
            if(EMSCRIPTEN)
              option(FOO_WASM "e" ON)
            endif()
            foreach(codec PNG GIF)
              option(FOO_${codec} "f" ON)
            endforeach()
            if(FOO_PNG)
              set(FOO_ZLIB ON)
              add_subdirectory(png)
            endif()
            option(${FROM_NOWHERE} "g" ON)
            configure_file(config.h.in config.h)
            """})
        workspace.write("png/CMakeLists.txt", 'option(FOO_APNG "h" OFF)')
        workspace.write("config.h.in", "#define HAS_GIF @FOO_GIF@")
        self.assertEqual(definitions(workspace), {
            "shared_libs": ["default: true", "cmake: BUILD_SHARED_LIBS"],
            "zlib": ['help: "null"', "default: png or has_zlib"],
            "disable_ipv6": ['help: "- no: v6"'],
            "openssl": ["help: a", "default: true"],
            "gnutls": ["help: b", "requires: not openssl"],
            "foo_windows": ["help: c", "cmake: FOO_WINDOWS"],
            "plugins": ["help: d", "default: true", "requires: shared_libs", "unmet: ignore"],
            "wasm": ["help: e", "default: true",
                     "platforms: not (linux or android or x86_64 or arm64)",
                     "requires: emscripten", "unmet: ignore"],
            "png": ["help: f", "default: true"],
            "gif": ["help: f", "default: true"],
            "apng": ["help: h", "requires: png", "unmet: ignore"]})
        text = workspace.read("tfconfig.yaml")
        for part in ("CMake code can turn it on", "template: config.h.in",
                     "require: openssl or gnutls\n    message: need one",
                     "has_zlib: {cmake: {package: ZLIB}}",
                     "CMakeLists.txt:27: the name of this option cannot be worked out"):
            self.assertIn(part, text)

    def test_helpers_with_keywords_and_many_checks_of_the_machine(self):
        checks = "".join(f"""
            if(HAVE_{i} OR found AND HAVE_{i // 2})
              set(found ON)
              set(definitions ${{definitions}} HAS_{i})
            endif()""" for i in range(200))
        workspace = support.Workspace(self, {"CMakeLists.txt": """
            function(feature name)
              cmake_parse_arguments(PARSE_ARGV 1 ARG "UNIX_ONLY" "HELP;DEFAULT" "")
              option(WITH_${name} "${ARG_HELP}" ${ARG_DEFAULT})
              if(ARG_UNIX_ONLY AND WIN32)
                set(WITH_${name} OFF PARENT_SCOPE)
              endif()
            endfunction()
            feature(PTY DEFAULT ON UNIX_ONLY HELP "Pseudo terminals")
            if(WITH_PTY)
              set(definitions USE_PTY)
            endif()""" + checks + """
            add_compile_definitions(${definitions})
            """})
        self.assertEqual(definitions(workspace), {"pty": [
            "help: Pseudo terminals", "default: true", "platforms: not windows", "unmet: ignore",
            "c_macro: {name: USE_PTY, if_off: undefined}"]})
        self.assertNotIn("followed only", workspace.read("tfconfig.yaml"))

    def test_what_the_user_may_give_rules_nothing_out(self):
        workspace = support.Workspace(self, {"CMakeLists.txt": """
            if(NOT CMAKE_BUILD_TYPE)
              set(CMAKE_BUILD_TYPE Release)
            endif()
            option(ENABLE_TRACE "Tracing" ON)
            if(ENABLE_TRACE AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
              message(FATAL_ERROR "only in Debug")
            endif()
            """})
        self.assertEqual(definitions(workspace), {"trace": ["help: Tracing", "default: true"]})

    def test_bazel_alone(self):
        workspace = support.Workspace(self, {"MODULE.bazel": "", ".bazelrc": """
            build:without_zlib --no//:use_zlib
            build:mkl --define=mkl=true --define=mkl_threads=true --define=no_blas=true -c opt
            build:simd --copt=-mavx
            """, "BUILD": """
            load("@bazel_skylib//rules:common_settings.bzl", "bool_flag")
            bool_flag(name = "use_zlib", build_setting_default = True)
            config_setting(name = "zlib_on", flag_values = {":use_zlib": "true"})
            [config_setting(name = d, define_values = {d: "true"})
             for d in ("mkl", "mkl_threads", "no_blas", "with_gui", "no_gui")]
            [config_setting(name = "simd_" + v, define_values = {"use_simd": v})
             for v in ("1", "0")]
            alias(name = "simd_enabled", actual = select({
                ":simd_1": ":simd_1", ":simd_0": ":simd_1",
                "//conditions:default": "@platforms//cpu:x86_64"}))
            filegroup(name = "x", srcs =
                select({":zlib_on": ["z"], "//conditions:default": []}) +
                select({":mkl": ["m"], "//conditions:default": []}) +
                select({":no_blas": [], "//conditions:default": ["b"]}))
            """, "defs.bzl": """
            def if_gui(a, b = []):
                return select({"//:with_gui": a, "//:no_gui": b,
                               "@platforms//os:android": b, "//conditions:default": a})
            def if_remote(a):
                return select({"@absent//:on": a, "//conditions:default": []})
            """})
        found = definitions(workspace)
        self.assertEqual(list(found), ["zlib", "mkl", "blas", "gui", "simd"])
        self.assertLessEqual(
            {"default: true", "flag: //:use_zlib", "disable: {config: without_zlib}"},
            set(found["zlib"]))
        self.assertLessEqual({"conflicts: [blas]", "- --define=mkl_threads=true",
                              "- --compilation_mode=opt"}, set(found["mkl"]))
        self.assertEqual(found["gui"], ["default: not android", "bazel:",
                                        "enable: {define: with_gui}", "disable: {define: no_gui}"])
        # --config=simd means something else here, so the feature must not add to it.
        self.assertEqual(found["simd"], [
            "default: x86_64", "bazel:",
            "enable: {config: simd_2, define: use_simd=1, setting: simd_1}",
            "disable: {define: use_simd=0, setting: simd_0}", "condition: simd_enabled"])
        self.assertIn("if_remote() has a key that is not known", workspace.read("tfconfig.yaml"))

    def test_a_macro_that_follows_find_package_pairs_the_option_that_looks(self):
        workspace = support.Workspace(self, {"WORKSPACE": "", "BUILD": """
            config_setting(name = "counting", define_values = {"counters": "1"})
            cc_library(name = "x", defines = select({":counting": ["HAVE_PFM"],
                                                     "//conditions:default": []}))
            """, "CMakeLists.txt": """
            option(PERF "" OFF)
            if(PERF)
              find_package(Pfm)
            endif()
            if(PFM_FOUND)
              add_definitions(-DHAVE_PFM)
            endif()
            """})
        options = workspace.report("import")["imported"]["options"]
        self.assertEqual([tuple(option.values()) for option in options],
                         [("perf", "counters", "PERF", "HAVE_PFM", "c_macro")])

    def test_the_macros_of_a_whole_component_do_not_pair_its_option(self):
        workspace = support.Workspace(self, {"WORKSPACE": "", "BUILD": """
            config_setting(name = "neon", define_values = {"neon": "1"})
            cc_library(name = "x", defines = select({":neon": ["NEON"],
                                                     "//conditions:default": []}))
            """, "CMakeLists.txt": """
            option(ENGINE "" OFF)
            if(ENGINE)
              add_compile_definitions(NEON LOGGING THREADS NOMINMAX)
            endif()
            """})
        self.assertEqual(list(definitions(workspace)), ["engine", "neon"])

    def test_the_macros_of_a_bundled_project_are_not_those_of_the_option_that_adds_it(self):
        workspace = support.Workspace(self, {"CMakeLists.txt": """
            option(SYSTEM_ZIP "" OFF)
            if(NOT SYSTEM_ZIP)
              add_subdirectory(zip-1.2)
            endif()
            """, "zip-1.2/CMakeLists.txt": """
            cmake_minimum_required(VERSION 3.15)
            project(zip)
            add_compile_definitions(ZIP_INSIDE)
            """})
        self.assertNotIn("ZIP_INSIDE", str(definitions(workspace)["system_zip"]))

    def test_a_negated_cmake_option_turns_the_feature_round(self):
        workspace = support.Workspace(self, {"WORKSPACE": "", "BUILD": """
            config_setting(name = "v4", define_values = {"ipv6": "false"})
            cc_library(name = "x", copts = select({":v4": ["-DV4_ONLY"],
                                                   "//conditions:default": []}))
            """, "CMakeLists.txt": """
            option(NO_IPV6 "" OFF)
            add_compile_options($<$<BOOL:${NO_IPV6}>:-DV4_ONLY>)
            """})
        self.assertEqual(definitions(workspace), {"disable_ipv6": [
            "c_macro: {name: V4_ONLY, if_off: undefined}", "cmake: NO_IPV6", "bazel:",
            "enable: {define: ipv6=false, setting: v4}"]})

    def test_a_cmake_project_below_the_top_is_named_and_can_be_asked_for(self):
        workspace = support.Workspace(self, {"contrib/cmake/CMakeLists.txt": 'option(GPU "" ON)'})
        self.assertIn("--cmake=contrib/cmake", workspace.tfconfig("import", "--dry-run").stdout)
        report = workspace.report("import", "--cmake=contrib/cmake")
        self.assertEqual([option["cmake"] for option in report["imported"]["options"]], ["GPU"])
        self.assertIn("no folder of the workspace with a CMakeLists.txt",
                      workspace.tfconfig("import", "--dry-run", "--cmake=contrib", expect=2).stderr)


class Inference(unittest.TestCase):
    def imported(self, cmake="", bazel="", **files):
        if bazel:
            files.update({"WORKSPACE": "", "BUILD": SKYLIB + textwrap.dedent(bazel)})
        if cmake:
            files["CMakeLists.txt"] = "project(p C)\n" + textwrap.dedent(cmake)
        workspace = support.Workspace(self, files)
        workspace.tfconfig("import")
        workspace.tfconfig("check")
        return yaml.load(workspace.read("tfconfig.yaml"), yaml.BaseLoader)

    def test_defaults_for_the_top_level(self):
        features = self.imported("""
            if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
              option(P_TESTS "" ON)
            else()
              option(P_TESTS "" OFF)
            endif()
            option(P_INSTALL "" ${PROJECT_IS_TOP_LEVEL})
            mark_as_advanced(P_INSTALL)""")["features"]
        self.assertEqual(features, {"tests": {"default": "top_level"},
                                    "install": {"default": "top_level", "advanced": "true"}})

    def test_a_text_that_is_compared_with_words_is_a_choice(self):
        settings = self.imported("""
            set(P_DISABLE_STD OFF CACHE STRING "Level")
            if(P_DISABLE_STD STREQUAL "V17" OR P_DISABLE_STD STREQUAL "V20")
              add_compile_definitions(MODERN)
            endif()""")["settings"]
        self.assertEqual(settings["disable_std"]["choices"], ["OFF", "V17", "V20"])

    def test_a_choice_keeps_the_spelling_of_each_build(self):
        settings = self.imported("""
            set(P_FLOAT p_float_vfp CACHE STRING "Float code")
            set_property(CACHE P_FLOAT PROPERTY STRINGS p_float_vfp p_float_soft)
            add_library(t ${P_FLOAT}.c)""", """
            string_flag(name = "P_FLOAT", build_setting_default = "vfp", values = ["vfp", "soft"])
            config_setting(name = "soft", flag_values = {":P_FLOAT": "soft"})
            config_setting(name = "vfp", flag_values = {":P_FLOAT": "vfp"})""")["settings"]
        self.assertEqual([one["choices"] for one in settings.values()],
                         [{"vfp": {"cmake": "p_float_vfp"}, "soft": {"cmake": "p_float_soft"}}])

    def test_a_switch_and_a_number_that_set_one_macro_are_one_feature(self):
        features = self.imported("""
            option(P_ABI_2 "" OFF)
            if(P_ABI_2)
              add_compile_definitions(P_ABI=2)
            else()
              add_compile_definitions(P_ABI=1)
            endif()""", """
            int_flag(name = "abi_no", build_setting_default = 1)
            [config_setting(name = "v" + v, flag_values = {":abi_no": v}) for v in ("1", "2")]
            cc_library(name = "a", defines = select({":v1": ["P_ABI=1"], ":v2": ["P_ABI=2"]}))
            """)["features"]
        self.assertEqual(list(features), ["abi_2"])
        self.assertEqual(features["abi_2"]["bazel"]["enable"]["value"], "2")

    def test_each_kind_of_flag(self):
        settings = self.imported(bazel="""
            int_flag(name = "wait_ms", build_setting_default = 0)
            label_flag(name = "script", build_setting_default = ":lib")
            string_flag(name = "acl", build_setting_default = "auto",
                        values = ["auto", "on", "off"])
            [config_setting(name = v, flag_values = {":acl": v}) for v in ("auto", "on")]
            filegroup(name = "lib")""")["settings"]
        kinds = {name: one.get("type") or one["choices"] for name, one in settings.items()}
        self.assertEqual(kinds,
                         {"wait_ms": "number", "script": "label", "acl": ["auto", "on", "off"]})

    def test_an_include_that_depends_on_a_choice_is_followed(self):
        features = self.imported("""
            set(BOARD a)
            if(WIN32)
              set(BOARD b)
            endif()
            include(${BOARD}.cmake)""", **{"a.cmake": 'option(P_ONE "" ON)',
                                           "b.cmake": 'option(P_TWO "" ON)'})["features"]
        self.assertEqual({name: one["platforms"] for name, one in features.items()},
                         {"one": "not windows", "two": "windows"})

    def test_long_work_that_no_option_depends_on_is_skipped(self):
        loops = "foreach(i RANGE 999)\n" * 4 + "set(x ${i})\n" + "endforeach()\n" * 4
        features = self.imported(loops + 'if(WIN32)\noption(P_A "" ON)\nendif()')["features"]
        self.assertEqual(features["a"]["platforms"], "windows")


class Files(unittest.TestCase):
    def test_an_empty_folder_gets_a_starter(self):
        workspace = support.Workspace(self)
        self.assertTrue(workspace.report("import")["imported"]["is_starter"])
        workspace.tfconfig("generate")
        report = workspace.report("check", "--enable=example")
        self.assertEqual(support.enabled(report), {"example"})

    def test_it_never_overwrites_a_catalogue(self):
        for name, arguments in (("tfconfig.yaml", []), ("tfconfig.yml", []),
                                ("other.yaml", ["--catalogue=other.yaml"])):
            workspace = support.Workspace(self, {name: ""}, copy_of=CODEC)
            before = workspace.snapshot()
            self.assertIn(f"{name} exists",
                          workspace.tfconfig("import", *arguments, expect=2).stderr)
            self.assertIn("  net:", workspace.tfconfig("import", "--dry-run", *arguments).stdout)
            self.assertEqual(workspace.snapshot(), before)

    def test_it_writes_the_file_that_is_named(self):
        workspace = support.Workspace(self, copy_of=CODEC)
        for path in (workspace.root / "sub/new.yaml", workspace.scratch / "outside.yaml"):
            workspace.tfconfig("import", f"--catalogue={path}")
            self.assertEqual(path.read_text(), workspace.tfconfig("import", "--dry-run").stdout)

    def test_it_follows_no_link_out_of_the_workspace(self):
        workspace = support.Workspace(self, copy_of=CODEC)
        outside = workspace.scratch / "outside"
        outside.mkdir()
        (workspace.root / "sub").symlink_to(outside)
        (workspace.scratch / "alias").symlink_to(workspace.root)
        for path in ("sub/new.yaml", "sub/deep/new.yaml", workspace.scratch / "alias/sub/new.yaml"):
            self.assertIn("through a link",
                          workspace.tfconfig("import", f"--catalogue={path}", expect=2).stderr)
        (workspace.root / "tfconfig.yaml").symlink_to(outside / "new.yaml")
        workspace.tfconfig("import", expect=None)
        self.assertEqual(list(outside.iterdir()), [])

    def test_a_failed_write_leaves_no_part_of_a_catalogue(self):
        def fill_the_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        workspace = support.Workspace(self, copy_of=CODEC)
        before = workspace.snapshot()
        self.assertIn("cannot write",
                      workspace.tfconfig("import", expect=2, preexec_fn=fill_the_disk).stderr)
        self.assertEqual(workspace.snapshot(), before)

    def test_it_runs_nothing_that_cmake_would(self):
        workspace = support.Workspace(self, {"CMakeLists.txt": """
            project(p NONE)
            execute_process(COMMAND ${CMAKE_COMMAND} -E touch ${PROJECT_SOURCE_DIR}/ran)
            file(WRITE written "")
            configure_file(CMakeLists.txt ${PROJECT_SOURCE_DIR}/configured)
            """})
        workspace.tfconfig("import")
        self.assertEqual(set(workspace.snapshot()), {"CMakeLists.txt", "tfconfig.yaml"})
        workspace.cmake()
        self.assertLessEqual({"ran", "written", "configured"}, set(workspace.snapshot()))

    def test_options_that_stand_beside_generated_ones_are_imported_once(self):
        workspace = support.Workspace(self, copy_of=CODEC)
        expected = [one["name"] for one in workspace.report("import")["imported"]["options"]]
        workspace.tfconfig("generate")
        for opts_in in (False, True):
            if opts_in:
                workspace.replace("CMakeLists.txt", "include(Options)",
                                  "include(Options)\ninclude(tfconfig/features.cmake)")
                workspace.write(".bazelrc", workspace.read(".bazelrc") +
                                "import %workspace%/tfconfig/features.bazelrc\n")
            (workspace.root / "tfconfig.yaml").unlink()
            workspace.tfconfig("import")
            self.assertEqual([one["name"] for one in workspace.report("list")["features"]],
                             expected)


class BadCmake(unittest.TestCase):
    def test_what_cmake_cannot_parse_gets_a_place_and_no_catalogue(self):
        cases = [('option(A "a ON)\n', "1:10", "quote is never closed"),
                 ("\noption(A a ON\n", "2:1", "( of this option is never closed"),
                 ("if(A)\nset(B 1)\n", "1:1", "if() is never closed"),
                 ("foreach(a b)\nendif()\n", "2:1", "endif() belongs to no if()"),
                 ("if(A)\nelse()\nelse()\nendif()\n", "3:1", "comes after an else()"),
                 ("set(A 1))\n", "1:9", ") closes nothing"),
                 ("#[[ note\n", "1:2", "bracket is never closed"),
                 ("option A\n", "1:1", "must be followed by ("),
                 ("set(A 1) set(B 2)\n", "1:10", "nothing but a comment may follow"),
                 ("set(A 1)\rset(B 2)\r", "1:1", "end in a bare CR"),
                 ("<<<<<<< HEAD\n", "1:1", "a command must start here"),
                 ("set(A 1)".encode("utf-16"), "1:", "UTF-16")]
        for text, place, message in cases:
            with self.subTest(text):
                workspace = support.Workspace(
                    self, {"CMakeLists.txt": "project(p NONE)\ninclude(sub.cmake)\n"})
                workspace.write("sub.cmake", text)
                self.assertNotEqual(workspace.cmake().returncode, 0)
                for command, code in (("import", 2), ("lint", 1)):
                    result = workspace.tfconfig(command, expect=code)
                    self.assertRegex(result.stdout + result.stderr,
                                     f"^sub.cmake:{place}.* error: .*{re.escape(message)}")
                self.assertFalse((workspace.root / "tfconfig.yaml").exists())

    def test_files_that_never_end_are_cut_short(self):
        loops = "foreach(i RANGE 999)\n" * 4 + "add_definitions(${i})\n" + "endforeach()\n" * 4
        for text in ("while(1)\nendwhile()", "function(f)\nf()\nendfunction()\nf()",
                     "include(CMakeLists.txt)\nadd_subdirectory(.)", loops,
                     "foreach(i RANGE 99)\nset(y ${y}${y}a)\nendforeach()"):
            with self.subTest(text):
                workspace = support.Workspace(self, {"CMakeLists.txt": f'{text}\noption(A "a" ON)'})
                output = workspace.tfconfig("import", "--dry-run", timeout=30).stdout
                self.assertIn("  a:\n    help: a\n    default: true\n", output)
                self.assertEqual("10 million steps" in output, text == loops)

    def test_a_pattern_means_what_it_means_to_cmake(self):
        patterns = ["^a+$", "a{3}", "^a{b}", "^[]a]+$", "^[^]b]+$", r"[\\]", r"\\d", r"^a\\.",
                    "[[:alpha:]]", "^(a|b)*$", "^$", "^.+$", "é", "^..$"]
        cases = [f'"{text}" MATCHES "{pattern}"' for pattern in patterns
                 for text in ("aaa", "a{3}", "a{b}", "a]", r"a\\b", "d", "a.1", r"a\nb", "é", "")]
        workspace = support.Workspace(self, {"CMakeLists.txt": "project(p NONE)\n" + "".join(
            f'if({case})\noption(CASE{n} "" ON)\nelse()\noption(CASE{n} "" OFF)\nendif()\n'
            for n, case in enumerate(cases))})
        by_cmake = re.findall(r"^CASE(\d+):BOOL=ON", workspace.cmake("-L").stdout, re.M)
        self.assertTrue(20 < len(by_cmake) < len(cases) - 20)
        workspace.tfconfig("import")
        imported = [name[len("case"):] for name in support.enabled(workspace.report("check"))]
        self.assertEqual({cases[int(n)] for n in imported}, {cases[int(n)] for n in by_cmake})

    def test_a_pattern_that_would_make_a_backtracking_search_hang_is_answered(self):
        for pattern, matches in (("(" * 40 + "a" + ")+" * 40, True), ("(a*)*b", False),
                                 ("(^|$)" * 40, True)):
            with self.subTest(pattern[:20]):
                workspace = support.Workspace(self, {"CMakeLists.txt": f"""
                    set(DEFAULT OFF)
                    if({"a" * 100} MATCHES "{pattern}")
                      set(DEFAULT ON)
                    endif()
                    option(A "a" ${{DEFAULT}})"""})
                workspace.tfconfig("import", timeout=30)
                self.assertEqual(support.enabled(workspace.report("check")),
                                 {"a"} if matches else set())

    def test_a_damaged_project_gives_an_error_or_a_sound_catalogue(self):
        original = support.Workspace(self, copy_of=CODEC).snapshot()
        written = 0
        for seed in range(80):
            rng = random.Random(seed)
            workspace = support.Workspace(self, copy_of=CODEC)
            path = rng.choice(["CMakeLists.txt"] * 3 + sorted(original.keys() - {"WORKSPACE"}))
            words = re.findall(rb"\w+|\W", original[path])
            for _ in range(3):
                index = rng.choice([i for i, word in enumerate(words) if word[:1].isalpha()])
                words[index] = rng.choice([rng.choice(words), b"", b"\xff", b"ON", b"${", b"check"])
            workspace.write(path, b"".join(words))
            with self.subTest(seed=seed):
                code = workspace.tfconfig("import", expect=None).returncode
                self.assertIn(code, (0, 2))
                if code == 0:
                    workspace.tfconfig("list")
                    written += 1
        self.assertGreater(written, 30)


if __name__ == "__main__":
    support.main()
