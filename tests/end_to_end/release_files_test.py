"""What a release is made from, as far as it can be checked without building one."""

import re
import unittest

import support

PINNING = (support.ROOT / "docs/pinning.md").read_text()


class ReleaseFiles(unittest.TestCase):
    def assert_silent(self, *command):
        result = support.run(command, support.ROOT)
        self.assertEqual((result.returncode, result.stdout + result.stderr), (0, ""))

    def test_actionlint_accepts_the_workflows(self):
        workspace = support.Workspace(self)
        workspace.write("manual.yml", re.search(r"^on: .*?(?=^```)", PINNING, re.M | re.S)[0])
        self.assert_silent(support.actionlint(), ".github/workflows/ci.yml",
                           workspace.root / "manual.yml")

    def test_buildifier_accepts_the_module(self):
        self.assert_silent(support.buildifier(), "--mode=check", "--lint=warn", "-r",
                           "release/bazel")

    def test_the_manual_pins_this_release(self):
        version = support.run([support.TFCONFIG, "--version"]).stdout.split()[1]
        named = re.findall(r'(?:tfconfig[-_]|version = ")(\d+\.\d+\.\d+)',
                           PINNING + (support.ROOT / "docs/install.md").read_text())
        self.assertEqual(set(named), {version})


if __name__ == "__main__":
    support.main()
