"""Runs the tests of tests/page/, which drive the page in headless Chromium and Firefox."""

import os
import shutil
import unittest

import support

TESTS = support.ROOT / "tests/page"


class Page(unittest.TestCase):
    def run_in(self, browser, files):
        if not (os.environ.get(browser.upper()) or shutil.which(browser)
                or shutil.which(f"{browser}-esr")):
            support.unavailable(f"{browser} is not on PATH, and {browser.upper()} is not set")
        if not (support.ROOT / "node_modules/playwright-core").exists():
            support.unavailable("playwright-core is not installed: run `npm ci`")
        for file in files:
            with self.subTest(file.name):
                result = support.run(["node", file])
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)

    def test_in_chromium(self):
        # Some give the page's flags to real Bazel. This installs it, or says why it cannot.
        support.Bazel(support.Workspace(self), "7.7.1")
        self.run_in("chromium", sorted({*TESTS.glob("*.test.js")} - {TESTS / "firefox.test.js"}))

    def test_in_firefox(self):
        self.run_in("firefox", [TESTS / "firefox.test.js"])


if __name__ == "__main__":
    support.main()
