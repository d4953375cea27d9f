"""Seeded CMake projects that make and use things under random conditions on their options.

Most uses stand under the condition of what they use, so about half of the projects are sound.
"""

import itertools
import random
from collections.abc import Callable

REFUSAL = "this combination is refused"


class RandomCmake:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.files: dict[str, str] = {"one.c": "int main(void) { return 0; }\n", "made.c.in": ""}
        self.values: dict[str, list[str]] = {}  # By the option.
        self.atoms: list[str] = []
        self.numbers = itertools.count()
        self.products: list[tuple[str, Callable[[], str]]] = []  # When it is there, and a use.
        lines = ["cmake_minimum_required(VERSION 3.20)", "project(demo C)",
                 "include(CMakeDependentOption)", "add_executable(tool one.c)"]
        lines += [self.option() for _ in range(self.random.randint(2, 3))]
        if self.random.random() < 0.25:
            lines.append(self.guarded(" AND ".join(self.random.sample(self.atoms, 2)),
                                      f'message(FATAL_ERROR "{REFUSAL}")'))
        for _ in range(self.random.randint(2, 4)):
            if self.random.random() < 0.3:
                lines.append(self.derived())
            lines += [self.product(), self.use()]
        self.files["CMakeLists.txt"] = "\n".join(lines) + "\n"

    def combinations(self) -> list[list[str]]:
        return [[f"-D{name}={value}" for name, value in zip(self.values, values)]
                for values in itertools.product(*self.values.values())]

    def name(self, start: str) -> str:
        # Two words apart, so that no name is a near miss of another.
        words = ["alder", "birch", "cedar", "elm", "fir", "hazel", "larch", "maple", "oak", "yew"]
        number = next(self.numbers)
        return f"{start}_{words[number % 10]}_{words[(number // 10 + 3 * number) % 10]}"

    def option(self) -> str:
        name = self.name("demo").upper()
        default = self.random.choice(["ON", "OFF"])
        kind = self.random.random()
        if kind < 0.2:
            self.values[name] = ["small", "fast", "safe"]
            self.atoms += [f'{name} STREQUAL "{value}"' for value in self.values[name]]
            return (f'set({name} small CACHE STRING "")\n'
                    f"set_property(CACHE {name} PROPERTY STRINGS small fast safe)")
        earlier = [other for other, values in self.values.items() if "ON" in values]
        self.values[name] = ["ON", "OFF"]
        self.atoms.append(name)
        if earlier and kind < 0.4:
            return f'cmake_dependent_option({name} "" {default} "{earlier[-1]}" OFF)'
        return f'option({name} "" {default})'

    def condition(self, depth: int = 0) -> str:
        kind = self.random.random()
        if depth == 2 or kind < 0.5:
            return self.random.choice(["", "", "NOT "]) + self.random.choice(self.atoms)
        word = "AND" if kind < 0.75 else "OR"
        return f"({self.condition(depth + 1)}) {word} ({self.condition(depth + 1)})"

    def derived(self) -> str:
        name = self.name("has").upper()
        text = f"set({name} FALSE)\nif({self.condition()})\n  set({name} TRUE)\nendif()"
        self.atoms.append(name)
        return text

    def guarded(self, condition: str, body: str) -> str:
        """One of the ways in which projects run something only under a condition."""
        name = self.name("step")
        way = self.random.randrange(6)
        if way == 0:
            return f"if(NOT ({condition}))\nelse()\n{body}\nendif()"
        if way == 1:
            self.files[f"{name}.cmake"] = f"if(NOT ({condition}))\n  return()\nendif()\n{body}\n"
            return f"include({name}.cmake)"
        if way == 2:
            return f"macro({name})\n{body}\nendmacro()\nif({condition})\n  {name}()\nendif()"
        if way == 3:
            return (f'set({name} "")\nif({condition})\n  list(APPEND {name} once)\nendif()\n'
                    f"foreach(round IN LISTS {name})\n{body}\nendforeach()")
        return f"if({condition})\n{body}\nendif()"

    def product(self) -> str:
        condition = self.condition()
        kind = self.random.choice([self.target, self.target, self.command, self.export, self.file])
        made, uses = kind()
        self.products.append((condition, lambda: self.random.choice(uses)))
        return self.guarded(condition, made)

    def target(self) -> tuple[str, list[str]]:
        name = self.name("part")
        made = f"add_library({name} ${{PROJECT_SOURCE_DIR}}/one.c)\n" \
               f"add_library(demo::{name} ALIAS {name})"
        if self.random.random() < 0.4:
            self.files[f"{name}/CMakeLists.txt"] = made + "\n"
            made = f"add_subdirectory({name})"
        return made, [
            f"target_compile_options({name} PRIVATE -O1)",
            f"set_target_properties({name} PROPERTIES FOLDER parts)",
            f"target_link_libraries(tool PRIVATE {name})",
            f"target_link_libraries(tool PRIVATE demo::{name})",
            f"add_dependencies(tool {name})",
            f"install(TARGETS {name} DESTINATION lib)",
            f"target_compile_definitions(tool PRIVATE PART=$<TARGET_FILE_NAME:{name}>)",
            f"if(TARGET {name})\n  target_link_libraries(tool PRIVATE {name})\nendif()"]

    def command(self) -> tuple[str, list[str]]:
        name = self.name("run")
        return (f"function({name})\nendfunction()",
                [f"{name}(tool)", f"{name.upper()}()", f"if(COMMAND {name})\n  {name}()\nendif()"])

    def export(self) -> tuple[str, list[str]]:
        name = self.name("set")
        return (f"add_library({name}_lib INTERFACE)\ninstall(TARGETS {name}_lib EXPORT {name})",
                [f"export(EXPORT {name} FILE {self.name('file')}.cmake)"])

    def file(self) -> tuple[str, list[str]]:
        name = self.name("made") + ".c"
        return f"configure_file(made.c.in {name})", [f"target_sources(tool PRIVATE {name})"]

    def slip(self) -> str:
        """What is wrong wherever it runs."""
        name = self.name("lost")
        return self.random.choice([
            f"target_sources(tool PRIVATE {name}.c)", f"configure_file({name}.in {name}.h)",
            f"include({name}.cmake)", "target_compile_definitions(tool BARE)",
            "if(ONE STREQUAL)\nendif()", "list(APEND parts one)",
            "target_link_librarys(tool PRIVATE m)"])

    def use(self) -> str:
        condition, use = self.random.choice(self.products)
        self.products.remove((condition, use))
        kind = self.random.random()
        if kind < 0.1:
            return self.guarded(f"({self.condition()}) AND ({self.condition()})", self.slip())
        if kind < 0.4:
            return self.guarded(self.condition(), use())
        return self.guarded(f"({condition}) AND ({self.condition()})" if kind < 0.6 else condition,
                            use())
