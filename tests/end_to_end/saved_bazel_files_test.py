"""Bazel's files as people save them give the clean file's findings, or one that names the cause."""

import json
import unittest

import support

BOM = b"\xef\xbb\xbf"
BASELINE = "tfconfig.baseline.json"
# Each file takes part in a finding, or hides one, from its first line to its last.
FILES = {
    ".bazelversion": "5.4.1\n",
    ".bazelignore": "old\n# é\nolder\n",
    "old/BUILD": "(",
    "older/BUILD": "(",
    ".bazelrc": "build:both --define=a=1 \\\n  --define=b=1  # é\nimport %workspace%/more.rc\n",
    "more.rc": "build:x --config=gone\nbuild:y --copt=é --config=lost\n",
    "MODULE.bazel": "bazel_dep(name = 'lib')  # é\n"
                    "local_path_override(\n  module_name = 'lib',\n  path = 'v',\n)\n",
    "v/BUILD": "[config_setting(name = n, define_values = {n: '1'}) for n in ['a', 'b']]\n",
    "defs.bzl": "def f():\n  \"\"\"One\n  é.\"\"\"\n  return [] + \\\n"
                "    select({'@lib//:a': [], '@lib//:b': [], '//conditions:default': []})\n",
    "BUILD": "load(':defs.bzl', 'f')\nfilegroup(\n  name = 't',\n  srcs = f(),\n)\n"
             "# tfconfig: ignore=unknown-symbol\nsilent\nknown\nx = ['é', loud]\n",
    BASELINE: json.dumps({"format": 1, "findings": [
        {"file": "BUILD", "rule": "unknown-symbol", "subject": "'known' is not defined",
         "error": True}]}, indent=2) + "\n",
}
CLEAN = [("BUILD", 9, 11, "unknown-symbol"), ("defs.bzl", 5, 5, "ambiguous-select"),
         ("more.rc", 1, 9, "undefined-config"), ("more.rc", 2, 18, "undefined-config")]
STARLARK = ("BUILD", "defs.bzl", "MODULE.bazel")
RC = (".bazelrc", "more.rc")
ALL = (*STARLARK, *RC, ".bazelversion", ".bazelignore", BASELINE)


def places(diagnostics):
    return [(d["file"], d["line"], d["column"], d["rule"]) for d in diagnostics]


class SavedFiles(unittest.TestCase):
    def lint(self, path, content, name="workspace"):
        workspace = support.Workspace(self, name=name)
        for other, text in {**FILES, path: content}.items():
            workspace.write(other, text)
        return workspace.report("lint", expect=None)["diagnostics"]

    def assert_same(self, paths, save):
        for path in paths:
            with self.subTest(path):
                self.assertEqual(places(self.lint(path, save(FILES[path]))), CLEAN)

    def assert_named(self, paths, save, cause):
        for path in paths:
            with self.subTest(path):
                found = self.lint(path, save(FILES[path]))
                self.assertIn(cause, " ".join(d["message"] for d in found if d["file"] == path))

    def test_crlf(self):
        self.assert_same(ALL, lambda text: text.replace("\n", "\r\n"))

    def test_no_last_newline(self):
        self.assert_same(ALL, lambda text: text.rstrip("\n"))

    def test_latin_1(self):
        self.assert_same(ALL, lambda text: text.encode("latin-1"))
        self.assert_named([BASELINE], lambda text: text.replace("known", "é").encode("latin-1"),
                          "not UTF-8")

    def test_tabs(self):
        self.assert_same(("BUILD", "MODULE.bazel", ".bazelrc", BASELINE),
                         lambda text: text.replace("  ", "\t"))
        self.assert_same(("more.rc",), lambda text: text.replace(" ", "\t"))
        self.assert_same((".bazelversion",), lambda text: "\t" + text)
        self.assert_named(("defs.bzl",), lambda text: text.replace("  ", "\t"), "tabs")
        self.assert_named((".bazelignore",), lambda text: "\t" + text, "blanks around old")

    def test_byte_order_mark(self):
        self.assert_same((".bazelversion", BASELINE), lambda text: BOM + text.encode())
        self.assert_same((".bazelrc", ".bazelignore"), lambda text: BOM + b"# c\n" + text.encode())
        self.assert_named((*STARLARK, *RC, ".bazelignore"), lambda text: BOM + text.encode(),
                          "byte order mark")

    def test_a_byte_order_mark_hides_no_other_finding_in_starlark(self):
        self.assertEqual(places(self.lint("BUILD", BOM + FILES["BUILD"].encode())),
                         [("BUILD", 1, 1, "syntax-error"), *CLEAN])

    def test_utf_16(self):
        for encoding in ("utf-16", "utf-16-le", "utf-16-be"):
            self.assert_named(ALL, lambda text: text.encode(encoding), "UTF-16")
        workspace = support.Workspace(self, {"tfconfig.yaml": "features: {a: }"})
        workspace.write(".bazelversion", "5.4.1\r\n".encode("utf-16"))
        self.assertRegex(workspace.tfconfig("generate").stderr, ".bazelversion:1: .*UTF-16")

    def test_bare_cr(self):
        self.assert_same((".bazelversion", ".bazelignore", BASELINE),
                         lambda text: text.replace("\n", "\r"))
        self.assert_named((*STARLARK, *RC), lambda text: text.replace("\n", "\r"), "bare CR")

    def test_a_folder_with_spaces_and_accents(self):
        self.assertEqual(places(self.lint("BUILD", FILES["BUILD"], name="mes projets é")), CLEAN)
        self.assertIn(("a é/BUILD", 1, 1, "unknown-symbol"), places(self.lint("a é/BUILD", "x")))
        workspace = support.Workspace(self, {
            ".bazelrc": 'import "%workspace%/a é/rc"', "a é/rc": "build --config=gone",
            ".bazelignore": "b é", "b é/BUILD": "("})
        self.assertEqual(places(workspace.report("lint", expect=1)["diagnostics"]),
                         [("a é/rc", 1, 7, "undefined-config")])

    def test_an_updated_baseline_keeps_its_line_ends(self):
        workspace = support.Workspace(self, {"BUILD": "gone"})
        workspace.tfconfig("lint", "--update-baseline")
        self.assertEqual(json.loads(workspace.read(BASELINE))["format"], 1)
        checked_out = workspace.read(BASELINE).replace("\n", "\r\n")
        workspace.write(BASELINE, checked_out)
        workspace.tfconfig("lint", "--update-baseline")
        self.assertEqual(workspace.read(BASELINE), checked_out)


class BazelAgrees(unittest.TestCase):
    def test_lint_objects_to_the_packages_that_bazel_cannot_load(self):
        rule = b"filegroup(name = 't')\n"
        lengths = b"len('''a\r\nb'''), len(r'''a\r\nb'''), len(r'a\\\r\nb'), len('a\\\r\nb')"
        packages = {
            "bom": BOM + b"# c\n" + rule, "latin": b"# \xe9\n" + rule, "feed": b"\f\n" + rule,
            "utf16": rule.decode().encode("utf-16"), "cr": b"x = 1\r" + rule[:-1] + b"\r",
            "tab": b"filegroup(\n\tname = 't')",
            "crlf": b"filegroup(name = 't', srcs = ['4442', '%d%d%d%d' % (" + lengths + b")])\r\n",
            "first": b"(", "plain": b"(", "blank": b"(",
        }
        workspace = support.Workspace(self)
        bazel = support.Bazel(workspace, support.BAZEL_VERSIONS[1])
        workspace.write(".bazelignore", BOM + b"first\r\nplain\r\nblank \r\n")
        for name, content in packages.items():
            workspace.write(f"{name}/BUILD", content)
        errors = bazel("query", "--keep_going", "//...").stderr
        refused = {name for name in packages if f"/{name}/BUILD:" in errors}
        self.assertEqual(refused, {"bom", "feed", "utf16", "cr", "crlf", "first", "blank"}, errors)
        found = workspace.report("lint", expect=1)["diagnostics"]
        self.assertEqual({d["file"].split("/")[0] for d in found}, refused | {".bazelignore"})


if __name__ == "__main__":
    support.main()
