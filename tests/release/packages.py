"""The files of dist/, and what the tests of a release share. support.TFCONFIG is for Linux."""

import atexit
import functools
import os
import pathlib
import re
import shlex
import shutil
import sys
import tempfile

import support

DIST = support.ROOT / "dist"
SCRATCH = pathlib.Path(tempfile.mkdtemp(prefix="tfconfig-release-"))
atexit.register(shutil.rmtree, SCRATCH, ignore_errors=True)
LINT_CASES = ("lint_cases_test", "LintCasesTest.test_lint_finds_the_fault_and_nothing_else",
              "LintCasesTest.test_the_cases_that_bazel_does_not_judge")


def file(pattern):
    (path,) = DIST.glob(pattern)
    return path


@functools.cache
def program(platform):
    """The program, from the archive of that platform."""
    shutil.unpack_archive(file(f"tfconfig-*-{platform}.*"), SCRATCH / platform)
    return next((SCRATCH / platform).glob("*/bin/*"))


def script_for(*command):
    """A program named tfconfig that hands its arguments to the command."""
    path = pathlib.Path(tempfile.mkdtemp(dir=SCRATCH), "tfconfig")
    path.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
    path.chmod(0o755)
    return path


def assert_passes(test, tfconfig, name="any_system_test", *cases, **variables):
    """Runs tests of tests/end_to_end with another program."""
    result = support.run([sys.executable, "-B", support.ROOT / f"tests/end_to_end/{name}.py",
                          *cases], env={**os.environ, **variables, "TFCONFIG": str(tfconfig)})
    test.assertEqual(result.returncode, 0, result.stderr)


def pinning(section):
    """The blocks in a section of the release's pinning.md, with dist/ as their address."""
    page = file("pinning.md").read_text()
    page = re.sub(r"""[a-z]+://[^\s'"]+(?=/tfconfig-[^/\s]+\.(whl|tar))""", DIST.as_uri(), page)
    text = page.split(f"\n## {section}\n")[1].split("\n## ")[0]
    return re.findall(r"^```\w+\n(.*?)^```", text, re.M | re.S)


def path_without_tfconfig():
    return os.pathsep.join(folder for folder in os.environ["PATH"].split(os.pathsep)
                           if not shutil.which("tfconfig", path=folder))
