"""Lint's rules on branches and rc lines. Real Bazel must fail with the witness of each error."""

import unittest

import support

FILES = {
    "WORKSPACE": "", "MODULE.bazel": "", ".bazelversion": "7.7.1\n",
    ".bazelrc": "build:zip --define=zip=true\n",
    "app/main.c": "int main(void) { return 0; }\n", "app/packer.c": "int pack;\n",
    "app/BUILD": """
        load("@bazel_skylib//rules:common_settings.bzl", "string_flag")
        config_setting(name = "zip", define_values = {"zip": "true"})
        string_flag(name = "level", build_setting_default = "quick", values = ["quick", "dense"])
        """,
    "lib/BUILD": """
        cc_library(name = "compression", visibility = ["//visibility:public"])
        cc_library(name = "hidden")
        cc_library(name = "fake", testonly = True, visibility = ["//visibility:public"])
        """}
PLAIN = 'cc_library(name = "app")'
ZIP = ["--config=zip"]


def branch(attribute, value):
    return (f'cc_library(name = "app", {attribute} = '
            f'select({{":zip": {value}, "//conditions:default": []}}))')


# Each has its rule, what app/BUILD and .bazelrc gain, its witness and whether --fix mends it.
ERRORS = [
    ("missing-file", branch("srcs", '["gone.c"]'), "", ZIP, False),
    ("missing-file", branch("srcs", '["Packer.c"]'), "", ZIP, True),
    ("unknown-target", branch("deps", '["//lib:compresion"]'), "", ZIP, True),
    ("unknown-target", branch("deps", '["//gone:zip"]'), "", ZIP, False),
    ("unknown-target", branch("deps", '["//lib:hidden"]'), "", ZIP, False),
    ("unknown-target", branch("deps", '["//lib:fake"]'), "", ZIP, False),
    ("unknown-target", PLAIN, "build:zip --//app:gone=1", ZIP, False),
    ("syntax-error", branch("copts", '"-O1"'), "", [], False),
    ("malformed-define", branch("srcs = ['main.c'], defines", '["-DZIP"]'), "", ZIP, True),
    ("malformed-define", branch("srcs = ['main.c'], copts", '["ZIP=1"]'), "", ZIP, True),
    ("malformed-define", branch("srcs = ['main.c'], copts", '["std=c99"]'), "", ZIP, False),
    ("bad-rc-line", PLAIN, "build:zip --cxxotp=-O1", ZIP, True),
    ("bad-rc-line", PLAIN, "build:zip —copt=-O1", ZIP, True),
    ("bad-rc-line", PLAIN, "build:zip -O2", ZIP, False),
    ("bad-rc-line", PLAIN, "build:zip --define=level", ZIP, False),
    ("bad-rc-line", PLAIN, "build:zip --define level = 1", ZIP, False),
    ("bad-rc-line", PLAIN, "build:zip -c release", ZIP, False),
    ("bad-rc-line", PLAIN, "build:zip --host_jvm_args=-Xmx1g", ZIP, False),
    ("bad-rc-line", PLAIN, "build:zip --//app:level=densse", ZIP, True),
    ("bad-rc-line", PLAIN, "build:zip --//app:level", ZIP, False),
    ("bad-rc-line", PLAIN, "build:zip --flag_alias=level=//app:level", [], False),
    ("bad-rc-line", PLAIN, "build :fast --copt=-O1", [], False),
]

# Bazel builds these.
WARNINGS = [
    ("bad-rc-line", PLAIN, "biuld --copt=-O1"),
    ("bad-rc-line", PLAIN, "--copt=-O1"),
    ("bad-rc-line", PLAIN, "build: fast --copt=-O1"),
    ("bad-rc-line", PLAIN, "startup:zip --batch"),
    ("bad-rc-line", PLAIN, "build:zip --copt='-O1 -g'"),
    ("impossible-setting", PLAIN + '\nconfig_setting(name = "n", define_values = {"net": "true"})',
     "build:net --define=net=1"),
    ("foreign-flag", PLAIN, "build --copt=/W3"),
]

FINE = [
    (branch("srcs", '["made.c"]') + '\ngenrule(name = "g", outs = ["made.c"], cmd = "touch $@")',
     ""),
    (branch("deps", '["//lib:compression"]'), "build:zip --//app:level=dense"),
    (branch("testonly = True, deps", '["//lib:fake"]'), ""),
    (branch("copts", '["-include", "stdio.h", "-D", "ZIP=1"]'), ""),
    (PLAIN, "build:zip --copt -O1 --define level=1 -c opt -k -- -//lib:hidden"),
    (PLAIN, "build --flag_alias=level=//app:level\nbuild:zip --level=dense"),
]

CATALOGUE = """
    format: 1
    features:
      nccl:
        default: true
        brings:
          bazel: {libraries: "//lib:compression"}
          cmake: {libraries: NCCL::nccl}
    """


class LintBranchesTest(unittest.TestCase):
    def fill(self, workspace, build, rc):
        workspace.write_all(FILES)
        workspace.write("app/BUILD", workspace.read("app/BUILD") + build + "\n")
        workspace.write(".bazelrc", workspace.read(".bazelrc") + rc + "\n")
        return workspace

    def test_bazel_agrees(self):
        workspace = support.Workspace(self)
        bazel = support.Bazel(workspace, "7.7.1")
        for rule, build, rc, flags, has_fix in ERRORS:
            with self.subTest(build=build, rc=rc):
                found = self.fill(workspace, build, rc).findings()[0]
                self.assertEqual(
                    (found["rule"], found["severity"], found["flags"], bool(found["edits"])),
                    (rule, "error", flags, has_fix))
                self.assertNotEqual(bazel("build", "//app:all", *found["flags"]).returncode, 0)
                if has_fix:
                    workspace.tfconfig("lint", "--fix", "--strict")
                    self.assertEqual(bazel("build", "//app:all", *found["flags"]).returncode, 0)
        for rules, build, rc in [*(([rule], *rest) for rule, *rest in WARNINGS),
                                 *(([], *case) for case in FINE)]:
            with self.subTest(build=build, rc=rc):
                self.assertEqual([(found["rule"], found["severity"])
                                  for found in self.fill(workspace, build, rc).findings()],
                                 [(rule, "warning") for rule in rules])
                result = bazel("build", "//app:all", *ZIP)
                self.assertEqual(result.returncode, 0, result.stderr)

    def test_a_macro_that_cannot_be_read_may_make_what_is_named_after_it(self):
        build = 'load("@tools//:defs.bzl", "bundle")\nbundle(name = "assets")\n'
        workspace = self.fill(support.Workspace(self), build + branch("deps", '[":assets_cc"]'), "")
        self.assertEqual(workspace.findings(), [])

    def test_a_macro_that_cannot_be_read_may_set_the_default_visibility(self):
        workspace = self.fill(support.Workspace(self), branch("deps", '["//lib:hidden"]'), "")
        workspace.write("lib/BUILD", 'load("@tools//:defs.bzl", "open_package")\nopen_package()\n'
                        + workspace.read("lib/BUILD"))
        self.assertEqual(workspace.findings(), [])

    def test_a_macro_that_cannot_be_read_may_declare_the_repository_of_an_rc_line(self):
        workspace = self.fill(support.Workspace(self), PLAIN, "build --@url//config:icu=0")
        self.assertEqual([found["rule"] for found in workspace.findings()], ["unknown-target"])
        workspace.write("WORKSPACE", 'load("@proxy//:deps.bzl", "deps")\ndeps()\n')
        self.assertEqual(workspace.findings(), [])

    def test_an_overlay_lacks_its_sources_on_purpose(self):
        sources = '["a.c", "b.c", "c.c", "d.c"]'
        workspace = support.Workspace(self)
        self.fill(workspace, f'cc_library(name = "app", srcs = {sources})', "")
        self.assertEqual(workspace.findings(), [])
        self.assertEqual(len(self.fill(workspace, branch("srcs", sources), "").findings()), 4)

    def test_a_near_miss_of_a_platform_is_mended(self):
        build = branch("copts", "[]").replace(":zip", "@platforms//os:windwos")
        workspace = self.fill(support.Workspace(self), build, "")
        self.assertEqual([found["rule"] for found in workspace.findings()], ["unknown-condition"])
        self.assertEqual(workspace.findings("--fix"), [])

    def test_a_config_in_a_variable_counts_if_bazel_gets_it(self):
        workspace = self.fill(support.Workspace(self), PLAIN, "")
        workspace.write("ci.sh", 'FLAGS=(--config=zip\n  --config=gone)\nMORE="--config=lost"\n'
                                 'OTHER="--config=style.toml"\n'
                                 'bazel build "${FLAGS[@]}" $MORE //app\nformat $OTHER\n')
        self.assertEqual([(found["rule"], found["line"]) for found in workspace.findings()],
                         [("undefined-config", 2), ("undefined-config", 3)])

    def test_a_key_that_breaks_in_other_repositories_is_reported_if_asked_for(self):
        workspace = self.fill(support.Workspace(self), 'load(":defs.bzl", "if_zip")\n'
                              'cc_library(name = "app", copts = if_zip(["-O1"]))', "")
        workspace.write("app/defs.bzl", 'LIB = Label("//lib:compression")\ndef if_zip(a):\n'
                        '    return select({"//app:zip": a, "//conditions:default": []})\n')
        self.assertEqual(workspace.findings(), [])
        self.assertEqual(workspace.findings("--enable=unanchored-label", "--fix"), [])
        self.assertIn('{Label("//app:zip"): a, "//conditions', workspace.read("app/defs.bzl"))

    def test_what_a_feature_brings_must_not_be_used_while_it_is_off(self):
        build = ('load("//tfconfig:features.bzl", "if_nccl")\n'
                 'cc_library(name = "app", deps = ["//lib:compression"])')
        workspace = self.fill(support.Workspace(self), build, "")
        workspace.write_all({"tfconfig.yaml": CATALOGUE, "CMakeLists.txt": """
            cmake_minimum_required(VERSION 3.20)
            project(demo C)
            include(tfconfig/features.cmake)
            add_executable(app app/main.c)
            target_link_libraries(app PRIVATE NCCL::nccl)
            """})
        workspace.write(".bazelrc", "import %workspace%/tfconfig/features.bazelrc\n")
        workspace.tfconfig("generate")

        def bypasses():
            return [(found["file"], found["flags"]) for found in workspace.findings()
                    if found["rule"] == "guard-bypass"]

        self.assertEqual(bypasses(), [("CMakeLists.txt", ["-DENABLE_NCCL=OFF"]),
                                      ("app/BUILD", ["--config=nonccl"])])
        workspace.replace("app/BUILD", '["//lib:compression"]', 'if_nccl(["//lib:compression"])')
        workspace.replace("CMakeLists.txt", "target_link_libraries(app PRIVATE NCCL::nccl)",
                          "if(ENABLE_NCCL)\ntarget_link_libraries(app PRIVATE NCCL::nccl)\nendif()")
        self.assertEqual(bypasses(), [])


if __name__ == "__main__":
    support.main()
