"""`tfconfig lint` as people meet it: its output, pre-commit, and files that are out to hang it."""

import json
import os
import pathlib
import random
import shutil
import unittest

import support

FILES = {
    "WORKSPACE": "",
    ".bazelversion": "5.4.1\n",
    ".bazelrc": "build:nonccl --define=no_nccl_support=true\n",
    "config/BUILD": '''
        config_setting(name = "no_nccl_support", define_values = {"no_nccl_support": "true"})
        config_setting(name = "windows", values = {"cpu": "x64_windows"})
        ''',
    "config/defs.bzl": '''
        def if_nccl(a):
            return select({
                "//config:no_nccl_support": [],
                "//config:windows": [],
                "//conditions:default": a,
            })
        ''',
    "app/BUILD": '''
        load("//config:defs.bzl", "if_nccl")

        cc_library(
            name = "app",
            deps = if_nccl(["@nccl"]),
        )
        ''',
}
ODD_FOLDER = "a b,c%::é"


class OutputTest(unittest.TestCase):
    def test_the_manual_shows_real_output(self):
        text = support.Workspace(self, FILES).tfconfig("lint", expect=1).stdout
        self.assertIn("--cpu=x64_windows --config=nonccl [ambiguous-select]", text)
        self.assertIn(text, (support.ROOT / "docs/lint.md").read_text())

    def test_an_edit_mends_the_fault_however_the_file_is_saved(self):
        for start in (b"", b"\xef\xbb\xbf", "echo é😀; ".encode(), b"echo \xa9 \xb0\xe9\xa9; ",
                      b"# \xa9\r\n\t"):
            with self.subTest(start):
                workspace = support.Workspace(self, {"WORKSPACE": "", ".bazelrc": "build:cuda -k"})
                script = start + b"true; bazel build --config=cudaa //...\n"
                workspace.write("x.sh", script)
                (finding,) = workspace.report("lint")["diagnostics"]
                (edit,) = finding["edits"]
                columns = slice(edit["column"] - 1, edit["end_column"] - 1)
                self.assertEqual(edit["source_line"][columns], "cudaa")
                self.assertEqual(
                    script[:edit["offset"]] + edit["text"].encode() + script[edit["end_offset"]:],
                    script.replace(b"cudaa", b"cuda"))

    def odd_workspace(self):
        workspace = support.Workspace(self, FILES)
        workspace.write(f"{ODD_FOLDER}/BUILD", "load('//gone:100%\\n::error::.bzl', 'f')")
        (workspace.scratch / ".git").mkdir()
        return workspace

    def test_github_gets_one_command_for_each_finding(self):
        lines = self.odd_workspace().tfconfig("lint", "--format=github", expect=1).stdout
        first, second = lines.splitlines()
        self.assertTrue(first.startswith("::error file=workspace/a b%2Cc%25%3A%3Aé/BUILD,line=1,"
                                         "col=6,title=unknown-symbol::"), first)
        self.assertIn("100%25", first)
        self.assertTrue(second.startswith("::error file=workspace/config/defs.bzl,line=2,col=12,"))
        self.assertIn("%0Aworkspace/app/BUILD:5: called from here", second)

    def test_sarif_has_rules_places_and_related_places(self):
        log = json.loads(self.odd_workspace().tfconfig("lint", "--format=sarif", expect=1).stdout)
        self.assertEqual(log["version"], "2.1.0")
        run, = log["runs"]
        first, second = run["results"]
        self.assertIn(second["ruleId"], [rule["id"] for rule in run["tool"]["driver"]["rules"]])
        for rule in run["tool"]["driver"]["rules"]:  # GitHub demands these.
            for part in ("shortDescription", "fullDescription", "help"):
                self.assertTrue(rule[part]["text"], rule)
        self.assertEqual(second["level"], "error")
        self.assertEqual(first["locations"], [{"physicalLocation": {
            "artifactLocation": {"uri": "workspace/a%20b%2Cc%25%3A%3A%C3%A9/BUILD"},
            "region": {"startLine": 1, "startColumn": 6}}}])
        self.assertEqual([place["physicalLocation"]["region"]["startLine"]
                          for place in second["relatedLocations"]], [3, 4, 5])

    def test_bad_usage_is_text_in_those_formats(self):
        result = support.Workspace(self).tfconfig("lint", "--format=sarif", "--enable=x", expect=2)
        self.assertEqual(result.stdout, "")
        self.assertIn("unknown rule 'x'", result.stderr)


class PreCommitTest(unittest.TestCase):
    def setUp(self):
        if not shutil.which("pre-commit"):
            support.unavailable("pre-commit is not installed")
        hooks = support.Workspace(self)
        shutil.copy(support.ROOT / ".pre-commit-hooks.yaml", hooks.root)
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
            "HOME": str(hooks.scratch), "PRE_COMMIT_HOME": str(hooks.scratch / "cache"),
            "PATH": f"{pathlib.Path(support.TFCONFIG).parent}{os.pathsep}{os.environ['PATH']}"}
        (hooks.scratch / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
        self.run_in(hooks, "git", "init")
        self.assertEqual(self.commit(hooks).returncode, 0)
        self.workspace = support.Workspace(self, {
            **FILES,
            ".bazelversion": "7.7.1\n",
            ".pre-commit-config.yaml": f'''
                repos:
                  - repo: {hooks.root.as_uri()}
                    rev: {self.run_in(hooks, "git", "rev-parse", "HEAD").stdout.strip()}
                    hooks: [{{id: tfconfig-lint}}]
                '''})
        self.run_in(self.workspace, "git", "init")
        self.run_in(self.workspace, "pre-commit", "install")
        self.assertIn("Passed", self.commit(self.workspace).stderr)

    def run_in(self, workspace, *command):
        return support.run(command, workspace.root, env=self.environment)

    def commit(self, workspace):
        self.run_in(workspace, "git", "add", "--all")
        return self.run_in(workspace, "git", "commit", "--message=Change")

    def test_deleting_a_setting_flags_a_file_that_did_not_change(self):
        self.workspace.replace("config/BUILD", 'name = "windows"', 'name = "win"')
        refused = self.commit(self.workspace)
        self.assertEqual(refused.returncode, 1)
        self.assertIn("config/defs.bzl:4:9: error: //config:windows does not exist", refused.stderr)

    def test_a_commit_that_only_deletes_a_file_is_checked(self):
        (self.workspace.root / "config/defs.bzl").unlink()
        refused = self.commit(self.workspace)
        self.assertEqual(refused.returncode, 1)
        self.assertIn("app/BUILD:1:6: error: there is no file config/defs.bzl", refused.stderr)

    def test_the_hooks_run_only_before_a_commit(self):
        self.run_in(self.workspace, "pre-commit", "install", "--hook-type=post-checkout")
        self.workspace.replace("config/BUILD", 'name = "windows"', 'name = "win"')
        result = self.run_in(self.workspace, "git", "checkout", "-b", "other")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertNotIn("tfconfig lint", result.stderr)

    def test_generate_keeps_the_outputs_in_step(self):
        self.workspace.replace(".pre-commit-config.yaml", "[{", "[{id: tfconfig-generate}, {")
        self.workspace.write("tfconfig.yaml", "features: {xla: {}}\n")
        self.assertIn("the commit lacks tfconfig/", self.commit(self.workspace).stderr)
        self.assertEqual(self.commit(self.workspace).returncode, 0)
        self.workspace.write("tfconfig.yaml", "features: {xla: {}, mkl: {}}\n")
        self.assertIn("files were modified by this hook", self.commit(self.workspace).stderr)
        self.assertIn("def if_mkl(", self.workspace.read("tfconfig/features.bzl"))
        self.assertEqual(self.commit(self.workspace).returncode, 0)


class FetchedTest(unittest.TestCase):
    def test_a_repository_is_read_where_bazel_has_fetched_it(self):
        for version in support.BAZEL_VERSIONS[-2:]:
            with self.subTest(version):
                self.check(version)
            self.doCleanups()

    def check(self, version):
        workspace = support.Workspace(self, {
            "defs.bzl": 'unpack = repository_rule(attrs = {"url": attr.string()}, implementation = '
                        'lambda ctx: ctx.file("BUILD", "config_setting(name = \'small\', '
                        "define_values = {'small': '1'}, visibility = ['//visibility:public'])\"))",
            "WORKSPACE": 'load("//:defs.bzl", "unpack")\nunpack(name = "lib", url = "none")',
            "MODULE.bazel": 'use_repo_rule("//:defs.bzl", "unpack")(name = "lib", url = "none")',
            "BUILD": 'genrule(name = "t", outs = ["o"], '
                     'cmd = "touch $@" + select({"@lib//:small": ""}))'})
        self.assertEqual(workspace.report("lint")["lint"]["absent_repositories"], ["lib"])
        bazel = support.Bazel(workspace, version)
        built = bazel("build", "--define=small=1", "--symlink_prefix=bazel-", "//:t")
        self.assertEqual(built.returncode, 0, built.stderr)
        report = workspace.report("lint", expect=1)
        self.assertEqual(report["lint"]["fetched_repositories"], ["lib"])
        self.assertEqual([d["rule"] for d in report["diagnostics"]], ["no-matching-condition"])
        self.assertNotEqual(bazel("build", "--nobuild", "//:t").returncode, 0)


class BadInputTest(unittest.TestCase):
    def findings(self, workspace):
        result = workspace.tfconfig("lint", "--format=json", expect=None, timeout=120)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        return {(d["file"], d["rule"]) for d in json.loads(result.stdout)["diagnostics"]}

    def test_each_runaway_is_one_message_and_the_rest_is_checked(self):
        workspace = support.Workspace(self, FILES)
        workspace.write("loop/BUILD", "R = range(99999)\n[0 for a in R for b in R if not R]")
        workspace.write("rules/BUILD", "R = range(9999)\n"
                        "[filegroup(name = '%d_%d' % (a, b)) for a in R for b in R]")
        workspace.write("deep/BUILD", "x = " + "[" * 100000)
        workspace.write("calls/BUILD", "load(':defs.bzl', 'f0')\nf0()")
        workspace.write("calls/defs.bzl", "".join(
            f"def f{n}():\n  return {'[' * 300}f{n + 1}(){']' * 300}\n" for n in range(150)
        ) + "f150 = list")
        workspace.write("cycle/BUILD", "load(':b.bzl', 'B')")
        workspace.write("cycle/a.bzl", "load(':b.bzl', 'B')\nA = 1")
        workspace.write("cycle/b.bzl", "load(':a.bzl', 'A')\nB = 1")
        (workspace.root / "app/up").symlink_to("..")
        (workspace.root / "app/self.bzl").symlink_to("self.bzl")
        os.mkfifo(workspace.root / "app/pipe.bzl")
        self.assertEqual(self.findings(workspace), {
            ("config/defs.bzl", "ambiguous-select"), ("deep/BUILD", "not-checked"),
            ("cycle/a.bzl", "load-cycle"),
            *((path, "not-checked") for path in ("loop/BUILD", "rules/BUILD", "calls/defs.bzl",
                                                 "app/up", "app/self.bzl", "app/pipe.bzl"))})

    def test_a_large_catalogue_hides_no_fault_elsewhere(self):
        features = "".join(f"  f{n}: {{c_macro: HAS_F{n}, requires: [f{n // 2}]}}\n"
                           for n in range(1, 1000))
        workspace = support.Workspace(self, {"MODULE.bazel": "",
                                             "tfconfig.yaml": "features:\n  f0:\n" + features})
        workspace.tfconfig("generate")
        for package in "abcde":
            workspace.write(f"{package}/BUILD",
                            "load('//tfconfig:features.bzl', 'tfconfig_defines')\n"
                            "cc_library(name = 't', defines = tfconfig_defines())")
        workspace.write("z/BUILD", "filegroup(name = 't', srcs = select({'//tfconfig:f999': []}))")
        self.assertIn(("z/BUILD", "no-matching-condition"), self.findings(workspace))

    def test_selects_that_use_up_a_rule_hide_no_fault_elsewhere(self):
        chain = "".join(
            f"alias(name = 'a{n + 1}', actual = select({{':a{n}': ':a{n}', "
            f"'//conditions:default': ':a0'}}))\n"
            f"filegroup(name = 't{n}', srcs = select({{':a{n + 1}': []}}))\n" for n in range(1500))
        workspace = support.Workspace(self, {
            "BUILD": "# tfconfig: ignore-file=no-matching-condition\n"
                     "config_setting(name = 'a0', define_values = {'a': '1'})\n" + chain,
            "z/BUILD": "filegroup(name = 't', srcs = select({'@platforms//os:ios': []}))"})
        self.assertEqual(self.findings(workspace),
                         {("BUILD", "not-checked"), ("z/BUILD", "no-matching-condition")})

    def test_an_error_is_reported_after_more_warnings_than_the_cap(self):
        workspace = support.Workspace(self, {
            "z/BUILD": "load(':z.bzl', 'gone')", "z/z.bzl": "",
            "A.bzl": "".join(f"x{n} = undefined_{n}\n" for n in range(11000))})
        workspace.tfconfig("lint", expect=1)

    def test_a_folder_that_cannot_be_read_is_named(self):
        workspace = support.Workspace(self, {"BUILD": "load('//shut:a.bzl', 'A')",
                                             "shut/a.bzl": ""})
        workspace.scratch.chmod(0o755)
        (workspace.root / "shut").chmod(0)
        self.addCleanup((workspace.root / "shut").chmod, 0o755)
        # Nothing is closed to root.
        user = {"user": 65534} if os.geteuid() == 0 else {}
        result = workspace.tfconfig("lint", "--format=json", **user)
        self.assertEqual([(d["file"], d["rule"]) for d in json.loads(result.stdout)["diagnostics"]],
                         [("shut", "not-checked")])

    def test_a_submodule_that_is_not_checked_out_is_unknown(self):
        workspace = support.Workspace(self, {"BUILD": "load('//lib/rules:defs.bzl', 'f')"})
        (workspace.root / "lib").mkdir()
        self.assertEqual(self.findings(workspace), {("BUILD", "unknown-symbol")})
        workspace.write(".gitmodules", '[submodule "lib"]\npath = lib\n')
        self.assertEqual(self.findings(workspace), set())

    def test_a_repository_rule_is_never_run(self):
        workspace = support.Workspace(self, {
            "WORKSPACE": "load('//:r.bzl', 'r')\nr(name = 'made')",
            "r.bzl": "r = repository_rule(implementation = lambda c: c.execute(['touch', 'ran']))",
            "BUILD": "load('@made//:defs.bzl', 'x')\ngenrule(name = 'g', cmd = 'touch ran')",
            "configure.py": "open('ran', 'w')"})
        before = workspace.snapshot()
        self.assertEqual(self.findings(workspace), set())
        self.assertEqual(workspace.snapshot(), before)

    def test_damaged_files_never_crash_it(self):
        rng = random.Random(int(os.environ.get("TFCONFIG_SEED", 0)))
        cases = sorted((support.ROOT / "tests/cases/lint").iterdir())
        pieces = [b"None", b"[]", b"{}", b"1", b"''", b"()", b"select({})", b"'//'", b"'@'", b"\0",
                  b"\xff", b"Label(':')", b"[[]]", b"{1: 1}", b"unknown", b"-", b"\\", b"\n"]
        rules = set()
        for _ in range(int(os.environ.get("TFCONFIG_DAMAGES", 300))):
            workspace = support.Workspace(self, copy_of=rng.choice(cases))
            for path, content in sorted(workspace.snapshot().items()):
                parts = content.split(b'"')
                if len(parts) > 2 and rng.random() < 0.7:
                    n = rng.randrange(1, len(parts) - 1, 2)  # A string gives way to a piece.
                    parts[n - 1:n + 2] = [parts[n - 1] + rng.choice(pieces) + parts[n + 1]]
                    workspace.write(path, b'"'.join(parts))
                elif content and rng.random() < 0.2:
                    n = rng.randrange(len(content))
                    workspace.write(path, content[:n] + rng.choice(pieces) + content[n + 1:])
            rules |= {rule for _, rule in self.findings(workspace)}
            self.doCleanups()
        self.assertLessEqual({"syntax-error", "unknown-condition"}, rules)


if __name__ == "__main__":
    support.main()
