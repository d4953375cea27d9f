"""A scratch workspace that is a real git repository, cut off from the user's own git settings."""

import os
import pathlib

import support


class Repository(support.Workspace):
    def __init__(self, test, files=None):
        super().__init__(test, files)
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("GIT_")},
            "GIT_CONFIG_GLOBAL": str(self.scratch / "gitconfig"), "GIT_CONFIG_NOSYSTEM": "1",
            "PRE_COMMIT_HOME": str(self.scratch / "pre-commit"),
            "PATH": f"{pathlib.Path(support.TFCONFIG).parent}{os.pathsep}{os.environ['PATH']}"}
        (self.scratch / "gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
        self.run("git", "init", "--initial-branch=main")

    def run(self, *command, expect=0):
        """Returns all that the command printed."""
        result = support.run(command, self.root, env=self.environment)
        self.test.assertEqual(result.returncode, expect, result.stdout + result.stderr)
        return result.stdout + result.stderr

    def tfconfig(self, *arguments, expect=0, **options):
        return super().tfconfig(*arguments, expect=expect, **{"env": self.environment, **options})

    def commit(self, message="Change", expect=0):
        self.run("git", "add", "--all")
        return self.run("git", "commit", f"--message={message}", expect=expect)
