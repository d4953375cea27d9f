"""Seeded random catalogues, and the meaning of a configuration written out a second time."""

import dataclasses
import json
import operator as operators

# By name: the ways in which Bazel, and CMake, can spell it.
SYSTEMS = {
    "linux": (["linux"], ["Linux"]),
    "windows": (["windows"], ["Windows"]),
    "macos": (["osx", "macos"], ["Darwin"]),
    "android": (["android"], ["Android"]),
    "ios": (["ios"], ["iOS"]),
    "freebsd": (["freebsd"], ["FreeBSD"]),
    "openbsd": (["openbsd"], ["OpenBSD"]),  # Added by the catalogue.
    "other": (["qnx", "none"], ["QNX", "Generic"]),
}
CPUS = {
    "x86_64": (["x86_64"], ["x86_64", "AMD64"]),
    "arm64": (["aarch64", "arm64"], ["aarch64", "ARM64", "arm64-v8a"]),
    "arm": (["armv7", "arm"], ["armv7l", "armeabi-v7a"]),
    "x86": (["x86_32", "i386"], ["i686", "x86"]),
    "ppc64le": (["ppc"], ["ppc64le"]),
    "s390x": (["s390x"], ["s390x"]),
    "other": (["wasm32", None], ["sparc", ""]),
}
ROWS = ["linux_x86_64", "linux_arm64", "linux_s390x", "windows_arm64", "android_arm", "macos_arm64"]
PLATFORM_NAMES = [name for name in [*SYSTEMS, "linux", "windows", *CPUS, *ROWS] if name != "other"]
NAMES = ["alpha", "beta", "gamma", "delta", "zeta", "eta", "Theta", "iota-2", "k8s", "mu_nu"]
PROBES = ["outside", "packaged", "top_level"]
CHOICES = ["fast", "auto", "c++", "OFF"]
NUMBERS = [-7, 0, 3, 4, 80]
RELATIONS = {"<": operators.lt, "<=": operators.le, "==": operators.eq, "!=": operators.ne,
             ">": operators.gt, ">=": operators.ge}
TEXTS = ["plain", 'a;b "c" \\n', "${x} @y@ $<z> {w}", "gr\u00fc\u00df [", "OFF", "CACHE", "=x"]
TEMPLATE = """/* \u00a9 {braces} $dollar me@host */
#cmakedefine WIDTH @WIDTH@
  #  cmakedefine01 MODE
#define NOTE_IS ${NOTE}|@VERSION@
#cmakedefine NOTE "@NOTE@"
#define MODE_IS @MODE_NAME@ // @MODE@
#cmakedefine HAVE_PACKAGED
"""


def random_condition(rng, names, depth=2):
    """A name, or a tuple of an operator and its operands."""
    if depth == 0 or rng.random() < 0.35:
        return rng.choice(names)
    operator = rng.choice(["not", "not", "or", "or", "or", "and", "implies", "at_most_one",
                           "exactly_one"])
    count = {"not": 1, "implies": 2}.get(operator) or rng.randint(2, 3)
    return (operator, *(random_condition(rng, names, depth - 1) for _ in range(count)))


def text_of(condition):
    if not isinstance(condition, tuple):
        return str(condition).lower() if isinstance(condition, bool) else condition
    operator, *operands = condition
    if operator.endswith("_one"):
        return f"{operator}({', '.join(map(text_of, operands))})"
    words = [f"({text_of(o)})" if isinstance(o, tuple) else text_of(o) for o in operands]
    return f"not {words[0]}" if operator == "not" else f" {operator} ".join(words)


def names_in(condition):
    if isinstance(condition, tuple):
        return set().union(*map(names_in, condition[1:]))
    return {str(condition).split()[0]}


def holds(condition, true_names):
    if not isinstance(condition, tuple):
        return condition is True or condition in true_names
    values = [holds(operand, true_names) for operand in condition[1:]]
    return {"not": not values[0], "and": all(values), "or": any(values),
            "implies": not values[0] or values[-1], "at_most_one": sum(values) <= 1,
            "exactly_one": sum(values) == 1}[condition[0]]


@dataclasses.dataclass
class Feature:
    default: object = False
    platforms: object = True
    requires: object = True
    conflicts: list = dataclasses.field(default_factory=list)
    extra: dict = dataclasses.field(default_factory=dict)
    declared: object = None  # The default of the project's own flag, if that is the switch.

    def named(self):
        return names_in(self.default) | names_in(self.requires)

    def is_soft(self):
        return "unmet" in self.extra


@dataclasses.dataclass
class Setting:
    values: list
    defaults: list  # Pairs of a condition and a value. The last always holds.
    when: object = True
    limits: dict = dataclasses.field(default_factory=dict)  # By choice: platforms and requires.
    extra: dict = dataclasses.field(default_factory=dict)
    declared: object = None

    def named(self):
        conditions = [self.when, *(when for when, _ in self.defaults),
                      *(requires for _, requires in self.limits.values())]
        return set().union(*map(names_in, conditions))

    def leaves(self, name):
        """All that conditions may say of it, each with its test."""
        if self.values is NUMBERS:
            return {f"{name} {symbol} {number}": (test, number)
                    for symbol, test in RELATIONS.items() for number in (0, 4)}
        return {f"{name} {symbol} {choice}": (RELATIONS[symbol], choice)
                for symbol in ("==", "!=") for choice in self.limits}

    def spelled(self, build, value):
        """The ways to write a value in that build. The first is the usual one."""
        if self.limits and value == "fast":
            return {"bazel": ["quick", "q"], "cmake": ["Very Fast", "2"]}[build]
        return [str(value)]

    def resolve(self, given, true_names):
        """Returns its value, and whether there is no error."""
        def fits(value):
            return all(holds(limit, true_names) for limit in self.limits.get(value, ()))
        if not holds(self.when, true_names):
            return None, True
        if given is not None and fits(given):
            return given, True
        usual = next((value for when, value in self.defaults
                      if holds(when, true_names) and fits(value)), self.defaults[-1][1])
        return usual, given is None and fits(usual)

    def entry(self):
        def literal(value):
            return str(value).replace("$", "$$")
        entry = {"when": text_of(self.when), "default": literal(self.defaults[-1][1]), **self.extra,
                 "defaults": [{"when": text_of(when), "value": literal(value)}
                              for when, value in self.defaults[:-1]]}
        if self.limits:
            entry["choices"] = {
                choice: {"platforms": text_of(platforms), "requires": text_of(requires),
                         **{build: self.spelled(build, choice) for build in ("bazel", "cmake")}}
                for choice, (platforms, requires) in self.limits.items()}
        return entry


class Catalogue:
    def __init__(self, rng):
        names = rng.sample(NAMES, rng.randint(4, 8))
        features, self.settings = {}, {}
        earlier = list(PROBES)
        for name in rng.sample([*names, "mode", "width", "note"], len(names) + 3):
            if name in names:
                features[name] = self._random_feature(rng, name, earlier, features)
                earlier += [name] * 2
            else:
                self.settings[name] = self._random_setting(rng, name, earlier)
                leaves = list(self.settings[name].leaves(name))
                earlier += rng.sample(leaves, min(3, len(leaves)))
        rng.shuffle(names)  # So that dependency order is not declaration order.
        self.features = {name: features[name] for name in names}
        self.rules = [("or", random_condition(rng, earlier + ROWS), ("not", rng.choice(names)))
                      for _ in range(rng.randint(0, 2))]
        self.style = rng.choice(["define", "flag"])
        # As in TensorFlow, an existing setting says "windows" while the constraints say "linux".
        self.has_own_windows = rng.random() < 0.3
        self.prefix = rng.choice(["", "lib_"])
        self.off = rng.choice(["0", "undefined"])
        self.template = None
        if rng.random() < 0.5:
            lines = [rng.choice(["#cmakedefine {0}", "#cmakedefine01 {0}", "int x = @{0}@;"])
                     .format(self.option_of(name)) for name in names]
            self.template = (TEMPLATE + "\n".join(lines)).replace("\n", rng.choice(["\n", "\r\n"]))

    def option_of(self, name):
        return self.features[name].extra.get("cmake", "ENABLE_" + name.replace("-", "_").upper())

    @staticmethod
    def _random_setting(rng, name, earlier):
        values = {"mode": CHOICES, "width": NUMBERS, "note": TEXTS}[name]
        cases = [(random_condition(rng, earlier * 3 + PLATFORM_NAMES, 1), rng.choice(values))
                 for _ in range(rng.choice([0, 0, 1, 2]))]
        setting = Setting(values, [*cases, (True, rng.choice(values))])
        if rng.random() < 0.25:
            setting.when = random_condition(rng, earlier + ["linux"], 1)
        if name == "mode":
            setting.extra = {"c_macro": {"name": "MODE_NAME", "quoted": True}}
            for choice in CHOICES:
                chance = 0.1 if choice == setting.defaults[-1][1] else 0.4
                setting.limits[choice] = (
                    ("not", rng.choice(PLATFORM_NAMES)) if rng.random() < chance else True,
                    random_condition(rng, earlier, 1) if rng.random() < chance else True)
        elif name == "width":
            setting.extra = {"type": "number", "min": -7, "max": 80, "c_macro": "WIDTH"}
        else:
            setting.extra = {"c_macro": [{"name": "NOTE_STRING", "quoted": True}, "NOTE"]}
        if rng.random() < 0.35:
            setting.extra["bazel"] = {"flag": f"//flags:{name}"}
            setting.declared = setting.defaults[-1][1]
        return setting

    @staticmethod
    def _random_feature(rng, name, earlier, features):
        feature = Feature()
        feature.default = rng.choice(
            [True, True, False, False, random_condition(rng, earlier * 4 + PLATFORM_NAMES)])
        if rng.random() < 0.5:
            limit = random_condition(rng, PLATFORM_NAMES)
            feature.platforms = rng.choice([("not", limit), ("or", "linux", limit)])
        if rng.random() < 0.55:
            feature.requires = random_condition(rng, earlier * 8 + PLATFORM_NAMES[:4])
        rivals = [rival for rival, other in features.items() if not other.is_soft()]
        if rivals and rng.random() < 0.35:
            feature.conflicts = [rng.choice(rivals)]
        word = name.replace("-", "_").lower()
        feature.extra = rng.choice([{}, {}, {}, {"manual": True}, {
            "cmake": f"WITH_{word.upper()}", "c_macro": f"HAVE_{word.upper()}",
            "bazel": {"macro": f"when_{word}", "condition": f"has_{word}", "flag": f"use_{word}",
                      "enable": {"config": f"{word}.on", "define": f"using_{word}"},
                      "disable": {"config": f"without_{word}", "define": f"keep_{word}=false"}},
        }, {
            "bazel": {"enable": {"define": f"{word}_mode=a b", "options": [f"--copt=-D{word}"]},
                      "disable": {"define": f"{word}_mode=plain"}},
        }, {"bazel": {"flag": f"//flags:{word}"}}, {
            "bazel": {"flag": f"//flags:{word}", "enable": {"value": 2}, "disable": {"value": 1}},
        }, {"c_macro": {"name": f"NO_{word.upper()}", "inverted": True}},
            {"c_macro": {"name": f"ABI_{word.upper()}", "if_on": 20, "if_off": -1}}])
        if feature.extra.get("bazel", {}).get("flag", "").startswith("//"):
            is_constant = isinstance(feature.default, bool)
            feature.declared = feature.default if is_constant else rng.random() < 0.5
        if not feature.conflicts and rng.random() < 0.3:
            feature.extra = {**feature.extra, "unmet": "ignore"}
        return feature

    def flags_package(self):
        """The project's own flags."""
        rows = []
        for feature in self.features.values():
            if feature.declared is not None:
                keys = feature.extra["bazel"]
                rows.append((keys["flag"], 1 + feature.declared if "enable" in keys
                             else feature.declared))
        for setting in self.settings.values():
            if setting.declared is not None:
                rows.append((setting.extra["bazel"]["flag"],
                             setting.declared if setting.values is NUMBERS
                             else setting.spelled("bazel", setting.declared)[0]))
        kinds = {bool: "bool_flag", int: "int_flag", str: "string_flag"}
        return ('load("@bazel_skylib//rules:common_settings.bzl", '
                '"bool_flag", "int_flag", "string_flag")\n'
                'package(default_visibility = ["//visibility:public"])\n' + "".join(
                    f"{kinds[type(value)]}(name = {label.partition(':')[2]!r}, "
                    f"build_setting_default = {value!r})\n" for label, value in rows))

    def defines(self, enabled, probes):
        """What the list of C macros must be."""
        macros = [(feature.extra.get("c_macro", self.option_of(name)), name in enabled)
                  for name, feature in self.features.items()]
        defines = []
        for macro, is_on in [*macros, ("HAVE_PACKAGED", probes["packaged"])]:
            keys = macro if isinstance(macro, dict) else {"name": macro}
            value = (keys.get("if_on", 1) if is_on != keys.get("inverted", False)
                     else keys.get("if_off", self.off))
            defines += [f"{keys['name']}={value}"] * (value != "undefined")
        return defines

    def has_options(self, name):
        return "options" in self.features[name].extra.get("bazel", {}).get("enable", {})

    def yaml(self, bazel_version):
        platforms = {"openbsd": {"kind": "os", "cmake": "OpenBSD"}}
        if self.has_own_windows:
            platforms["windows"] = {"bazel": "//platforms:is_windows"}
        return json.dumps({
            "bazel": {"switches": self.style, "version": bazel_version, "prefix": self.prefix},
            "c_macro": {"if_off": self.off},
            "header": {"path": "lib/config.h", "values": {"VERSION": "1.2"},
                       **({"template": "config.h.in"} if self.template else {})},
            "probes": {"outside": {"bazel": "//platforms:is_outside", "assume": False,
                                   "cmake": {"variable": "OUTSIDE"}},
                       "packaged": {"cmake": {"package": "Packaged"}, "c_macro": "HAVE_PACKAGED"}},
            "settings": {name: setting.entry() for name, setting in self.settings.items()},
            "platforms": platforms,
            "features": {name: {"default": text_of(f.default), "platforms": text_of(f.platforms),
                                "requires": text_of(f.requires), "conflicts": f.conflicts,
                                **f.extra} for name, f in self.features.items()},
            "rules": [{"require": text_of(rule), "message": f"rule {i} is broken"}
                      for i, rule in enumerate(self.rules + [("or", "top_level", True)])],
        }, indent=1, ensure_ascii=False)

    def evaluate(self, system, cpu, switches, probes):
        """Returns the enabled features, the settings' values, and whether there is no error. What
        is asked for in error counts as not asked for, as it does in a tool built for the host."""
        true_names = {system, cpu, f"{system}_{cpu}", *(name for name in probes if probes[name])}
        waiting = {**self.settings, **self.features}
        values, is_valid = {}, True
        while waiting:
            name = next(n for n, option in waiting.items() if not option.named() & waiting.keys())
            option = waiting.pop(name)
            if name in self.settings:
                values[name], is_fine = option.resolve(switches.get(name), true_names)
                true_names |= {leaf for leaf, (test, operand) in option.leaves(name).items()
                               if ("!=" in leaf if values[name] is None
                                   else test(values[name], operand))}
                is_valid &= is_fine
                continue
            rivals = [n for n, f in self.features.items()
                      if n in option.conflicts or name in f.conflicts]
            is_free = (holds(option.platforms, true_names) and holds(option.requires, true_names)
                       and not any(switches.get(r) or r in true_names for r in rivals))
            if is_free and switches.get(name, holds(option.default, true_names)):
                true_names.add(name)
            is_valid &= is_free or not switches.get(name) or option.is_soft()
        is_valid &= all(holds(rule, true_names) for rule in self.rules)
        return true_names & self.features.keys(), values, is_valid
