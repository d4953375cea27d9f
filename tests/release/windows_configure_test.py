"""`configure` under Wine, whose detectors start real child processes."""

import json
import os
import shutil
import unittest

import configure_case
import support
import wine

PYTHON = """case $1 in --version) echo Python 3.11.7;; *) printf 'library=C:\\\\\\r\\n';; esac"""


class Case:
    """A recording of tests/cases/configure, with its programs as Windows programs."""

    def __init__(self, test, name):
        self.workspace = support.Workspace(test)
        self.root = self.workspace.scratch / "root"
        case = configure_case.set_up(name, self.workspace.scratch)
        for path, body in case["files"].items():
            if isinstance(body, dict):
                (self.root / path).unlink()
                wine.imitate(self.root / f"{path.removesuffix('.exe')}.exe", body["exec"])
        wine.imitate(self.root / "Python/python.exe", PYTHON)
        text = json.dumps(case).replace(case["env"]["PYTHON_BIN_PATH"],
                                        f"{self.root}/Python/python.exe")
        self.case = json.loads(text.replace(str(self.root), f"Z:{self.root}"))
        self.variables = {name: value.replace("/", "\\") for name, value in self.case["env"].items()
                          if name != "HOME"}
        self.variables["WINEPATH"] = self.variables.pop("PATH")

    def configure(self, *arguments, expect=0):
        return wine.run(self.workspace, "configure", "--catalogue", self.case["catalogue"],
                        *self.case["args"], *arguments, expect=expect, **self.variables)

    def rc(self):
        return self.workspace.read(".tf_configure.bazelrc")


class Recordings(unittest.TestCase):
    def test_each_has_the_recorded_effect(self):
        names = sorted(path.stem for path in configure_case.CASES.glob("*-windows-*.json"))
        self.assertGreater(len(names), 2)
        for name in names:
            with self.subTest(name):
                run = Case(self, name)
                expected = run.case["expect"]
                printed = run.configure(expect=0 if expected["ok"] else 1)
                for word in expected.get("says", []):
                    self.assertIn(word.lower(), printed.lower())
                if expected["ok"]:
                    self.assertEqual(
                        configure_case.differences(run.case, run.rc().splitlines()), [])

    def test_visual_studio_2019_beside_2022(self):
        run = Case(self, "tf2-windows-clang")
        installs = []
        for year, version, toolset in (("2019", "16.11.3", "14.29.1"),
                                       ("2022", "17.9.1", "14.39.3")):
            folder = wine.DRIVE_C / f"Program Files/Microsoft Visual Studio/{year}/Édition"
            (folder / "VC/Tools/MSVC" / toolset).mkdir(parents=True)
            installs.append({"installationPath": wine.windows_path(folder),
                             "installationVersion": version, "displayName": f"Visual Studio {year}",
                             "catalog": {"productLineVersion": year}})
        installer = wine.DRIVE_C / "Program Files (x86)/Microsoft Visual Studio/Installer"
        self.addCleanup(shutil.rmtree, installer)
        listing = json.dumps(installs, indent=2, ensure_ascii=False).replace("\n", "\r\n")
        wine.imitate(installer / "vswhere.exe", f"""[ "$2" = '*' ] && printf %s '{listing}'""")

        self.assertRegex(run.configure(), r"Visual Studio 2022 .*: chosen")
        self.assertIn("BAZEL_VC=C:/Program Files/Microsoft Visual Studio/2022/Édition/VC", run.rc())
        self.assertIn("BAZEL_VC_FULL_VERSION=14.39.3\n", run.rc())
        run.configure("visual_studio_version=2019")
        self.assertIn("BAZEL_VC_FULL_VERSION=14.29.1\n", run.rc())
        self.assertNotIn("2022", run.rc())
        run.configure("visual_studio_version=2017", expect=1)


class Children(unittest.TestCase):
    def setUp(self):
        self.run_ = Case(self, "tf2-windows-clang")

    def test_a_real_python_below_a_name_with_accents(self):
        home = self.run_.root / "José 日本"
        shutil.copytree(wine.python().parent, home, symlinks=True)
        del self.run_.variables["PYTHON_BIN_PATH"], self.run_.variables["PYTHON_LIB_PATH"]
        self.run_.variables["WINEPATH"] += f';"{wine.windows_path(home)}"'
        self.run_.configure()
        self.assertIn(f"PYTHON_BIN_PATH=Z:{home}/python.exe", self.run_.rc())
        self.assertIn(f"PYTHON_LIB_PATH=Z:{home}", self.run_.rc())

    def test_a_batch_file_in_a_folder_with_a_space(self):
        """npm installs Bazelisk as one."""
        folder = self.run_.root / "node (x86) & more"
        folder.mkdir()
        (folder / "bazel.cmd").write_text('@if "%1"=="--version" echo bazel 7.4.2\r\n')
        self.run_.variables["WINEPATH"] = wine.windows_path(folder)
        self.assertRegex(self.run_.configure(), r"bazel\.cmd.*7\.4\.2")

    def test_a_program_that_prints_without_end_is_stopped(self):
        wine.imitate(self.run_.root / "Python/python.exe", "head -c 300000000 /dev/zero")
        self.assertIn("it printed more than", self.run_.configure(expect=2))

    def test_values_as_cmd_leaves_them_reach_cmake_as_windows_reads_them(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": """
            features: {x: }
            settings:
              sdk: {type: folder, env: SDK, cmake: {SDK: "${value}"}}
              extra: {type: flags, env: EXTRA, cmake: {EXTRA: "${value}"}}"""})
        wine.run(workspace, "configure", SDK='"C:\\Program Files" ', EXTRA=r'/IC:\a "/IC:\b c"')
        written = workspace.read(".tf_configure.cmake")
        self.assertIn('SDK "C:/Program Files"', written)
        self.assertIn(r'EXTRA "/IC:\\a \"/IC:\\b c\""', written)

    def test_no_link_is_made(self):
        workspace = support.Workspace(self, {"a": "", "tfconfig.yaml": """
            features: {x: }
            configure: {effects: [{links: {b: a}}]}"""})
        self.assertIn("the link b is not made", wine.run(workspace, "configure"))
        self.assertFalse(os.path.lexists(workspace.root / "b"))
