"""What the end-to-end tests share: a scratch workspace, and the real tools that judge it."""

import json
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
TFCONFIG = os.environ.get("TFCONFIG", str(ROOT / "build/tfconfig"))
BAZEL_VERSIONS = ("5.4.1", "7.7.1", "9.0.0")
CACHE = pathlib.Path(os.environ.get("XDG_CACHE_HOME", pathlib.Path.home() / ".cache"))
RULES_CC = 'bazel_dep(name = "rules_cc", version = "0.2.14")\n'
SKIPPED = 77  # What ctest is told to report as a skip.


def run(command, cwd=None, **options):
    return subprocess.run([str(word) for word in command], cwd=cwd, capture_output=True,
                          encoding="utf-8", errors="replace", stdin=subprocess.DEVNULL, **options)


def unavailable(why):
    if os.environ.get("CI"):
        raise AssertionError(f"under CI no test may be skipped: {why}")
    raise unittest.SkipTest(why)


def from_conda(package, name):
    prefix = CACHE / "tfconfig" / package.replace("=", "-")
    program = prefix / "bin" / name
    if not program.exists() and shutil.which("micromamba"):
        run(["micromamba", "create", "-q", "-y", "-p", prefix, "-c", "conda-forge", package])
    if not program.exists():
        unavailable(f"{package} is not installed, and micromamba could not install it")
    return program


def buildifier():
    return shutil.which("buildifier") or from_conda("buildifier", "buildifier")


def actionlint():
    return shutil.which("actionlint") or from_conda("actionlint", "actionlint")


def oldest_cmake():
    return from_conda("cmake=3.10", "cmake")


class Workspace:
    """A scratch folder, removed when the test ends."""

    def __init__(self, test, files=None, name="workspace", copy_of=None):
        scratch = tempfile.TemporaryDirectory(prefix="tfconfig-test-")
        test.addCleanup(scratch.cleanup)
        self.test = test
        self.cmake_program = "cmake"
        self.scratch = pathlib.Path(scratch.name).resolve()
        self.root = self.scratch / name
        if copy_of:
            shutil.copytree(copy_of, self.root, ignore=shutil.ignore_patterns(
                "bazel-*", "build", ".tf_configure.*", "tfconfig.local.yaml"))
        self.root.mkdir(exist_ok=True)
        self.write_all(files or {})

    def write_all(self, files):
        for path, text in files.items():
            self.write(path, textwrap.dedent(text).lstrip("\n"))

    def write(self, path, content):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def replace(self, path, old, new):
        self.test.assertIn(old, self.read(path))
        self.write(path, self.read(path).replace(old, new))

    def clear(self):
        for path in self.root.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()

    def snapshot(self):
        return {str(path.relative_to(self.root)): path.read_bytes()
                for path in self.root.rglob("*") if path.is_file()}

    def tfconfig(self, *arguments, expect=0, folder="", **options):
        """Runs tfconfig here, or in that subfolder. `expect=None` takes any exit code."""
        result = run([TFCONFIG, *arguments], self.root / folder, **options)
        if expect is not None:
            self.test.assertEqual(result.returncode, expect, result.stdout + result.stderr)
        return result

    def report(self, *arguments, expect=0):
        result = self.tfconfig(*arguments, "--format=json", expect=expect)
        self.test.assertTrue(result.stdout, f"exit code {result.returncode}: {result.stderr}")
        return json.loads(result.stdout)

    def errors(self, *arguments, expect):
        """The rule and the file of each."""
        return [(found["rule"], found["file"])
                for found in self.report(*arguments, expect=expect)["diagnostics"]
                if found["severity"] == "error"]

    def findings(self, *arguments):
        """Lint's errors and warnings."""
        return [found for found in self.report("lint", *arguments, expect=None)["diagnostics"]
                if found["severity"] != "note"]

    def cmake(self, *arguments, folder="build", source=""):
        """Configures into a folder beside the workspace."""
        # Unlike -S, -H is known to CMake 3.10.
        return run([self.cmake_program, f"-H{self.root / source}", f"-B{self.scratch / folder}",
                    *arguments], env={"CMAKE_GENERATOR": "Ninja", **os.environ})

    def cmake_build(self, folder="build"):
        return run([self.cmake_program, "--build", self.scratch / folder])

    def cmake_builds(self, *arguments, folder="build"):
        return (self.cmake(*arguments, folder=folder).returncode == 0
                and self.cmake_build(folder).returncode == 0)


class Bazel:
    """One release of Bazel in one workspace, with downloads turned off."""

    def __init__(self, workspace, version):
        self.workspace = workspace
        # The server ends before the JVM's optimising compiler would have repaid its time.
        self.command = [ROOT / "tools/offline-bazel", version, "--nohome_rc", "--nosystem_rc",
                        "--max_idle_secs=120", "--host_jvm_args=-XX:TieredStopAtLevel=1"]
        for marker in ("WORKSPACE", "MODULE.bazel"):
            (workspace.root / marker).touch()
        started = self("info", "output_base")
        if started.returncode != 0 and "offline-bazel:" in started.stderr:
            unavailable(f"no Bazel {version}: {started.stderr.strip().splitlines()[-1]}")
        workspace.test.assertEqual(started.returncode, 0, started.stderr)
        workspace.test.addCleanup(self._remove, started.stdout.strip())

    def __call__(self, *arguments):
        return run([*self.command, *arguments], self.workspace.root)

    def _remove(self, output_base):
        run([*self.command[:2], "--noworkspace_rc", *self.command[2:], "shutdown"],
            self.workspace.root)
        run(["chmod", "-R", "u+w", output_base])
        shutil.rmtree(output_base, ignore_errors=True)


def enabled(report):
    return {feature["name"] for feature in report["features"] if feature["enabled"]}


class Result(unittest.TextTestResult):
    any_passed = False

    def addSuccess(self, test):
        super().addSuccess(test)
        self.any_passed = True

    def addSubTest(self, test, subtest, error):
        super().addSubTest(test, subtest, error)
        self.any_passed |= error is None


def main():
    """ctest has one verdict for a file, so it is "skipped" only if nothing in it passed."""
    runner = unittest.TextTestRunner(verbosity=2, resultclass=Result)
    result = unittest.main(exit=False, testRunner=runner).result
    sys.exit(1 if not result.wasSuccessful() else 0 if result.any_passed else SKIPPED)
