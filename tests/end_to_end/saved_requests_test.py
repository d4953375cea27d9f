"""Saved requests, generated files and folders as people and their editors leave them."""

import json
import unittest

import yaml

import support

CATALOGUE = """
    features: {a: , b: {default: true}, c: , d: }
    settings:
      version: {type: version, bazel: "build --define=v=${value}", cmake: {V: "${value}"}}
      owner: {cmake: {OWNER: "${value}"}}
      kit: {type: folder, bazel: "build --define=kit=${value}", cmake: {KIT: "${value}"}}
"""
CLEAN = """\
# Zoé's laptop
format: 1
platform: linux_arm64
requests:
  a: on  # for now
  b: off
  c: on
settings:
  version: 12.10
  owner: Zoé
"""
SETTINGS = {"version": "12.10", "owner": "Zoé"}
EDITABLE = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "a BOM": "\ufeff" + CLEAN,
    "a BOM before a key": "\ufeff" + CLEAN.partition("\n")[2],
    "a BOM, CRLF and no last newline": "\ufeff" + CLEAN.strip().replace("\n", "\r\n"),
    "no last newline": CLEAN.strip(),
    "tabs after colons": CLEAN.replace(": ", ":\t").replace("  #", "\t#"),
    "blanks at the ends of lines": CLEAN.replace("\n", " \t\n"),
    "other words": CLEAN.replace("a: on", "a: yes").replace("off", "FALSE").replace(": on", ": On"),
    "quoted keys": CLEAN.replace("a:", '"a":').replace("c:", "'c':").replace("owner", '"owner"'),
    "quoted values": CLEAN.replace("12.10", "'12.10'").replace("Zoé\n", '"Zo\\u00e9"\n'),
    "four spaces": CLEAN.replace("\n  ", "\n    "),
    "a document's start": "---\n" + CLEAN,
    "a document's start and end": "---\n" + CLEAN + "...\n",
    "a value on the next line": CLEAN.replace("owner: ", "owner:\n    "),
    "a folded value": CLEAN.replace("owner: ", "owner: >-\n    "),
    "flow style": "platform: linux_arm64\nrequests: {a: on, b: off, c: on}  # for now\n"
                  "settings: {version: 12.10, owner: Zoé}\n",
    "JSON": json.dumps({"platform": "linux_arm64", "requests": {"a": True, "b": False, "c": True},
                        "settings": SETTINGS}, indent=2),
}
READ_ONLY = {
    "anchors": (CLEAN.replace("a: on", "a: &both on").replace("c: on", "c: *both"), "anchors"),
    "UTF-16": (CLEAN.replace("\n", "\r\n").encode("utf-16"), "not UTF-8"),
    "a Latin-1 comment": (CLEAN.encode().replace("é".encode(), b"\xe9", 1), "not UTF-8"),
}
UNREADABLE = {
    "indented with a tab": CLEAN.replace("\n  ", "\n\t"),
    "lone carriage return": CLEAN.replace("\n", "\r"),
    "not UTF-8": CLEAN.encode("latin-1"),
    "'a' is defined twice": CLEAN.replace("c:", "a:"),
}
EDITS = ("disable a", "enable d", "reset c", "set version=12.20", "set owner=René",
         "reset owner", "configure kit=.", "enable b --platform=windows", "configure")


class SavedRequests(unittest.TestCase):
    def workspace(self, saved):
        workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE})
        workspace.write("tfconfig.local.yaml", saved)
        return workspace

    def meaning(self, workspace):
        report = workspace.report("list")
        return (report["platform"], support.enabled(report),
                {setting["name"]: setting["value"].replace(str(workspace.root), "ROOT")
                 for setting in report["settings"] if setting["value"]})

    def test_each_form_reads_as_the_clean_one(self):
        forms = {**EDITABLE, **{name: text for name, (text, _) in READ_ONLY.items()}}
        for name, text in forms.items():
            with self.subTest(name):
                self.assertEqual(self.meaning(self.workspace(text)),
                                 ("linux_arm64", {"a", "c"}, SETTINGS))

    def test_each_form_is_edited_as_the_clean_one(self):
        clean, meanings = self.workspace(CLEAN), []
        for edit in EDITS:
            clean.tfconfig(*edit.split())
            meanings.append(self.meaning(clean))
        self.assertEqual(meanings[-1],
                         ("windows_x86_64", {"b", "d"}, {"version": "12.20", "kit": "ROOT"}))
        for name, text in EDITABLE.items():
            with self.subTest(name):
                workspace = self.workspace(text)
                for edit, meaning in zip(EDITS, meanings):
                    workspace.tfconfig(*edit.split())
                    self.assertEqual(self.meaning(workspace), meaning, edit)
                edited = workspace.read("tfconfig.local.yaml")
                for kept in ("\ufeff", "# Zoé's laptop", "# for now"):
                    self.assertEqual(kept in edited, kept in text, edited)
                self.assertEqual(edited.count("\r\n"), edited.count("\n") * ("\r" in text))
                if name == "JSON":
                    json.loads(edited)
                elif "\t" not in text:  # PyYAML takes no tabs.
                    self.assertEqual(set(yaml.safe_load(edited)["requests"]), {"a", "b", "d"})

    def test_what_cannot_be_edited_or_read_is_named_and_kept(self):
        cases = [*READ_ONLY.values(), *((text, cause) for cause, text in UNREADABLE.items())]
        for text, cause in cases:
            for edit in ("disable a", "configure a=0"):
                with self.subTest(cause, edit=edit):
                    workspace = self.workspace(text)
                    before = workspace.snapshot()
                    self.assertRegex(workspace.tfconfig(*edit.split(), expect=2).stderr,
                                     rf"(?s)tfconfig.local.yaml:\d+:\d+: error: .*{cause}")
                    self.assertEqual(workspace.snapshot(), before)

    def test_a_file_with_nothing_in_it(self):
        for text in ("", "\ufeff", "\r\n", "# later", "---\n", "{}", "requests:"):
            with self.subTest(text):
                workspace = self.workspace(text)
                workspace.tfconfig("configure")
                workspace.tfconfig("enable", "a")
                self.assertEqual(self.meaning(workspace)[1], {"a", "b"})


class GeneratedFiles(unittest.TestCase):
    def test_a_crlf_checkout_is_not_stale_and_stays_crlf(self):
        for switches, start in (("define", ""), ("flag", "\ufeff")):
            workspace = support.Workspace(self, {
                "tfconfig.yaml": f"""
                    bazel: {{switches: {switches}}}
                    outputs: {{bazelrc: .bazelrc, build: BUILD, help: help.py, markdown: README.md,
                              presets: CMakePresets.json}}
                    profiles: {{release: {{enable: a}}}}
                    features:
                      a:
                """,
                "BUILD": "# tfconfig: begin build\n# tfconfig: end build\n",
                "README.md": "é\n<!-- tfconfig: begin markdown -->\n"
                             "<!-- tfconfig: end markdown -->"})
            workspace.tfconfig("generate")
            workspace.tfconfig("enable", "a")
            for name in workspace.snapshot():
                bom = "" if name.startswith((".tf_configure", "features.bzl")) else start
                workspace.write(name, bom + workspace.read(name).replace("\n", "\r\n"))
            before = workspace.snapshot()
            self.assertNotIn("stale", json.dumps(workspace.report("check")))
            for command in ("generate --check", "generate", "enable a"):
                workspace.tfconfig(*command.split())
            self.assertEqual(workspace.snapshot(), before)

            workspace.replace("tfconfig.yaml", "  a:", "  a: {help: More}\r\n  b:")
            workspace.tfconfig("generate")
            for name, content in workspace.snapshot().items():
                self.assertEqual(content.count(b"\n"), content.count(b"\r\n"), name)
                self.assertEqual(content[:3], before[name][:3], name)
            self.assertRegex(workspace.read("README.md"), r"(?s)é\r\n.*More.*markdown -->$")

    def test_markers_in_utf_16_are_explained(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": "features:\noutputs: {help: x.md}"})
        workspace.write("x.md", "# tfconfig: begin help\n# tfconfig: end help\n".encode("utf-16"))
        self.assertIn("save it as UTF-8", workspace.tfconfig("generate", expect=2).stderr)


class Folders(unittest.TestCase):
    def test_spaces_and_accents_reach_both_builds(self):
        workspace = support.Workspace(self, {
            "tfconfig.yaml": CATALOGUE,
            "mes outils/déjà vu": "",
            "CMakeLists.txt": """
                cmake_minimum_required(VERSION 3.16)
                project(probe NONE)
                include(tfconfig/features.cmake)
                file(WRITE "${CMAKE_BINARY_DIR}/seen" "${ENABLE_A} ${KIT}")
            """}, name="Zoé's work")
        workspace.tfconfig("generate")
        workspace.tfconfig("configure", "a=1", "kit=mes outils")
        kit = workspace.root / "mes outils"
        self.assertIn(f'\nbuild "--define=kit={kit}"\n', workspace.read(".tf_configure.bazelrc"))
        self.assertEqual(workspace.cmake().returncode, 0)
        self.assertEqual((workspace.scratch / "build/seen").read_bytes().decode(), f"ON {kit}")

    def test_a_name_that_is_not_utf_8_is_named(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE}, name="Zo\udce9")
        workspace.tfconfig("enable", "a")
        self.assertIn("is not UTF-8", workspace.tfconfig("set", "kit=.", expect=2).stderr)


if __name__ == "__main__":
    support.main()
