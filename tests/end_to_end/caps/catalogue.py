"""The caps of YAML, includes, conditions and the solver."""

import itertools
import json
from typing import Callable, Iterable

from caps import Files, Growing, Past

MEBIBYTE = 1 << 20


def catalogue(text: str) -> Files:
    return {"tfconfig.yaml": text}


def features(lines: Iterable[str], rest: str = "") -> Files:
    return catalogue("features:\n" + "".join(f"  {line}\n" for line in lines) + rest)


def names(count: int) -> list[str]:
    return [f"f{i}" for i in range(count)]


def section(key: str, value: str) -> Files:
    return features([], f"{key}:\n" + "".join(f"  {name}: {value}\n" for name in names(10_000)))


def doubling_aliases(levels: int) -> str:
    return "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(levels))


def pigeons(holes: int) -> Files:
    """One pigeon more than there are holes: the known worst case of SAT solvers."""
    cells = [[f"p{pigeon}_{hole}" for hole in range(holes)] for pigeon in range(holes + 1)]
    rules = [" or ".join(row) for row in cells]
    rules += [f"at_most_one({', '.join(column)})" for column in zip(*cells)]
    return features((f"{name}:" for name in itertools.chain(*cells)),
                    "rules:\n" + "".join(f"  - require: {rule}\n" for rule in rules))


def with_choices(size: int) -> Files:
    return features((f"{name}:" for name in names(2 * size)), "rules:\n" + "".join(
        f"  - require: exactly_one(f{2 * i}, f{2 * i + 1})\n" for i in range(size)))


def includes(count: int, text: Callable[[int], str]) -> Files:
    return {**catalogue("include: parts/*.yaml\n"),
            **{f"parts/{i}.yaml": text(i) for i in range(count)}}


def past(name: str, files: Callable[[], Files], message: str) -> Past:
    return Past(f"catalogue: {name}", files, ["check"], 2, message)


PAST = [
    past("a file of 5 MiB", lambda: catalogue("[" * 5 * MEBIBYTE),
         r"tfconfig.yaml:1: .*larger than 4 MiB"),
    past("includes of 6 MiB", lambda: includes(3, lambda i: "#" * 2 * MEBIBYTE),
         r"tfconfig.yaml:1:10: .*larger than 4 MiB"),
    past("4 million open brackets", lambda: catalogue("[" * 4 * MEBIBYTE),
         r"tfconfig.yaml:1: .*more than 500,000 opening brackets"),
    past("500,000 open brackets", lambda: catalogue("[" * 500_000), r"more than 64 levels"),
    past("a million nested lists", lambda: catalogue("- " * MEBIBYTE), r"more than 64 levels"),
    past("a list of a million items", lambda: catalogue("- a\n" * MEBIBYTE),
         r"tfconfig.yaml:1:.*needs keys and values"),
    past("aliases that double 50 times", lambda: catalogue(doubling_aliases(50)),
         r"tfconfig.yaml:\d+:\d+: .*aliases expand to more than 4 MiB"),
    past("aliases in 1,000 files",
         lambda: includes(1000, lambda i: "rules: [&a {require: linux, message: %s}%s]"
                          % ("m" * 1000, ", *a" * 1000)),
         r"tfconfig.yaml:1:10: .*larger than 4 MiB"),
    past("60 nested anchors", lambda: catalogue("&a [" * 60 + "a," * 100_000 + "]" * 60),
         r"aliases expand to more than 4 MiB"),
    past("includes 40 deep",
         lambda: {**catalogue("include: 0.yaml"),
                  **{f"{i}.yaml": f"include: {i + 1}.yaml" for i in range(40)}},
         r"31.yaml:1:10: .*more than 32 deep"),
    past("a pattern of 30 `**`",
         lambda: {**catalogue(f"include: '{'**/' * 30}x.yaml'"), "a/" * 20 + "file": ""},
         r"tfconfig.yaml:1:10: .*more than 50,000 folders"),
    past("a pattern of 100,000 parts", lambda: catalogue(f"include: {'a/' * 100_000}*"),
         r"tfconfig.yaml:1:10: .*more than 64 parts"),
    past("a million parentheses", lambda: features([f"a: {{requires: '{'(' * MEBIBYTE}'}}"]),
         r"tfconfig.yaml:2:\d+: .*more than 64 deep"),
    past("at_most_one of 20,000",
         lambda: features((f"{name}:" for name in names(20_000)),
                          f"rules:\n  - require: at_most_one({', '.join(names(20_000))})"),
         r"tfconfig.yaml:20003:\d+: .*at most 1,000 names"),
    past("40,000 unknown names",
         lambda: features(f"{name}: {{requires: g{name}}}" for name in names(40_000)),
         r"tfconfig.yaml:102:\d+: error: stopped after 100 errors"),
    past("100,000 unknown keys on one line",
         lambda: catalogue(json.dumps(dict.fromkeys(names(100_000), 1))), r"after 100 errors"),
    past("10,000 platforms",
         lambda: section("platforms", "{kind: os}"),
         r"tfconfig.yaml:503:3: .*more than 500 entries"),
    past("10,000 settings",
         lambda: section("settings", ""),
         r"tfconfig.yaml:2003:3: .*more than 2000 entries"),
    past("10,000 retired features",
         lambda: section("retired", ""),
         r"tfconfig.yaml:5003:3: .*more than 5000 entries"),
    past("10,000 choices", lambda: with_choices(10_000), r"more than 2,000 choices"),
    past("15 pigeons in 14 holes", lambda: pigeons(14), r"gave up after 25,000 dead ends"),
]


def tree(size: int) -> Files:
    return features(["f0:", *(f"f{i}: {{requires: f{i // 2}, default: {i % 3 == 0}}}"
                              for i in range(1, size))])


def chain(size: int) -> Files:
    return features([*(f"f{i}: {{requires: f{i + 1}}}" for i in range(size)), f"f{size}:"])


def merged(size: int) -> Files:
    return features(["base: &base {help: Shared, platforms: [linux, macos]}",
                     *(f"{name}: {{<<: *base}}" for name in names(size))])


def with_options(size: int) -> Files:
    return features(f"{name}: {{bazel: {{enable: {{options: --define=x_{name}=1}}}}}}"
                    for name in names(size))


def with_rules(size: int) -> Files:
    return features((f"{name}:" for name in names(size)), "rules:\n" + "".join(
        f"  - require: at_most_one(f{i}, f{i + 1})\n" for i in range(size - 1)))


def one_line(size: int) -> Files:
    return catalogue(json.dumps({"features": dict.fromkeys(names(size), {"platforms": "false"})}))


def with_profile(size: int) -> Files:
    return features((f"{name}:" for name in names(size)),
                    f"profiles:\n  all:\n    enable: [{', '.join(names(size))}]")


GROWING = [
    Growing("catalogue: check, features in a tree", tree, ["check"], 2000),
    Growing("catalogue: check on all platforms", tree, ["check", "--platform=all"], 500),
    Growing("catalogue: list", tree, ["list"], 2000),
    Growing("catalogue: emit build", tree, ["emit", "build"], 2000),
    Growing("catalogue: emit cmake", tree, ["emit", "cmake"], 2000),
    Growing("catalogue: solve a chain", chain, ["check", "--enable=f0"], 2000),
    Growing("catalogue: merge keys", merged, ["check"], 2000),
    Growing("catalogue: Bazel options", with_options, ["check"], 2000),
    Growing("catalogue: rules", with_rules, ["check"], 2000),
    Growing("catalogue: choices left to the solver", with_choices, ["check"], 100, power=2),
    Growing("catalogue: warnings on one line", one_line, ["check"], 2000),
    Growing("catalogue: a profile of all features", with_profile, ["check", "--profile=all"], 2000),
    Growing("catalogue: included files",
            lambda size: includes(size, lambda i: f"features: {{f{i}: }}"), ["check"], 500),
]
