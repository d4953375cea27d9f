"""On random workspaces, every witness of lint fails in real Bazel, and a target that lint calls
clean passes under every combination of flags.

TFCONFIG_WORKSPACES sets how many workspaces each Bazel release gets, TFCONFIG_TARGETS their size,
TFCONFIG_SEED where the seeds start, and TFCONFIG_BAZELS the releases.
"""

import collections
import json
import os
import re
import shutil
import unittest

import yaml

import support
from random_workspace import RandomWorkspace, platform_rule

COUNT = int(os.environ.get("TFCONFIG_WORKSPACES", 1))
FIRST_SEED = int(os.environ.get("TFCONFIG_SEED", 0))
VERSIONS = os.environ.get("TFCONFIG_BAZELS", "").split() or support.BAZEL_VERSIONS
TARGETS = int(os.environ.get("TFCONFIG_TARGETS", 150))
MESSAGES = {
    "ambiguous-select": "Illegal ambiguous match",
    "no-matching-condition": "doesn't match this configuration",
    "duplicate-label": "is duplicated",
    "nested-select": "expected value of type",
    "unknown-condition": "no such|not a valid select|errors encountered resolving select",
}
TABLE = yaml.safe_load((support.ROOT / "features/platforms/table.yaml").read_text())["platforms"]
ROWS = {name: row["bazel_flags"] for name, row in TABLE.items() if "bazel_flags" in row}


def every_row_as_a_platform():
    def constraint(part):
        return TABLE[part].get("constraints", [f":{part}"])[0].split(":")[1]
    return "".join(platform_rule(row, *map(constraint, row.split("_", 1))) for row in ROWS)


class LintAgreementTest(unittest.TestCase):
    def analyse(self, flags):
        """The packages whose target passes, and Bazel's errors."""
        if tuple(flags) not in self.verdicts:
            events = self.bazel.workspace.scratch / "events.json"
            result = self.bazel("build", "--nobuild", "--keep_going", *flags,
                                f"--build_event_json_file={events}", "//...")
            self.assertIn(result.returncode, (0, 1), result.stderr)
            passed = set()
            for event in map(json.loads, events.read_text().splitlines()):
                label = event["id"].get("targetCompleted", {}).get("label", "")
                # SKIPPED is an incompatible target, and NO_BUILD one that was analysed.
                if event.get("aborted", {}).get("reason") in ("NO_BUILD", "SKIPPED"):
                    passed.update(re.findall(r"//(t\d+):t$", label))
            passed -= set(re.findall(r"^ERROR: \S*/(t\d+)/BUILD", result.stderr, re.MULTILINE))
            self.verdicts[tuple(flags)] = passed, result.stderr
        return self.verdicts[tuple(flags)]

    def witness_flags(self, finding, random):
        """A witness on a platform that the workspace has no flag for gets one here."""
        row = finding.get("platform", "linux_x86_64")
        if row == "linux_x86_64" or row in random.platforms:
            return finding["flags"]
        return [f"--platforms=//rows:{row}", *ROWS[row], *finding["flags"]]

    def check_witnesses(self, package, findings, random, where):
        for finding in findings:
            row = finding.get("platform")
            if row is None and finding["severity"] == "warning":
                continue  # A wrong key in a target that no build needs.
            is_on_linux = row in (None, "linux_x86_64") or f"--config={row}" in finding["flags"]
            if "as a tool" in finding["message"] and not is_on_linux:
                continue  # It takes another host.
            flags = self.witness_flags(finding, random)
            passed, errors = self.analyse(flags)
            self.assertFalse(package in passed, f"a false alarm: {finding}\n{where}")
            # Bazel names one fault of a target. On a platform that is not offered, that may be a
            # missing default, which lint lets pass there.
            if len(findings) == 1 and flags == finding["flags"]:
                own = [e for e in errors.split("ERROR: ") if f"/{package}/BUILD" in e]
                if finding["rule"] == "unknown-condition":  # Said once for all that name it.
                    own = [errors]
                self.assertTrue(re.search(MESSAGES[finding["rule"]], "".join(own)),
                                f"Bazel fails otherwise: {finding}\n{where}")
            self.counts[f"{finding['rule']} {finding['severity']}"] += 1
            for circumstance in ("as a tool", "behind a transition"):
                self.counts[circumstance] += circumstance in finding["message"]

    def findings_by_package(self, workspace, version, packages):
        """Asks about some at a time, since lint shows no more than 500 findings."""
        found = collections.defaultdict(list)
        for start in range(0, len(packages), 100):
            some = packages[start:start + 100]
            report = workspace.report("lint", f"--bazel-version={version}", *some, expect=None)
            self.assertEqual(report["lint"]["resolved_selects"], report["lint"]["selects"])
            self.assertLess(len(report["diagnostics"]), 500)
            for finding in report["diagnostics"]:
                package = finding["file"].split("/")[0]
                if finding["rule"] in MESSAGES and package in some:
                    found[package].append(finding)
        return found

    def check_seed(self, workspace, version, seed):
        random = RandomWorkspace(seed, TARGETS)
        for path in workspace.root.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
        for path, text in random.files.items():
            workspace.write(path, text)
        found = self.findings_by_package(workspace, version, ["c", *random.packages])
        workspace.write("rows/BUILD", every_row_as_a_platform())
        self.assertNotIn("c", found)

        self.verdicts = {}
        simple = [[*platform, *config]
                  for platform in ([], *([f"--config={name}"] for name in random.platforms))
                  for config in ([], ["--config=f0"], ["--config=f1"], ["--config=f2"])]
        for package in random.packages:
            where = f"seed {seed}, Bazel {version}, //{package}:t"
            self.check_witnesses(package, found[package], random, where)
            if not found[package]:
                self.counts["clean"] += 1
                for flags in random.combinations():
                    self.assertTrue(package in self.analyse(flags)[0], f"missed {flags}: {where}")
            if all(finding["severity"] != "error" for finding in found[package]):
                for flags in simple:
                    self.assertTrue(package in self.analyse(flags)[0], f"no error {flags}: {where}")
        self.counts["runs of Bazel"] += len(self.verdicts)

    def test_lint_agrees_with_bazel(self):
        for version in VERSIONS:
            with self.subTest(version):
                workspace = support.Workspace(self)
                self.bazel = support.Bazel(workspace, version)
                self.counts = collections.Counter()
                for seed in range(FIRST_SEED, FIRST_SEED + COUNT):
                    self.check_seed(workspace, version, seed)
                print(f"\nBazel {version}: {dict(sorted(self.counts.items()))}", flush=True)
                for kind in ("clean", "ambiguous-select error", "no-matching-condition error"):
                    self.assertGreater(self.counts[kind], 0, kind)
            self.doCleanups()


if __name__ == "__main__":
    support.main()
