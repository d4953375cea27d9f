"""An imported catalogue enables what the hand-written builds do. Real CMake and Bazel judge."""

import os
import random
import re
import unittest

import support

CODEC = support.ROOT / "tests/cases/import/codec"
PLATFORMS = {
    "linux_x86_64": ("Linux", "x86_64"),
    "linux_arm64": ("Linux", "aarch64"),
    "windows_x86_64": ("Windows", "AMD64"),
    "macos_arm64": ("Darwin", "arm64"),
}
PLATFORM_TESTS = [
    "WIN32", "UNIX", "APPLE", 'CMAKE_SYSTEM_NAME STREQUAL "Linux"',
    'CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$"', '"${CMAKE_SYSTEM_NAME}" IN_LIST desktops']
PRELUDE = """
cmake_minimum_required(VERSION 3.22)
project(p NONE)
include(CMakeDependentOption)
set(desktops Windows Darwin)
function(declare name default)
  string(TOUPPER ${name} upper)
  option(P_WITH_${upper} "The ${name}" ${default})
endfunction()
"""


def random_test(rng, earlier, depth=2):
    if depth == 0 or rng.random() < 0.4:
        return rng.choice(["", "NOT "]) + rng.choice(PLATFORM_TESTS + earlier * 3)
    first, second = (random_test(rng, earlier, depth - 1) for _ in range(2))
    return rng.choice(["{} AND {}", "{} OR {}", "NOT ({} OR {})", "({}) AND ({})"]).format(
        first, second)


def random_project(rng, names):
    """Each option is declared in one of the ways that projects use."""
    text = PRELUDE
    options = [f"P_WITH_{name.upper()}" for name in names]
    for index, (name, option) in enumerate(zip(names, options)):
        test = random_test(rng, options[:index])
        value = rng.choice(["ON", "ON", "OFF", "1", "yes"])
        text += rng.choice([
            f'option({option} "Help" {value})\n',
            f'set({option} {value} CACHE BOOL "Help")\n',
            f'if({test})\n  OPTION({option} "Help" {value})\nendif()\n',
            f'if({test})\n  declare({name} ON)\nelse()\n  declare({name} OFF)\nendif()\n',
            f'set(d OFF)\nif({test})\n  set(d ON)\nendif()\noption({option} "Help" ${{d}})\n',
            f'option({option} "Help" {value})\nif({test})\n  set({option} OFF)\nendif()\n',
            f'cmake_dependent_option({option} "Help" {value} [[{test}]] OFF)\n'
            if "$" not in test else f'declare({name} {value})\n',
        ])
    return text + "".join(f'if({option})\n  message(STATUS "on: {name}")\nendif()\n'
                          for name, option in zip(names, options))


class Agreement(unittest.TestCase):
    def test_cmake(self):
        names = [f"part{i}" for i in range(12)]
        # With 11, one option depends on another that no platform declares.
        for seed in sorted({11, *range(int(os.environ.get("TFCONFIG_SEEDS", 5)))}):
            rng = random.Random(seed)
            workspace = support.Workspace(self, {"CMakeLists.txt": random_project(rng, names)})
            workspace.tfconfig("import")
            for platform, (system, processor) in PLATFORMS.items():
                for off in ([], rng.sample(names, 2)):
                    with self.subTest(seed=seed, platform=platform, off=off):
                        real = workspace.cmake(
                            f"-DCMAKE_SYSTEM_NAME={system}",
                            f"-DCMAKE_SYSTEM_PROCESSOR={processor}",
                            *(f"-DP_WITH_{name.upper()}=OFF" for name in off),
                            folder=f"{platform}{len(off)}")
                        self.assertEqual(real.returncode, 0, real.stderr)
                        report = workspace.report("check", f"--platform={platform}",
                                                  *(f"--disable={name}" for name in off))
                        self.assertEqual(support.enabled(report),
                                         set(re.findall(r"on: (\w+)", real.stdout)),
                                         workspace.read("tfconfig.yaml"))

    def test_bazel_builds_the_same_before_and_after_adoption(self):
        workspace = support.Workspace(self, copy_of=CODEC)
        bazel = support.Bazel(workspace, "7.7.1")
        command_lines = [[], ["--config=gpu", "--config=nonet"], ["--cpu=x64_windows"],
                         ["--config=serial", "--define=tls=1"]]

        def parts(flags):
            result = bazel("cquery", "deps(//:parts, 1)", *flags)
            self.assertEqual(result.returncode, 0, result.stderr)
            return set(re.findall(r"^//:(\w+)", result.stdout, re.M)) - {"parts"}

        before = [parts(flags) for flags in command_lines]
        self.assertEqual(len({frozenset(found) for found in before}), len(command_lines))
        workspace.tfconfig("import")
        workspace.tfconfig("generate")
        workspace.write(".bazelrc", "import %workspace%/tfconfig/features.bazelrc\n")
        workspace.write("BUILD", """
load("//tfconfig:features.bzl", "if_accelerated", "if_net", "if_ssl", "if_threads")
filegroup(name = "parts", srcs = if_net([":net"]) + if_accelerated([":gpu"]) +
                                 if_threads([":threads"]) + if_ssl([":ssl"]))
[filegroup(name = part) for part in ("net", "gpu", "threads", "ssl")]
""")
        self.assertEqual([parts(flags) for flags in command_lines], before)


if __name__ == "__main__":
    support.main()
