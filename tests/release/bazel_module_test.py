"""Real Bazel runs the module from its archive, pinned as pinning.md has it."""

import os
import unittest
import unittest.mock

import packages
import support


class Module(unittest.TestCase):
    def check(self, version, has_bzlmod):
        module, legacy, test = packages.pinning("Bazel")
        workspace = support.Workspace(self, {
            "MODULE.bazel" if has_bzlmod else "WORKSPACE": module if has_bzlmod else legacy,
            "BUILD": 'exports_files(["tfconfig.yaml"])\n',
            "tools/BUILD": test + 'tfconfig_test(name = "lint", catalogue = "//:tfconfig.yaml",'
                                  ' args = ["lint"])\n',
            "tfconfig.yaml": "features: {a: }\n"})
        self.enterContext(unittest.mock.patch.dict(
            os.environ, PATH=packages.path_without_tfconfig(),
            OFFLINE_BAZEL_BZLMOD="1" if has_bzlmod else ""))
        bazel = support.Bazel(workspace, version)

        def expect(code, *arguments, folder=""):
            # Bazel takes a file of --distdir by its name and checksum, and downloads nothing.
            result = support.run([*bazel.command, arguments[0], f"--distdir={packages.DIST}",
                                  *arguments[1:]], workspace.root / folder)
            self.assertEqual(result.returncode, code, result.stdout + result.stderr)
            return result.stdout

        def test_passes(name, should):
            return expect(0 if should else 3, "test", "--test_output=errors", f"//tools:{name}")

        test_passes("features_are_fresh", False)
        expect(0, "run", "@tfconfig", "--", "generate")
        test_passes("features_are_fresh", True)
        test_passes("lint", True)
        # No file that Bazel knows of changes here.
        workspace.replace("tfconfig/features.cmake", "ENABLE_A", "ENABLE_Z")
        self.assertIn("features.cmake", test_passes("features_are_fresh", False))

        expect(0, "run", "@tfconfig", "--", "generate")
        expect(0, "run", "@tfconfig", "--", "lint")
        workspace.write("lib/BUILD", 'filegroup(name = "f", srcs = select({":gone": []}))\n')
        self.assertIn("//lib:gone does not exist",
                      expect(1, "run", "@tfconfig", "--", "lint", "BUILD", folder="lib"))
        test_passes("lint", False)

        workspace.write_all({"deep/er/options.yaml": "features: {b: }\n", "deep/BUILD": """
            load("@tfconfig//:defs.bzl", "tfconfig_test")
            tfconfig_test(name = "other", catalogue = "er/options.yaml")"""})
        expect(3, "test", "//deep:other")
        expect(0, "run", "@tfconfig", "--", "generate", "--catalogue=deep/er/options.yaml")
        expect(0, "test", "//deep:other")

    def test_bazel_7(self):
        self.check("7.7.1", has_bzlmod=True)

    def test_bazel_9(self):
        self.check("9.0.0", has_bzlmod=True)

    def test_without_bzlmod(self):
        self.check("7.7.1", has_bzlmod=False)
