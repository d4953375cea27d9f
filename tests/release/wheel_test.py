"""The wheel, and the lines of pinning.md that install it for pre-commit and GitHub Actions."""

import json
import os
import re
import sys
import unittest

import yaml

import packages
import support
from repository import Repository

SOUND = """config_setting(name = "fast", values = {"compilation_mode": "opt"})
filegroup(name = "f", srcs = select({":fast": [], "//conditions:default": []}))
"""
BROKEN = SOUND.replace('":fast"', '":fats"')


def new_environment(test, scratch):
    result = support.run([sys.executable, "-m", "venv", scratch / "venv"])
    test.assertEqual(result.returncode, 0, result.stderr)
    return scratch / "venv/bin"


def project(test):
    repository = Repository(test, {"WORKSPACE": "", "BUILD": SOUND,
                                   "tfconfig.yaml": "features: {a: , b: {requires: a}}\n"})
    repository.environment |= {"PATH": packages.path_without_tfconfig(), "PIP_NO_INDEX": "1"}
    repository.tfconfig("generate")
    return repository


class Wheel(unittest.TestCase):
    def test_pip_picks_it_and_it_does_the_main_job(self):
        programs = new_environment(self, support.Workspace(self).scratch)
        installed = support.run([programs / "pip", "install", "--no-index", "--find-links",
                                 packages.DIST, "tfconfig"])
        self.assertEqual(installed.returncode, 0, installed.stderr)
        packages.assert_passes(self, programs / "tfconfig")
        self.assertEqual(support.run([programs / "python", "-m", "tfconfig", "--version"]).stdout,
                         support.run([support.TFCONFIG, "--version"]).stdout)
        support.run([programs / "pip", "uninstall", "--yes", "tfconfig"])
        self.assertFalse((programs / "tfconfig").exists())

    def test_pip_finds_one_for_each_other_platform(self):
        scratch = support.Workspace(self).scratch
        pip = new_environment(self, scratch) / "pip"
        for platform, archive in (("manylinux2014_aarch64", "linux-arm64"),
                                  ("musllinux_1_1_x86_64", "linux-x86_64"),
                                  ("win_amd64", "windows-x86_64")):
            support.run([pip, "install", "--no-index", "--find-links", packages.DIST, "tfconfig",
                         "--only-binary=:all:", "--platform", platform, "-t", scratch / platform])
            program = packages.program(archive)
            self.assertTrue((scratch / platform / "bin" / program.name).read_bytes()
                            == program.read_bytes(), platform)


class PreCommit(unittest.TestCase):
    def setUp(self):
        self.project = project(self)
        self.project.write(".pre-commit-config.yaml", packages.pinning("Pre-commit")[0])
        self.project.run("pre-commit", "install")

    def test_the_hooks_install_themselves_and_refuse_faults(self):
        self.project.run("sh", "-c", "! command -v tfconfig")
        self.assertRegex(self.project.commit(), r"tfconfig lint\.+Passed")
        self.project.write("BUILD", BROKEN)
        self.assertIn("//:fats does not exist", self.project.commit(expect=1))
        self.project.write("BUILD", SOUND)
        self.project.write("tfconfig.yaml", "features: {a: }\n")
        self.assertRegex(self.project.commit(expect=1), r"tfconfig generate\.+Failed")
        self.project.commit()

    def test_a_wheel_with_another_checksum_is_refused(self):
        config = self.project.read(".pre-commit-config.yaml")
        self.project.write(".pre-commit-config.yaml", re.sub(r"(?<=sha256=)\w+", "0" * 64, config))
        self.assertIn("DO NOT MATCH THE HASHES", self.project.commit(expect=1))


class GithubActions(unittest.TestCase):
    """The steps of the first job run in bash, as on a runner."""

    def setUp(self):
        self.workflow = packages.pinning("GitHub Actions")[0]
        self.project = project(self)
        self.project.commit()
        self.project.run("git", "update-ref", "refs/remotes/origin/main", "HEAD")

    def run_job(self):
        """Returns what it printed, and whether all steps passed."""
        scratch = self.project.scratch
        environment = self.project.environment | {
            "GITHUB_BASE_REF": "main", "GITHUB_OUTPUT": str(scratch / "output"),
            "GITHUB_STEP_SUMMARY": str(scratch / "summary")}
        environment["PATH"] = f"{new_environment(self, scratch)}{os.pathsep}{environment['PATH']}"
        steps = [step.get("run", "") for step in
                 yaml.safe_load(self.workflow)["jobs"]["plan"]["steps"]]
        result = support.run(["bash", "-ec", "\n".join(steps)], self.project.root, env=environment)
        return result.stdout + result.stderr, result.returncode == 0

    def test_a_sound_change_gets_a_summary_and_a_matrix(self):
        self.project.write("tfconfig.yaml", "features: {a: , b: {requires: a}, zstd: }\n")
        self.project.tfconfig("generate")
        self.project.commit()
        printed, passed = self.run_job()
        self.assertTrue(passed, printed)
        self.assertIn("zstd", self.project.read("../summary"))
        rows = json.loads(self.project.read("../output").removeprefix("matrix="))["include"]
        self.assertEqual({row["os"] for row in rows}, {"linux", "macos", "windows"})

    def test_a_broken_select_is_an_annotation(self):
        self.project.write("BUILD", BROKEN)
        printed, passed = self.run_job()
        self.assertFalse(passed)
        self.assertRegex(printed, r"(?m)^::error file=BUILD,line=2,.*//:fats does not exist")
