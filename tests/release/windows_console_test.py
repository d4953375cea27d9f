"""The Windows program in Wine's console, which shows itself on a pseudo-terminal."""

import os
import pty
import select
import signal
import termios
import time
import unittest

import support
import wine

CATALOGUE = """
    features: {a: {help: Ärger}}
    settings:
      owner: {type: text, help: The owner, builds: [], ask: true}
"""


class Console:
    def __init__(self, workspace, *arguments):
        self.test = workspace.test
        self.screen = b""
        program = wine.tfconfig()
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            os.chdir(workspace.root)
            termios.tcsetwinsize(0, (50, 200))
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.execve(program, [program, *arguments], {"PATH": os.environ["PATH"]})
        self.test.addCleanup(os.close, self.fd)

    def read(self):
        self.test.assertTrue(select.select([self.fd], [], [], 60)[0], self.screen)
        try:
            self.screen += os.read(self.fd, 4096)
            return True
        except OSError:
            return False

    def wait_for(self, shown):
        while shown.encode() not in self.screen:
            self.test.assertTrue(self.read(), self.screen)

    def answer(self, question, keys):
        self.wait_for(question)
        # Wine takes the keyboard over only at the first read.
        while termios.tcgetattr(self.fd)[3] & termios.ICANON:
            time.sleep(0.01)
        os.write(self.fd, keys.encode())

    def finish(self):
        while self.read():
            pass
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


class InAConsole(unittest.TestCase):
    def setUp(self):
        self.workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE})

    def test_colours_and_accents_are_shown(self):
        console = Console(self.workspace, "why", "Ärger")
        self.assertEqual(console.finish(), 2)
        self.assertRegex(console.screen.decode(), r"(?s)\x1b\[1;31merror.*Ärger")
        plain = Console(self.workspace, "why", "Ärger", "--color=never")
        plain.finish()
        self.assertNotIn(b"31m", plain.screen)

    def test_a_question_takes_any_letters(self):
        console = Console(self.workspace, "configure")
        console.answer("[y/N]:", "y\r")
        console.answer("The owner", "Zoé Ω\r")
        self.assertEqual(console.finish(), 0, console.screen)
        self.assertIn('owner: "Zoé Ω"\n', self.workspace.read("tfconfig.local.yaml"))

    def test_ctrl_c_at_the_last_question_writes_nothing(self):
        before = self.workspace.snapshot()
        console = Console(self.workspace, "configure")
        console.answer("[y/N]:", "y\r")
        console.answer("The owner", "\x03")
        console.finish()
        self.assertEqual(self.workspace.snapshot(), before)

    def test_ctrl_c_ends_the_server_cleanly(self):
        console = Console(self.workspace, "serve", "--port=0")
        console.wait_for("token=")
        os.write(console.fd, b"\x03")
        self.assertEqual(console.finish(), 0)
