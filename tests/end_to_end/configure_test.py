"""`configure` with a real terminal, real child processes, and real Bazel, CMake and CUDA."""

import json
import os
import pty
import re
import select
import shutil
import signal
import unittest

import configure_case
import support

TEXT = r"""say "hi" 'x' #1 $HOME ${x} @y@ $(z) a;b ]] %s {0} `c` C:\new\ é\ """.strip()


class Terminal:
    """tfconfig, with a pseudo-terminal as its controlling terminal."""

    def __init__(self, test, workspace, arguments, env):
        self.test = test
        self.seen = ""
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            os.chdir(workspace.root)
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.execve(support.TFCONFIG, [support.TFCONFIG, *arguments], {**env, "NO_COLOR": "1"})
        test.addCleanup(os.close, self.fd)

    def read(self):
        """Up to the next question, or to the end."""
        text = ""
        while not text.endswith("]: "):
            self.test.assertTrue(select.select([self.fd], [], [], 60)[0], self.seen + text)
            try:
                text += os.read(self.fd, 4096).decode().replace("\r", "")
            except OSError:
                break
        self.seen += text
        return text

    def answer(self, question, keys):
        self.test.assertRegex(self.read(), f"(?s){question}.*]: $")
        os.write(self.fd, keys.encode())

    def finish(self):
        text = self.read()
        self.test.assertFalse(text.endswith("]: "), text)
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1]), text


class Questions(unittest.TestCase):
    def setUp(self):
        self.workspace = support.Workspace(self)
        self.root = self.workspace.scratch / "root"
        case = configure_case.set_up("tf1-capability-spelling", self.workspace.scratch)
        self.workspace.write("tensorflow/core/public/version.h", "#define TF_MAJOR_VERSION 1")
        self.env = {name: value for name, value in case["env"].items()
                    if not name.startswith("TF_") or name == "TF_CUDA_PATHS"}

    def start(self, *arguments, **variables):
        return Terminal(self, self.workspace, ["configure", *arguments], {**self.env, **variables})

    def test_answers_are_saved_and_not_asked_for_again(self):
        terminal = self.start(TF_ENABLE_XLA="0")
        terminal.answer(r"Enable NVIDIA CUDA \(cuda\)\? \[y/N", "maybe\n")
        terminal.answer("Answer y or n.*NVIDIA CUDA", "Y\n")
        terminal.answer("cuda_clang", "\n")
        # rocm and sycl are ruled out, and xla and Python have their variables.
        terminal.answer("tensorrt", "n\n")
        terminal.answer("mpi", "\n")
        terminal.answer(rf"cuda_toolkit_path\) \[{self.root}/cuda", "\n")
        terminal.answer("cudnn_install_path", f"{self.root}/site\n")
        terminal.answer("site has no cudnn.h.*cudnn_install_path", "\n")
        terminal.answer("gcc_host_compiler_path", "\n")
        terminal.answer(r"cuda_compute_capabilities\) \[3.5,7.0", "86\n")
        terminal.answer("'86' is not a compute capability", "sm_75\n")
        terminal.answer("cc_opt_flags", "-O2 '-DX=a b' # c\n")
        terminal.answer("android_workspace", "\n")
        code, summary = terminal.finish()
        self.assertEqual(code, 0, terminal.seen)
        self.assertRegex(summary, r"(?s)cuda +on +you asked for it.*\nnext: bazel build")
        rc = self.workspace.read(".tf_configure.bazelrc")
        effect = configure_case.effect(rc.splitlines())
        self.assertEqual(effect["--action_env=TF_CUDA_COMPUTE_CAPABILITIES"], "7.5")
        self.assertIn("--copt=-DX=a b", effect)

        self.assertEqual(self.start(TF_ENABLE_XLA="0").finish()[0], 0)
        self.assertEqual(self.workspace.read(".tf_configure.bazelrc"), rc)
        self.workspace.tfconfig("reset", "mpi")
        terminal = self.start(TF_ENABLE_XLA="0")
        terminal.answer("mpi", "y\n")
        terminal.answer("cannot find MPI.*PATH has no mpirun.*mpi_home", "\n")
        self.assertEqual(terminal.finish()[0], 1)

    def test_a_run_that_fails_keeps_the_answers_and_changes_nothing_else(self):
        before = self.workspace.snapshot()
        terminal = self.start(TF_NEED_CUDA="0", TF_NEED_ROCM="0", TF_NEED_OPENCL_SYCL="0")
        terminal.answer("xla", "n\n")
        terminal.answer("mpi", "y\n")
        terminal.answer("cannot find MPI", "\n")
        code, text = terminal.finish()
        self.assertEqual(code, 1)
        self.assertIn("your answers are saved", text)
        after = self.workspace.snapshot()
        self.assertRegex(after.pop("tfconfig.local.yaml").decode(), "(?s)mpi: on.*xla: off")
        self.assertEqual(after, before)
        terminal = self.start(TF_NEED_CUDA="0", TF_NEED_ROCM="0", TF_NEED_OPENCL_SYCL="0")
        terminal.answer("^[^?]*cannot find MPI", "\n")
        self.assertEqual(terminal.finish()[0], 1)

    def test_others_may_write_while_a_question_waits(self):
        self.workspace.write("tfconfig.yaml", "features: {a: , b: , c: , d: }\n"
                                              "configure: {ask: [a, b]}")
        (self.workspace.root / ".tf_configure.bazelrc").unlink()
        terminal = self.start()
        terminal.answer(r"\ba\b", "y\n")
        self.assertRegex(terminal.read(), r"\bb\b")
        self.workspace.tfconfig("enable", "c", timeout=60)
        self.workspace.write("tfconfig.local.yaml",
                             self.workspace.read("tfconfig.local.yaml") + "  d: on  # By hand.\n")
        os.write(terminal.fd, b"y\n")
        self.assertEqual(terminal.finish()[0], 0, terminal.seen)
        self.assertEqual(support.enabled(self.workspace.report("check")), set("abcd"))
        self.assertIn("# By hand.", self.workspace.read("tfconfig.local.yaml"))

    def test_a_choice_is_asked_for_before_the_features_that_it_decides(self):
        self.workspace.write("tfconfig.yaml", """
            features: {batched: {default: true, requires: blas != eigen}}
            settings: {blas: {choices: [eigen, mkl], default: eigen}}
        """)
        (self.workspace.root / ".tf_configure.bazelrc").unlink()
        terminal = self.start()
        terminal.answer("blas", "atlas\n")
        terminal.answer("not among the choices", "mkl\n")
        terminal.answer("batched", "\n")
        self.assertEqual(terminal.finish()[0], 0, terminal.seen)
        self.assertEqual(support.enabled(self.workspace.report("check")), {"batched"})

    def test_ctrl_c_and_ctrl_d_change_nothing(self):
        before = self.workspace.snapshot()
        for key, expected in (("\x03", -signal.SIGINT), ("\x04", 2)):
            terminal = self.start()
            terminal.answer("cuda", "y\n")
            terminal.answer("cuda_clang", key)
            self.assertEqual(terminal.finish()[0], expected)
            self.assertEqual(self.workspace.snapshot(), before)

    def test_yes_asks_nothing_and_dry_run_writes_nothing(self):
        before = self.workspace.snapshot()
        code, output = self.start("--yes", "--dry-run").finish()
        self.assertEqual(code, 0, output)
        self.assertIn("\n+build --config=xla\n", output)
        self.assertEqual(self.workspace.snapshot(), before)
        self.assertEqual(self.start("--yes").finish()[0], 0)
        self.assertNotRegex(self.workspace.read("tfconfig.local.yaml"), "(?m)^(requests|settings):")


class ChildProcesses(unittest.TestCase):
    def configure(self, script):
        workspace = support.Workspace(self, {
            "tfconfig.yaml": "features: {}\nsettings: {python: {detect: python, env: PYTHON}}"})
        program = "my $(touch shell) python"
        configure_case.write_files(workspace.scratch, {program: {"exec": f"#!/bin/sh\n{script}\n"}})
        env = {"PYTHON": str(workspace.scratch / program), "PATH": os.environ["PATH"]}
        result = workspace.tfconfig("configure", expect=None, env=env, timeout=120)
        self.assertFalse(list(workspace.scratch.rglob("shell")))
        return result.stdout + result.stderr

    def test_they_get_no_shell_and_no_input(self):
        self.assertIn("3.12.1", self.configure("read line; echo Python 3.12.1 >&2"))

    def test_what_they_leave_running_is_not_waited_for(self):
        self.assertIn("3.12.1", self.configure("sleep 25 & echo Python 3.12.1"))

    def test_a_failure_is_quoted(self):
        self.assertIn("exit code 3: no libpython", self.configure("echo no libpython >&2; exit 3"))


class RealBuilds(unittest.TestCase):
    def awkward_workspace(self):
        workspace = support.Workspace(self, {
            ".bazelrc": "try-import %workspace%/.tf_configure.bazelrc",
            "CMakeLists.txt": """
                cmake_minimum_required(VERSION 3.16)
                include(.tf_configure.cmake OPTIONAL)
                project(probe NONE)
                file(WRITE ${CMAKE_BINARY_DIR}/seen "${TEXT}\\n${FOLDER}\\n${LIBS}")
            """,
            "BUILD": 'load(":probe.bzl", "probe")\nprobe(name = "probe")',
            "probe.bzl": """
                def _probe(ctx):
                    out = ctx.actions.declare_file("seen")
                    ctx.actions.write(out, "\\n".join(
                        [ctx.var["TEXT"], ctx.configuration.default_shell_env["FOLDER"]] +
                        ctx.fragments.cpp.copts))
                    return [DefaultInfo(files = depset([out]))]
                probe = rule(_probe, fragments = ["cpp"])
            """,
            "tfconfig.yaml": """
                features: {}
                settings:
                  text:
                    env: TEXT
                    bazel: build --define=TEXT=${value}
                    cmake: {TEXT: "${value}"}
                  folder:
                    type: folder
                    bazel: build --action_env=FOLDER=${value}
                    cmake: {FOLDER: "${value}"}
                  flags: {type: flags, env: FLAGS, bazel: "build --copt=${value}"}
                  libs: {type: list, default: [zlib, curl], cmake: {LIBS: "${value}"}}
                configure:
                  effects:
                    - scripts: {values.sh: "TEXT=${text}"}
            """})
        self.folder = str(workspace.scratch / TEXT)
        os.mkdir(self.folder)
        workspace.tfconfig("configure", f"folder={self.folder}",
                           env={"TEXT": TEXT, "FLAGS": r"""-DA="b c" '-DD="#"' -IC:\new"""})
        # The files are now made again from what was saved, so that is tested too.
        (workspace.root / ".tf_configure.bazelrc").unlink()
        (workspace.root / ".tf_configure.cmake").unlink()
        workspace.tfconfig("reset", "libs")
        return workspace

    def test_values_come_back_from_bazel(self):
        for version in support.BAZEL_VERSIONS:
            with self.subTest(version):
                workspace = self.awkward_workspace()
                result = support.Bazel(workspace, version)("build", "//:probe")
                self.assertEqual(result.returncode, 0, result.stderr)
                seen = (workspace.root / "bazel-bin/seen").read_bytes().decode(errors="replace")
                # Releases differ in how they write back what is not ASCII.
                self.assertEqual(re.sub(r"[^\0-~]+", "é", seen).split("\n"),
                                 [TEXT, self.folder, "-DA=b c", '-DD="#"', r"-IC:\new"])

    def test_values_come_back_from_cmake_and_the_shell(self):
        workspace = self.awkward_workspace()
        seen = workspace.scratch / "build/seen"
        self.assertEqual(workspace.cmake().returncode, 0)
        self.assertEqual(seen.read_text().split("\n"), [TEXT, self.folder, "curl;zlib"])
        shell = support.run(["sh", "-c", '. ./values.sh; printf %s "$TEXT"'], workspace.root)
        self.assertEqual(shell.stdout, TEXT)

        workspace.tfconfig("set", "text=new")
        self.assertEqual(workspace.cmake_build().returncode, 0)
        self.assertEqual(seen.read_text().split("\n")[0], "new")
        self.assertIn("TEXT is already 'mine'", workspace.cmake("-DTEXT=mine").stdout)
        self.assertEqual(seen.read_text().split("\n")[0], "mine")

    def test_the_cuda_example(self):
        workspace = support.Workspace(self, copy_of=support.ROOT / "examples/saxpy")
        workspace.tfconfig("generate", "--check")
        nvcc = shutil.which("nvcc")
        if not nvcc:
            self.skipTest("there is no CUDA toolkit here")
        report = workspace.report("configure", "--enable=cuda")
        facts = {fact["name"]: fact["value"] for fact in report["settings"][0]["facts"]}
        self.assertIn(f"release {facts['version']},", support.run([nvcc, "--version"]).stdout)

        # CMake is left no way to find the toolkit but what configure wrote.
        path = [folder for folder in os.environ["PATH"].split(":")
                if "cuda" not in folder or not shutil.which("nvcc", path=folder)]
        env = {"PATH": ":".join(path), "CMAKE_GENERATOR": "Ninja"}
        build = workspace.scratch / "build"
        for command in (["-S", workspace.root, "-B", build, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"],
                        ["--build", build]):
            result = support.run(["cmake", *command], env=env)
            self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        capability = report["settings"][1]["value"].split(",")[0].replace(".", "")
        commands = json.loads((build / "compile_commands.json").read_text())
        self.assertTrue(any(f"sm_{capability}" in entry["command"] for entry in commands))
        self.assertRegex(support.run([build / "saxpy"]).stdout, "^12 24 36 with CUDA")


if __name__ == "__main__":
    support.main()
