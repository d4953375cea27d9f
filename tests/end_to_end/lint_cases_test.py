"""Small workspaces in tests/cases/lint, each with one fault or none. Lint and Bazel both judge.

case.json gives the Bazel release, the rule that the fault belongs to (or null), a target, and flags
with which that target fails. Those in lint-unbuilt need a repository, a release or a build that is
not at hand, or are about what is worth reporting, so Bazel does not judge them. A fine one may have
findings of its `tolerated` severity.
"""

import json
import re
import shutil
import unittest

import support

CASES = {path.parent: json.loads(path.read_text())
         for path in sorted((support.ROOT / "tests/cases/lint").glob("*/case.json"))}
SILENT_IN_BAZEL = {"dead-branch", "inverted-switch", "overruled-constraint"}


class LintCasesTest(unittest.TestCase):
    def alarms(self, workspace):
        report = workspace.report("lint", expect=None)
        self.assertEqual(report["lint"]["failed_statements"], 0)
        # The edits count bytes, which line ends change.
        return [{**finding, "edits": [edit["text"] for edit in finding["edits"]]}
                for finding in report["diagnostics"]
                if finding["severity"] != "note" and finding["rule"] not in SILENT_IN_BAZEL]

    def test_lint_finds_the_fault_and_nothing_else(self):
        self.assertGreater(len(CASES), 0)
        for folder, case in CASES.items():
            with self.subTest(folder.name):
                rules = [f["rule"] for f in self.alarms(support.Workspace(self, copy_of=folder))]
                self.assertEqual(rules, [case["fault"]] if case["fault"] else [])

    def test_the_cases_that_bazel_does_not_judge(self):
        paths = sorted((support.ROOT / "tests/cases/lint-unbuilt").glob("*/case.json"))
        self.assertGreater(len(paths), 0)
        for path in paths:
            with self.subTest(path.parent.name):
                case = json.loads(path.read_text())
                report = support.Workspace(self, copy_of=path.parent).report("lint", expect=None)
                rules = [finding["rule"] for finding in report["diagnostics"]
                         if finding["severity"] not in ("note", case.get("tolerated"))]
                self.assertEqual(rules, [case["fault"]] if case["fault"] else [])

    def test_line_ends_change_nothing(self):
        for folder in CASES:
            with self.subTest(folder.name):
                workspace = support.Workspace(self, copy_of=folder)
                expected = self.alarms(workspace)
                for path, content in workspace.snapshot().items():
                    workspace.write(path, content.replace(b"\n", b"\r\n"))
                self.assertEqual(self.alarms(workspace), expected)

    def test_a_rule_finds_the_same_without_the_others(self):
        manual = (support.ROOT / "docs/lint-rules.md").read_text()
        rules = re.findall(r"^### ([a-z-]+)$", manual, re.M)
        for folder in CASES:
            workspace = support.Workspace(self, copy_of=folder)
            together = workspace.report("lint", expect=None)["diagnostics"]
            for rule in {finding["rule"] for finding in together}:
                with self.subTest(folder.name, rule=rule):
                    others = [f"--disable={other}" for other in rules if other != rule]
                    self.assertEqual(workspace.report("lint", *others, expect=None)["diagnostics"],
                                     [finding for finding in together if finding["rule"] == rule])

    def check_with_bazel(self, bazel, case):
        def builds(*arguments):
            return bazel("build", "--nobuild", *arguments).returncode == 0

        if case["fault"]:
            self.assertFalse(builds(case["target"], *case["flags"]))
            for finding in self.alarms(bazel.workspace):
                if finding["flags"] != case["flags"]:
                    self.assertFalse(builds(case["target"], *finding["flags"]), finding)
            return
        rc = bazel.workspace.root / ".bazelrc"
        names = re.findall(r"^build:(\S+)", rc.read_text(), re.MULTILINE) if rc.exists() else []
        configs = [f"--config={name}" for name in dict.fromkeys(names)]
        for flags in [[], *([config] for config in configs), *([configs] * (len(configs) > 1))]:
            self.assertTrue(builds("//...", *flags), flags)

    def test_bazel_agrees_with_each_case_and_each_witness(self):
        for version in sorted({case["bazel"] for case in CASES.values()}):
            workspace = support.Workspace(self)
            bazel = support.Bazel(workspace, version)
            for folder, case in CASES.items():
                if case["bazel"] != version:
                    continue
                workspace.clear()
                shutil.copytree(folder, workspace.root, dirs_exist_ok=True,
                                copy_function=shutil.copy)  # Bazel goes by the dates of files.
                with self.subTest(folder.name):
                    self.check_with_bazel(bazel, case)
            self.doCleanups()


if __name__ == "__main__":
    support.main()
