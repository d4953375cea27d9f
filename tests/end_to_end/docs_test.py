"""The transcripts and the catalogues in the docs are real."""

import platform
import re
import shlex
import subprocess
import unittest

import support


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", (support.ROOT / page).read_text(), re.M | re.S)


class Docs(unittest.TestCase):
    def replay(self, page):
        """A YAML block is the catalogue for the console blocks that follow it."""
        workspace = support.Workspace(self)
        count = 0
        for language, text in blocks(page):
            if language == "yaml":
                workspace.write("tfconfig.yaml", text)
            for line, output in re.findall(r"^\$ tfconfig (.*)\n((?:[^$].*\n)*)",
                                           text if language == "console" else "", re.M):
                result = subprocess.run([support.TFCONFIG, *shlex.split(line)], cwd=workspace.root,
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
                self.assertEqual(result.stdout, output)
                count += 1
        self.assertGreater(count, 1)

    @unittest.skipUnless(platform.machine() == "x86_64", "the transcripts name an x86-64 host")
    def test_transcripts(self):
        self.replay("README.md")
        self.replay("docs/tutorial.md")

    def test_catalogues(self):
        texts = [text for page in ("README.md", "docs/catalogue.md", "docs/settings.md")
                 for language, text in blocks(page) if language == "yaml" and "repos:" not in text]
        self.assertGreater(len(texts), 3)
        for text in texts:
            whole = text if "features:" in text else text + "features:\n"
            support.Workspace(self, {"tfconfig.yaml": whole}).tfconfig("check")

    def test_every_variable_and_detector_is_in_the_manual(self):
        workspace = support.Workspace(self)
        variables, detectors = ((support.ROOT / "docs" / page).read_text()
                                for page in ("configure-py.md", "settings.md"))
        for catalogue in ("tensorflow-1", "tensorflow-2"):
            for setting in workspace.report("list", f"--catalogue={catalogue}")["settings"]:
                definition = setting["definition"]
                for name in definition["env"]:
                    self.assertIn(f"`{name}`", variables)
                if definition["detector"]:
                    self.assertIn(f"`{definition['detector']}`", detectors)

    def test_links_lead_to_files(self):
        for page in [support.ROOT / "README.md", *support.ROOT.glob("docs/*.md"),
                     *support.ROOT.glob("examples/*/README.md")]:
            for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page}: {target}")


if __name__ == "__main__":
    support.main()
