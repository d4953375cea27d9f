"""The packages and `cmake --install` work away from the checkout."""

import os
import pathlib
import pty
import re
import shutil
import subprocess
import tarfile
import tempfile
import unittest

import probe
import support

BUILD = pathlib.Path(support.TFCONFIG).parent
VERSION = re.search(r"project\(tfconfig VERSION (\S+)",
                    (support.ROOT / "CMakeLists.txt").read_text())[1]
CATALOGUE = """
    features:
      cuda: {help: "NVIDIA CUDA: the [GPU] toolkit"}
      nccl: {requires: cuda}
    profiles:
      gpu: {enable: nccl}
    settings:
      cuda_path: {type: path}
"""


def must(*command, cwd=None):
    result = support.run(command, cwd)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def setUpModule():
    global SCRATCH, PREFIX
    scratch = tempfile.TemporaryDirectory(prefix="tfconfig-test-")
    unittest.addModuleCleanup(scratch.cleanup)
    SCRATCH = pathlib.Path(scratch.name)
    PREFIX = SCRATCH / "my prefix é"
    must("cmake", "--install", BUILD, "--prefix", PREFIX)


class Installed(unittest.TestCase):
    def assert_does_the_main_job(self, prefix):
        workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE})

        def tfconfig(*arguments):
            result = support.run([prefix / "bin/tfconfig", *arguments], workspace.root, env={})
            self.assertEqual(result.returncode, 0, result.stderr)
            return result.stdout

        self.assertEqual(tfconfig("--version"), f"tfconfig {VERSION}\n")
        self.assertIn("ignite", tfconfig("list", "--catalogue=tensorflow-1"))
        tfconfig("generate")
        tfconfig("enable", "nccl")
        probe.install(workspace)
        self.assertEqual(probe.ask_cmake(workspace)[0]["variables"], {"cuda", "nccl"})
        self.assertTrue((prefix / "share/doc/tfconfig/docs/tutorial.md").exists())

    def pack(self, generator, pattern):
        if not shutil.which("dpkg-deb"):
            support.unavailable("packages are made on Debian or Ubuntu")
        must("cpack", "--config", BUILD / "CPackConfig.cmake", "-G", generator, "-B", SCRATCH)
        return next(SCRATCH.glob(pattern))

    def test_cmake_install(self):
        self.assert_does_the_main_job(PREFIX)

    def test_the_links_of_the_manual_lead_to_installed_files(self):
        manual = PREFIX / "share/doc/tfconfig"
        links = [page.parent / link for page in (manual / "README.md", *manual.glob("docs/*.md"))
                 for link in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text())]
        self.assertGreater(len(links), 50)
        self.assertEqual([link for link in links if not link.exists()], [])

    def test_tarball(self):
        package = self.pack("TGZ", f"tfconfig-{VERSION}-linux-*.tar.gz")
        with tarfile.open(package) as archive:
            archive.extractall(SCRATCH / "tar")
        prefix = SCRATCH / "tar" / package.name.removesuffix(".tar.gz")
        needed = re.findall(r"NEEDED +(\S+)", must("objdump", "-p", prefix / "bin/tfconfig"))
        self.assertIn("libc.so.6", needed)
        self.assertEqual([name for name in needed if not re.match(r"libc\.|libm\.|ld-", name)], [])
        self.assert_does_the_main_job(prefix)

    def test_deb(self):
        package = self.pack("DEB", f"tfconfig_{VERSION}_*.deb")
        self.assertRegex(must("dpkg-deb", "--field", package, "Depends"), r"^libc6 \([^,]*$")
        must("dpkg-deb", "--extract", package, SCRATCH / "deb")
        prefix = SCRATCH / "deb/usr"
        self.assert_does_the_main_job(prefix)
        for path in ("man/man1/tfconfig.1.gz", "zsh/vendor-completions/_tfconfig",
                     "bash-completion/completions/tfconfig", "doc/tfconfig/notices/protobuf"):
            self.assertTrue((prefix / "share" / path).is_file(), path)

    def test_the_man_page_is_sound_and_has_every_command_and_option(self):
        page = PREFIX / "share/man/man1/tfconfig.1"
        self.assertEqual(must("mandoc", "-Tlint", "-Werror", page), "")
        text = re.sub(".\b", "", must("mandoc", "-Tascii", "-Owidth=500", page))
        commands = re.findall(r"^  ([a-z]+)  ", must(support.TFCONFIG, "--help"), re.M)
        self.assertGreater(len(commands), 10)
        for command in set(commands) - {"help"}:
            self.assertIn(f"\n   tfconfig {command}\n", text)
            usage = must(support.TFCONFIG, "help", command)
            for option in set(re.findall(r"^ +(--[a-z-]+)", usage, re.M)) - {"--help"}:
                self.assertIn(option, text)

    def test_another_project_can_fetch_it_from_a_git_url(self):
        """It stops short of compiling, which would take as long again as the build."""
        clone = support.Workspace(self, name="clone")
        listed = must("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard",
                      cwd=support.ROOT)
        for path in listed.split("\0"):
            if (support.ROOT / path).is_file():
                (clone.root / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(support.ROOT / path, clone.root / path)
        git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
        for step in (["init", "--initial-branch=main"], ["add", "--all"], ["commit", "-mAll"]):
            must(*git, *step, cwd=clone.root)
        parent = support.Workspace(self, {"CMakeLists.txt": f"""
            cmake_minimum_required(VERSION 3.22)
            project(parent NONE)
            include(FetchContent)
            FetchContent_Declare(tfconfig GIT_REPOSITORY {clone.root.as_uri()} GIT_TAG main)
            FetchContent_MakeAvailable(tfconfig)
            add_custom_target(fresh COMMAND tfconfig generate --check)"""})
        result = parent.cmake("-DTFCONFIG_STATIC=OFF")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("tfconfig-build/tfconfig generate --check",
                      must("ninja", "-C", parent.scratch / "build", "-t", "commands", "fresh"))


class Completion(unittest.TestCase):
    """Types into the real shells, and presses Tab."""

    CASES = {
        "ena": "enable",
        "enable nc": "enable nccl",
        "disable nccl cu": "disable nccl cuda",
        "check --plat": "check --platform=",
        "check --platform=windows_x": "check --platform=windows_x86_64",
        "check --profile g": "check --profile gpu",
        "check --enable=cuda,n": "check --enable=cuda,nccl",
        "set cu": "set cuda_path=",
        "lint --disable=ambig": "lint --disable=ambiguous-select",
        "check --catalogue=tfc": "check --catalogue=tfconfig.yaml",
        "why --catalogue=tensorflow-1 kaf": "why --catalogue=tensorflow-1 kafka",
        "enable nothing": "enable nothing",
    }

    def assert_completes(self, shell, setup):
        workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE})
        keyboard, terminal = pty.openpty()
        process = subprocess.Popen(
            shell, cwd=workspace.root, stdin=terminal, stdout=terminal, stderr=terminal,
            start_new_session=True,
            env={"PATH": f"{PREFIX}/bin:{os.environ['PATH']}", "HOME": workspace.scratch,
                 "TERM": "dumb", "LANG": "C.UTF-8", "SHARE": PREFIX / "share"})
        self.addCleanup(process.wait)
        self.addCleanup(os.close, keyboard)
        os.close(terminal)

        def enter(line):
            os.write(keyboard, f"{line}; echo rea''dy\n".encode())
            screen = b""
            while b"ready" not in screen:
                screen += os.read(keyboard, 4096)

        enter(setup)
        for typed in self.CASES:
            enter(f"tfconfig {typed}\t\x01echo >>../lines \x05")  # Tab, Home, echo, End.
        self.assertEqual(workspace.read("../lines").splitlines(),
                         [f"tfconfig {line}" for line in self.CASES.values()])
        process.kill()

    def test_bash(self):
        self.assert_completes(["bash", "--norc", "-i"],
                              "XDG_DATA_DIRS=$SHARE; . /usr/share/bash-completion/bash_completion")

    def test_zsh(self):
        self.assert_completes(["zsh", "-f", "-i"], "fpath+=($SHARE/zsh/site-functions); bindkey -e;"
                              " autoload compinit; compinit -u -D")


if __name__ == "__main__":
    support.main()
