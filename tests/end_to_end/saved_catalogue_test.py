"""A catalogue as people save or type it gives the same files, or a message that names the cause."""

import json
import unittest

import yaml

import support

CLEAN = """\
# Optional parts
project: Café
features:
  cuda:
    help: NVIDIA CUDA
    platforms: [linux, windows]
  nccl:
    help: Kommunikation über GPUs 🚀
    default: true
    platforms: [linux, windows]
    requires: cuda
  hdfs:
    manual: false
settings:
  cuda_version:
    type: version
    default: "12.10"
"""
CRLF = CLEAN.replace("\n", "\r\n")
SAME = {
    "CRLF": CRLF,
    "mixed line ends": CLEAN.replace("\n", "\r\n", 5),
    "BOM": "\ufeff" + CLEAN,
    "BOM and CRLF": "\ufeff" + CRLF,
    "UTF-16 from PowerShell": ("\ufeff" + CRLF).encode("utf-16-le"),
    "UTF-16, big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "no last newline": CLEAN.rstrip(),
    "tabs after colons and at line ends": CLEAN.replace(": ", ":\t").replace("\n", "\t\n"),
    "yes and no": CLEAN.replace("true", "yes").replace("false", "no"),
    "On and Off": CLEAN.replace("true", "On").replace("false", "Off"),
    "TRUE and FALSE": CLEAN.replace("true", "TRUE").replace("false", "FALSE"),
    "a bare 12.10": CLEAN.replace('"', ""),
    "quoted keys": CLEAN.replace("nccl:", '"nccl":').replace("help:", "'help':"),
    "flow style": yaml.dump(yaml.safe_load(CLEAN), default_flow_style=True, sort_keys=False),
    "JSON": json.dumps(yaml.safe_load(CLEAN), ensure_ascii=False),
    "JSON with tabs": json.dumps(yaml.safe_load(CLEAN), ensure_ascii=False, indent="\t"),
    "anchors": CLEAN.replace("[linux, windows]", "&both [linux, windows]", 1).replace(
        ": [linux, windows]", ": *both"),
    "a merge key": CLEAN.replace("cuda:\n", "cuda: &gpu\n").replace(
        "platforms: [linux, windows]\n    requires", "<<: *gpu\n    requires"),
    "document marks": f"%YAML 1.2\n---\n{CLEAN}...\n",
}
REFUSED = {
    "tabs as indentation": (CLEAN.replace("  ", "\t"), r"yaml:4:\d+: .*tab"),
    "Latin-1": (CLEAN.encode("latin-1", "ignore"), r"yaml:2:10: .*not UTF-8"),
    "a merge conflict": (f"<<<<<<< HEAD\n{CLEAN}=======\n>>>>>>> b\n", r"yaml:1:1: .*conflict"),
    "format 2.0": (f"format: 2.0\n{CLEAN}", r"format 2.0.*\n(.*\n)*.*newer tfconfig"),
    "lone CR": (CLEAN.replace("\n", "\r"), r"yaml:1:\d+: .*carriage return"),
    "CR CR LF": (CLEAN.replace("\n", "\r\r\n"), r"yaml:1:\d+: .*carriage return"),
    "a no-break space in a condition": (CLEAN.replace("requires: ", "requires: not\xa0"),
                                        r"yaml:11:.*no-break space"),
    "a backslash in an output": (CLEAN + "outputs: {cmake: a\\b.cmake}", r"has a backslash"),
    "an output in ~": (CLEAN + "outputs: {cmake: ~/b.cmake}", r"outside the project's files"),
    "a no-break space": (CLEAN.replace("requires: ", "requires:\xa0"), r"yaml:11:.*space"),
    "an accent in a name": (CLEAN.replace("hdfs", "hdfé"), r"yaml:12:3: .*\n(.*\n)*.*ASCII"),
    "JSON's escape of an emoji": (json.dumps(yaml.safe_load(CLEAN)), r"yaml:1:\d+: .*escape"),
    "a typo in UTF-16": (("\ufeff" + CRLF.replace(": cuda", ": cdua")).encode("utf-16-le"),
                         r"yaml:11:15: .*'cdua'\n.*did you mean 'cuda'"),
}


class SavedCatalogue(unittest.TestCase):
    def workspace(self, content, included=False):
        workspace = support.Workspace(self, name="mes projets é")
        workspace.write("my parts é/all.yaml" if included else "tfconfig.yaml", content)
        if included:
            workspace.write("tfconfig.yaml", "include: my parts é/*.yaml\n")
        return workspace

    def result_of(self, content, included=False):
        workspace = self.workspace(content, included)
        workspace.tfconfig("generate")
        generated = {path: text for path, text in workspace.snapshot().items()
                     if path.startswith("tfconfig/")}
        return generated, workspace.tfconfig("list").stdout

    def test_the_same_result(self):
        clean = self.result_of(CLEAN)
        self.assertIn("12.10", clean[1])
        self.assertIn("über GPUs 🚀", clean[1])
        for name, content in SAME.items():
            with self.subTest(name):
                self.assertNotEqual(content, CLEAN)
                self.assertEqual(self.result_of(content), clean)
                self.assertEqual(self.result_of(content, included=True), clean)

    def test_a_message_that_names_the_cause(self):
        for name, (content, message) in REFUSED.items():
            with self.subTest(name):
                refusal = self.workspace(content).tfconfig("check", expect=2)
                self.assertRegex(refusal.stderr, message)


if __name__ == "__main__":
    support.main()
