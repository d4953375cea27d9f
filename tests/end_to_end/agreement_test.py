"""tfconfig, real CMake and real Bazel give the same features and values, or all refuse.

TFCONFIG_CONFIGURATIONS sets how many configurations each Bazel release gets, and TFCONFIG_SEED
where the seeds start.
"""

import collections
import os
import platform
import random
import re
import shutil
import unittest

import probe
import support
from random_catalogue import CPUS, NUMBERS, PROBES, SYSTEMS, Catalogue

COUNT = int(os.environ.get("TFCONFIG_CONFIGURATIONS", 40))
FIRST_SEED = int(os.environ.get("TFCONFIG_SEED", 0))
PER_CATALOGUE = 5
HOST = ("linux", {"aarch64": "arm64"}.get(platform.machine(), platform.machine()))
TRUTHS = {True: ["true", "True", "1", "on", "YES"], False: ["false", "False", "0", "off", "no"]}
LOCAL_FILES = ("tfconfig.local.yaml", ".tf_configure.bazelrc", ".tf_configure.cmake")


def platforms_package():
    text = '''
package(default_visibility = ["//visibility:public"])
constraint_setting(name = "mark")
constraint_value(name = "windows_mark", constraint_setting = ":mark")
config_setting(name = "is_windows", constraint_values = [":windows_mark"])
config_setting(name = "is_outside", define_values = {"outside": "1"})
'''
    systems = {s: [f"@platforms//os:{s}"] for spellings, _ in SYSTEMS.values() for s in spellings}
    systems["marked"] = ["@platforms//os:linux", ":windows_mark"]
    for system, constraints in systems.items():
        for cpu in (c for spellings, _ in CPUS.values() for c in spellings):
            values = constraints + ([f"@platforms//cpu:{cpu}"] if cpu else [])
            text += f"platform(name = '{system}-{cpu}', constraint_values = {values})\n"
    return text


class Trial:
    """One configuration of one catalogue, put to all three."""

    def __init__(self, rng, workspace, catalogue, definitions, wants_valid):
        self.rng, self.workspace = rng, workspace
        self.catalogue, self.definitions = catalogue, definitions
        for _ in range(30):
            self.system = rng.choice(["linux", "windows", *SYSTEMS])
            self.cpu = rng.choice(["x86_64", "arm64", *CPUS])
            self.switches = {name: rng.random() < 0.6 for name in catalogue.features
                             if rng.random() < 0.35}
            self.switches |= {name: rng.choice(setting.values)
                              for name, setting in catalogue.settings.items() if rng.random() < 0.4}
            self.probes = {name: rng.random() < 0.6 for name in PROBES}
            if self.evaluate()[2] == wants_valid:
                break
        self.platform = [f"--platform={self.system}_{self.cpu}",
                         *(f"--assume={name}={holds}" for name, holds in self.probes.items())]

    def evaluate(self, where=None):
        system, cpu = where or (self.system, self.cpu)
        return self.catalogue.evaluate(system, cpu, self.switches, self.probes)

    def probes_for_bazel(self):
        return [f"--define=outside={int(self.probes['outside'])}",
                *(f"--define={self.catalogue.prefix}tfconfig_without_{name}=true"
                  for name in ("packaged", "top_level") if not self.probes[name])]

    def probes_for_cmake(self):
        """All but top_level, which goes by the source folder."""
        found = f"-DPackaged_DIR={self.workspace.root / 'packaged'}"
        hidden = self.rng.choice([[], [found, "-DCMAKE_DISABLE_FIND_PACKAGE_Packaged=ON"],
                                  [found, "-DTFCONFIG_WITHOUT=packaged"]])
        return [f"-DOUTSIDE={self.probes['outside']}",
                *([found] if self.probes["packaged"] else hidden)]

    def platform_for_bazel(self):
        is_marked = self.system == "windows" and self.catalogue.has_own_windows
        system = "marked" if is_marked else self.rng.choice(SYSTEMS[self.system][0])
        return [f"--platforms=//platforms:{system}-{self.rng.choice(CPUS[self.cpu][0])}"]

    def platform_for_cmake(self):
        sdk = self.workspace.scratch / "iPhoneOS.sdk"
        sdk.mkdir(exist_ok=True)
        variables = {"android": ["ANDROID_ABI"], "macos": ["CMAKE_OSX_ARCHITECTURES"]}
        variable = self.rng.choice(["CMAKE_SYSTEM_PROCESSOR", *variables.get(self.system, [])])
        return [f"-DCMAKE_SYSTEM_NAME={self.rng.choice(SYSTEMS[self.system][1])}",
                f"-D{variable}={self.rng.choice(CPUS[self.cpu][1])}", "-DCMAKE_SYSTEM_VERSION=1",
                *([f"-DCMAKE_OSX_SYSROOT={sdk}"] if self.system == "ios" else [])]

    def with_default_options(self):
        """The flags that a feature with options needs when it is on without being asked for."""
        on = self.evaluate()[0]
        configs = [self.definitions[name]["enable"]["config"] for name in sorted(on)
                   if name not in self.switches and self.catalogue.has_options(name)]
        return [flag for config in configs for flag in (config, f"{config}:auto")]

    def ways_in_bazel(self, name, is_on):
        own, other = (self.definitions[name][side]
                      for side in (("enable", "disable") if is_on else ("disable", "enable")))
        if self.catalogue.has_options(name):
            is_ignored = (is_on and self.catalogue.features[name].is_soft()
                          and name not in self.evaluate()[0])
            return [[own["bazel" if is_ignored else "config"]]]
        ways = [[own["config"]], [other["config"], own["config"]]]
        # The default of the project's own flag counts as auto.
        if self.catalogue.features[name].declared == is_on:
            return ways
        ways.append([own["bazel"]])
        if own["bazel"].startswith("--//flags:") and own["bazel"][-1] == "e":
            ways.append(["--" + "no" * (not is_on) + own["bazel"][2:].partition("=")[0]])
        if own["bazel"][-2:] in ("=1", "=2"):
            return ways
        for spelling, is_same in ((own, True), (other, False)):
            key, _, value = spelling["bazel"].rpartition("=")
            if value in TRUTHS[True] + TRUTHS[False]:
                truth = (value in TRUTHS[True]) == is_same
                words = TRUTHS[truth][:3] if key.startswith("--//flags:") else TRUTHS[truth]
                ways.append([f"{key}={self.rng.choice(words)}"])
        return ways

    def value_in(self, build, name, value):
        setting = self.catalogue.settings[name]
        word = self.rng.choice(setting.spelled(build, value))
        if setting.values is NUMBERS and value >= 0 and setting.declared is None:
            word = self.rng.choice([word, "00" + word])
        flags = [f"{self.definitions[name][build + '_switch'].rpartition('=')[0]}={word}"]
        if build == "bazel" and setting.declared == value:
            flags.append(f"--define={self.catalogue.prefix}tfconfig_auto_{name}=<none>")
        return flags

    def by_hand(self):
        """Returns tfconfig's report, and the same switches as Bazel's and as CMake's flags."""
        for_tfconfig, for_bazel, for_cmake = [], [], []
        for name, is_on in self.switches.items():
            if name in self.catalogue.settings:
                for_tfconfig.append(f"--set={name}={self.switches[name]}")
                for_bazel += self.value_in("bazel", name, self.switches[name])
                for_cmake += self.value_in("cmake", name, self.switches[name])
                continue
            for_tfconfig.append(f"--{'enable' if is_on else 'disable'}={name}")
            for_bazel += self.rng.choice(self.ways_in_bazel(name, is_on))
            value = self.rng.choice(["ON", "1", "yes", "True"] if is_on else ["OFF", "0", "no", ""])
            for_cmake.append(f"-D{self.definitions[name]['cmake_variable']}={value}")
        report = self.workspace.report("check", "--no-solve", *self.platform, *for_tfconfig,
                                       expect=None)
        return report, for_bazel + self.with_default_options(), for_cmake

    def through_the_solver(self):
        """Saves what holds of the switches as requests. The builds then need no flags."""
        wanted, saved = self.switches, []
        for name, value in self.switches.items():
            words = (["set", f"{name}={value}"] if name in self.catalogue.settings
                     else ["enable" if value else "disable", name])
            if self.workspace.tfconfig(*words, *self.platform, expect=None).returncode == 0:
                saved.append(name)
        is_saved = (self.workspace.root / LOCAL_FILES[0]).exists()
        report = self.workspace.report("check", *self.platform, *[] if is_saved else ["--no-solve"],
                                       expect=None)
        self.switches = {f["name"]: f["switch"] == "on" for f in report["features"]
                         if f["switch"] != "auto"} | {
            s["name"]: int(s["value"]) if s["name"] == "width" else s["value"]
            for s in report["settings"] if s["source"] in ("saved", "solver")}
        # A value that is saved for a setting which does not apply may do so in a tool.
        self.switches |= {name: wanted[name] for name in saved if name in self.catalogue.settings}
        return report, [] if is_saved else self.with_default_options(), []

    def faults(self, bazel, counts):
        for name in LOCAL_FILES:
            (self.workspace.root / name).unlink(missing_ok=True)
        shutil.rmtree(self.workspace.scratch / "build", ignore_errors=True)
        is_solved = self.rng.random() < 0.2
        report, for_bazel, for_cmake = self.through_the_solver() if is_solved else self.by_hand()
        for_bazel += self.platform_for_bazel() + self.probes_for_bazel()
        in_bazel, bazel_log = probe.build_in_bazel(bazel, "lib/config.h", *for_bazel)
        in_cmake, cmake_log = probe.ask_cmake(
            self.workspace, *self.platform_for_cmake(), *self.probes_for_cmake(), *for_cmake,
            source="" if self.probes["top_level"] else "parent")
        expected, values, is_valid = self.evaluate()
        counts.update(all=1, valid=is_valid, solved=is_solved)

        verdicts = {"tfconfig": "refusal" not in report, "bazel": bool(in_bazel),
                    "cmake": bool(in_cmake)}
        faults = [f"{who} {'refuses' if is_valid else 'accepts'}"
                  for who, verdict in verdicts.items() if verdict != is_valid]
        if not faults and is_valid:
            in_tool = self.evaluate(HOST)[0]
            asked = [self.catalogue.features.get(name) or self.catalogue.settings[name]
                     for name in self.switches]
            counts.update(
                cross=(self.system, self.cpu) != HOST, tool_differs=in_tool != expected,
                with_values=any(name in self.switches for name in values),
                with_own_flags=any(option.declared is not None for option in asked),
                with_template=bool(self.catalogue.template),
                ignored=any(self.switches.get(name) and name not in expected
                            for name in self.catalogue.features))
            faults = self.compare(expected, values, in_tool, report, in_bazel, in_cmake)
        elif not faults:
            error = report["refusal"]["reasons"][0]["text"]
            faults = [f"{who} gives another first error"
                      for who, log in (("bazel", bazel_log), ("cmake", cmake_log))
                      if error not in log]
        return [f"{fault}: {self.platform} {for_bazel}\n{bazel_log[-600:]}" for fault in faults]

    def compare(self, expected, values, in_tool, report, in_bazel, in_cmake):
        defines = self.catalogue.defines(expected, self.probes)
        texts = {name: "" if value is None else str(value) for name, value in values.items()}
        header, = (self.workspace.scratch / "build").rglob("lib/config.h")
        answers = {
            "tfconfig's features": (support.enabled(report), expected),
            "bazel's macros": (set(in_bazel["macros"]), expected),
            "bazel's conditions": (set(in_bazel["conditions"]), expected),
            "bazel's C macros": (in_bazel["defines"], defines),
            "bazel's macros in a tool": (set(in_bazel["tools"][0]["macros"]), in_tool),
            "cmake's variables": (in_cmake["variables"], expected),
            "cmake's variables in a parent project": (in_cmake.get("parent", expected), expected),
            "cmake's C macros": (in_cmake["defines"], defines),
            "tfconfig's values": ({s["name"]: s["value"] for s in report["settings"]}, texts),
            "bazel's values": (in_bazel["values"], texts),
            "bazel's choices": (in_bazel["choices"], [texts["mode"]] if texts["mode"] else []),
            "cmake's values": (in_cmake["values"], {
                name: self.catalogue.settings[name].spelled("cmake", text)[0]
                for name, text in texts.items()}),
            "bazel's header bytes": (in_bazel["header"], header.read_bytes()),
        }
        return [f"{what} are {got}, not {wanted}" for what, (got, wanted) in answers.items()
                if got != wanted]


class Agreement(unittest.TestCase):
    def start(self, version):
        self.version = version
        self.workspace = support.Workspace(self, {"platforms/BUILD": platforms_package(),
                                                  "packaged/PackagedConfig.cmake": "",
                                                  "MODULE.bazel": support.RULES_CC})
        self.bazel = support.Bazel(self.workspace, version)
        self.counts = collections.Counter()

    def disagreements(self, seeds, sabotage=None):
        for seed in seeds:
            rng = random.Random(f"{self.version} {seed}")
            catalogue = Catalogue(rng)
            (self.workspace.root / LOCAL_FILES[0]).unlink(missing_ok=True)
            self.workspace.write("tfconfig.yaml", catalogue.yaml(self.version))
            self.workspace.write("flags/BUILD", catalogue.flags_package())
            self.workspace.write("config.h.in", catalogue.template or "")
            self.workspace.tfconfig("generate")
            probe.install(self.workspace)
            listing = self.workspace.report("list")
            definitions = {option["name"]: option["definition"]
                           for option in listing["features"] + listing["settings"]}
            if sabotage:
                path, pattern, replacement = sabotage
                self.workspace.write(path, re.sub(pattern, replacement, self.workspace.read(path)))
            for index in range(PER_CATALOGUE):
                trial = Trial(rng, self.workspace, catalogue, definitions, index % 3 != 1)
                for fault in trial.faults(self.bazel, self.counts):
                    yield f"seed {seed}: {fault}"

    def check(self, version):
        self.start(version)
        if version == "5.4.1":  # The oldest releases go together.
            self.workspace.cmake_program = support.oldest_cmake()
        faults = list(self.disagreements(range(FIRST_SEED, FIRST_SEED + COUNT // PER_CATALOGUE)))
        print(f"\nBazel {version}: {dict(self.counts)}, disagreements: {len(faults)}")
        self.assertFalse(faults, "\n".join(faults[:5]))
        self.assertGreaterEqual(self.counts["valid"] * 2, self.counts["all"])
        self.assertLess(self.counts["valid"], self.counts["all"])
        for kind in ("tool_differs", "with_values", "with_own_flags", "with_template"):
            self.assertGreater(self.counts[kind], 0, kind)

    def test_bazel_5(self):
        self.check("5.4.1")

    def test_bazel_7(self):
        self.check("7.7.1")

    def test_bazel_9(self):
        self.check("9.0.0")

    def test_a_broken_emitter_is_caught(self):
        self.start("7.7.1")
        for culprit, *sabotage in [
            ("bazel", "tfconfig/features.bazelrc", r"(?m)^.*_support=(false|auto)\n", ""),
            ("bazel", "tfconfig/BUILD.bazel", r"limits = ", "unread = "),
            ("bazel", "tfconfig/tfconfig_runtime.bzl", r"-exec-", "-never-"),
            ("bazel", "tfconfig/features.bzl", r"if_true, (.*)if_false}", r"if_false, \1if_true}"),
            ("bazel", "tfconfig/tfconfig_runtime.bzl", r'"NO", "OFF"', '"NO"'),
            ("bazel", "tfconfig/BUILD.bazel", r"thresholds = ", "unread = "),
            ("cmake", "tfconfig/features.cmake", r"(?m)^set\(_tfconfig_is_soft.*", ""),
            ("cmake", "tfconfig/features.cmake", r"(?m)^  NOT ", "  "),
            ("cmake", "tfconfig/features.cmake", r'"\$\{_value\}" CACHE BOOL', "AUTO CACHE STRING"),
        ]:
            with self.subTest(sabotage[0]):
                self.assertIn(f": {culprit}", next(self.disagreements(range(20), sabotage), ""))


if __name__ == "__main__":
    support.main()
