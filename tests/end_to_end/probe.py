"""Asks real Bazel and real CMake what a workspace's generated files make of some switches."""

import json

PROBE_BZL = '''
Probe = provider(fields = ["seen", "text"])

def _probe(ctx):
    seen = {
        "macros": ctx.attr.macros,
        "conditions": ctx.attr.conditions,
        "defines": ctx.attr.defines,
        "variables": {name: ctx.var[name] for name in ctx.var if name.startswith("probe_")},
        "values": {name: ctx.expand_make_variables(name, "$(%s_value)" % name, {})
                   for name in ctx.attr.values},
        "choices": ctx.attr.choices,
        "tools": [tool[Probe].seen for tool in ctx.attr.tools],
    }
    out = ctx.actions.declare_file(ctx.label.name + ".json")
    ctx.actions.write(out, json.encode(seen))
    return [Probe(seen = seen, text = json.encode(seen)), DefaultInfo(files = depset([out]))]

probe = rule(_probe, attrs = {
    "macros": attr.string_list(),
    "conditions": attr.string_list(),
    "defines": attr.string_list(),
    "values": attr.string_list(),
    "choices": attr.string_list(),
    "tools": attr.label_list(cfg = "exec"),
})
'''
SHOW = "[value.text for key, value in providers(target).items() if key.endswith('%Probe')][0]"


def install(workspace, bzl="//tfconfig:features.bzl", module="tfconfig/features.cmake",
            rc="tfconfig/features.bazelrc"):
    """Adds a Bazel package and a CMake project that read every feature in every way."""
    listing = workspace.report("list", expect=None)
    features = {feature["name"]: feature["definition"] for feature in listing["features"]}
    settings = {setting["name"]: setting["definition"] for setting in listing["settings"]
                if len(setting["definition"]["builds"]) == 2}
    choices = "".join(
        f' + select({{"//tfconfig:{name}_{choice}": ["{choice}"], "//conditions:default": []}})'
        for name, d in settings.items() for choice in d["choices"])
    macros = "".join(f' + {d["macro"]}(["{name}"])' for name, d in features.items())
    conditions = "".join(
        f' + select({{{json.dumps(d["condition"])}: ["{name}"], "//conditions:default": []}})'
        for name, d in features.items())
    symbols = "".join(f', "{d["macro"]}"' for d in features.values())
    reads = f"macros = []{macros}, conditions = []{conditions}, defines = tfconfig_defines()"
    reads += (f", choices = []{choices}, values = {list(settings)}, "
              f"toolchains = {[f'//tfconfig:{name}_value' for name in settings]}")
    workspace.write("probe/probe.bzl", PROBE_BZL)
    workspace.write("probe/BUILD", f'''
load({json.dumps(bzl)}, "tfconfig_defines"{symbols})
load(":probe.bzl", "probe")
probe(name = "tool", {reads})
probe(name = "probe", {reads}, tools = [":tool"])
''')
    workspace.write(".bazelrc", f"import {json.dumps('%workspace%/' + rc, ensure_ascii=False)}\n"
                                "try-import %workspace%/.tf_configure.bazelrc\n")
    tests = "".join(f'if({d["cmake_variable"]})\n  list(APPEND on {name})\nendif()\n'
                    for name, d in features.items())
    values = "".join(f"{name}=${{{d['cmake_switch'][2:].partition('=')[0]}}}\\n"
                     for name, d in settings.items())
    workspace.write("CMakeLists.txt", f'''
cmake_minimum_required(VERSION 3.10)
project(probe NONE)
include([=[{module}]=])
{tests}
file(WRITE "${{CMAKE_BINARY_DIR}}/seen" "${{on}}\\n${{TFCONFIG_DEFINES}}\\n{values}")
''')
    workspace.write("parent/CMakeLists.txt", f'''
cmake_minimum_required(VERSION 3.10)
project(parent NONE)
add_subdirectory(.. child)
{tests}
file(WRITE "${{CMAKE_BINARY_DIR}}/seen_by_parent" "${{on}}")
''')


def ask_bazel(bazel, *flags):
    """Returns what the probe saw, or None if Bazel refused; and Bazel's messages."""
    result = bazel("cquery", "//probe", "--output=starlark", f"--starlark:expr={SHOW}", *flags)
    return json.loads(result.stdout) if result.returncode == 0 else None, result.stderr


def build_in_bazel(bazel, header, *flags):
    """The same, with the bytes of that config header."""
    result = bazel("build", "//probe", f"//tfconfig:config_include/{header}", *flags)
    if result.returncode != 0:
        return None, result.stderr
    built = bazel.workspace.root / "bazel-bin"
    return {**json.loads((built / "probe/probe.json").read_bytes()),
            "header": (built / "tfconfig/config_include" / header).read_bytes()}, result.stderr


def seen_by_cmake(workspace, folder="build"):
    names, defines, *values = (workspace.scratch / folder / "seen").read_text("utf-8").splitlines()
    seen = {"variables": set(filter(None, names.split(";"))),
            "defines": list(filter(None, defines.split(";"))),
            "values": dict(line.split("=", 1) for line in values)}
    by_parent = workspace.scratch / folder / "seen_by_parent"
    if by_parent.exists():
        seen["parent"] = set(filter(None, by_parent.read_text().split(";")))
    return seen


def ask_cmake(workspace, *flags, folder="build", source=""):
    """Returns what the project saw, or None if CMake refused; and CMake's messages.
    With `source="parent"` it is a subproject, whose parent reads the results too."""
    result = workspace.cmake(*flags, folder=folder, source=source)
    seen = seen_by_cmake(workspace, folder) if result.returncode == 0 else None
    return seen, result.stdout + result.stderr
