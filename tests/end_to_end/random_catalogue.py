"""Seeded random catalogues, and the meaning of a configuration written out a second time."""

import dataclasses
import json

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
    return {condition}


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


class Catalogue:
    def __init__(self, rng):
        names = rng.sample(NAMES, rng.randint(4, 8))
        features = {}
        for name in names:
            features[name] = self._random_feature(rng, name, list(features))
        rng.shuffle(names)  # So that dependency order is not declaration order.
        self.features = {name: features[name] for name in names}
        self.rules = [("or", random_condition(rng, names + ROWS), ("not", rng.choice(names)))
                      for _ in range(rng.randint(0, 2))]
        self.style = rng.choice(["define", "flag"])
        # As in TensorFlow, an existing setting says "windows" while the constraints say "linux".
        self.has_own_windows = rng.random() < 0.3

    @staticmethod
    def _random_feature(rng, name, earlier):
        feature = Feature()
        feature.default = rng.choice(
            [True, True, False, False, random_condition(rng, earlier * 4 + PLATFORM_NAMES)])
        if rng.random() < 0.5:
            limit = random_condition(rng, PLATFORM_NAMES)
            feature.platforms = rng.choice([("not", limit), ("or", "linux", limit)])
        if earlier and rng.random() < 0.55:
            feature.requires = random_condition(rng, earlier * 8 + PLATFORM_NAMES[:4])
        if earlier and rng.random() < 0.35:
            feature.conflicts = [rng.choice(earlier)]
        word = name.replace("-", "_").lower()
        feature.extra = rng.choice([{}, {}, {}, {"manual": True}, {
            "cmake": f"WITH_{word.upper()}", "c_macro": f"HAVE_{word.upper()}",
            "bazel": {"macro": f"when_{word}", "condition": f"has_{word}", "flag": f"use_{word}",
                      "enable": {"config": f"{word}.on", "define": f"using_{word}"},
                      "disable": {"config": f"without_{word}", "define": f"keep_{word}=false"}},
        }, {
            "bazel": {"enable": {"define": f"{word}_mode=a b", "options": [f"--copt=-D{word}"]},
                      "disable": {"define": f"{word}_mode=plain"}},
        }])
        return feature

    def has_options(self, name):
        return "options" in self.features[name].extra.get("bazel", {}).get("enable", {})

    def yaml(self, bazel_version):
        platforms = {"openbsd": {"kind": "os", "cmake": "OpenBSD"}}
        if self.has_own_windows:
            platforms["windows"] = {"bazel": "//platforms:is_windows"}
        return json.dumps({
            "bazel": {"switches": self.style, "version": bazel_version},
            "platforms": platforms,
            "features": {name: {"default": text_of(f.default), "platforms": text_of(f.platforms),
                                "requires": text_of(f.requires), "conflicts": f.conflicts,
                                **f.extra} for name, f in self.features.items()},
            "rules": [{"require": text_of(rule), "message": f"rule {i} is broken"}
                      for i, rule in enumerate(self.rules)],
        }, indent=1)

    def evaluate(self, system, cpu, switches):
        """Returns the enabled features, and whether there is no error. A feature that is switched
        on in error counts as disabled, as it does in a tool built for the host."""
        true_names = {system, cpu, f"{system}_{cpu}"}
        waiting = dict(self.features)
        is_valid = True
        while waiting:
            name = next(n for n, f in waiting.items()
                        if not (names_in(f.default) | names_in(f.requires)) & waiting.keys())
            feature = waiting.pop(name)
            rivals = [n for n, f in self.features.items()
                      if n in feature.conflicts or name in f.conflicts]
            is_free = (holds(feature.platforms, true_names) and holds(feature.requires, true_names)
                       and not any(switches.get(r) or r in true_names for r in rivals))
            if is_free and switches.get(name, holds(feature.default, true_names)):
                true_names.add(name)
            is_valid &= is_free or not switches.get(name)
        is_valid &= all(holds(rule, true_names) for rule in self.rules)
        return true_names & self.features.keys(), is_valid
