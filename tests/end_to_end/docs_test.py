"""The transcripts and the catalogues in the docs are real."""

import platform
import re
import unittest

import yaml

import support
from repository import Repository


def blocks_in(markdown):
    return re.findall(r"^```(\w*)\n(.*?)^```", markdown, re.M | re.S)


def blocks(page):
    return blocks_in((support.ROOT / page).read_text())


FILES = {"yaml": "tfconfig.yaml", "bazelrc": ".bazelrc", "starlark": "BUILD",
         "cmake": "CMakeLists.txt", "cpp": "main.cc"}


@unittest.skipUnless(platform.machine() == "x86_64", "the transcripts name an x86-64 host")
class Transcripts(unittest.TestCase):
    """Each block of a page is saved as its file, or, if it is a transcript, run in a shell."""

    def setUp(self):
        self.project = Repository(self)

    def replay(self, markdown):
        count = 0
        for language, text in blocks_in(markdown):
            if language in FILES:
                self.project.write(FILES[language], text)
            elif language == "console":
                for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M):
                    self.assert_prints(command, shown)
                    count += 1
        self.assertEqual(count, len(re.findall(r"^\$ ", markdown, re.M)))
        self.assertGreater(count, 1)

    def assert_prints(self, command, shown):
        """A line of three dots stands for any lines."""
        printed = support.run(["sh", "-c", f"{command} 2>&1"], self.project.root,
                              env=self.project.environment).stdout
        pattern = "(?:.*\n)*".join(map(re.escape, re.split(r"^\.\.\.\n", shown, flags=re.M)))
        self.assertTrue(re.fullmatch(pattern, printed), f"$ {command}\n{printed}")

    def commit_nccl_last(self):
        """The history that the tutorial asks its reader to suppose."""
        project = self.project
        project.write("MODULE.bazel", 'bazel_dep(name = "platforms", version = "0.0.10")\n'
                                      'bazel_dep(name = "rules_cc", version = "0.0.9")\n')
        project.write(".pre-commit-config.yaml", yaml.dump({"repos": [{
            "repo": "local",
            "hooks": yaml.safe_load((support.ROOT / ".pre-commit-hooks.yaml").read_text())[:1]}]}))
        with_nccl = project.snapshot()
        for path, nccl in (("tfconfig.yaml", r"  nccl:.*"),
                           ("BUILD", r'load\("//tfconfig.*?\n| \+ if_nccl\(.*?\)'),
                           ("CMakeLists.txt", r"if\(ENABLE_NCCL.*")):
            project.write(path, re.sub(nccl, "", project.read(path), flags=re.S))
        project.tfconfig("generate")
        project.commit("Adopt")
        for path in FILES.values():
            project.write(path, with_nccl[path])
        project.tfconfig("generate")
        project.commit("Add NCCL")
        project.run("pre-commit", "install")

    def test_readme(self):
        self.project.write(".gitignore", "tfconfig.local.yaml\n.tf_configure.*\n")
        self.replay((support.ROOT / "README.md").read_text())

    def test_tutorial(self):
        start, rollback = (support.ROOT / "docs/tutorial.md").read_text().split("## Roll it back")
        self.project.write("MODULE.bazel", 'bazel_dep(name = "rules_cc", version = "0.0.9")\n')
        self.project.write("cuda_ops.cc", "")
        self.project.write("nccl_ops.cc", "")
        self.replay(start)
        self.assertRegex(self.project.cmake().stdout, r"nccl +ON")
        self.assertEqual(self.project.cmake_build().returncode, 0)
        self.assertEqual(support.run([self.project.scratch / "build/demo"]).stdout, "CUDA 1\n")
        self.commit_nccl_last()
        self.replay(rollback)


class Docs(unittest.TestCase):
    def test_catalogues(self):
        pages = ["README.md", *(f"docs/{name}.md" for name in (
            "brings", "catalogue", "choices", "header", "own-interface", "probes", "settings"))]
        texts = [text for page in pages
                 for language, text in blocks(page) if language == "yaml" and "repos:" not in text]
        self.assertGreater(len(texts), len(pages))
        for text in texts:
            whole = text if "features:" in text else text + "features:\n"
            files = {"tfconfig.yaml": whole, "src/config.h.in": "#cmakedefine ENABLE_ZIP\n"}
            support.Workspace(self, files).tfconfig("check")

    def test_the_header_is_the_one_shown(self):
        (_, catalogue), (_, shown) = blocks("docs/header.md")[:2]
        workspace = support.Workspace(self, {"tfconfig.yaml": catalogue, "CMakeLists.txt": """
            cmake_minimum_required(VERSION 3.10)
            project(mylib NONE)
            include(tfconfig/features.cmake)
            configure_file(${TFCONFIG_HEADER} shown.h COPYONLY)
        """})
        workspace.tfconfig("generate")
        workspace.cmake()
        self.assertIn(shown, (workspace.scratch / "build/shown.h").read_text())

    def test_every_variable_and_detector_is_in_the_manual(self):
        workspace = support.Workspace(self)
        variables, detectors = ((support.ROOT / "docs" / page).read_text()
                                for page in ("configure-py.md", "settings.md"))
        for catalogue in ("tensorflow-1", "tensorflow-2.2", "tensorflow-2.15", "tensorflow-2",
                          "litert"):
            for setting in workspace.report("list", f"--catalogue={catalogue}")["settings"]:
                definition = setting["definition"]
                for name in definition["env"]:
                    self.assertIn(f"`{name}`", variables)
                if definition["detector"]:
                    self.assertIn(f"`{definition['detector']}`", detectors)

    def test_links_lead_to_files_and_sections(self):
        for page in [support.ROOT / "README.md", *support.ROOT.glob("docs/*.md"),
                     *support.ROOT.glob("examples/*/README.md")]:
            for path, section in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page}: {path}")
                if section:
                    headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
                    anchors = [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
                    self.assertIn(section, anchors, f"{page}: {path}")


if __name__ == "__main__":
    support.main()
