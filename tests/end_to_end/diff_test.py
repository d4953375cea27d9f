"""`tfconfig diff` in real git repositories."""

import os
import shutil
import unittest

import support
from repository import Repository

CATALOGUE = """
    features:
      cuda:
      nccl: {default: true, requires: cuda}
"""


def said(workspace, *arguments, expect=0):
    report = workspace.report("diff", *arguments, expect=expect)
    return [d["text"] for d in report["comparison"]["differences"] if d["kind"] != "flag"]


def uses(workspace, *arguments):
    return {d["name"]: [f"{use['file']}:{use['line']}" for use in d["uses"]]
            for d in workspace.report("diff", *arguments)["comparison"]["differences"]
            if d["kind"] == "flag"}


class Diff(unittest.TestCase):
    def setUp(self):
        self.repository = Repository(self, {"tfconfig.yaml": CATALOGUE})
        self.repository.tfconfig("generate")
        self.repository.commit()

    def test_a_catalogue_that_reaches_into_a_submodule_is_refused(self):
        self.repository.write("parts/sub/f.yaml", "features: {a: }\n")
        for step in (["init"], ["add", "--all"], ["commit", "--message=Start"]):
            self.repository.run("git", "-C", "parts/sub", *step)
        for include in ("parts/*/f.yaml", "parts/sub/f.yaml"):
            self.repository.write("tfconfig.yaml", f"include: [{include}]\nfeatures: {{own: }}\n")
            self.repository.commit()
            self.assertIn("it is in a submodule",
                          self.repository.tfconfig("diff", "HEAD", expect=2).stderr)

    def test_check_fails_only_for_what_breaks(self):
        self.repository.replace("tfconfig.yaml", "cuda:", "cuda: {help: NVIDIA}  # A comment.")
        self.assertIn("This change alters no configuration.",
                      self.repository.tfconfig("diff", "HEAD", "--check").stdout)
        self.repository.replace("tfconfig.yaml", "help: NVIDIA", "default: linux")
        self.assertEqual(said(self.repository, "HEAD", "--check"),
                         [f"{name} is now on by default on linux" for name in ("cuda", "nccl")])
        self.repository.replace("tfconfig.yaml", "default: linux", "platforms: not windows")
        self.assertIn("cuda is now unavailable on windows",
                      said(self.repository, "HEAD", "--check", expect=1))
        self.repository.tfconfig("diff", "HEAD")

    def test_settings_probes_and_what_features_bring(self):
        self.repository.write("tfconfig.yaml", """
            supported: linux and x86_64
            probes: {has_z: {cmake: {package: ZLIB}}}
            features:
              zip: {default: true, brings: {libraries: z}}
              big: {requires: width >= 100}
            settings:
              blas: {choices: [eigen, mkl, atlas], default: eigen}
              width: {type: number, default: 80}
        """)
        self.repository.commit()
        for old, new, is_breaking, sentence in (
            ("default: eigen", "default: mkl", False, "blas is now mkl by default"),
            ("default: 80", "default: 90", False, "the default of width is now 90"),
            ("ZLIB", "ZLIB 1.3", False, "in CMake, has_z is now the package ZLIB 1.3"),
            ("libraries: z", "libraries: zz", False, "in Bazel, zip now brings zz"),
            (">= 100", ">= 120", True, "a build with width set to 100 and big switched on now"),
            (", atlas", "", True, "blas no longer takes atlas"),
            ("true,", "true, requires: has_z,", True, "with has_z false and zip switched on"),
        ):
            self.repository.run("git", "checkout", "tfconfig.yaml")
            self.repository.replace("tfconfig.yaml", old, new)
            self.assertIn(sentence, "\n".join(
                said(self.repository, "HEAD", "--check", expect=int(is_breaking))))

    def test_a_catalogue_that_is_named_through_a_link(self):
        link = self.repository.scratch / "link"
        link.symlink_to(self.repository.root)
        self.repository.replace("tfconfig.yaml", "cuda:", "cuda: {platforms: linux}")
        self.assertEqual(said(self.repository, "HEAD", f"--catalogue={link}/tfconfig.yaml"),
                         said(self.repository, "HEAD", "--check", expect=1))

    def test_a_use_may_be_quoted(self):
        self.repository.write("ci.sh", "b --config=\"nccl\"\nb --config 'nccl'\nb --config='nccl2'")
        self.repository.replace("tfconfig.yaml", "nccl:", "other:")
        self.assertEqual(uses(self.repository, "HEAD")["--config=nccl"], ["ci.sh:1", "ci.sh:2"])

    def test_revisions_and_ranges(self):
        repository = self.repository
        repository.run("git", "checkout", "-b", "topic")
        repository.replace("tfconfig.yaml", "cuda:", "xla:\n  cuda:")
        repository.commit("Add xla")
        repository.run("git", "checkout", "main")
        repository.replace("tfconfig.yaml", "cuda:", "mkl:\n  cuda:")
        repository.commit()
        repository.write("tfconfig.yaml", "not: [a catalogue")
        xla = "xla is new: off by default; available on every platform"
        self.assertEqual(said(repository, "main", "topic"), [xla, "mkl is gone"])
        self.assertEqual(said(repository, "..topic"), [xla, "mkl is gone"])
        self.assertEqual(said(repository, "main...topic"), [xla])
        self.assertEqual(said(repository, "HEAD~", ":/Add xla"), [xla])

    def test_lost_flags_and_their_uses(self):
        repository = self.repository
        repository.run("git", "config", "grep.column", "true")
        repository.write("ci/a b:c.sh", "bazel build --config nccl\nbazel build --config=nccl-2\n"
                                        "cmake -DENABLE_NCCL=ON\nENABLE_NCCL=1 ./configure\n"
                                        "cmake -D ENABLE_NCCL=ON\n")
        repository.write("a.cc", "#if ENABLE_NCCL_2\n#if ENABLE_NCCL\n")
        repository.write("tfconfig.yaml", "features: {cuda: }")
        repository.commit()
        repository.write("app/BUILD", 'srcs = if_nccl([]) + select({"//tfconfig:nccl": []})\n')
        committed = {"--config=nccl": ["ci/a b:c.sh:1"],
                     "-DENABLE_NCCL": ["ci/a b:c.sh:3", "ci/a b:c.sh:5"],
                     "$ENABLE_NCCL": ["ci/a b:c.sh:4"], "#if ENABLE_NCCL": ["a.cc:2"]}
        untracked = {"if_nccl()": ["app/BUILD:1"], "//tfconfig:nccl": ["app/BUILD:1"]}
        for revisions, used in ((["HEAD~", "HEAD"], committed),
                                (["HEAD~"], {**committed, **untracked})):
            lost = uses(repository, *revisions)
            self.assertEqual({flag: places for flag, places in lost.items() if places}, used)
            self.assertEqual(lost["--config=nonccl"], [])

    def test_a_rename_loses_flags_only_without_formerly(self):
        self.repository.replace("tfconfig.yaml", "nccl: {", "ccl: {formerly: nccl, ")
        self.assertEqual(uses(self.repository, "HEAD", "--check"), {})
        self.repository.commit()
        self.repository.replace("tfconfig.yaml", "formerly: nccl, ", "")
        self.assertLessEqual({"--config=nccl", "tfconfig enable nccl"},
                             set(uses(self.repository, "HEAD")))

    def test_flags_that_change_their_meaning_break(self):
        self.repository.replace(
            "tfconfig.yaml", "cuda:",
            "cuda: {bazel: {enable: {config: nocuda}, disable: {config: cuda}}}")
        self.assertIn("--config=cuda now stands for cuda off",
                      self.repository.tfconfig("diff", "HEAD", "--check", expect=1).stdout)

    def test_includes_and_links_are_read_from_the_revision(self):
        repository = Repository(self, {"a é/tfconfig.yaml": "include: ['parts/**/*.yaml']",
                                       "common/deep/x.yaml": "features: {xla: }"})
        (repository.root / "a é/parts").symlink_to("../common")
        repository.commit()
        (repository.root / "common/deep/x.yaml").unlink()
        repository.write("a é/run.sh", "bazel build --config=xla")
        self.assertEqual(said(repository, "HEAD", "--workspace=a é"), ["xla is gone"])
        self.assertEqual(uses(repository, "HEAD", "--workspace=a é")["--config=xla"], ["run.sh:1"])

    def test_the_first_catalogue(self):
        self.repository.write("other.yaml", "features: {xla: }")
        result = self.repository.tfconfig("diff", "HEAD", "--catalogue=other.yaml", "--check")
        self.assertIn("xla is new", result.stdout)
        self.assertIn("HEAD has no other.yaml", result.stderr)

    def test_markdown_keeps_text_as_text(self):
        self.repository.write("tfconfig.yaml", "features: {cuda: }\n"
                              "retired: {nccl: {message: 'ask @team, *not* <b>#1</b>'}}")
        text = self.repository.tfconfig("diff", "HEAD", "--format=markdown").stdout
        self.assertIn("\n#### Features\n\n- **Breaking:** nccl is retired: ask @<!-- -->team, "
                      "\\*not\\* &lt;b&gt;#<!-- -->1&lt;/b&gt;\n", text)

    def test_warns_when_the_users_own_requests_stop_holding(self):
        self.repository.tfconfig("enable", "cuda")
        self.repository.replace("tfconfig.yaml", "cuda:", "cuda: {platforms: windows}")
        self.assertIn("your own saved requests stop holding",
                      self.repository.tfconfig("diff", "HEAD").stderr)

    def test_bad_input(self):
        def error(*arguments, workspace=self.repository, **options):
            return workspace.tfconfig("diff", *arguments, expect=2, **options).stderr

        self.assertEqual(error("mian"),
                         "error: unknown revision 'mian'\n  hint: did you mean 'main'?\n")
        for revision in ("--output=x", "HEAD:tfconfig.yaml", "^HEAD", "HEAD~9", "", "0" * 40):
            self.assertIn(f"unknown revision '{revision}'", error("--", revision))
        self.assertIn("one revision or two", error("HEAD", "HEAD", "HEAD"))
        self.assertIn("needs git, and there is none on PATH", error("HEAD", env={"PATH": ""}))
        self.assertIn("not a git repository", error("HEAD", workspace=support.Workspace(self)))
        self.assertIn("nothing has been committed", error("HEAD", workspace=Repository(self)))
        self.assertIn("neither HEAD nor the working tree has x.yaml",
                      error("HEAD", "--catalogue=x.yaml"))
        self.repository.write("tfconfig.yaml", "features: {a: {hepl: x}}")
        self.repository.commit()
        self.assertIn("tfconfig.yaml:1:16: error: at HEAD: unknown key", error("HEAD~", "HEAD"))
        self.repository.run("git", "clone", "--depth=1", self.repository.root.as_uri(), "clone")
        self.assertIn("this clone is shallow", error("HEAD~", "--workspace=clone"))

    def test_limits(self):
        def catalogue(body):
            return "features:\n" + "".join(f"  f{i}: {body}\n" for i in range(5001))

        repository = Repository(self, {"tfconfig.yaml": catalogue(""),
                                       "large.yaml": "#" * (17 << 20)})
        repository.commit()
        repository.write("tfconfig.yaml", catalogue("{default: true}"))
        self.assertIn("more than 25 million", repository.tfconfig("diff", "HEAD", expect=2).stderr)
        self.assertRegex(
            repository.tfconfig("diff", "HEAD", "HEAD", "--catalogue=large.yaml", expect=2).stderr,
            "at HEAD: .*16 MiB")

    def test_links_that_never_end(self):
        (self.repository.root / "loop.yaml").symlink_to("loop.yaml")
        (self.repository.root / "long.yaml").symlink_to("long.yaml/" + "a/" * 2000)
        self.repository.commit()
        for name in ("loop.yaml", "long.yaml"):
            self.assertIn(name, self.repository.tfconfig(
                "diff", "HEAD", "HEAD", f"--catalogue={name}", expect=2).stderr)


class Cloned(unittest.TestCase):
    """Nothing that a repository holds makes diff run a program. The program only leaves a mark."""

    def setUp(self):
        self.repository = Repository(self, {"tfconfig.yaml": CATALOGUE, "run.sh": "--config=nccl"})
        self.mark = self.repository.scratch / "mark"
        self.repository.write("git", f"#!/bin/sh\n: > '{self.mark}'\nexit 1\n")
        self.program = self.repository.root / "git"
        self.program.chmod(0o755)
        self.repository.commit()
        self.repository.write("tfconfig.yaml", "features: {cuda: }")

    def test_a_git_in_the_checkout(self):
        environment = self.repository.environment
        path = os.pathsep.join([".", "", environment["PATH"]])
        self.repository.tfconfig("diff", "HEAD", env={**environment, "PATH": path})
        self.assertFalse(self.mark.exists())

    def test_attributes_and_settings_that_name_programs(self):
        repository = self.repository
        repository.write(".gitattributes", "* diff=x filter=x\n")
        repository.commit()
        for key in ("diff.x.textconv", "diff.x.command", "filter.x.clean", "filter.x.smudge",
                    "core.fsmonitor", "core.pager"):
            repository.run("git", "config", key, self.program)
        for revisions in (["HEAD~"], ["HEAD~", "HEAD"]):
            self.assertEqual(uses(repository, *revisions)["--config=nccl"], ["run.sh:1"])
        self.assertFalse(self.mark.exists())
        repository.run("git", "status")
        self.assertTrue(self.mark.exists())

    def test_a_folder_that_looks_like_a_repository(self):
        inner = self.repository.root / "inner"
        shutil.copytree(self.repository.root / ".git", inner)
        self.repository.write("inner/config", "[core]\nrepositoryformatversion = 0\nbare = false\n"
                              f"worktree = ..\nfsmonitor = {self.program}\n")
        self.repository.write("inner/tfconfig.yaml", "features: {cuda: }")
        self.assertIn("bare repository", self.repository.tfconfig(
            "diff", "HEAD", "--workspace=inner", expect=2).stderr)
        self.assertFalse(self.mark.exists())

    def test_revisions_that_look_like_options(self):
        for revisions in ([f"--output={self.mark}"], [f"HEAD..--output={self.mark}"],
                          ["HEAD", f"-O{self.program}"], [f"-O{self.program}...HEAD"]):
            self.assertIn("unknown revision '-",
                          self.repository.tfconfig("diff", "--", *revisions, expect=2).stderr)
        self.assertFalse(self.mark.exists())


if __name__ == "__main__":
    support.main()
