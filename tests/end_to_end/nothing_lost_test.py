"""A kill, a full disk or a read-only folder leaves each file whole, and the next run mends all."""

import collections
import fcntl
import os
import re
import shutil
import signal
import subprocess
import typing
import unittest

import support

CATALOGUE = """
    features: {a: , b: }
    outputs: {bazelrc: .bazelrc, markdown: docs/new/features.md}
    settings:
      level: {default: "1", bazel: "build --define=level=${value}", cmake: {LEVEL: "${value}"}}
    configure:
      effects:
        - scripts: {tools/level.sh: "LEVEL=${level}"}
        - when: not b
          links: {tools/old: level.txt}
        - when: b
          links: {tools/new: level.txt}
          edits: [{file: tools/level.txt, from: low, to: high}]
          delete: {tools/cache: .o}
"""
COMMANDS = (["generate"], ["enable", "b"], ["configure", "--force", "b=1", "level=2"])
CHANGING = ("open,openat,creat,write,fchmod,fsync,mkdir,mkdirat,rename,renameat,renameat2,"
            "symlink,symlinkat,unlink,unlinkat,rmdir").split(",")
NOBODY = 65534


class Call(typing.NamedTuple):
    """A system call: its number counts those of that name and, if one is given, on that path."""
    name: str
    path: str
    number: int

    def fault(self, what):
        """The options that make strace inject a fault into this call."""
        return [*(["-P", self.path] if self.path else []),
                "-e", f"inject={self.name}:{what}:when={self.number}"]


def state(root):
    """The bytes of each file, and the target of each link."""
    return {str(path.relative_to(root)): os.readlink(path) if path.is_symlink()
            else path.read_bytes() for path in root.rglob("*") if not path.is_dir()}


def without_drafts(files):
    return {name: content for name, content in files.items() if not name.endswith("tfconfig-new")}


def without_privileges(workspace):
    """The program, and the options that run it as a user whom permissions stop."""
    if os.geteuid() != 0:
        return support.TFCONFIG, {}
    for path in (workspace.scratch, workspace.root, *workspace.root.rglob("*")):
        os.lchown(path, NOBODY, NOBODY)
    return (shutil.copy(support.TFCONFIG, workspace.scratch),
            {"user": NOBODY, "group": NOBODY, "extra_groups": []})


class Interrupted(unittest.TestCase):
    def start(self, command):
        """Sets up a workspace in which the command has several files to change."""
        self.workspace = workspace = support.Workspace(self, {
            "tfconfig.yaml": CATALOGUE,
            ".bazelrc": "# mine\n# tfconfig: begin bazelrc\n# tfconfig: end bazelrc\n",
            "tools/level.txt": "low", "tools/cache/one.o": "", "tools/cache/two.o": ""})
        workspace.tfconfig("generate")
        workspace.tfconfig("configure", "a=1")
        if command == ["generate"]:
            workspace.replace("tfconfig.yaml", "a: ,", "c: {formerly: a},")
            shutil.rmtree(workspace.root / "docs")
        self.pristine = workspace.scratch / "pristine"
        shutil.copytree(workspace.root, self.pristine, symlinks=True)
        self.old = state(workspace.root)
        workspace.tfconfig(*command)
        self.new = state(workspace.root)
        self.assertGreaterEqual(len(self.new.items() - self.old.items()), 3)
        self.restore()

    def restore(self):
        shutil.rmtree(self.workspace.root)
        shutil.copytree(self.pristine, self.workspace.root, symlinks=True)

    def traced(self, command, *options):
        if not shutil.which("strace"):
            support.unavailable("strace is not installed")
        self.restore()
        return support.run(["strace", "-o", self.workspace.scratch / "trace", *options,
                            support.TFCONFIG, *command], self.workspace.root)

    def changing_calls(self, command):
        """Each call that changes a file."""
        result = self.traced(command, "-e", "trace=" + ",".join("?" + name for name in CHANGING))
        if "PTRACE_" in result.stderr:
            support.unavailable("processes may not be traced here")
        counts, calls = collections.Counter(), []
        for line in (self.workspace.scratch / "trace").read_text().splitlines():
            name = line.partition("(")[0]
            # Threads share the opening of folders, so the count of all opens varies between runs.
            path = line.split('"')[1] if name.startswith("open") else ""
            counts[name, path] += 1
            if name in CHANGING and not re.search(r"^write\([12],|O_RDONLY|= -1 E", line):
                calls.append(Call(name, path, counts[name, path]))
        self.assertGreater(len(calls), 12)
        return calls

    def assert_whole_and_mended(self, command):
        """Returns whether old and new files were mixed."""
        now = without_drafts(state(self.workspace.root))
        for name in now.keys() | self.old.keys() | self.new.keys():
            self.assertIn(now.get(name), (self.old.get(name), self.new.get(name)), name)
        self.workspace.tfconfig(*command)
        self.assertEqual(state(self.workspace.root), self.new)
        return now not in (self.old, self.new)

    def test_a_kill_before_each_change(self):
        for command in COMMANDS:
            self.start(command)
            mixed = 0
            for call in self.changing_calls(command):
                with self.subTest(command[0], call=call):
                    result = self.traced(command, *call.fault("signal=KILL"))
                    self.assertEqual(result.returncode, -signal.SIGKILL)
                    mixed += self.assert_whole_and_mended(command)
            self.assertGreater(mixed, 0)

    def test_another_command_also_clears_up_after_a_kill(self):
        command = COMMANDS[2]
        self.start(command)
        for call in self.changing_calls(command):
            with self.subTest(call=call):
                self.traced(command, *call.fault("signal=KILL"))
                self.workspace.tfconfig("configure", "b=0", "level=1")
                now = state(self.workspace.root)
                self.assertEqual(now, without_drafts(now))
                self.assertEqual(now.keys() & {"tools/old", "tools/new"}, {"tools/old"})
                self.assertEqual(now[".tf_configure.bazelrc"].count(b"level=1"), 1)

    def test_a_full_disk_at_each_change(self):
        for command in COMMANDS:
            self.start(command)
            for call in self.changing_calls(command):
                if call.name in ("fchmod", "unlink", "unlinkat"):  # These need no space.
                    continue
                with self.subTest(command[0], call=call):
                    result = self.traced(command, *call.fault("error=ENOSPC"))
                    self.assertEqual(result.returncode, 2)
                    self.assertRegex(result.stderr, r"cannot (write|link) \S+: No space left")
                    now = state(self.workspace.root)
                    self.assertEqual(now, without_drafts(now))
                    self.assert_whole_and_mended(command)

    def test_a_read_only_folder(self):
        for command, folder in zip(COMMANDS * 2, ("tfconfig", "", "tools", "", "", "tools/cache")):
            with self.subTest(command[0], folder=folder):
                self.start(command)
                root = self.workspace.root
                program, options = without_privileges(self.workspace)
                (root / folder).chmod(0o555)
                result = support.run([program, *command], root, **options)
                (root / folder).chmod(0o755)
                self.assertEqual(result.returncode, 2)
                self.assertRegex(result.stderr, r"cannot \w+ \S+: Permission denied")
                self.assertEqual(state(root), without_drafts(state(root)))
                self.assert_whole_and_mended(command)


class AtOnce(unittest.TestCase):
    def test_a_command_that_waits_says_so_and_keeps_an_edit_made_meanwhile(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": "features: {a: , b: }"})
        folder = os.open(workspace.root, os.O_RDONLY)
        fcntl.flock(folder, fcntl.LOCK_EX)
        with subprocess.Popen([support.TFCONFIG, "enable", "a"], cwd=workspace.root, text=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as command:
            notice = command.stderr.readline()
            workspace.write("tfconfig.local.yaml", "requests:\n  b: on\n")
            os.close(folder)
        self.assertIn("waiting for another tfconfig command", notice)
        self.assertEqual(support.enabled(workspace.report("check")), {"a", "b"})


class Unreadable(unittest.TestCase):
    def test_a_folder_under_an_include_is_an_error(self):
        workspace = support.Workspace(self, {
            "tfconfig.yaml": "include: [parts/*/f.yaml]", "parts/a/f.yaml": "features: {a: }",
            "parts/b/f.yaml": "features: {b: }"})
        program, options = without_privileges(workspace)
        for mode in (0o000, 0o444):
            (workspace.root / "parts/b").chmod(mode)
            result = support.run([program, "check"], workspace.root, **options)
            (workspace.root / "parts/b").chmod(0o755)
            self.assertEqual(result.returncode, 2)
            self.assertRegex(result.stderr, "parts/b.*Permission denied")


if __name__ == "__main__":
    support.main()
