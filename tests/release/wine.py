"""One Wine prefix for all tests, the Windows program in it, and programs for it to start."""

import atexit
import functools
import os
import pathlib
import shutil
import subprocess
import threading
import time

import packages
import support

PREFIX = packages.SCRATCH / "wine"
DRIVE_C = PREFIX / "drive_c"
MAIL = packages.SCRATCH / "mail"


def windows_path(path):
    path = pathlib.Path(path)
    text = f"C:/{path.relative_to(DRIVE_C)}" if path.is_relative_to(DRIVE_C) else f"Z:{path}"
    return text.replace("/", "\\")


def unix_path(text):
    return (PREFIX / "dosdevices" / text[:2].lower() / text[3:].replace("\\", "/")).resolve()


@functools.cache
def command():
    """The words that run a Windows program."""
    start = ["env", f"WINEPREFIX={PREFIX}", "WINEDEBUG=-all", "LC_ALL=C.UTF-8",
             f"IMITATION_MAIL={windows_path(MAIL)}"]
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL,
             "stderr": subprocess.DEVNULL}
    PREFIX.mkdir()
    # Left to itself, the server would start anew for each command, and hold that one's pipes.
    subprocess.run([*start, "wineserver", "--persistent"], check=True, **quiet)
    atexit.register(subprocess.run, [*start, "wineserver", "--kill"])
    subprocess.run([*start, "wineboot", "--init"], check=True, **quiet)
    return [*start, shutil.which("wine")]


@functools.cache
def tfconfig():
    return packages.script_for(*command(), packages.program("windows-x86_64"))


def answer_imitations():
    for question in MAIL.glob("*/question"):
        folder, program, *arguments = question.read_bytes().decode("utf-16-le").split("\0")
        question.unlink()
        result = subprocess.run([f"{unix_path(program)}.real", *arguments], cwd=unix_path(folder),
                                capture_output=True, stdin=subprocess.DEVNULL)
        (question.parent / "out").write_bytes(result.stdout)
        (question.parent / "err").write_bytes(result.stderr)
        question.with_name("draft").write_text(str(result.returncode))
        question.with_name("draft").rename(question.with_name("code"))


@functools.cache
def imitation():
    program = packages.SCRATCH / "imitation.exe"
    subprocess.run(["x86_64-w64-mingw32-g++-posix", "-std=c++20", "-static", "-s", "-o", program,
                    pathlib.Path(__file__).with_name("imitation.cc")], check=True)
    MAIL.mkdir()

    def keep_answering():
        while True:
            answer_imitations()
            time.sleep(0.005)

    threading.Thread(target=keep_answering, daemon=True).start()
    return program


def imitate(path, script):
    """Makes a Windows program at `path` that answers as the shell script does."""
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(imitation(), path)
    real = pathlib.Path(f"{path}.real")
    real.write_text(f"#!/bin/sh\n{script}\n")
    real.chmod(0o755)


@functools.cache
def git_folder():
    """For WINEPATH. Linux's git answers, with a drive before its paths as Git for Windows has."""
    imitate(packages.SCRATCH / "git/git.exe", """
        case $* in *--show-toplevel* | *--absolute-git-dir*)
          path=$(git "$@") && echo "Z:$path"; exit;; esac
        exec git "$@" """)
    return windows_path(packages.SCRATCH / "git")


@functools.cache
def python():
    """conda-forge's Python for Windows."""
    prefix = support.CACHE / "tfconfig/python-3.11-win-64"
    if not (prefix / "python.exe").exists() and shutil.which("micromamba"):
        support.run(["micromamba", "create", "-q", "-y", "-p", prefix, "--platform=win-64",
                     "-c", "conda-forge", "python=3.11"])
    if not (prefix / "python.exe").exists():
        support.unavailable("micromamba could not install Python for Windows")
    return prefix / "python.exe"


def run(workspace, *arguments, expect=0, folder=None, **variables):
    """Runs tfconfig.exe in the workspace, and returns all that it printed."""
    result = support.run([tfconfig(), *arguments], folder or workspace.root, timeout=120,
                         env={"PATH": os.environ["PATH"], **variables})
    workspace.test.assertEqual(result.returncode, expect, result.stdout + result.stderr)
    return result.stdout + result.stderr
