"""The tutorial's rollback, with real git, the real pre-commit hook, Bazel and CMake.

The project's files are the tutorial's own code blocks, and its sessions are replayed.
"""

import platform
import re
import shlex
import shutil
import unittest

import support
from repository import Repository

TUTORIAL = (support.ROOT / "docs/tutorial.md").read_text()
SOURCES = {
    "main.cc": """
        #include <cstdio>
        #include "demo/config.h"
        int main() {
        #if ENABLE_NCCL
          std::puts("NCCL is compiled in");
        #endif
        }""",
    "cuda_ops.cc": "",
    "nccl_ops.cc": """
        #include <cstdio>
        static const int registered = std::puts("NCCL is linked in");""",
    ".gitignore": "tfconfig.local.yaml\n.tf_configure.*\nbazel-*\nMODULE.bazel.lock\n",
}
WITH_NCCL = "NCCL is linked in\nNCCL is compiled in\n"


def blocks(language, text=TUTORIAL):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


@unittest.skipUnless(platform.machine() == "x86_64", "the sessions name an x86-64 host")
class Rollback(unittest.TestCase):
    def setUp(self):
        if not shutil.which("pre-commit"):
            support.unavailable("pre-commit is not installed")
        hooks = Repository(self)
        shutil.copy(support.ROOT / ".pre-commit-hooks.yaml", hooks.root)
        hooks.commit()
        self.project = Repository(self, {**SOURCES, ".pre-commit-config.yaml": f"""
            repos:
              - repo: {hooks.root.as_uri()}
                rev: {hooks.run("git", "rev-parse", "HEAD").strip()}
                hooks: [{{id: tfconfig-lint}}]"""})
        self.project.run("pre-commit", "install", "--install-hooks")
        self.bazel = support.Bazel(self.project, "7.7.1")
        self.sessions = iter(blocks("console", TUTORIAL.split("## Roll it back")[1]))

    def write_project(self, has_nccl):
        files = {
            "tfconfig.yaml": blocks("yaml")[0],
            ".bazelrc": TUTORIAL.split("$ cat .bazelrc\n")[1].split("```")[0],
            "BUILD": blocks("starlark")[-1],
            "CMakeLists.txt": blocks("cmake")[-1],
        }
        for path, text in files.items():
            nccl = r'(?s)  nccl:.*|load\("//tfconfig.*?\n| \+ if_nccl\(.*?\)|if\(ENABLE_NCCL.*'
            self.project.write(path, text if has_nccl else re.sub(nccl, "", text))

    def replay(self, *exit_codes):
        """Runs the tutorial's next session. Each line that it shows must be printed, in order."""
        steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", next(self.sessions), re.M)
        self.assertEqual(len(steps), len(exit_codes))
        for (command, shown), code in zip(steps, exit_codes):
            printed = self.project.run(*shlex.split(command), expect=code)
            lines = iter(printed.splitlines())
            for line in shown.splitlines():
                self.assertTrue(line == "..." or line in lines, f"{line}\nis not in\n{printed}")

    def assert_both_builds_print(self, text):
        """Neither is ever cleaned, and CMake is configured by hand only once."""
        result = self.bazel("run", "//:demo")
        self.assertEqual((result.returncode, result.stdout), (0, text), result.stderr)
        result = self.project.cmake_build()
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertEqual(support.run([self.project.scratch / "build/demo"]).stdout, text)

    def test_add_revert_and_roll_forward(self):
        project = self.project
        self.write_project(has_nccl=False)
        project.tfconfig("generate")
        project.commit("Start")
        self.assertEqual(project.cmake().returncode, 0)

        self.write_project(has_nccl=True)
        project.tfconfig("generate")
        self.assertIn("Passed", project.commit("Add NCCL"))
        project.tfconfig("enable", "nccl")
        self.assert_both_builds_print(WITH_NCCL)

        self.replay(0, 1)  # Only the catalogue is reverted, and the commit is refused.
        self.replay(0, 1, 0)  # After generate, the leftover if_nccl is named.
        self.assertIn("Add NCCL", project.run("git", "log", "--max-count=1"))
        self.replay(0, 0)  # The revert is finished.
        self.assertEqual(project.run("git", "diff", "HEAD~2"), "")
        self.assert_both_builds_print("")

        self.replay(0, 0, 0)  # Rolled forward, the request is back.
        self.assert_both_builds_print(WITH_NCCL)
        self.assertIsNone(next(self.sessions, None))


if __name__ == "__main__":
    support.main()
