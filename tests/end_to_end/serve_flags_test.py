"""Whatever is saved, the flags of /v1/flags give real CMake and Bazel what /v1/resolve reports.

TFCONFIG_CONFIGURATIONS sets how many are tried.
"""

import collections
import os
import random
import shlex
import shutil
import unittest

import probe
import support
from agreement_test import LOCAL_FILES, platforms_package
from random_catalogue import Catalogue
from server import Server

COUNT = int(os.environ.get("TFCONFIG_CONFIGURATIONS", 30))
PER_CATALOGUE = 3
VERSION = "7.7.1"


def random_changes(rng, catalogue, chance, resets=()):
    changes = collections.defaultdict(list)
    for name in [*catalogue.features, *catalogue.settings]:
        if name in resets and rng.random() < 0.6:
            changes["reset"].append(name)
        elif rng.random() < chance and name in catalogue.settings:
            changes["set"].append(f"{name}={rng.choice(catalogue.settings[name].values)}")
        elif rng.random() < chance and name in catalogue.features:
            changes[rng.choice(["enable", "disable"])].append(name)
    return changes


class RandomCatalogues(unittest.TestCase):
    def save_something(self, rng, catalogue):
        """Returns the names that are saved."""
        for name in LOCAL_FILES:
            (self.workspace.root / name).unlink(missing_ok=True)
        for _ in range(20):
            changes = random_changes(rng, catalogue, 0.4)
            if self.server.save(None, **changes, assume=["packaged=false"])["ok"]:
                return {word.split("=")[0] for words in changes.values() for word in words}
        return set()

    def try_one(self, rng, catalogue):
        saved = self.save_something(rng, catalogue)
        was_on = support.enabled(self.server.ask("/v1/resolve"))
        if rng.random() < 0.2:  # The local files are then out of date.
            (self.workspace.root / LOCAL_FILES[0]).unlink(missing_ok=True)
        query = {**random_changes(rng, catalogue, 0.15, saved), "assume": ["packaged=false"]}
        report = self.server.ask("/v1/resolve", query)
        if not report["ok"]:
            return
        flags = self.server.ask("/v1/flags", query)
        expected = support.enabled(report)
        values = {one["name"]: one["value"] for one in report["settings"]}
        context = f"{query} {flags}\n{self.workspace.read('tfconfig.yaml')}"
        self.counts.update(all=1, with_resets="reset" in query)

        shutil.rmtree(self.workspace.scratch / "build", ignore_errors=True)
        seen, log = probe.ask_cmake(self.workspace, *shlex.split(flags["cmake"]))
        self.assertIsNotNone(seen, context + log)
        spelled = {name: catalogue.settings[name].spelled("cmake", value)[0]
                   for name, value in values.items()}
        self.assertEqual((seen["variables"], seen["values"]), (expected, spelled), context)

        if not flags["ok"]:  # That is right only if a saved feature has brought options in.
            self.counts.update(impossible=1)
            self.assertTrue(any(map(catalogue.has_options, was_on - expected)), context)
            return
        seen, log = probe.ask_bazel(self.bazel, *shlex.split(flags["bazel"]))
        self.assertIsNotNone(seen, context + log)
        self.assertEqual((set(seen["macros"]), seen["values"]), (expected, values), context)

    def test_on_random_catalogues(self):
        self.workspace = support.Workspace(self, {
            "platforms/BUILD": platforms_package(), "MODULE.bazel": support.RULES_CC,
            "tfconfig.yaml": "features: {}"})
        self.bazel = support.Bazel(self.workspace, VERSION)
        self.server = Server(self.workspace)
        self.counts = collections.Counter()
        for seed in range(COUNT // PER_CATALOGUE):
            rng = random.Random(seed)
            catalogue = Catalogue(rng)
            (self.workspace.root / LOCAL_FILES[0]).unlink(missing_ok=True)
            self.workspace.write("tfconfig.yaml", catalogue.yaml(VERSION))
            self.workspace.write("flags/BUILD", catalogue.flags_package())
            self.workspace.write("config.h.in", catalogue.template or "")
            self.workspace.tfconfig("generate")
            probe.install(self.workspace)
            for _ in range(PER_CATALOGUE):
                self.try_one(rng, catalogue)
        print(f"\n{dict(self.counts)}")
        self.assertGreater(self.counts["with_resets"], COUNT // 5)


class HandWrittenConfigs(unittest.TestCase):
    def test_off_and_auto_take_back_all_that_tells_of_a_saved_feature(self):
        checkout = support.Workspace(self, {"WORKSPACE": "", ".bazelrc": """
            build:mkl --define=build_with_mkl=true --define=enable_mkl=true --copt=-DEXTRA
            try-import %workspace%/.tf_configure.bazelrc
        """, "BUILD": """
            config_setting(name = "one", define_values = {"build_with_mkl": "true"})
            config_setting(name = "two", define_values = {"enable_mkl": "true"})
            filegroup(name = "a", srcs = select({":one": ["1.c"], "//conditions:default": []})
                                       + select({":two": ["2.c"], "//conditions:default": []}))
        """})
        checkout.tfconfig("enable", "mkl", "--catalogue=tensorflow-1")
        server = Server(checkout, "--catalogue=tensorflow-1")
        bazel = support.Bazel(checkout, VERSION)

        def sources(line):
            result = bazel("cquery", "deps(//:a)", *shlex.split(line))
            self.assertEqual(result.returncode, 0, result.stderr)
            return result.stdout.count(".c ")

        self.assertEqual(sources(""), 2)
        for query in ("reset=mkl", "disable=mkl"):
            flags = server.ask(f"/v1/flags?{query}")
            self.assertEqual((flags["builds"], sources(flags["bazel"])), (["bazel"], 0), flags)
            self.assertIn("still add --copt=-DEXTRA", str(flags["diagnostics"]))
        told = server.ask("/v1/flags?set=cc_opt_flags=-O1")["diagnostics"]
        self.assertIn("no flag gives the lines for build:opt", str(told))


class Probes(unittest.TestCase):
    def setUp(self):
        self.workspace = support.Workspace(self, {"tfconfig.yaml": """
            probes:
              in_bazel: {cmake: false}
              in_ci: {cmake: {variable: "ENV{NO_SUCH_VARIABLE}"}, bazel: false, assume: false}
            features:
              old_abi: {default: true}
              new_abi: {requires: in_bazel or not old_abi}
              remote: {requires: in_bazel}
              werror: {default: in_ci}
        """})
        self.workspace.tfconfig("generate")
        probe.install(self.workspace)
        self.server = Server(self.workspace)

    def in_cmake(self, line):
        seen, log = probe.ask_cmake(self.workspace, *shlex.split(line), folder=str(len(line)))
        self.assertIsNotNone(seen, log)
        return seen["variables"]

    def test_what_follows_from_an_assumption_is_said(self):
        flags = self.server.ask("/v1/flags?assume=in_ci")
        self.assertEqual(self.in_cmake(flags["cmake"]), {"old_abi", "werror"})
        self.assertEqual(flags["bazel"], "--config=werror")

    def test_a_build_that_cannot_have_it_is_named(self):
        flags = self.server.ask("/v1/flags?enable=remote")
        self.assertEqual([(one["subject"], one["message"]) for one in flags["diagnostics"]],
                         [("cmake", "this build never has in_bazel, so it gets remote off")])

    def test_each_build_gets_switches_that_hold_in_it(self):
        self.server.save(enable=["new_abi"])
        self.assertEqual(self.in_cmake(""), {"new_abi"})
        self.assertNotIn("old_abi", self.workspace.read(".tf_configure.bazelrc"))
        self.server.save(enable=["remote"])
        self.assertIn("remote cannot be enabled", self.workspace.cmake().stderr)


if __name__ == "__main__":
    support.main()
