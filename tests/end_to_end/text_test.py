"""A user's text stays text in every output, and generated files pass the usual tools."""

import html
import json
import random
import re
import sys
import unittest

import jsonschema
import yaml

import probe
import support
from random_catalogue import Catalogue

TEXT = r"""say "hi" 'é' #1 $HOME ${x} @y@ $(z) a;b ]] [[ %s {0} <b> | `c` *d* C:\new\ """.strip()
FOLDER = """odd "é" #1 $x; a"""
PACKAGE = """odd "pkg" #1 $x; a"""


def awkward_workspace(test, style="define", name="workspace"):
    workspace = support.Workspace(test, name=name)
    workspace.write("tfconfig.yaml", json.dumps({
        "project": TEXT,
        "bazel": {"package": f"//{PACKAGE}", "switches": style, "version": "5.4.1"},
        "outputs": {"bazelrc": f"{FOLDER}/x.rc", "cmake": f"{FOLDER.replace(';', '')}/x.cmake",
                    "help": "help.py", "markdown": f"{FOLDER}/x.md"},
        "features": {
            "a": {"help": TEXT, "bazel": {"enable": {"options": [f"--define=probe_a={TEXT}"]}}},
            "b": {"help": f"two\nlines {TEXT}"},
        },
        "rules": [{"require": "not b", "message": TEXT}],
    }, ensure_ascii=False))
    workspace.tfconfig("generate")
    probe.install(workspace, bzl=f"//{PACKAGE}:features.bzl", rc=f"{FOLDER}/x.rc",
                  module=f"{FOLDER.replace(';', '')}/x.cmake")
    return workspace


def spellings_of_text():
    """Some releases of Bazel show each byte of UTF-8 as a character."""
    return TEXT, TEXT.encode().decode("latin-1")


class UsersText(unittest.TestCase):
    def test_in_bazel(self):
        for version, style in zip(support.BAZEL_VERSIONS, ("define", "flag", "define")):
            with self.subTest(version):
                workspace = awkward_workspace(self, style)
                bazel = support.Bazel(workspace, version)
                workspace.tfconfig("enable", "a")
                seen, log = probe.ask_bazel(bazel)
                self.assertTrue(seen, log)
                self.assertEqual(seen["macros"], ["a"])
                self.assertIn(seen["variables"]["probe_a"], spellings_of_text())
                seen, log = probe.ask_bazel(bazel, "--config=b")
                self.assertTrue(any(text in log for text in spellings_of_text()), log)

    def test_in_cmake(self):
        workspace = awkward_workspace(self, name="my work é")  # Old Bazel could not start here.
        seen, log = probe.ask_cmake(workspace, "-DENABLE_A=ON", "-Dx=no", "-Dy=no")
        self.assertEqual(seen["variables"], {"a"})
        self.assertIn(f"Features of {TEXT} on ", log)
        self.assertIn(f"// {TEXT} (ON, OFF or AUTO)", workspace.cmake("-N", "-LH").stdout)
        self.assertIn(f" {TEXT}\n", workspace.cmake("-DENABLE_B=ON").stderr)

    def test_in_help_markdown_and_json(self):
        workspace = awkward_workspace(self)
        self.assertIn(f"{TEXT}\n", support.run([sys.executable, "help.py"], workspace.root).stdout)
        workspace.replace("tfconfig.yaml", "help.py", "help.sh")
        workspace.tfconfig("generate")
        self.assertIn(f"{TEXT}\n", support.run(["sh", "help.sh"], workspace.root).stdout)

        row = next(line for line in workspace.read(f"{FOLDER}/x.md").splitlines() if "`a`" in line)
        cell = re.split(r"(?<= )\|", row)[1].strip()
        self.assertNotRegex(re.sub(r"\\.", "", cell), r"[<>|`*\[\]$]")
        self.assertEqual(html.unescape(re.sub(r"\\(.)", r"\1", cell)), TEXT)

        helps = [feature["definition"]["help"] for feature in workspace.report("list")["features"]]
        self.assertEqual(helps, [TEXT, f"two lines {TEXT}"])


class Buildifier(unittest.TestCase):
    def assert_clean(self, workspace):
        workspace.tfconfig("generate")
        result = support.run([support.buildifier(), "-mode=diff", "-diff_command=diff -u",
                              "-lint=warn", "-r", "."], workspace.root)
        self.assertEqual((result.returncode, result.stdout + result.stderr), (0, ""))

    def test_whole_files(self):
        self.assert_clean(support.Workspace(self))
        self.assert_clean(support.Workspace(self, {"tfconfig.yaml": "features:"}))
        for seed in range(40):
            catalogue = Catalogue(random.Random(seed))
            self.assert_clean(support.Workspace(self, {
                "tfconfig.yaml": catalogue.yaml(support.BAZEL_VERSIONS[seed % 3]),
                "config.h.in": catalogue.template or ""}))

    def test_awkward_text(self):
        workspace = awkward_workspace(self, "flag")
        for name in ("BUILD", "probe.bzl"):
            (workspace.root / "probe" / name).unlink()
        self.assert_clean(workspace)

    def test_regions(self):
        workspace = support.Workspace(self, copy_of=support.ROOT / "examples/nccl")
        self.assert_clean(workspace)


class JsonSchema(unittest.TestCase):
    schema_text = (support.ROOT / "docs/tfconfig.schema.json").read_text()
    validator = jsonschema.Draft7Validator(json.loads(schema_text))

    def test_the_shipped_one_is_fresh_and_sound(self):
        self.assertEqual(support.Workspace(self).tfconfig("emit", "schema").stdout,
                         self.schema_text, "run: tfconfig emit schema > docs/tfconfig.schema.json")
        self.validator.check_schema(self.validator.schema)

    def test_accepts_what_tfconfig_accepts(self):
        paths = [*support.ROOT.glob("features/**/*.yaml"),
                 *support.ROOT.glob("examples/*/tfconfig.yaml")]
        # The tables of traits are no catalogues, and only built-in files may use traits.
        paths = [path for path in paths if path.parent.name != "checkouts"
                 and not re.search(r"\bif:", path.read_text())]
        self.assertIn(support.ROOT / "examples/nccl/tfconfig.yaml", paths)
        for path in paths:
            self.validator.validate(yaml.safe_load(path.read_text()))
        for seed in range(20):
            self.validator.validate(json.loads(Catalogue(random.Random(seed)).yaml("7")))

    def test_rejects_what_tfconfig_rejects(self):
        for text in ("featurs:", "features: [a]", "features: {a: {require: b}}",
                     "features: {a: {bazel: {enable: [x]}}}", "features:\nrules: {require: linux}"):
            self.assertFalse(self.validator.is_valid(yaml.safe_load(text)), text)
            support.Workspace(self, {"tfconfig.yaml": text}).tfconfig("check", expect=2)


if __name__ == "__main__":
    support.main()
