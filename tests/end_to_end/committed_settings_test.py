"""Choices, numbers, text and labels, and a project's own flags, in real CMake and real Bazel."""

import unittest

import probe
import support

CATALOGUE = """
    outputs: {presets: CMakePresets.json}
    features:
      cuda:
      batched: {requires: blas != eigen}
    settings:
      blas:
        choices: {eigen: , mkl: {cmake: [IntelMKL, MKL]}, cublas: {requires: cuda}}
        defaults: [{when: cuda, value: cublas}]
        default: eigen
      width: {type: number, default: 80, min: 20, advanced: true}
      motto: {builds: [bazel, cmake], when: cuda}
    profiles:
      wide: {set: {width: 120}, enable: batched}
"""
USUAL = {"blas": "eigen", "width": "80", "motto": ""}
OWN_FLAGS = """
    load("@bazel_skylib//rules:common_settings.bzl", "bool_flag", "string_flag")
    package(default_visibility = ["//visibility:public"])
    bool_flag(name = "metrics", build_setting_default = True)
    bool_flag(name = "logs", build_setting_default = False)
    string_flag(name = "stl", build_setting_default = "best")
    label_flag(name = "script", build_setting_default = ":a")
    [filegroup(name = name, srcs = [name + ".txt"]) for name in ("a", "b", "c")]
"""


class Project(unittest.TestCase):
    def start(self, catalogue=CATALOGUE, **files):
        self.workspace = support.Workspace(self, {"tfconfig.yaml": catalogue, **files})
        self.workspace.tfconfig("generate")
        probe.install(self.workspace)

    def in_cmake(self, *flags, **options):
        seen, self.log = probe.ask_cmake(self.workspace, "--warn-uninitialized", *flags, **options)
        self.assertNotRegex(self.log, r"Warning.* at .*features.cmake")
        return seen and seen["values"]

    def cache(self):
        return (self.workspace.scratch / "build/CMakeCache.txt").read_text()


class InCmake(Project):
    def test_a_build_folder_keeps_requests_and_follows_defaults(self):
        self.start()
        self.assertEqual(self.in_cmake(), USUAL)
        self.assertIn("BLAS-STRINGS:INTERNAL=eigen;IntelMKL;cublas", self.cache())
        self.assertIn("WIDTH-ADVANCED:INTERNAL=1", self.cache())
        self.assertEqual(self.in_cmake("-DENABLE_CUDA=ON")["blas"], "cublas")
        self.assertEqual(self.in_cmake("-DENABLE_CUDA=OFF")["blas"], "eigen")
        # It is a request even though the entry already holds it.
        self.assertEqual(self.in_cmake("-DBLAS=eigen")["blas"], "eigen")
        self.assertEqual(self.in_cmake("-DENABLE_CUDA=ON")["blas"], "eigen")
        self.assertEqual(self.in_cmake("-UBLAS")["blas"], "cublas")
        self.assertEqual(self.in_cmake("-DBLAS=MKL")["blas"], "IntelMKL")
        self.assertEqual(self.in_cmake()["blas"], "IntelMKL")
        self.assertEqual(self.in_cmake("-DBLAS=auto")["blas"], "cublas")

    def test_an_edit_of_the_cache_is_a_request(self):
        self.start()
        self.in_cmake()
        (self.workspace.scratch / "build/CMakeCache.txt").write_text(
            self.cache().replace("\nWIDTH:STRING=80", "\nWIDTH:STRING=99"))
        for _ in range(2):
            self.assertEqual(self.in_cmake()["width"], "99")

    def test_a_value_waits_while_its_setting_does_not_apply(self):
        self.start()
        self.assertEqual(self.in_cmake("-DMOTTO=a;b"), USUAL)
        self.assertIn("the value of motto is ignored: it applies only when cuda", self.log)
        self.assertEqual(self.in_cmake("-DENABLE_CUDA=ON")["motto"], "a;b")

    def test_a_request_outlives_a_rollback(self):
        self.start()
        self.in_cmake("-DWIDTH=99")
        catalogue = self.workspace.read("tfconfig.yaml")
        self.workspace.write("tfconfig.yaml", "features: {cuda: }\n")
        self.workspace.tfconfig("generate")
        self.assertEqual(probe.ask_cmake(self.workspace)[0]["values"]["width"], "")
        self.workspace.write("tfconfig.yaml", catalogue)
        self.workspace.tfconfig("generate")
        self.assertEqual(self.in_cmake()["width"], "99")

    def test_a_parent_sets_it_by_a_variable_or_in_the_cache(self):
        for line in ("set(WIDTH 33)", 'set(WIDTH 33 CACHE STRING "Mine")',
                     'set(WIDTH 33 CACHE STRING "" FORCE)'):
            with self.subTest(line):
                self.start()
                self.workspace.replace("parent/CMakeLists.txt", "add_sub", line + "\nadd_sub")
                for _ in range(2):
                    self.assertEqual(self.in_cmake(source="parent")["width"], "33")

    def test_a_build_folder_from_before_the_catalogue_keeps_its_values(self):
        self.start()
        adopted = self.workspace.read("CMakeLists.txt")
        self.workspace.write("CMakeLists.txt", 'cmake_minimum_required(VERSION 3.10)\n'
                             'project(probe NONE)\nset(WIDTH 80 CACHE STRING "Columns")\n'
                             'set(BLAS eigen CACHE STRING "Library")\n')
        self.assertEqual(self.workspace.cmake("-DWIDTH=50").returncode, 0)
        self.workspace.write("CMakeLists.txt", adopted)
        self.assertEqual(self.in_cmake("-DENABLE_CUDA=ON"),
                         {"blas": "cublas", "width": "50", "motto": ""})

    def test_a_preset_beats_the_build_folder_and_the_saved_values(self):
        self.start()
        self.workspace.tfconfig("set", "width=50")
        self.assertEqual(self.in_cmake("-DBLAS=eigen")["width"], "50")
        self.assertEqual(self.in_cmake("--preset=wide"),
                         {"blas": "IntelMKL", "width": "120", "motto": ""})

    def test_an_option_can_become_a_choice(self):
        self.start("features: {stl: {cmake: WITH_STL}}")
        self.in_cmake("-DWITH_STL=ON")
        self.workspace.write("tfconfig.yaml", """
            settings:
              stl:
                choices: {none: {cmake: "OFF"}, best: {cmake: "ON"}}
                default: none
                cmake: WITH_STL
        """)
        self.workspace.tfconfig("generate")
        probe.install(self.workspace)
        self.assertEqual(self.in_cmake(), {"stl": "ON"})


class InBothBuilds(Project):
    def test_bad_values_are_refused_in_the_same_words(self):
        self.start()
        bazel = support.Bazel(self.workspace, "7.7.1")
        for name, value, takes in (("width", "19", "a whole number of at least 20"),
                                   ("width", "0x50", "a whole number of at least 20"),
                                   ("width", "9" * 20, "a whole number of at least 20"),
                                   ("blas", "Eigen", "eigen, ")):
            message = f"{name} cannot be '{value}': it takes {takes}"
            self.assertIsNone(self.in_cmake("-UWIDTH", f"-D{name.upper()}={value}"))
            self.assertIn(message, self.log)
            self.assertIn(f"-U{name.upper()} returns it", self.log)
            self.assertIn(message, probe.ask_bazel(bazel, f"--define={name}={value}")[1])
            self.workspace.tfconfig("set", f"{name}={value}", expect=2)

    def test_saved_values_solved_choices_and_profiles(self):
        self.start()
        bazel = support.Bazel(self.workspace, "7.7.1")
        self.assertIn("chosen because batched requires blas != eigen",
                      self.workspace.tfconfig("enable", "batched").stdout)
        self.workspace.tfconfig("set", "width=50")
        self.assertEqual(self.in_cmake(), {"blas": "IntelMKL", "width": "50", "motto": ""})
        self.assertEqual(probe.ask_bazel(bazel)[0]["values"],
                         {"blas": "mkl", "width": "50", "motto": ""})
        self.assertIn("fix: tfconfig reset batched",
                      self.workspace.tfconfig("set", "blas=eigen", expect=1).stderr)
        self.workspace.tfconfig("set", "blas=cublas")
        self.assertEqual(probe.ask_bazel(bazel, "--config=wide")[0]["values"],
                         {"blas": "mkl", "width": "120", "motto": ""})
        self.workspace.tfconfig("reset", "blas", "width", "batched")
        self.assertEqual(probe.ask_bazel(bazel)[0]["values"], USUAL)
        self.assertEqual(self.in_cmake(), USUAL)

    def test_saved_values_wait_while_a_rollback_takes_them_away(self):
        self.start()
        self.workspace.tfconfig("set", "BLAS=mkl", "width=500")
        newer = self.workspace.read("tfconfig.yaml")
        self.workspace.write("tfconfig.yaml", """
            settings:
              blas: {choices: [eigen], default: eigen}
              width: {type: number, default: 80, max: 99}
        """)
        self.assertIn("blas does not take 'mkl'", self.workspace.tfconfig("generate").stderr)
        self.assertEqual(self.in_cmake(), USUAL)
        self.workspace.tfconfig("check")
        self.workspace.tfconfig("reset", "width")
        self.workspace.write("tfconfig.yaml", newer)
        self.workspace.tfconfig("generate")
        self.assertEqual(self.in_cmake(), {**USUAL, "blas": "IntelMKL"})

    def test_a_setting_written_as_templates_reaches_those_without_local_files(self):
        self.start("""
            features: {x: }
            settings:
              level:
                choices: [debug, info]
                default: info
                bazel: build --define=probe_level=${value}
                cmake: {P_LEVEL: "${value}", P_FLAG: "-DLEVEL=${value}"}
        """)
        self.workspace.replace("CMakeLists.txt", "file(", 'message(STATUS "${P_FLAG}.")\nfile(')
        bazel = support.Bazel(self.workspace, "7.7.1")
        for _ in range(2):
            self.assertEqual(probe.ask_bazel(bazel)[0]["variables"], {"probe_level": "info"})
            self.assertEqual(self.in_cmake("-UP_LEVEL"), {"level": "info"})
            self.assertEqual(self.in_cmake("-DP_LEVEL=debug"), {"level": "debug"})
            self.assertIn("-DLEVEL=debug.", self.log)
            self.assertIsNone(self.in_cmake("-DP_LEVEL=bogus"))
            self.workspace.tfconfig("enable", "x")

    def test_an_option_of_one_build_is_not_in_the_other(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": """
            outputs: {help: HELP.txt, presets: CMakePresets.json}
            features: {docs: {builds: cmake}, stamp: {builds: bazel}}
            settings: {folder: {default: x, builds: cmake}, jobs: {default: y, builds: bazel}}
            rules: [{require: not docs}]
            profiles: {all: {enable: stamp, set: {folder: z, jobs: z}}}
        """})
        workspace.tfconfig("generate")
        workspace.tfconfig("configure", "--profile=all", "--disable=docs")
        for path, content in workspace.snapshot().items():
            table = content.decode().rpartition("# The table")[2].lower()
            if path.endswith((".cmake", ".json")):
                self.assertNotRegex(table, "stamp|jobs", path)
            elif not path.endswith((".yaml", "runtime.bzl")):
                self.assertNotRegex(table, "docs|folder", path)


class OwnFlags(unittest.TestCase):
    def test_they_are_the_switches(self):
        for version in support.BAZEL_VERSIONS:
            with self.subTest(version):
                self.exercise(version)

    def exercise(self, version):
        workspace = support.Workspace(self, {"api/BUILD": OWN_FLAGS, "tfconfig.yaml": f"""
            bazel: {{version: {version}}}
            features:
              metrics: {{default: true, bazel: {{flag: //api:metrics}}}}
              logs: {{requires: metrics, bazel: {{flag: //api:logs}}}}
            settings:
              stl: {{choices: [none, best], default: best, bazel: {{flag: //api:stl}}}}
              script: {{type: label, bazel: {{flag: //api:script}}, builds: bazel}}
              malloc:
                type: label
                defaults: [{{when: logs, value: //api:b}}]
                default: //api:a
                builds: bazel
            profiles: {{quiet: {{disable: metrics, set: {{malloc: //api:c}}}}, plain: }}
        """})
        workspace.tfconfig("generate")
        probe.install(workspace)
        bazel = support.Bazel(workspace, version)

        def enabled(*flags):
            seen, log = probe.ask_bazel(bazel, *flags)
            return " ".join(seen["macros"] + seen["choices"]) if seen else log

        def file_behind(target, *flags):
            return bazel("cquery", f"//tfconfig:{target}", "--output=starlark", *flags,
                         "--starlark:expr=target.files.to_list()[0].basename").stdout.strip()

        self.assertEqual(enabled(), "metrics best")
        self.assertEqual(enabled("--no//api:metrics", "--//api:stl=none"), "none")
        self.assertEqual(enabled("--//api:logs"), "metrics logs best")
        if version != "5.4.1":  # There, a flag in a config beats one that follows the config.
            self.assertEqual(enabled("--config=nometrics", "--//api:metrics=true"), "metrics best")
        self.assertEqual(enabled("--config=logs", "--config=plain"), "metrics best")
        self.assertIn("logs requires metrics", enabled("--//api:logs=true", "--//api:metrics=0"))
        self.assertIn("stl cannot be 'all': it takes none or best", enabled("--//api:stl=all"))
        self.assertEqual(file_behind("script", "--//api:script=//api:c"), "c.txt")
        self.assertEqual(file_behind("malloc"), "a.txt")
        self.assertEqual(file_behind("malloc", "--config=quiet"), "c.txt")
        self.assertEqual(file_behind("malloc", "--//api:logs"), "b.txt")
        self.assertEqual(file_behind("malloc", "--config=quiet", "--config=plain"), "a.txt")
        workspace.replace("api/BUILD", "default = True", "default = False")
        self.assertIn("//api:metrics is declared with the default false", enabled())


class Prefix(unittest.TestCase):
    def test_two_libraries_do_not_switch_each_other(self):
        workspace = support.Workspace(self, {"BUILD": "", "WORKSPACE": "".join(
            f'local_repository(name = "{name}", path = "{name}")\n' for name in "ab")})
        for name in "ab":
            workspace.write(f"{name}/WORKSPACE", "")
            workspace.write(f"{name}/tfconfig.yaml", f"bazel: {{prefix: {name}_}}\n"
                            "features: {ssl: , tests: {default: top_level}}")
            workspace.tfconfig("generate", f"--workspace={name}")
        workspace.write("BUILD", "filegroup(name = 'all_of', srcs = []" + "".join(
            f" + select({{'@{name}//tfconfig:{key}': ['{name}_{key}'],"
            " '//conditions:default': []})"
            for name in "ab" for key in ("ssl", "tests")) + ")")
        shown = support.Bazel(workspace, "7.7.1")(
            "cquery", "//:all_of", "--define=a_with_ssl_support=true", "--output=starlark",
            "--starlark:expr=[file.basename for file in target.files.to_list()]")
        self.assertEqual(shown.stdout.strip(), '["a_ssl"]', shown.stderr)


class Faults(unittest.TestCase):
    def test_each_is_located_and_changes_no_file(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE})
        workspace.tfconfig("generate")
        workspace.tfconfig("enable", "cuda")
        sound = workspace.read("tfconfig.yaml")
        for old, new, error in (
            ("    default: eigen\n", "",
             ":6:3: error: builds cannot decide blas: it has no default"),
            ("default: eigen", "default: atlas", ":9:14: error: 'atlas' is not among the choices"),
            ("default: 80", "default: 19", ":10:34: error: '19' is not in its range"),
            ("  cuda:\n", "  cuda: {default: batched}\n",
             ":3:19: error: dependency cycle: cuda -> batched -> blas -> cuda"),
            ("features:", "header: {path: a.h, template: a.h.in}\nfeatures:",
             ":2:31: error: cannot read a.h.in"),
        ):
            workspace.write("tfconfig.yaml", sound.replace(old, new))
            before = workspace.snapshot()
            for command in (["generate"], ["set", "width=30"]):
                printed = workspace.tfconfig(*command, expect=2).stderr
                self.assertIn("tfconfig.yaml" + error, printed)
                self.assertEqual(printed.count("error:"), 1, printed)
            self.assertEqual(workspace.snapshot(), before)


if __name__ == "__main__":
    support.main()
