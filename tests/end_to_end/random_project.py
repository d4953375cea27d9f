"""Hand-written projects, drawn from the ways in which real ones declare and use their options."""

SYSTEMS = ["Linux", "Windows", "WindowsStore", "Darwin", "FreeBSD", "Generic"]
MACHINE_TESTS = [
    "WIN32", "UNIX", "APPLE", 'CMAKE_SYSTEM_NAME STREQUAL "Linux"',
    'CMAKE_SYSTEM_NAME STREQUAL "Windows"', 'CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$"',
    "CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR", "PROJECT_IS_TOP_LEVEL", "OUTSIDE"]
HELPERS = """
include(CMakeDependentOption)
macro(see name)
  if(${name})
    file(APPEND ${CMAKE_BINARY_DIR}/seen "${name} is true ${ARGN}\\n")
  endif()
endmacro()
macro(declare name default)
  string(TOUPPER ${name} upper)
  option(P_${upper} "The ${name}" ${default})
  mark_as_advanced(P_${upper})
endmacro()
"""


class CmakeProject:
    """`values` has what a user might give for each option."""

    def __init__(self, rng, size=10):
        self.rng = rng
        self.values = {"OUTSIDE": ["ON"]}
        self.tests = []
        self.files = {}
        version = rng.choice(["3.10", "3.16", "3.22"])
        parts = [self.option(f"o{index}") for index in range(size)]
        parts += [f"see({name} at the end)\n" for name in self.values]
        self.files["CMakeLists.txt"] = (
            f"cmake_minimum_required(VERSION {version})\nproject(p NONE)\n{HELPERS}"
            + "".join(parts))

    def test(self, depth=1):
        if depth == 0 or self.rng.random() < 0.6:
            return self.rng.choice(["", "NOT "]) + self.rng.choice(MACHINE_TESTS + self.tests * 3)
        form = self.rng.choice(["{} AND {}", "{} OR {}", "NOT ({} OR {})"])
        return form.format(self.test(depth - 1), self.test(depth - 1))

    def option(self, short):
        name = f"P_{short.upper()}"
        text = (self.choice if self.rng.random() < 0.2 else self.switch)(short, name)
        place = self.rng.random()
        if place < 0.1:
            self.files[f"{short}.cmake"] = text
            text = f"include({short}.cmake)\n"
        elif place < 0.2:
            self.files[f"{short}/CMakeLists.txt"] = text + f"see({name} inside)\n"
            text = f"if({self.test(0)})\n  add_subdirectory({short})\nendif()\n"
        return text + self.rng.choice(["", "", f"see({name} at once)\n"])

    def choice(self, _short, name):
        self.values[name] = ["a", "b", "other", ""]
        test = self.test()
        self.tests.append(f"{name} STREQUAL a")
        strings = f"set_property(CACHE {name} PROPERTY STRINGS a b)\n"
        return self.rng.choice([
            f'set({name} a CACHE STRING "Help")\n{strings}',
            f'set({name} "" CACHE STRING "Help")\n',
            f'set({name} 80 CACHE STRING "Help")\n',
            f'set({name} OFF CACHE STRING "Help")\n'
            f'if({name} STREQUAL "b")\n  see(UNIX b)\nendif()\n',
            f'if({test})\n  set({name} a CACHE STRING "")\n'
            f'else()\n  set({name} b CACHE STRING "")\n'
            f"endif()\n{strings}",
        ]) + f'file(APPEND ${{CMAKE_BINARY_DIR}}/seen "{name}=${{{name}}}\\n")\n'

    def switch(self, short, name):
        rng, test, other = self.rng, self.test(), self.test()
        value = rng.choice(["ON", "ON", "OFF", "OFF", "1", "FALSE"])
        self.values[name] = ["ON", "OFF", "ON", "OFF", "1", "0", "yes", "some/path"]
        self.tests.append(name)
        plain = f'option({name} "Help" {value})\n'
        old = f"OLD_{short.upper()}"
        forms = [
            plain,
            f"# About it.\n{plain}",
            f'set({name} {value} CACHE BOOL "Help")\n',
            f"declare({short} {value})\n",
            f"foreach(item {short})\n  declare(${{item}} {value})\nendforeach()\n",
            f"if({test})\n  {plain}endif()\n",
            f"if({test})\n  declare({short} ON)\nelse()\n  declare({short} OFF)\nendif()\n",
            f'set(d{short} OFF)\nif({test})\n  set(d{short} ON)\nendif()\n'
            f'option({name} "Help" ${{d{short}}})\n',
            f'cmake_dependent_option({name} "Help" {value} "{self.dependency()}" OFF)\n',
            f'cmake_dependent_option({name} "Help" {value} "{self.dependency()}" ON)\n',
            f"{plain}if({test})\n  set({name} OFF)\nendif()\n",
            f"{plain}if({name} AND ({test}))\n  message(STATUS no)\n  set({name} OFF)\nendif()\n",
            f"{plain}see({name} early)\nif({test})\n  set({name} OFF)\nendif()\n",
            f"{plain}if({test})\n  set({name} ON)\nendif()\n",
            f'{plain}if({test})\n  set({name} OFF CACHE BOOL "" FORCE)\nendif()\n',
            f"{plain}if({name} AND ({test}) AND ({other}))\n  message(FATAL_ERROR no)\nendif()\n",
            f"see({name} too early)\n{plain}",
            f"if(DEFINED {name})\n  see(UNIX defined)\nendif()\n{plain}",
            f"if({test})\n  set({name} ON)\nendif()\n{plain}",
            f'set({name} {value} CACHE BOOL "Help")\n'
            f'file(APPEND ${{CMAKE_BINARY_DIR}}/seen "-D{name}=${{{name}}}\\n")\n',
            f'set(d{short} {value})\nif(DEFINED {old})\n  set(d{short} ${{{old}}})\nendif()\n'
            f'option({name} "Help" ${{d{short}}})\n',
            f"{plain}if(DEFINED {old})\n  set({name} ${{{old}}})\nendif()\n",
        ]
        form = rng.choice(forms)
        if old in form:
            self.values[old] = ["ON", "OFF"]
        return form

    def dependency(self):
        names = [test for test in self.tests[:-1] if " " not in test] + ["WIN32", "UNIX"]
        return ";".join(self.rng.choice(["", "NOT "]) + self.rng.choice(names)
                        for _ in range(self.rng.randint(1, 2)))


FLAG_RULES = """
def _impl(ctx):
    return []

bool_flag = rule(_impl, build_setting = config.bool(flag = True))
int_flag = rule(_impl, build_setting = config.int(flag = True))
string_flag = rule(_impl, build_setting = config.string(flag = True))
"""
WINDOWS = "@platforms//os:windows"


class BazelProject:
    """Each option decides a word of the target //:words. `flags` has what a user might pass."""

    def __init__(self, rng, size=8):
        self.rng = rng
        self.flags = []
        self.keys = []  # Those that another module may use.
        self.targets, self.macros, self.rc, self.words = [], [], [], []
        for index in range(size):
            rng.choice([self.define, self.define, self.flag, self.word])(f"o{index}")
        names = ", ".join(f'"if_o{index}"' for index in range(size)
                          if any(f"def if_o{index}(" in macro for macro in self.macros))
        self.files = {
            ".bazelrc": "".join(self.rc),
            "flags.bzl": FLAG_RULES,
            "config/defs.bzl": "\n".join(self.macros),
            "config/BUILD": 'load("@bazel_skylib//lib:selects.bzl", "selects")\n'
                            'load("//:flags.bzl", "bool_flag", "int_flag", "string_flag")\n\n'
                            + "\n".join(self.targets),
            "BUILD": (f'load("//config:defs.bzl", {names})\n' if names else "") +
            f'platform(name = "windows", constraint_values = ["{WINDOWS}"])\n'
            'genrule(name = "words", outs = ["words.txt"], visibility = ["//visibility:public"],\n'
            f'        cmd = "echo" + {" + ".join(self.words)} + " > $@")\n'}

    def setting(self, name, **tests):
        self.targets.append(f'config_setting(name = "{name}", '
                            + ", ".join(f"{key} = {value!r}" for key, value in tests.items())
                            + ")\n")
        self.keys.append(name)
        return f"//config:{name}"

    def select(self, branches, default='" -"'):
        self.words.append("select({" + "".join(f'"{key}": " {word}", ' for key, word in branches)
                          + f'"//conditions:default": {default}}})')

    def define(self, name):
        rng = self.rng
        define, value = rng.choice([(f"with_{name}", "true"), (f"no_{name}", "true"), (name, "1")])
        self.flags += [[f"--define={define}={word}"]
                       for word in (value, value, "false", "0", "yes")]
        on = self.setting(f"{name}_set", define_values={define: value})
        way = rng.randrange(7)
        if way == 0:
            narrow = self.setting(f"{name}_windows", define_values={define: value},
                                  constraint_values=[WINDOWS])
            self.select([(on, name), (narrow, f"{name}-windows")])
        elif way == 1:
            first, second = ("if_false", "if_true") if "no_" in define else ("if_true", "if_false")
            limit = rng.choice(["", f'"{WINDOWS}": if_false, '])
            self.macros.append(f"def if_{name}(if_true, if_false = []):\n    return select("
                               f'{{"{on}": {first}, {limit}"//conditions:default": {second}}})\n')
            self.words.append(f'if_{name}(" {name}", " -")')
        elif way == 2:
            off = self.setting(f"{name}_off", define_values={define: "false"})
            self.targets.append(
                f'alias(name = "{name}_enabled", visibility = ["//visibility:public"], actual = '
                f'select({{"{on}": "{on}", "{off}": "{on}", '
                f'"//conditions:default": "{WINDOWS}"}}))\n')
            self.select([(f"//config:{name}_enabled", name)])
        elif way == 3:
            old = self.setting(f"{name}_old", define_values={f"p_{define}": value})
            self.flags.append([f"--define=p_{define}={value}"])
            self.flags.append([f"--define=p_{define}={value}", f"--define={define}=false"])
            self.targets.append(f'selects.config_setting_group(name = "{name}_any", match_any = '
                                f'["{old}", "{on}"], visibility = ["//visibility:public"])\n')
            self.select([(f"//config:{name}_any", name)])
        else:
            self.select([(on, name)])
        if rng.random() < 0.5:
            more = rng.choice(["", " --define=extra=1", " --copt=-DX"])
            self.rc.append(f"build:{name} --define={define}={value}{more}\n")
            self.flags += [[f"--config={name}"]] * 2
        if rng.random() < 0.2:
            self.rc.append(f"build --define={define}={value}\n")

    def flag(self, name):
        kind, default, values = self.rng.choice([
            ("bool", False, ["true", "false"]), ("bool", True, ["false", "true"]),
            ("int", 1, ["2", "1", "3"]), ("string", "a", ["a", "b", "c", "auto"])])
        visibility = self.rng.choice(["", ', visibility = ["//visibility:public"]'])
        self.targets.append(
            f'{kind}_flag(name = "{name}", build_setting_default = {default!r}{visibility})\n')
        self.flags += [[f"--//config:{name}={value}"] for value in values]
        self.select([(self.setting(f"{name}_{value}", flag_values={f":{name}": value}),
                      f"{name}-{value}") for value in values[:self.rng.randint(1, 2)]])

    def word(self, name):
        self.flags += [[f"--define={name}={value}"] for value in ("a", "b", "c", "")]
        self.select([(self.setting(f"{name}_{value}", values={"define": f"{name}={value}"}),
                      f"{name}-{value}") for value in "ab"[:self.rng.randint(1, 2)]])
