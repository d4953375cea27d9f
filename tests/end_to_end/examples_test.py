"""The examples and the built-in catalogue, with real builds."""

import sys
import unittest

import probe
import support


def example(test, name):
    return support.Workspace(test, copy_of=support.ROOT / "examples" / name)


class Greeter(unittest.TestCase):
    def exercise(self, workspace, build_and_run, shout, frame):
        self.assertEqual(build_and_run(), "Hello, and have a nice day\nbuilt with: polite\n")
        self.assertEqual(build_and_run(shout), "HELLO!\nbuilt with: shout\n")
        self.assertIn("frame cannot be enabled: frame requires unicode", build_and_run(frame))
        workspace.tfconfig("enable", "frame")
        self.assertRegex(build_and_run(), r"(?s)^┌─+┐\n.*built with: unicode frame polite\n$")

    def test_with_cmake(self):
        workspace = example(self, "greeter")

        def build_and_run(*flags):
            configured = workspace.cmake("-UGREETER_*", *flags)
            if configured.returncode != 0:
                return configured.stderr
            self.assertEqual(workspace.cmake_build().returncode, 0)
            return support.run([workspace.scratch / "build/greeter"]).stdout

        self.exercise(workspace, build_and_run, "-DGREETER_ENABLE_SHOUT=ON",
                      "-DGREETER_ENABLE_FRAME=ON")

    def test_with_bazel(self):
        # Without downloads, Bazel 9 has no rules that compile C++.
        for version in support.BAZEL_VERSIONS[:2]:
            with self.subTest(version):
                workspace = example(self, "greeter")
                bazel = support.Bazel(workspace, version)

                def build_and_run(*flags):
                    result = bazel("run", "//:greeter", *flags)
                    return result.stdout if result.returncode == 0 else result.stderr

                self.exercise(workspace, build_and_run, "--config=shout", "--config=frame")

    def test_the_committed_outputs_are_fresh(self):
        for name in ("greeter", "nccl", "packer"):
            example(self, name).tfconfig("generate", "--check")


class Packer(unittest.TestCase):
    def exercise(self, build_and_run, give, hide_zlib):
        self.assertRegex(build_and_run(), r"^deflate: 3 blocks, \d\d bytes\ncrc32: 467ed497\n$")
        self.assertEqual(build_and_run(hide_zlib), "runs: 3 blocks, 84 bytes\n")
        self.assertEqual(build_and_run(give("backend", "store"), give("block_size", 100)),
                         "store: 100 blocks, 10000 bytes\ncrc32: 467ed497\n")
        self.assertIn("backend cannot be deflate: it requires zlib",
                      build_and_run(hide_zlib, give("backend", "deflate")))
        self.assertIn("block_size cannot be '8': it takes a whole number from 16 to 65536",
                      build_and_run(give("block_size", 8)))

    def test_with_cmake(self):
        for program in ("cmake", support.oldest_cmake()):
            with self.subTest(program):
                workspace = example(self, "packer")
                workspace.cmake_program = program

                def build_and_run(*flags):
                    configured = workspace.cmake("-UPACKER_*", "-UCMAKE_DISABLE_*", *flags)
                    if configured.returncode != 0:
                        return configured.stderr
                    self.assertEqual(workspace.cmake_build().returncode, 0)
                    return support.run([workspace.scratch / "build/packer"]).stdout

                self.exercise(build_and_run, lambda name, value: f"-DPACKER_{name.upper()}={value}",
                              "-DCMAKE_DISABLE_FIND_PACKAGE_ZLIB=ON")

    def test_with_bazel(self):
        for version in support.BAZEL_VERSIONS[:2]:
            with self.subTest(version):
                bazel = support.Bazel(example(self, "packer"), version)

                def build_and_run(*flags):
                    result = bazel("run", "//:packer", *flags)
                    return result.stdout if result.returncode == 0 else result.stderr

                self.exercise(build_and_run, lambda name, value: f"--define=packer_{name}={value}",
                              "--define=packer_tfconfig_without_has_zlib=true")


class Nccl(unittest.TestCase):
    def change(self, workspace, *direction):
        applied = support.run(["git", "apply", *direction, "nccl.patch"], workspace.root)
        self.assertEqual(applied.returncode, 0, applied.stderr)
        workspace.tfconfig("generate")

    def test_one_entry_makes_all_five_edits_and_its_removal_undoes_them(self):
        workspace = example(self, "nccl")
        before = workspace.snapshot()
        self.change(workspace)
        self.assertIn("\nbuild:nonccl --define=no_nccl_support=true\n",
                      workspace.read("tools/bazel.rc"))
        self.assertIn('"no_nccl_support"', workspace.read("tensorflow/BUILD"))
        self.assertIn("def if_nccl(", workspace.read("tensorflow/tensorflow.bzl"))
        self.assertRegex(support.run([sys.executable, "configure.py"], workspace.root).stdout,
                         r"--config=nonccl +# Disable NVIDIA NCCL support")
        self.assertIn("TF_ENABLE_NCCL:BOOL=ON", workspace.cmake("-L").stdout)
        self.change(workspace, "--reverse")
        self.assertEqual(workspace.snapshot(), before)

    def test_nonccl_on_windows_works_where_tensorflows_own_macro_failed(self):
        for version in support.BAZEL_VERSIONS:
            with self.subTest(version):
                workspace = example(self, "nccl")
                workspace.write(".bazelversion", version)
                bazel = support.Bazel(workspace, version)
                self.change(workspace)
                probe.install(workspace, bzl="//tensorflow:tensorflow.bzl", rc="tools/bazel.rc")
                for flags, wanted in ([], ["hdfs", "nccl"]), (["--config=nonccl"], ["hdfs"]), (
                        ["--config=nonccl", "--cpu=x64_windows"], []):
                    seen, log = probe.ask_bazel(bazel, *flags)
                    self.assertEqual(seen and seen["macros"], wanted, log)
                log = probe.ask_bazel(bazel, "--define=with_nccl_support=true",
                                      "--define=no_nccl_support=true")[1]
                self.assertIn("nccl is switched both on and off", log)


class BuiltIn(unittest.TestCase):
    def test_both_builds_obey_enable_nccl(self):
        for version in support.BAZEL_VERSIONS:
            with self.subTest(version):
                workspace = support.Workspace(self)
                workspace.write(".bazelversion", version)
                workspace.tfconfig("generate")
                wanted = support.enabled(workspace.report("enable", "nccl"))
                probe.install(workspace)
                bazel = support.Bazel(workspace, version)
                self.assertLess({"cuda", "nccl"}, wanted)
                seen, log = probe.ask_bazel(bazel)
                self.assertEqual(seen and set(seen["macros"]), wanted, log)
                self.assertEqual(probe.ask_cmake(workspace)[0]["variables"], wanted)

    def test_defaults_and_limits_are_tensorflows(self):
        report = support.Workspace(self).report("check", "--platform=all")
        self.assertEqual([d["rule"] for d in report["diagnostics"]], ["built-in-catalogue"])
        on = {row["platform"]: support.enabled(row) for row in report["platforms"]}
        self.assertEqual(on["linux_x86_64"], {"aws", "gcp", "hdfs", "ignite", "kafka", "xla"})
        self.assertEqual(on["linux_s390x"], {"xla"})
        self.assertEqual(on["windows_x86_64"], {"monolithic"})
        self.assertEqual(on["android_arm64"], set())


class LargeCatalogue(unittest.TestCase):
    def test_the_last_of_many_checks_still_fires(self):
        workspace = support.Workspace(self)
        bazel = support.Bazel(workspace, "7.7.1")
        support.run([sys.executable, support.ROOT / "tools/make-model", 300, workspace.root])
        workspace.write("tfconfig.yaml", workspace.read("tfconfig.yaml")
                        + "  last:\nrules: [{require: not last, message: the last guard}]")
        workspace.tfconfig("generate")
        probe.install(workspace)
        seen, log = probe.ask_bazel(bazel)
        self.assertTrue(seen, log)
        self.assertEqual(set(seen["macros"]), support.enabled(workspace.report("check")))
        self.assertIn("the last guard", probe.ask_bazel(bazel, "--config=last")[1])


if __name__ == "__main__":
    support.main()
