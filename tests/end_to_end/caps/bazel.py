"""The caps of lint. Lint warns and goes on past each, so these run it with --strict."""

from caps import Files, Growing, Past

SELECTS = "load('@bazel_skylib//lib:selects.bzl', 'selects')\n"
DEFAULT = "'//conditions:default': []"
LOOP = "R = range(9999)\n"


def lines(pattern: str, count: int) -> str:
    """The pattern once for each number N below `count`; M is the number after."""
    return "".join(pattern.replace("@N", str(n)).replace("@M", str(n + 1)) + "\n"
                   for n in range(count))


def files(name: str, text: str, count: int) -> dict[str, str]:
    return {name.replace("@N", str(n)): text.replace("@N", str(n)).replace("@M", str(n + 1))
            for n in range(count)}


def settings(count: int, define: str = "'d@N': '1'") -> str:
    return lines("config_setting(name = 's@N', define_values = {%s})" % define, count)


def macro(body: str) -> Files:
    indented = "".join(f"  {line}\n" for line in body.splitlines())
    return {"BUILD": "load(':defs.bzl', 'f')\nf()", "defs.bzl": "def f():\n" + indented}


def calls(count: int, body: str) -> Files:
    return {"BUILD": "load(':defs.bzl', 'f0')\nf0()",
            "defs.bzl": lines("def f@N():\n" + body, count) + f"f{count} = list"}


def past(name, make, place, words):
    return Past(name, lambda: {"WORKSPACE": "", **make()}, ["lint", "--strict"], 1,
                rf"(?m)^{place}(:\d+)*: \w+: .*{words}.*\[not-checked\]")


def growing(name, make, usual_size, *options):
    return Growing(name, lambda size: {"WORKSPACE": "", **make(size)},
                   ["lint", "--strict", *options], usual_size)


def puzzle() -> Files:
    """More pigeons than holes."""
    return {"BUILD": SELECTS + """
HOLES, PIGEONS = range(30), range(31)
[config_setting(name = "p%d_%d" % (p, h), define_values = {str(h): str(p)})
 for p in PIGEONS for h in HOLES]
[selects.config_setting_group("p%d" % p, ["p%d_%d" % (p, h) for h in HOLES]) for p in PIGEONS]
selects.config_setting_group("all", match_all = ["p%d" % p for p in PIGEONS])
filegroup(name = "t", srcs = ["x"] + select({"all": ["x"], "//conditions:default": []}))
"""}


def ambiguous_selects(count: int) -> Files:
    """Each has a witness of its own, and is silenced."""
    return {".bazelrc": lines("build:c@N --define=d@N=1 --define=d@M=1", count),
            "BUILD": settings(count + 1) + lines(
                "filegroup(name = 't@N', srcs = select({':s@N': ['a'], ':s@M': ['b'], %s}))"
                "  # tfconfig: ignore=ambiguous-select" % DEFAULT, count)}


NESTED_IFS = "".join(" " * depth + "if CcInfo:\n" for depth in range(1, 60)) + " " * 60 + "f@M()"
STEPS = "more than 30 million steps"

PAST = [
    past("BUILD size", lambda: {"BUILD": "#" * (17 << 20)}, "BUILD", "larger than 16 MiB"),
    past("Starlark tree", lambda: {"BUILD": "[" + "1," * (8_000_000) + "]"}, "BUILD", "128 MiB"),
    past("Starlark brackets", lambda: {"BUILD": "f(" * 100_000}, "BUILD", "400 levels"),
    past("Starlark operators", lambda: {"BUILD": "x = 1" + "+1" * 100_000}, "BUILD", "400 levels"),
    past("Starlark calls", lambda: calls(150, " f@M()"), "defs.bzl", "more than 100 deep"),
    past("Starlark calls in expressions", lambda: calls(90, " " + "len(" * 90 + "f@M()" + ")" * 90),
         "defs.bzl", "more than 500 deep"),
    past("Starlark calls in blocks", lambda: calls(90, NESTED_IFS), "defs.bzl", "500 deep"),
    past("Starlark values", lambda: macro("x = []\nfor _ in range(999):\n  x = [x]\nstr(x)"),
         "defs.bzl", "more than 200 deep"),
    past("Starlark loop", lambda: {"BUILD": LOOP + "[0 for a in R for b in R if not R]"},
         "BUILD", STEPS),
    past("Starlark failures", lambda: {"BUILD": "1 // 0\n" * 500_000}, "BUILD", STEPS),
    past("Starlark string growth", lambda: macro("s = 'ab'\nfor _ in range(99):\n  s += s"),
         "defs.bzl", "192 MiB"),
    past("Starlark list growth", lambda: macro("x = [1]\nfor _ in range(99):\n  x = x + x"),
         "defs.bzl", "192 MiB"),
    past("Starlark text that is thrown away",
         lambda: macro(LOOP + "s = 'a' * 9000000\n['%s%s' % (s, CcInfo) for _ in R]"),
         "defs.bzl", STEPS),
    past("Starlark targets",
         lambda: {"BUILD": LOOP + "[filegroup(name = '%d_%d' % (a, b)) for a in R for b in R]"},
         "BUILD", STEPS),
    past("Starlark list in many targets",
         lambda: {"BUILD": LOOP + "L = ['a' * 999] * 99999\n"
                  "[platform(name = str(n), constraint_values = L) for n in R]"}, "BUILD", STEPS),
    past("Starlark glob",
         lambda: {**files("@N.c", "", 2000), "BUILD": LOOP + "[glob(['*.h']) for _ in R]"},
         "BUILD", STEPS),
    past("Starlark macro that runs away in many packages",
         lambda: {**macro(LOOP + "[0 for a in R for b in R if not R]"),
                  **files("p@N/BUILD", "load('//:defs.bzl', 'f')\nf()", 20)}, "defs.bzl", STEPS),
    past("Starlark memory of all .bzl files",
         lambda: files("@N.bzl", "X = 'a' * 1000 * 100000", 30), r"\d+.bzl", "more than 24 MiB"),
    past("Starlark loads",
         lambda: {"BUILD": "load(':0.bzl', 'X')", "500.bzl": "X = 1",
                  **files("@N.bzl", "load(':@M.bzl', Y = 'X')\nX = Y", 500)},
         "99.bzl", "more than 100 deep"),
    past("rc size", lambda: {".bazelrc": "build -k\n" * 500_000}, ".bazelrc", "more than 4 MiB"),
    past("rc size for the host", lambda: {".bazelrc": "try-import a", "a": "#" * (17 << 20)},
         ".bazelrc", "larger than 16 MiB"),
    past("rc import path", lambda: {".bazelrc": "import " + "a/" * 2_000_000}, ".bazelrc", "4096"),
    past("rc import chain", lambda: {".bazelrc": "import 0", **files("@N", "import @M", 2000)},
         r"\d+", "more than 1000 imports"),
    past("rc files that import the next twice",
         lambda: {".bazelrc": "import 0", **files("@N", "import @M\nimport @M", 60), "60": ""},
         r"\d+", "more than 1000 imports"),
    past("rc config depth",
         lambda: {".bazelrc": lines("build:c@N --config=c@M", 1000) + "build:c1000 -k"},
         ".bazelrc:1", "more than 100 deep"),
    past("rc configs that name the next twice",
         lambda: {".bazelrc": lines("build:c@N --config=c@M --config=c@M", 60) + "build:c60 -k"},
         ".bazelrc:1", "more than 20000 flags"),
    past("rc flags of all configs",
         lambda: {".bazelrc": lines("build:c@N --config=a", 9999) + "build:a" + " -k" * 9999},
         ".bazelrc", "more than 500000 flags"),
    past("lint platforms", lambda: {".bazelrc": lines("build:c@N --cpu=c@N", 5000)},
         ".bazelrc", "more than 1000"),
    past("lint platforms with many flags",
         lambda: {".bazelrc": lines("build --define=@N=1", 9999) + lines("build:@N --cpu=a", 999)},
         ".bazelrc", "more than 50 "),
    past("lint wide setting in many selects",
         lambda: {"BUILD": settings(9000) + "config_setting(name = 'w', define_values = "
                  "{str(n): '1' for n in range(50000)})\n" + lines(
                      "filegroup(name = 't@N', srcs = select({':s@N': [], ':w': [], %s}))"
                      % DEFAULT, 9000)}, "BUILD", "more than 500000 ways"),
    Past("lint baseline", lambda: {"tfconfig.baseline.json": "{},{}," * 2_000_000}, ["lint"], 2,
         r"tfconfig.baseline.json:1:1: .*more than 250000 entries"),
    past("lint aliases of a constraint",
         lambda: {"BUILD": lines("alias(name = 'a@N', actual = ':a@M')", 200)
                  + "config_setting(name = 's', constraint_values = [':a0'])"},
         "BUILD", "more than 100"),
    past("lint parents of a platform",
         lambda: {"BUILD": lines("platform(name = 'p@N', parents = [':p@M'])", 200)},
         "BUILD", "more than 100"),
    past("lint conditions that multiply",
         lambda: {"BUILD": SELECTS + settings(5001) + "alias(name = 'g0', actual = ':s0')\n"
                  + lines("selects.config_setting_group('g@M', [':s@M', ':g@N'])", 5000)},
         "BUILD", "more than 500000 ways"),
    past("lint puzzle", puzzle, "BUILD", "duplicate-label was not checked here.*" + STEPS),
    past("lint questions",
         lambda: {"BUILD": settings(1) + "alias(name = 'a0', actual = ':s0')\n" + lines(
             "alias(name = 'a@M', actual = select({':a@N': ':a@N', '//conditions:default': ':s0'}))"
             "\nfilegroup(name = 't@N', srcs = select({':a@M': []}))", 1500)
             + "# tfconfig: ignore-file=no-matching-condition"},
         "BUILD", "nor at later places.*too many steps"),
    past("lint findings that are shown", lambda: {"BUILD": lines("u@N", 600)},
         "BUILD", "only 500 of 600 findings"),
    past("lint findings of one rule", lambda: {".bazelrc": lines("test --config=c@N", 100_000)},
         ".bazelrc", "more than 10000 findings"),
    past("lint findings on one line", lambda: {"BUILD": lines("u@N;", 300_000).replace("\n", "")},
         "BUILD", "more than 10000 findings"),
    past("lint uses of --config", lambda: {"ci.sh": "tool --config=a " * 900_000},
         "ci.sh", "more than 10000 uses"),
]

GROWING = [
    growing("lint packages", lambda size: {
        "BUILD": settings(1),
        "defs.bzl": "def f(name):\n  native.filegroup(name = name, srcs = select({'//:s0': ['a'], "
                    + DEFAULT + "}))",
        **files("p@N/BUILD", "load('//:defs.bzl', 'f')\n" + lines("f('t@N')", 20), size)}, 500),
    growing("lint targets in one file", lambda size: {
        "BUILD": lines("cc_library(name = 't@N', srcs = ['@N.cc'], deps = [':t@M'])", size)
        + f"cc_library(name = 't{size}')"}, 5000),
    growing("lint keys of one select", lambda size: {
        "BUILD": settings(size, "'d': '@N'") + "filegroup(name = 't', srcs = select({"
        + lines("':s@N': ['@N.cc'],", size) + DEFAULT + "}))"}, 2000),
    growing("lint values of one define", lambda size: {
        "BUILD": settings(size + 1, "'d': '@N'") + lines(
            "filegroup(name = 't@N', srcs = select({':s@N': ['a'], ':s@M': ['b'], %s}))" % DEFAULT,
            size)}, 500),
    growing("lint members of one group", lambda size: {
        "BUILD": SELECTS + settings(size) + "selects.config_setting_group('g', ["
        + lines("':s@N',", size) + "])"}, 2000),
    growing("lint chain of aliases", lambda size: {
        "BUILD": settings(1) + lines("alias(name = 'a@N', actual = ':a@M')", size)
        + f"alias(name = 'a{size}', actual = ':s0')\n"
        + "filegroup(name = 't', srcs = select({':a0': [], %s}))" % DEFAULT}, 2000),
    growing("lint findings and configs", ambiguous_selects, 500),
    growing("lint defines that are read", lambda size: {
        ".bazelrc": lines("build:c@N --define=d@N=1", size),
        "BUILD": lines("genrule(name = 't@N', cmd = '$(d@N)')", size)}, 2000,
        "--enable=unused-switch"),
    growing("rc lines of one config", lambda size: {
        ".bazelrc": lines("test:a --define=d@N=1\ntest:c@N --config=a", size)}, 2000),
]
