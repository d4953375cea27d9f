"""Adopting changes no build of a random project. Real CMake and real Bazel judge."""

import os
import pathlib
import random
import re
import shutil
import unittest

import random_project
import support
from repository import Repository

SEEDS = int(os.environ.get("TFCONFIG_SEEDS", 0))
FIRST = int(os.environ.get("TFCONFIG_FIRST_SEED", 0))
UNCHECKED = pathlib.Path(support.TFCONFIG).parent / "tests/adopt_unchecked"


def adopt(repository):
    """Returns how many options moved."""
    moved = len(repository.report("adopt")["adopted"]["moved"])
    if moved:
        repository.tfconfig("generate", "--check")
    adopted = repository.snapshot()
    repository.tfconfig("adopt")
    repository.test.assertEqual(repository.snapshot(), adopted, "a second run changed a file")
    return moved


def adopt_unchecked(repository):
    repository.run(UNCHECKED)
    return 0


class Case(unittest.TestCase):
    def assert_no_change(self, seed_count, fewest_moved):
        seeds = range(FIRST, FIRST + (SEEDS or seed_count))
        total = 0
        for seed in seeds:
            with self.subTest(seed=seed):
                moved, changed = self.changes(seed, adopt)
                total += moved
                self.assertEqual(changed, [])
        self.assertGreater(total, fewest_moved * len(seeds), "most options should move")


class Cmake(Case):
    @staticmethod
    def outcome(repository, names, system, processor, given, parent):
        """What the project's code and a parent see, in a new build folder."""
        flags = [f"-D{name}={value}" for name, value in given.items() if parent != "variables"]
        start = "".join(f'set({name} "{value}")\n' for name, value in given.items()
                        if parent == "variables")
        reads = "".join(f'if({name})\n  file(APPEND ${{CMAKE_BINARY_DIR}}/seen "parent {name}\\n")'
                        "\nendif()\n" for name in names)
        repository.write("../parent/CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\n"
                         f"project(parent NONE)\n{start}add_subdirectory(../workspace p)\n{reads}")
        shutil.rmtree(repository.scratch / "build", ignore_errors=True)
        result = repository.cmake(f"-DCMAKE_SYSTEM_NAME={system}",
                                  f"-DCMAKE_SYSTEM_PROCESSOR={processor}", *flags,
                                  source="../parent" if parent else "")
        seen = repository.scratch / "build/seen"
        if result.returncode != 0:
            return "refused"
        return seen.read_text() if seen.exists() else ""

    def changes(self, seed, how):
        rng = random.Random(seed)
        project = random_project.CmakeProject(rng)
        repository = Repository(self, project.files)
        repository.commit()
        runs = [(rng.choice(random_project.SYSTEMS), rng.choice(["x86_64", "aarch64"]),
                 {name: rng.choice(values) for name, values in project.values.items()
                  if rng.random() < share},
                 rng.choice([None, None, "cache", "variables"]))
                for share in [0, 0, 0.2, 0.2, 0.5] * 4]
        before = [self.outcome(repository, project.values, *run) for run in runs]
        moved = how(repository)
        after = [self.outcome(repository, project.values, *run) for run in runs]
        return moved, [(run, set(old.splitlines()) ^ set(new.splitlines()))
                       for run, old, new in zip(runs, before, after) if old != new]

    def test_no_run_changes(self):
        self.assert_no_change(seed_count=10, fewest_moved=5)

    def test_without_the_comparison_a_run_changes(self):
        self.assertTrue(any(self.changes(seed, adopt_unchecked)[1] for seed in range(10)))


class Bazel(Case):
    VERSION = os.environ.get("TFCONFIG_BAZEL", "7.7.1")

    def setUp(self):
        self.project = Repository(self)
        self.user = support.Workspace(self)
        self.bazel = support.Bazel(self.project, self.VERSION)
        self.user_bazel = support.Bazel(self.user, self.VERSION)
        self.user.write("WORKSPACE", f'local_repository(name = "p", path = "{self.project.root}")')
        self.user.write("MODULE.bazel", 'bazel_dep(name = "p")\n'
                        f'local_path_override(module_name = "p", path = "{self.project.root}")')

    @staticmethod
    def commands(bazel, targets, flags):
        result = bazel("aquery", targets, *flags)
        return re.findall(r"echo( .*) > ", result.stdout) if result.returncode == 0 else "refused"

    def outcomes(self, runs):
        for flags, is_downstream in runs:
            if not is_downstream:
                yield self.commands(self.bazel, "//:words", flags)
                continue
            flags = [flag.replace("//", "@p//") for flag in flags if "--config" not in flag]
            yield sorted(self.commands(self.user_bazel, "//:keys + @p//:words", flags))

    def changes(self, seed, how):
        rng = random.Random(seed)
        project = random_project.BazelProject(rng)
        for path in self.project.root.iterdir():
            if path.name != ".git":
                shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        module = 'module(name = "p")\n' + "".join(
            f'bazel_dep(name = "{name}", version = "0")\n'
            for name in ("bazel_skylib", "platforms"))
        for path, text in {**project.files, "WORKSPACE": "", "MODULE.bazel": module,
                           ".gitignore": "bazel-*\nMODULE.bazel.lock\n"}.items():
            self.project.write(path, text)
        self.project.commit()
        keys = " + ".join(f'select({{"@p//config:{key}": " {key}", "//conditions:default": " -"}})'
                          for key in project.keys)
        self.user.write(
            "BUILD",
            f'genrule(name = "keys", outs = ["keys.txt"], cmd = "echo" + {keys} + " > $@")')
        runs = [(sum(rng.sample(project.flags, count), []) +
                 rng.choice([[], [], ["--platforms=//:windows"]]), is_downstream)
                for count in (0, 3, 6, 6, 9) for is_downstream in (False, False, True)]
        before = list(self.outcomes(runs))
        self.assertNotEqual(before[0], "refused")
        moved = how(self.project)
        return moved, [(run, old, new) for run, old, new in zip(runs, before, self.outcomes(runs))
                       if old != new]

    def test_no_action_changes_but_without_the_comparison(self):
        self.assert_no_change(seed_count=3, fewest_moved=6)
        self.assertTrue(any(self.changes(seed, adopt_unchecked)[1] for seed in range(3)))


if __name__ == "__main__":
    support.main()
