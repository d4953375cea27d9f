"""The lint rules cmake-drift and one-sided-option. Each test breaks a sound project."""

import json
import unittest

import support

CODEC = support.ROOT / "tests/cases/import/codec"


def drift(workspace):
    return [f"{finding['file']}:{finding['line']}: {finding['message']}"
            for finding in workspace.report("lint", "--enable=one-sided-option")["diagnostics"]
            if finding["rule"] in ("cmake-drift", "one-sided-option")]


class Drift(unittest.TestCase):
    def after(self, path, old, new):
        """The findings, which an imported catalogue must not change."""
        workspace = support.Workspace(self, copy_of=CODEC)
        workspace.tfconfig("import", "--catalogue=../imported.yaml")
        workspace.replace(path, old, new)
        found = drift(workspace)
        (workspace.scratch / "imported.yaml").rename(workspace.root / "tfconfig.yaml")
        self.assertEqual(drift(workspace), found)
        return found

    def test_builds_that_agree(self):
        self.assertEqual(self.after("CMakeLists.txt", "The tests", "Tests"), [])

    def test_an_option_that_only_one_build_has(self):
        self.assertEqual(
            self.after("CMakeLists.txt", "add_library(",
                       'option(CODEC_AV1 "AV1" ON)\nif(CODEC_AV1)\nendif()\nadd_library('),
            ["CMakeLists.txt:19: only CMake has the option CODEC_AV1"])
        self.assertEqual(self.after("CMakeLists.txt", "codec_option(THREADS", "message(STATUS"),
                         ["config/BUILD:18: only Bazel has the option threads"])

    def test_a_one_sided_option_is_reported_on_request_and_old_baselines_know_it(self):
        workspace = support.Workspace(self, copy_of=CODEC)
        workspace.replace("CMakeLists.txt", "codec_option(THREADS", "message(STATUS")
        self.assertEqual(workspace.report("lint")["diagnostics"], [])
        workspace.write("tfconfig.baseline.json", json.dumps({"findings": [
            {"file": "config/BUILD", "rule": "cmake-drift",
             "subject": "only Bazel has the option threads"}]}))
        self.assertEqual(drift(workspace), [])

    def test_a_build_that_runs_the_other_does_not_drift(self):
        workspace = support.Workspace(self, copy_of=CODEC)
        workspace.replace("CMakeLists.txt", '"GPU kernels" OFF', '"GPU kernels" ON')
        self.assertEqual(len(drift(workspace)), 1)
        workspace.replace("CMakeLists.txt", "add_library(", "find_package(Bazel)\nadd_library(")
        self.assertEqual(drift(workspace), [])

    def test_an_option_for_another_project_or_for_a_template_is_read(self):
        start = "project(app)\ninclude(FetchContent)\nFetchContent_MakeAvailable(z3)\n"
        workspace = support.Workspace(self, {"CMakeLists.txt": start + """
            set(Z3_BUILD_DOCS OFF CACHE BOOL "")
            set(Z3_BUILD_JAVA OFF CACHE BOOL "")
            set(Z3_USE_GMP OFF CACHE BOOL "")
            option(APP_COMPATIBLE "" OFF)
            configure_file(config.cmake.in config.cmake @ONLY)
            option(APP_GONE "" OFF)""", "config.cmake.in": "if(APP_COMPATIBLE)\nendif()"})
        self.assertEqual([line.split(": ")[1] for line in drift(workspace)],
                         ["nothing reads the CMake option APP_GONE"])

    def test_a_macro_that_only_one_build_defines(self):
        self.assertEqual(self.after("BUILD", "CODEC_NET=", "CODEC_NETWORK="), [
            "BUILD:18: only Bazel defines CODEC_NETWORK, for the option no_net_support",
            "CMakeLists.txt:32: only CMake defines CODEC_NET, for the option CODEC_ENABLE_NET"])

    def test_an_option_that_nothing_reads(self):
        self.assertEqual(
            self.after("CMakeLists.txt", "if(CODEC_ENABLE_THREADS)",
                       'message(STATUS "${CODEC_ENABLE_THREADS}") # CODEC_ENABLE_THREADS\n'
                       "if(UNIX)"),
            ["CMakeLists.txt:8: nothing reads the CMake option CODEC_ENABLE_THREADS"])
        self.assertEqual(self.after("BUILD", '"//config:threaded": [":threads"],', ""),
                         ["config/BUILD:18: no select reads the Bazel option threads"])

    def test_an_option_may_be_read_indirectly(self):
        self.assertEqual(self.after("CMakeLists.txt", "if(CODEC_ENABLE_THREADS)",
                                    "set(part THREADS)\nif(CODEC_ENABLE_${part})"), [])
        workspace = support.Workspace(self, {"CMakeLists.txt": 'option(GPU "GPU" ON)'})
        self.assertEqual(drift(workspace), ["CMakeLists.txt:1: nothing reads the CMake option GPU"])
        workspace.write("config.h.in", "#cmakedefine GPU\n")
        self.assertEqual(drift(workspace), [])

    def test_defaults_that_differ(self):
        self.assertEqual(
            self.after("CMakeLists.txt", '"GPU kernels" OFF', '"GPU kernels" ON'),
            ["CMakeLists.txt:9: CODEC_ENABLE_GPU is on by default in CMake but off in Bazel"])
        self.assertEqual(
            self.after("CMakeLists.txt", '"NOT WIN32"', '"NOT WIN32;NOT ANDROID"'),
            ["CMakeLists.txt:7: CODEC_ENABLE_NET is off by default in CMake but on in Bazel "
             "(platforms: android)"])
        self.assertEqual(
            self.after("CMakeLists.txt", '"GPU kernels" OFF', '"GPU kernels" ${CUDA_FOUND}'), [])

    def test_accepted_differences(self):
        workspace = support.Workspace(self, copy_of=CODEC)
        workspace.replace("CMakeLists.txt", '"GPU kernels" OFF', '"GPU kernels" ON')
        workspace.tfconfig("lint", "--strict", expect=1)
        workspace.tfconfig("lint", "--update-baseline")
        workspace.replace("CMakeLists.txt", "project(", "\n\nproject(")
        workspace.tfconfig("lint", "--strict")
        workspace.replace("CMakeLists.txt", 'threads" ON)', 'threads" OFF)')
        self.assertEqual(len(drift(workspace)), 1)
        workspace.replace("CMakeLists.txt", 'threads" OFF)',
                          'threads" OFF)  # tfconfig: ignore=cmake-drift')
        self.assertEqual(drift(workspace), [])

    def test_own_settings_on_the_defines_of_a_catalogue(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": """
            features:
              rdma: {default: false, bazel: {enable: {define: P_RDMA}}, brings: {libraries: a}}
              sse: {builds: bazel, bazel: {enable: {define: P_SSE}}}
        """, "BUILD": """
            [config_setting(name = n, define_values = {n: "true"}) for n in ("P_RDMA", "P_SSE")]
            filegroup(name = "a", srcs = select({":P_RDMA": ["r"], "//conditions:default": []}))
            filegroup(name = "b", srcs = select({":P_SSE": ["s"], "//conditions:default": []}))
        """, "CMakeLists.txt": "include(tfconfig/features.cmake)\nif(ENABLE_RDMA)\nendif()"})
        workspace.write_all({"r": "", "s": ""})
        workspace.tfconfig("generate")
        self.assertEqual(drift(workspace), [])
        workspace.replace("tfconfig.yaml", "default: false", "default: true")
        workspace.tfconfig("generate")
        self.assertRegex(" ".join(drift(workspace)), "^BUILD:1: .*on by default in CMake but off")

    def test_hand_written_code_beside_generated_files(self):
        for style in ("define", "flag"):
            with self.subTest(style):
                workspace = support.Workspace(self, copy_of=support.ROOT / "examples/greeter")
                workspace.replace("tfconfig.yaml", "{version:", f"{{switches: {style}, version:")
                workspace.tfconfig("generate")
                self.assertEqual(drift(workspace), [])
                workspace.replace("CMakeLists.txt", "frame.cc)",
                                  "frame.cc)\nadd_definitions(-DFRAMED)")
                self.assertEqual(drift(workspace), [
                    "CMakeLists.txt:9: only CMake defines FRAMED, for the option "
                    "GREETER_ENABLE_FRAME"])
                workspace.write("CMakeLists.txt",
                                'option(GREETER_ENABLE_POLITE "" OFF)\nif(GREETER_ENABLE_POLITE)\n'
                                "endif()\n")
                self.assertEqual(drift(workspace), [
                    "CMakeLists.txt:1: GREETER_ENABLE_POLITE is off by default in CMake but on in "
                    "Bazel"])


if __name__ == "__main__":
    support.main()
