"""Runs the tests of tests/page/, which drive the page in headless Chromium."""

import os
import shutil
import unittest

import support


class Page(unittest.TestCase):
    def test_in_chromium(self):
        if not (os.environ.get("CHROMIUM") or shutil.which("chromium")):
            support.unavailable("chromium is not on PATH, and CHROMIUM is not set")
        if not (support.ROOT / "node_modules/playwright-core").exists():
            support.unavailable("playwright-core is not installed: run `npm ci`")
        result = support.run(["node", support.ROOT / "tests/page/page.test.js"])
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)


if __name__ == "__main__":
    support.main()
