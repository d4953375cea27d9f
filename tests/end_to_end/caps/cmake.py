"""The caps of import, cmake-drift and matrix. Those of diff need git: see diff_test.py."""

from typing import Callable

from . import Files, Growing, Past

IMPORT = ["import", "--dry-run"]
CUT = "the CMake files "


def lines(pattern: str, count: int, start: int = 0) -> str:
    """The pattern for each number: @ is the number, and ~ the one before it."""
    return "".join(pattern.replace("@", str(i)).replace("~", str(i - 1))
                   for i in range(start, count))


def loop(body: str, count: int = 99_999) -> str:
    return f"foreach(i RANGE {count})\n{body}\nendforeach()\n"


def endless(body: str) -> str:
    """With a command that counts, or the loops would be skipped."""
    return loop(loop("add_definitions()\n" + body))


def doubled(name: str, text: str, times: int, between: str = "") -> str:
    return f'set({name} "{text}")\n' + f'set({name} "${{{name}}}{between}${{{name}}}")\n' * times


def listed(name: str, item: str, times: int) -> str:
    return f"set({name} {item})\n" + f"list(APPEND {name} ${{{name}}})\n" * times


def past(name: str, text: Callable[[], str], message: str, exit_code: int = 0,
         more: Callable[[], Files] = dict) -> Past:
    # A comment of the catalogue may be wrapped at any blank.
    return Past(f"CMake: {name}", lambda: {"CMakeLists.txt": text(), **more()}, IMPORT, exit_code,
                r"\.(txt|cmake):\d+.*" + message.replace(" ", r"[\s#]+"))


def steps(name: str, text: Callable[[], str], more: Callable[[], Files] = dict) -> Past:
    return past(f"steps, {name}", text, CUT + "take more than 10 million steps", more=more)


def tangle(count: int) -> str:
    """Pairs of options in the order in which a decision diagram doubles with each."""
    return (lines('option(A@ "")\n', count) + lines('option(B@ "")\n', count) +
            "if(" + lines("(A@ AND B@) OR ", count) + "0)\nendif()\n")


def deepest() -> str:
    """Every recursion near its cap at once."""
    condition = f"{'(' * 199}{'${' * 31}a{'}' * 31} OR {lines('A@ AND ', 1100)}1{')' * 199}"
    return (lines('option(A@ "")\n', 1100) + lines("function(f~)\nf@()\nendfunction()\n", 298, 1) +
            f"function(f297)\nif({condition})\nendif()\nendfunction()\nf0()")


def catalogue(count: int, feature: str = "", rest: str = "") -> Files:
    features = lines(f"  f@: {{{feature}}}\n", count, 1)
    return {"tfconfig.yaml": "features:\n  f0:\n" + features + rest}


def exclusive_groups(size: int) -> str:
    return "rules:\n" + "".join(
        f"  - require: at_most_one({lines('f@, ', start + size, start)[:-2]})\n"
        for start in (0, size))


PAST = [
    past("size of a file", lambda: "a()\n" * 4_000_000, "more than 1 million commands", 2),
    past("arguments", lambda: "a" + "(" * 16_000_000, "more than 1 million commands", 2),
    past("nested blocks", lambda: "if(A)\n" * 100_000, "nested more than 200 deep", 2),
    past("nested parentheses", lambda: f"if({'(' * 400_000}A{')' * 400_000})\nendif()",
         "nest a condition more than 200 deep"),
    past("nested NOT", lambda: f"if({'NOT ' * 1000}A)\nendif()", "a condition more than 200 deep"),
    past("nested references", lambda: f"set(A {'${' * 10**6}a{'}' * 10**6})", "more than 32 deep"),
    past("nested calls", lambda: lines("macro(m~)\nm@()\nendmacro()\n", 1000, 1) + "m0()",
         "nest blocks, calls and files more than 300 deep"),
    past("nested includes", lambda: "include(0.cmake)", "files more than 300 deep",
         more=lambda: {f"{i}.cmake": f"include({i + 1}.cmake)" for i in range(400)}),
    past("recursion", lambda: "function(f)\nf()\nendfunction()\nf()", "only 4 calls deep"),
    Past("CMake: options", lambda: {"CMakeLists.txt": loop('option(O${i} "")')}, ["import"], 0,
         "CMakeLists.txt:2:.* the CMake files declare more than 5,000 options"),
    steps("errors", lambda: loop("add_definitions()\nmessage(FATAL_ERROR no)")),
    Past("CMake: notes", lambda: {"CMakeLists.txt": "include(a.cmake)\n" * 20_000}, ["import"], 0,
         r"CMakeLists.txt:\d+:.* the CMake files take more than 10 million steps"),
    past("length of a name", lambda: f'option({"A" * 10**6} "")', "longer than 250 bytes"),
    past("length of a list", lambda: listed("L", "A", 17) + "add_compile_definitions(${L})",
         "any macros in a list of more than 100,000 items are missing"),
    past("length of a range", lambda: loop("", 2_000_000_000), "a list of more than 100,000"),
    past("length of a text", lambda: doubled("T", "-DA ", 60) + "add_definitions(${T})",
         "any macros in a text of more than 64 KiB are missing"),
    past("variants of a text",
         lambda: lines('if(A@)\nstring(APPEND T " -DA@")\nendif()\n', 9) + "add_definitions(${T})",
         "any macros in a text with more than 32 variants are missing"),
    past("a tangled condition", lambda: tangle(40), "need more than 5 million steps", 2),
    past("a long condition",
         lambda: lines('option(A@ "")\n', 4000) + f"if({lines('A@ AND ', 4000)}1)\nendif()",
         "join more than 1,000 options and tests", 2),
    Past("CMake: all nesting at once", lambda: {"WORKSPACE": "", "CMakeLists.txt": deepest()},
         ["lint"], 0, r"CMakeLists.txt:\d+.*join more than 1,000 options and tests"),
    steps("loops", lambda: endless("set(x ${i})")),
    steps("empty loops", lambda: endless("")),
    steps("calls that fan out",
          lambda: lines("function(f~)\nf@(a)\nf@(b)\nendfunction()\n", 60, 1) + "f0()"),
    steps("includes that fan out", lambda: "include(0.cmake)",
          lambda: {f"{i}.cmake": f"include({i + 1}.cmake OPTIONAL)\n" * 2 for i in range(60)}),
    steps("folders that fan out", lambda: "add_subdirectory(0)",
          lambda: {f"{i}/CMakeLists.txt": f"add_subdirectory(../{i + 1} b)\n" * 2 * (i < 59)
                   for i in range(60)}),
    steps("large files", lambda: lines("include(@.cmake)\n", 8),
          lambda: {f"{i}.cmake": "a()\n" * 900_000 for i in range(8)}),
    steps("copies of a list", lambda: listed("L", "a", 16) + "set(M" + " ${L}" * 10_000 + ")"),
    steps("copies of a text", lambda: doubled("T", "a", 15) + loop("set(T${i} ${T})")),
    steps("variables", lambda: loop("set(j ${i})\n" + loop("set(v${j}_${i} a)"))),
    steps("joining a list", lambda: listed("L", "a", 14) + endless('set(T "a${L}")')),
    steps("searching a list",
          lambda: listed("L", "a", 16) + endless("if(b IN_LIST L)\nendif()")),
    steps("patterns", lambda: endless('if(abcdefghijklmnop MATCHES "(((a+)+)+)+$")\nendif()')),
    steps("looking for files", lambda: endless("if(EXISTS a)\nendif()")),
    steps("macros", lambda: loop("set(j ${i})\n" + loop("add_definitions(-DA${j}_${i})"))),
    steps("generator expressions",
          lambda: f"add_definitions({'$<1:' * 10**6}{'a' * 10**6}{'>' * 10**6})"),
    steps("templates", lambda: endless("configure_file(a.in a)"),
          lambda: {"a.in": "@a@ " * 100_000}),
    Past("CMake: steps, in lint", lambda: {"WORKSPACE": "", "CMakeLists.txt": endless("")},
         ["lint"], 0, r"CMakeLists.txt:2:1: warning: the CMake files take more than 10 million"),
    Past("matrix: features", lambda: catalogue(2001), ["matrix"], 2,
         r"tfconfig.yaml:2002:.*at most 2,000 features"),
    Past("matrix: rows", lambda: catalogue(100, rest=exclusive_groups(50)), ["matrix"], 2,
         "more than 1000 rows"),
    Past("matrix: long rows", lambda: catalogue(2000, "requires: f~"), ["matrix"], 2,
         "more than 125 rows"),
]


def cmake(name: str, text: Callable[[int], str], usual_size: int) -> Growing:
    return Growing(f"CMake: {name}", lambda size: {"CMakeLists.txt": text(size)}, IMPORT,
                   usual_size)


def folders(size: int) -> Files:
    sources = lines("  src/file_@.cc\n", 50)
    return {"WORKSPACE": "", "CMakeLists.txt": lines("add_subdirectory(d@)\n", size),
            **{f"d{i}/CMakeLists.txt": f"set(S {sources})\nadd_library(l{i} ${{S}})\n"
               for i in range(size)}}


def both_builds(size: int) -> Files:
    return {
        "WORKSPACE": "",
        ".bazelrc": lines("build:f@ --define=with_f@=true\nbuild:nof@ --define=no_f@=true\n", size),
        "BUILD": lines("""
config_setting(name = "on@", define_values = {"with_f@": "true"})
config_setting(name = "off@", define_values = {"no_f@": "true"})
config_setting(name = "a@", define_values = {"level@": "a"})
config_setting(name = "b@", define_values = {"level@": "b"})
cc_library(name = "l@", defines = select({":on@": ["HAS_F@"], "//conditions:default": []}))
""", size),
        "CMakeLists.txt": lines("""
option(ENABLE_F@ "Help" OFF)
set(LEVEL@ a CACHE STRING "Help")
if(ENABLE_F@)
  add_compile_definitions(HAS_F@)
endif()
""", size)}


GROWING = [
    cmake("options that need each other", lambda size: lines(
        'option(O@ "Help" ON)\nif(O@ AND NOT O~)\nmessage(FATAL_ERROR x)\nendif()\n', size), 400),
    cmake("options that later ones turn off", lambda size: lines('option(O@ "Help" ON)\n', size) +
          lines("if(WIN32 AND O@)\nset(O~ OFF)\nendif()\n", size, 1), 400),
    cmake("a list of sources", lambda size: lines("list(APPEND S ${OUT}/f@.cc)\n", size) +
          "if(S)\nadd_library(l ${S})\nendif()", 3000),
    cmake("one long line", lambda size: "set(S " + lines('-DA@="b c" ', size) + ")", 9000),
    Growing("CMake: folders, in lint", folders, ["lint"], 300),
    Growing("import: options of both builds", both_builds, IMPORT, 200),
]
