"""CMake files, generated files and checkouts as editors and Windows save them."""

import re
import unittest

import support
from repository import Repository

BOM = b"\xef\xbb\xbf"

PROJECT = {
    "WORKSPACE": "",
    "CMakeLists.txt": """\
cmake_minimum_required(VERSION 3.22)
project(demo NONE)
include(CMakeDependentOption)
include(parts/helpers.cmake)  # A comment.
option(DEMO_NET "Réseau et \\
TLS" ON)
option(DEMO_GPU [[
GPU kernels]] [[
OFF]])
cmake_dependent_option(DEMO_QUIC "QUIC over
  UDP" ON "DEMO_NET" OFF)
set(DEMO_LOG ON CACHE BOOL "Logging")
if(COMMAND demo_option)
  demo_option(ZIP ON)
endif()
if(DEMO_GPU)
  set(CMAKE_C_FLAGS "${CMAKE_C_FLAGS} -O2  -DHAS_GPU")
endif()
configure_file(config.h.in config.h)
add_subdirectory("parts")
""",
    "parts/helpers.cmake": """\
macro(demo_option name default)
  option(DEMO_${name} "A codec" ${default})
endmacro()
""",
    "parts/CMakeLists.txt": """\
option(DEMO_PNG "Images" OFF)
if(DEMO_PNG AND NOT DEMO_ZIP)
  message(FATAL_ERROR "PNG needs ZIP")
endif()
""",
    "config.h.in": "#cmakedefine01 DEMO_QUIC\n#define HAS_LOG @DEMO_LOG@\n",
}

CATALOGUE = """\
project: demo
outputs: {cmake: %s}
features:
  net: {help: Réseau, default: not windows}
  tls: {requires: net, conflicts: [tiny], bazel: {enable: {options: [--copt=-O2]}}}
  tiny:
rules:
  - {require: net or tiny, message: "Pick one, s'il vous plaît"}
"""

LAYOUTS = {
    "CRLF": lambda text: text.replace(b"\n", b"\r\n"),
    "mixed line ends": lambda text: text.replace(b")\n", b")\r\n"),
    "BOM": lambda text: BOM + text,
    "no last newline": lambda text: text.rstrip(),
    "blanks at line ends": lambda text: text.replace(b")\n", b") \t\n"),
}

SPELLINGS = {
    "tabs": lambda text: text.replace(b"  ", b"\t"),
    "upper-case commands": lambda text: re.sub(rb"(?m)(^ *|COMMAND |macro\()\w+(?=[( ])",
                                               lambda m: m[0].upper(), text)
    .replace(b"COMMAND demo_option", b"COMMAND Demo_Option"),
    "a blank before (": lambda text: re.sub(rb"(?m)^( *\w+)\(", rb"\1 (", text),
    "lower-case types": lambda text: text.replace(b"CACHE BOOL", b"CACHE bool"),
    **{f"{on} and {off}": lambda text, on=on, off=off:
       re.sub(rb"\bOFF\b", off.encode(), re.sub(rb"\bON\b", on.encode(), text))
       for on, off in (("yes", "no"), ("On", "Off"), ("TRUE", "FALSE"), ("y", "n"), ("1", "0"))},
}


def imported(workspace):
    return workspace.tfconfig("import", "--dry-run").stdout


def drift(workspace):
    return [(finding["file"], finding["line"], finding["message"])
            for finding in workspace.report("lint", "--enable=one-sided-option")["diagnostics"]]


def options_in_cmake(workspace):
    result = workspace.cmake("-L")
    workspace.test.assertEqual(result.returncode, 0, result.stderr)
    return {name.lower(): value.upper() in ("ON", "YES", "TRUE", "Y", "1")
            for name, value in re.findall(r"^DEMO_(\w+):\w+=(.*)", result.stdout, re.M)}


class HandWritten(unittest.TestCase):
    def project(self, change=lambda text: text, **options):
        workspace = support.Workspace(self, {"BUILD": ""}, **options)
        for path, text in PROJECT.items():
            workspace.write(path, change(text.encode()) if text else "")
        return workspace

    def test_the_clean_project_has_the_defaults_of_real_cmake(self):
        workspace = self.project()
        workspace.tfconfig("import")
        self.assertEqual({feature["name"]: feature["enabled"]
                          for feature in workspace.report("check")["features"]},
                         options_in_cmake(workspace))
        for part in ("help: Réseau et TLS", "go on defining HAS_GPU", "template: config.h.in"):
            self.assertIn(part, workspace.read("tfconfig.yaml"))

    def test_what_cmake_reads_alike_gives_the_same_result(self):
        clean = self.project()
        expected = options_in_cmake(clean), imported(clean), drift(clean)
        self.assertEqual(len(expected[2]), 6)
        for name, change in {**LAYOUTS, **SPELLINGS}.items():
            with self.subTest(name):
                saved = self.project(change)
                self.assertNotEqual(saved.snapshot(), clean.snapshot())
                self.assertEqual((options_in_cmake(saved), imported(saved), drift(saved)), expected)

    def test_folders_with_spaces_and_accents(self):
        expected = imported(self.project())
        saved = self.project(lambda text: text.replace(b"parts/helpers", rb"mes\ parts/helpers")
                             .replace(b'"parts"', b'"${PROJECT_SOURCE_DIR}/mes parts"')
                             .replace(b" parts", " pièces".encode()), name="Área de trabalho (2)")
        (saved.root / "parts").rename(saved.root / "mes pièces")
        self.assertIn("png", options_in_cmake(saved))
        self.assertEqual(imported(saved), expected.replace("parts/", "mes pièces/"))

    def test_latin_1_changes_only_the_accents_and_says_so(self):
        clean = self.project()
        saved = self.project(lambda text: text.decode().encode("latin-1"))
        self.assertEqual(options_in_cmake(saved), options_in_cmake(clean))
        self.assertEqual(drift(saved), drift(clean))
        note = "  # Check: its help is not UTF-8, so some of its characters were replaced.\n"
        self.assertEqual(imported(saved), imported(clean).replace("é", "\ufffd")
                         .replace("  net:\n", note + "  net:\n"))
        saved.report("import")
        saved.tfconfig("check")

    def test_utf_16_is_named(self):
        for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
            for path in ("CMakeLists.txt", "parts/helpers.cmake"):
                with self.subTest(encoding=encoding, path=path):
                    saved = self.project()
                    saved.write(path, PROJECT[path].encode(encoding))
                    self.assertNotEqual(saved.cmake().returncode, 0)
                    message = f"{path}:1:.*UTF-16"
                    self.assertRegex(saved.tfconfig("import", expect=2).stderr, message)
                    self.assertRegex(saved.tfconfig("lint", expect=1).stdout, message)

    def test_a_template_in_utf_16_is_named(self):
        saved = self.project()
        saved.write("config.h.in", PROJECT["config.h.in"].encode("utf-16"))
        self.assertRegex(imported(saved),
                         r"(?s)CMakeLists.txt:19: the macros of config.h.in.*UTF-16")

    def test_a_no_break_space_is_named(self):
        saved = self.project(lambda text: text.replace(b"LOG ON ", "LOG\u00a0ON\u00a0".encode()))
        self.assertNotIn("log", options_in_cmake(saved))
        self.assertIn("CMakeLists.txt:12: this command has a no-break space", imported(saved))
        saved.replace("CMakeLists.txt", "  demo_option", "\u00a0demo_option")
        self.assertNotEqual(saved.cmake().returncode, 0)
        self.assertIn("CMakeLists.txt:14:1: error: this is a no-break space",
                      saved.tfconfig("import", expect=2).stderr)


class Checkouts(unittest.TestCase):
    def test_diff_in_a_crlf_checkout(self):
        catalogue = CATALOGUE % "tfconfig/features.cmake" + (
            "settings:\n  cc:\n    default: >-\n      a\n      b\n"
            "    bazel: |-\n      build --copt=${value}\n")
        repository = Repository(self, {
            ".gitattributes": "* text eol=crlf\n", "tfconfig.yaml": catalogue,
            "où ça/run.bat": "bazel build --config=tls\ncmake -DENABLE_TLS\n"})
        repository.tfconfig("generate")
        repository.commit()

        def without_tls():
            repository.replace("tfconfig.yaml", "  tls:", "  # tls:")
            return repository.report("diff", "HEAD")["comparison"]

        expected = without_tls()
        self.assertEqual([use["line"] for difference in expected["differences"]
                          for use in difference["uses"]], [1, 2])
        repository.run("git", "rm", "-rqf", ".")
        repository.run("git", "reset", "--hard")
        self.assertIn("\r\n", repository.read("tfconfig.yaml"))
        self.assertIn("alters no configuration", repository.tfconfig("diff", "HEAD").stdout)
        self.assertEqual(without_tls(), expected)

    def test_diff_reads_a_revision_in_any_encoding(self):
        text = CATALOGUE % "false"
        repository = Repository(self)
        for saved in (text.encode("utf-16"), BOM + text.replace("\n", "\r\n").encode()):
            repository.write("tfconfig.yaml", saved)
            repository.commit()
            repository.write("tfconfig.yaml", text)
            self.assertIn("alters no configuration", repository.tfconfig("diff", "HEAD").stdout)


if __name__ == "__main__":
    support.main()
