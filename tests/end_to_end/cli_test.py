"""The command line: exit codes, streams, JSON, colour, and what happens to files."""

import os
import pty
import re
import shlex
import subprocess
import unittest

import support

COMMANDS = (["check"], ["enable", "a"], ["disable", "a"], ["reset", "a"], ["list"], ["why", "a"],
            ["generate"], ["emit", "bazelrc"])


class BadInput(unittest.TestCase):
    def test_a_faulty_catalogue_gets_located_errors_and_changes_nothing(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": "features:\n  a:\n"})
        workspace.tfconfig("generate")
        workspace.tfconfig("enable", "a")
        workspace.write("tfconfig.yaml", "features:\n  a: {hepl: é, requires: cdua}\n  cuda:\n")
        before = workspace.snapshot()
        for command in COMMANDS:
            result = workspace.tfconfig(*command, expect=2)
            self.assertEqual(result.stdout, "")
            self.assertEqual(result.stderr, """\
tfconfig.yaml:2:7: error: unknown key 'hepl'
  2 |   a: {hepl: é, requires: cdua}
    |       ^
  hint: did you mean 'help'?
tfconfig.yaml:2:26: error: unknown name 'cdua'
  2 |   a: {hepl: é, requires: cdua}
    |                          ^
  hint: did you mean 'cuda'?
""")
            report = workspace.report(*command, expect=2)
            self.assertIs(report["ok"], False)
            self.assertEqual([(d["severity"], d["file"], d["line"], d["column"], d["flags"])
                              for d in report["diagnostics"]],
                             [("error", "tfconfig.yaml", 2, column, []) for column in (7, 26)])
        self.assertEqual(workspace.snapshot(), before)

    def test_faulty_saved_requests_are_kept(self):
        for text, words in [(b"requests:\n  nccl: maybe\n", "2:9: error: 'maybe'"),
                            (b"format: 2\n", "1:9: error: this file has format 2"),
                            (b"platform: amiga\n", "1:11: error: unknown platform"),
                            (b"requests: [\xff\n", "1:13: error"),
                            ("requests: {xla: on}\n".encode("utf-16"), "1:1: error: .*not UTF-8")]:
            workspace = support.Workspace(self)
            workspace.write("tfconfig.local.yaml", text)
            self.assertRegex(workspace.tfconfig("enable", "cuda", expect=2).stderr,
                             "tfconfig.local.yaml:" + words)
            self.assertEqual(workspace.snapshot(), {"tfconfig.local.yaml": text})

    def test_bad_usage_is_explained_in_either_format(self):
        workspace = support.Workspace(self)
        for line, words in [("chek", "'check'?"), ("check --platfrom=x", "'--platform'?"),
                            ("check --platform=windoes", "'windows'?"), ("enable", "FEATURE"),
                            ("enable ncl", "'nccl'?"), ("why cuda nccl", "'nccl'"),
                            ("emit bazlerc", "'bazelrc'?"), ("check --platform=", "needs a value"),
                            ("check --workspace=nowhere", "no folder"),
                            ("check --catalogue=tensorflow1", "'tensorflow-1'?"),
                            ("check --enable=xla --disable=xla", "both"),
                            ("enable \udcff\x1b", "unknown feature '\ufffd\ufffd'")]:
            self.assertIn(words, workspace.tfconfig(*line.split(), expect=2).stderr)
            last = workspace.report(*line.split(), expect=2)["diagnostics"][-1]
            self.assertIn(words, last["message"] + last["help"])
        self.assertEqual(workspace.snapshot(), {})

    def test_one_file_that_cannot_be_written_stops_all(self):
        workspace = support.Workspace(self, {
            "tfconfig.yaml": "outputs: {cmake: file/x.cmake}\nfeatures: {a: }", "file": "text"})
        before = workspace.snapshot()
        self.assertIn("cannot write", workspace.tfconfig("generate", expect=2).stderr)
        self.assertEqual(workspace.snapshot(), before)


class Files(unittest.TestCase):
    def test_comments_in_the_saved_requests_survive(self):
        text = ("# Ana's laptop\r\nformat: 1\r\n\r\nrequests:\r\n    # no cluster\r\n"
                "    hdfs: no   # see notes\r\n    'nccl': off # later\r\n# the end\r\n")
        workspace = support.Workspace(self, {"tfconfig.yaml": "features: {hdfs: , nccl: , mkl: }"})
        workspace.write("tfconfig.local.yaml", text)
        workspace.tfconfig("enable", "nccl", "mkl")
        self.assertEqual(workspace.read("tfconfig.local.yaml"),
                         text.replace("off # later\r\n", "on # later\r\n    mkl: on\r\n"))

    def test_a_script_with_a_region_stays_executable(self):
        workspace = support.Workspace(self, {
            "tfconfig.yaml": "outputs: {help: run.sh}\nfeatures: {a: }",
            "run.sh": "#!/bin/sh\n# tfconfig: begin help\n# tfconfig: end help\n"})
        (workspace.root / "run.sh").chmod(0o750)
        workspace.tfconfig("generate")
        self.assertIn("--config=a", support.run([workspace.root / "run.sh"]).stdout)

    def test_emit_prints_what_generate_writes_wherever_it_runs(self):
        one, other = support.Workspace(self), support.Workspace(self, name="elsewhere")
        files = one.report("generate")["files"]
        for file, kind in zip(files, ("bazelrc", "build", "bzl", "cmake")):
            self.assertEqual(other.tfconfig("emit", kind).stdout, one.read(file["path"]))


class Answers(unittest.TestCase):
    def test_a_refusal_has_its_chain_and_fixes(self):
        workspace = support.Workspace(self)
        workspace.tfconfig("enable", "nccl", "--platform=linux_x86_64")
        self.assertEqual(workspace.tfconfig("check", "--platform=windows", expect=1).stderr, """\
note: no tfconfig.yaml here; using the built-in catalogue tensorflow-1
error: nccl cannot be enabled on windows_x86_64
  you asked for nccl                tfconfig.local.yaml:5
  nccl is not available on windows  features/nccl.yaml:5
fix: tfconfig reset nccl
 or: build for linux_x86_64, where it is available
""")
        report = workspace.report("check", "--platform=windows", expect=1)
        self.assertEqual((report["ok"], report["platform"]), (False, "windows_x86_64"))
        nccl = next(feature for feature in report["features"] if feature["name"] == "nccl")
        self.assertEqual((nccl["enabled"], nccl["switch"], nccl["reason"]),
                         (False, "on", "not available on windows"))

    def test_why_follows_the_chain_to_the_request(self):
        workspace = support.Workspace(self)
        steps = workspace.report("why", "cuda", "--enable=tensorrt",
                                 "--platform=linux")["explanation"]["steps"]
        self.assertEqual([step["text"] for step in steps],
                         ["cuda is on: switched on because tensorrt requires cuda",
                          "tensorrt is on: you asked for it"])

    def test_a_profile_stands_in_for_the_saved_requests(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": """
            features: {a: , b: {requires: a}, c: }
            profiles: {release: {platform: windows, enable: [b]}}"""})
        workspace.tfconfig("enable", "c")
        report = workspace.report("check", "--profile=release")
        self.assertEqual((report["platform"], support.enabled(report)),
                         ("windows_x86_64", {"a", "b"}))

    def test_the_help_shows_operands_as_they_are_typed(self):
        text = support.Workspace(self).tfconfig("help", "set").stdout
        self.assertIn("tfconfig set [OPTIONS] [NAME=VALUE...]\n", text)
        self.assertRegex(text, r"\n  NAME=VALUE +One or more\n")

    def test_every_example_in_the_help_runs(self):
        for command in COMMANDS:
            workspace = support.Workspace(self)
            examples = re.findall(r"^  tfconfig (.*?)(?:  .*| > .*)?$",
                                  workspace.tfconfig("help", command[0]).stdout, re.M)
            self.assertTrue(examples, command)
            for line in examples:
                self.assertLess(workspace.tfconfig(*shlex.split(line), expect=None).returncode, 2)


class Colour(unittest.TestCase):
    def on_a_terminal(self, **environment):
        ours, theirs = pty.openpty()
        subprocess.run([support.TFCONFIG, "why", "xla"], cwd=support.Workspace(self).root,
                       stdout=theirs, stderr=theirs, env={"TERM": "xterm", **environment})
        text = os.read(ours, 1 << 16)
        os.close(ours)
        os.close(theirs)
        return text

    def test_only_on_a_terminal_and_without_no_color(self):
        self.assertIn(b"\x1b[", self.on_a_terminal())
        self.assertIn(b"\x1b[", self.on_a_terminal(NO_COLOR=""))
        self.assertNotIn(b"\x1b", self.on_a_terminal(NO_COLOR="1"))
        self.assertNotIn("\x1b", support.Workspace(self).tfconfig("check").stdout)


if __name__ == "__main__":
    support.main()
