"""Small slips in files and arguments give the right result, or a message that names them."""

import unittest

import support

BOM = b"\xef\xbb\xbf"


class Slips(unittest.TestCase):
    def setUp(self):
        self.workspace = support.Workspace(
            self, {"tfconfig.yaml": "features: {a: , b: , c: }\n", "MODULE.bazel": ""})

    def test_blanks_and_odd_commas_in_lists(self):
        self.assertEqual(support.enabled(self.workspace.report("check", "--enable=,a, b,")),
                         {"a", "b"})
        self.assertEqual(support.enabled(self.workspace.report("check", "--enable=,")), set())
        self.assertEqual(support.enabled(self.workspace.report("enable", "a,", "c")), {"a", "c"})

    def test_a_list_in_the_style_of_cmake(self):
        self.workspace.write("tfconfig.yaml", "features: {a: }\nsettings: {m: {type: list}}")
        self.workspace.tfconfig("set", "m=y;x")
        self.assertEqual(self.workspace.report("list")["settings"][0]["value"], "x,y")

    def test_a_faulty_marker_is_named_and_never_costs_the_file(self):
        self.workspace.write("tfconfig.yaml", "features: {a: }\noutputs: {bazelrc: .bazelrc}")
        for begin in ("tfconfig: begin", "TFCONFIG: BEGIN bazelrc", "tfconfig: begin bazelrc (x)"):
            text = f"build -c opt\n# {begin}\n# {begin.replace('begin', 'end')}\n"
            self.workspace.write(".bazelrc", text)
            for force in ([], ["--force"]):
                said = self.workspace.tfconfig("generate", *force, expect=2).stderr
                self.assertIn(".bazelrc:2:3: error: this is almost a marker", said)
                self.assertNotIn("--force", said)
            self.assertEqual(self.workspace.read(".bazelrc"), text)

    def test_help_that_resembles_a_marker_stays_text(self):
        self.workspace.write("tfconfig.yaml", "outputs: {help: help.txt}\n"
                             "features: {a: {help: 'tfconfig: begin here and now'}}")
        self.workspace.tfconfig("generate")
        self.workspace.tfconfig("generate", "--check")
        self.assertIn("tfconfig: begin here and now", self.workspace.read("help.txt"))

    def test_generate_drops_a_byte_order_mark_only_where_bazel_refuses_it(self):
        self.workspace.tfconfig("generate")
        clean = {path: text for path, text in self.workspace.snapshot().items() if "/" in path}
        for path, text in clean.items():
            self.workspace.write(path, BOM + text)
        self.workspace.tfconfig("check", expect=1)
        self.workspace.tfconfig("generate")
        self.assertEqual({path for path in clean if self.workspace.snapshot()[path] == clean[path]},
                         {"tfconfig/BUILD.bazel", "tfconfig/features.bzl"})

    def test_an_output_in_utf_16_fails_check(self):
        self.workspace.tfconfig("generate")
        path = "tfconfig/features.cmake"
        self.workspace.write(path, self.workspace.read(path).encode("utf-16"))
        self.assertRegex(self.workspace.tfconfig("check", expect=1).stderr, f"{path}:1: .*UTF-16")

    def test_an_rc_file_that_bazel_misreads_is_named(self):
        rc = "import %workspace%/tfconfig/features.bazelrc\nbuild:x -c dbg\n"
        for saved, cause in ((BOM + rc.encode(), "byte order mark"),
                             (rc.encode("utf-16"), "UTF-16"), (rc.replace("\n", "\r"), "bare CR")):
            self.workspace.write(".bazelrc", saved)
            for command, code in ((["generate"], 0), (["import", "--dry-run"], 2)):
                self.assertRegex(self.workspace.tfconfig(*command, expect=code).stderr,
                                 f".bazelrc:1.*{cause}")

    def test_an_import_that_powershell_appended_is_no_import(self):
        line = "import %workspace%/tfconfig/features.bazelrc\r\n"
        self.workspace.write(".bazelrc", b"build -c opt\n" + line.encode("utf-16-le"))
        said = self.workspace.tfconfig("generate").stderr
        self.assertIn("Bazel does not read tfconfig/features.bazelrc", said)
        self.assertRegex(said, ".bazelrc:1.*UTF-16")

    def test_off_among_other_choices_is_imported_as_a_setting(self):
        self.workspace.write("CMakeLists.txt", """
            set(LTO OFF CACHE STRING "Link-time optimisation")
            set_property(CACHE LTO PROPERTY STRINGS OFF thin full)
            set(ZIP OFF CACHE STRING "Compression")
            set_property(CACHE ZIP PROPERTY STRINGS OFF ON)""")
        (self.workspace.root / "tfconfig.yaml").unlink()
        self.workspace.tfconfig("import")
        report = self.workspace.report("list")
        self.assertEqual([feature["name"] for feature in report["features"]], ["zip"])
        self.workspace.tfconfig("set", "lto=thin")
        self.assertIn('LTO "=thin"', self.workspace.read(".tf_configure.cmake"))


if __name__ == "__main__":
    support.main()
