"""Seeded Bazel workspaces full of selects, small enough to try every combination of flags."""

import itertools
import random

PLATFORMS = {  # The config's name: OS, CPU, and --cpu.
    "linux_arm64": ("linux", "aarch64", "aarch64"),
    "windows_x86_64": ("windows", "x86_64", "x64_windows"),
    "macos_arm64": ("osx", "aarch64", "darwin_arm64"),
}
# For each switch: the flags that set it, and the (attribute, key, value) that can test it.
SWITCHES = {
    "a": (["--define=a=1", "--define=a=2"],
          [("define_values", "a", "1"), ("define_values", "a", "2"), ("values", "define", "a=1")]),
    "b": (["--define=b=1"], [("define_values", "b", "1")]),
    "c": (["--define=c=true", "--define=c=false"],
          [("define_values", "c", "true"), ("define_values", "c", "false")]),
    "bool": (["--//c:bool"], [("flag_values", ":bool", text) for text in ("True", "true", "0")]),
    "string": (["--//c:string=y", "--//c:string=z"],
               [("flag_values", ":string", text) for text in "xyz"]),
    "mode": (["--compilation_mode=opt", "--compilation_mode=dbg"],
             [("values", "compilation_mode", text) for text in ("opt", "fastbuild")]),
    "copt": (["--copt=-DA"], [("values", "copt", "-DA")]),
}
SYSTEMS = [f"@platforms//os:{name}" for name in ("linux", "windows", "osx", "macos")]
CPUS = [f"@platforms//cpu:{name}" for name in ("x86_64", "aarch64")]
HEADER = '''load("@bazel_skylib//lib:selects.bzl", "selects")
load("@bazel_skylib//rules:common_settings.bzl", "bool_flag", "string_flag")
package(default_visibility = ["//visibility:public"])
bool_flag(name = "bool", build_setting_default = False)
string_flag(name = "string", build_setting_default = "x", values = ["x", "y", "z"])
'''
# A rule whose `srcs` are built with one flag changed.
SWITCHING = '''def _nothing(ctx):
    return []

def _rule(option, value):
    change = transition(implementation = lambda settings, attr: {option: value},
                        inputs = [], outputs = [option])
    return rule(implementation = _nothing, attrs = {
        "srcs": attr.label_list(cfg = change),
        "_allowlist_function_transition": attr.label(
            default = "@bazel_tools//tools/allowlists/function_transition_allowlist"),
    })

with_bool = _rule("//c:bool", True)
with_string = _rule("//c:string", "y")
with_dbg = _rule("//command_line_option:compilation_mode", "dbg")
'''
SWITCHING_RULES = ("with_bool", "with_string", "with_dbg")


def platform_rule(name, system, cpu):
    values = [f"@platforms//os:{system}", f"@platforms//cpu:{cpu}"]
    return f"platform(name = {name!r}, constraint_values = {values})\n"


class RandomWorkspace:
    """Conditions in //c, and a package //tN for each N. Its target `t` has the selects, or leads to
    the manual target that has them."""

    def __init__(self, seed, target_count):
        self.rng = rng = random.Random(seed)
        self.switches = rng.sample(sorted(SWITCHES), 3)
        self.platforms = rng.sample(sorted(PLATFORMS), 2)
        self.keys = []
        self.files = {"c/BUILD": self._conditions(), "c/rules.bzl": SWITCHING,
                      ".bazelrc": self._rc()}
        self.packages = [f"t{n}" for n in range(target_count)]
        for package in self.packages:
            self._target(package)

    def combinations(self):
        choices = [[None, *SWITCHES[name][0]] for name in self.switches]
        platforms = [None, *(f"--config={name}" for name in self.platforms)]
        return [[flag for flag in flags if flag]
                for flags in itertools.product(platforms, *choices)]

    def _rc(self):
        lines = []
        for name in self.platforms:
            lines.append(f"build:{name} --platforms=//c:{name} --cpu={PLATFORMS[name][2]}")
        for n in range(3):
            chosen = self.rng.sample(self.switches, self.rng.randint(1, 2))
            lines += [f"build:f{n} {self.rng.choice(SWITCHES[name][0])}" for name in chosen]
        if self.rng.random() < 0.5:
            lines.append("build:f2 --config=f0")
        # Not a build setting or the mode, for which the combinations have no way back.
        for name in self.switches:
            if name in ("a", "b", "c") and self.rng.random() < 0.25:
                lines.append(f"build {SWITCHES[name][0][0]}")
        return "\n".join(lines) + "\n"

    def _setting(self, tests):
        attributes = {}
        for attribute, key, value in tests:
            attributes.setdefault(attribute, {})[key] = value
        rng = self.rng
        if not tests or rng.random() < 0.25:
            if rng.random() < 0.2:
                attributes.setdefault("values", {})["cpu"] = rng.choice(["k8", "x64_windows"])
            else:
                groups = rng.sample([SYSTEMS, CPUS], rng.randint(1, 2))
                attributes["constraint_values"] = [rng.choice(group) for group in groups]
        return "config_setting", attributes

    def _derived(self):
        rng = self.rng
        members = rng.sample(self.keys, 3)
        kind = rng.choice(["match_any", "match_all", "alias", "choice"])
        if kind == "alias":
            return "alias", {"actual": members[0]}
        if kind == "choice":
            choice = {members[0]: members[1], "//conditions:default": members[2]}
            return "alias", {"actual": Code(f"select({choice})")}
        return "selects.config_setting_group", {kind: members[:rng.randint(2, 3)]}

    def _conditions(self):
        rng = self.rng
        text = HEADER + "".join(platform_rule(n, *PLATFORMS[n][:2]) for n in self.platforms)
        rules = [self._setting([test]) for name in self.switches for test in SWITCHES[name][1]]
        for _ in range(10):
            chosen = rng.sample(self.switches, rng.choice([0, 2, 2, 3]))
            rules.append(self._setting([rng.choice(SWITCHES[name][1]) for name in chosen]))
        self.keys = [SYSTEMS[0], SYSTEMS[1], CPUS[1]]
        for n in range(len(rules) + 10):
            rule, attributes = rules[n] if n < len(rules) else self._derived()
            written = ", ".join(f"{name} = {value!r}" for name, value in attributes.items())
            text += f"{rule}(name = 'k{n}x', {written})\n"
            self.keys.append(f"//c:k{n}x")
        return text

    def _value(self, package, names):
        rng = self.rng
        return [rng.choice([name, f":{name}", f"//{package}:{name}"])
                for name in rng.sample(names, rng.choice([0, 1, 1, 2]))]

    def _select(self, value):
        rng = self.rng
        keys = rng.sample(self.keys, rng.choice([1, 2, 2, 2, 3, 4]))
        if rng.random() < 0.02:
            keys[0] = rng.choice(["//c:absent", "//c:bool", "//nowhere:k"])
        shared = value()
        branches = {key: shared if rng.random() < 0.5 else value() for key in keys}
        # Bazel takes the type of a select from its first value, so that one is never None.
        if len(keys) > 1 and branches[keys[-1]] == [] and rng.random() < 0.5:
            branches[keys[-1]] = None
        if rng.random() < 0.85:
            branches["//conditions:default"] = value()
        if len(keys) > 2 and rng.random() < 0.4:
            branches[tuple(keys[1:3])] = branches.pop(keys[1])
            del branches[keys[2]]
            return f"selects.with_or({branches})"
        return f"select({branches})"

    def _limit(self):
        rng = self.rng
        if rng.random() >= 0.2:
            return ""
        limit = {rng.choice(self.keys): [], "//conditions:default": ["@platforms//:incompatible"]}
        written = rng.choice([[rng.choice(SYSTEMS + CPUS)], Code(f"select({limit})")])
        return f", target_compatible_with = {written!r}"

    def _user(self, name, needed):
        """A target that needs another: always or in one branch, as a source or as a tool."""
        rng = self.rng
        labels = [f":{needed}"]
        if rng.random() < 0.5:
            values = rng.sample([labels, []], 2)
            branches = dict(zip([rng.choice(self.keys), "//conditions:default"], values))
            labels = Code(f"select({branches})")
        rule = rng.choice(["filegroup", "filegroup", "filegroup", "genrule", "genrule",
                           rng.choice(SWITCHING_RULES)])
        attributes = f"srcs = {labels!r}"
        if rule == "genrule":
            attributes = f"outs = ['{name}.out'], cmd = 'true', tools = {labels!r}"
        manual = "" if name == "t" else ", tags = ['manual']"
        return f"{rule}(name = '{name}', {attributes}{manual}{self._limit()})\n"

    def _target(self, package):
        rng = self.rng
        chain = ["t", *(f"m{n}" for n in range(rng.choice([0, 0, 0, 1, 1, 2, 3])))]
        if rng.random() < 0.15:
            command = self._select(lambda: rng.choice(["x", ":x", "y"]))
            rule = f"genrule(name = '{chain[-1]}', outs = ['o'], cmd = 'echo ' + {command}"
        else:
            parts = []
            for n in range(rng.choice([1, 1, 2])):
                names = [f"f{n}", f"g{n}", "shared"] if rng.random() < 0.6 else [f"f{n}", f"g{n}"]
                parts.append(self._select(lambda names=names: self._value(package, names)))
            if rng.random() < 0.15:
                parts.append("['shared']")
            if rng.random() < 0.02:
                parts = [f"select({{'//conditions:default': {parts[0]}}})"]
            rule = f"filegroup(name = '{chain[-1]}', srcs = {' + '.join(parts)}"
        rule += self._limit() + (", tags = ['manual']" if len(chain) > 1 else "")
        load = 'load("@bazel_skylib//lib:selects.bzl", "selects")\n'
        head = f"load('//c:rules.bzl', {', '.join(map(repr, SWITCHING_RULES))})\n"
        users = "".join(self._user(*pair) for pair in zip(chain, chain[1:]))
        if rng.random() < 0.3:
            self.files[f"{package}/defs.bzl"] = f"{load}def make():\n    native.{rule})\n"
            self.files[f"{package}/BUILD"] = f"{head}load(':defs.bzl', 'make')\nmake()\n{users}"
        else:
            self.files[f"{package}/BUILD"] = f"{head}{load}{rule})\n{users}"


class Code(str):
    """Text that is written as it is, without quotes."""

    def __repr__(self):
        return str(self)
