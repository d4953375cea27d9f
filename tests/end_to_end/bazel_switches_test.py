"""Real Bazel builds what its flags ask for, or stops and says why."""

import unittest

import probe
import support

GPU = """
    features:
      cuda:
      nccl: {platforms: not windows, requires: cuda}
      zip: {default: true}
"""
OPTIONS = """
    features:
      debug:
      tcmalloc:
      jemalloc:
        default: true
        conflicts: tcmalloc
        bazel: {enable: {options: [--define=probe_malloc=je, --copt=-DJE]}}
      fast:
        default: true
        bazel: {enable: {options: --define=probe_fast=1}, disable: {options: --define=probe_fast=0}}
"""
CPUS = """
    features:
      avx: {default: x86_64}
      neon: {default: arm64}
      vsx: {default: ppc64le}
"""
PLATFORMS = "".join(
    f"platform(name = '{system}_{cpu}', constraint_values = "
    f"['@platforms//os:{system}', '@platforms//cpu:{cpu}'])\n"
    for system, cpu in (("windows", "x86_64"), ("linux", "x86_64"), ("linux", "aarch64"),
                        ("linux", "ppc"), ("linux", "ppc64le")))


class Build:
    """The probe of one catalogue, in one release of Bazel."""

    def __init__(self, test, version, catalogue, style="define"):
        self.test = test
        self.workspace = support.Workspace(test, {
            "tfconfig.yaml": f"    bazel: {{switches: {style}, version: {version}}}{catalogue}",
            "platforms/BUILD": PLATFORMS})
        self.workspace.tfconfig("generate")
        probe.install(self.workspace)
        self.bazel = support.Bazel(self.workspace, version)

    def gives(self, flags, features):
        seen, log = probe.ask_bazel(self.bazel, *flags.split())
        self.test.assertEqual(seen and seen["macros"], features.split(), f"{flags}\n{log}")
        return seen

    def refuses(self, flags, message):
        seen, log = probe.ask_bazel(self.bazel, *flags.split())
        self.test.assertIsNone(seen, flags)
        self.test.assertIn(message, log)


class Values(unittest.TestCase):
    def test_defines(self):
        build = Build(self, "7.7.1", GPU)
        for value in ("1", "True", "yes", "ON"):
            build.gives(f"--define=with_cuda_support={value} --define=no_zip_support={value}",
                        "cuda")
        for value in ("0", "false", "No", "off"):
            build.gives(f"--define=no_cuda_support={value} --define=with_zip_support={value}",
                        "cuda")
        build.gives("--config=zip --define=with_zip_support=false", "")
        build.gives("--config=cuda --define=with_cuda_support=auto", "zip")
        build.refuses("--define=with_cuda_support=ture",
                      "--define=with_cuda_support=ture is not understood")
        build.refuses("--define=with_cuda_support=", "is not understood")
        build.refuses("--define=with_zip_support=1 --define=no_zip_support=1", "both on and off")

    def test_flags(self):
        build = Build(self, "9.0.0", GPU, "flag")
        build.gives("--//tfconfig:cuda_switch=true --//tfconfig:zip_switch=0", "cuda")
        build.refuses("--//tfconfig:cuda_switch=maybe",
                      "--//tfconfig:cuda_switch=maybe is not understood")
        seen = build.gives("--config=nozip --incompatible_exclude_starlark_flags_from_exec_config",
                           "")
        self.assertEqual(seen["tools"][0]["macros"], [])


class Conditions(unittest.TestCase):
    def test_operators_inside_each_other(self):
        build = Build(self, "7.7.1", """
    features:
      a:
      b:
      one: {default: "exactly_one(a implies b, a and b, not (a or b))"}
      few: {default: "at_most_one(a or b, not at_most_one(a, b))"}
      twice: {default: not not a}
""")
        build.gives("", "few")
        build.gives("--config=a", "a few twice")
        build.gives("--config=b", "b one few")
        build.gives("--config=a --config=b", "a b twice")


class Targets(unittest.TestCase):
    def test_errors_reach_every_use_but_not_a_tool_or_a_query(self):
        for version in support.BAZEL_VERSIONS:
            with self.subTest(version):
                build = Build(self, version, GPU)
                seen = build.gives("--config=cuda --config=nccl"
                                   " --platforms=//platforms:linux_x86_64"
                                   " --host_platform=//platforms:windows_x86_64", "cuda nccl zip")
                self.assertEqual(seen["tools"][0]["macros"], ["cuda", "zip"])
                build.refuses("--config=cuda --config=nccl --platform_suffix=remote-exec"
                              " --platforms=//platforms:windows_x86_64", "not available on windows")
                build.workspace.write("uses/BUILD", "".join(
                    f"filegroup(name = '{key}', srcs = select("
                    f"{{'//tfconfig:{key}': [], '//conditions:default': []}}))\n"
                    for key in ("zip", "no_zip_support")))
                for target in ("//uses:zip", "//uses:no_zip_support", "//tfconfig:check"):
                    self.assertEqual(build.bazel("build", target).returncode, 0)
                    self.assertIn("nccl requires cuda",
                                  build.bazel("build", target, "--config=nccl").stderr)
                for command in (["query", "--config=nccl", "//probe/..."],
                                ["build", "//tfconfig/...", "//uses/..."]):
                    result = build.bazel(*command)
                    self.assertEqual(result.returncode, 0, result.stderr)

    def test_only_documented_names_are_public(self):
        build = Build(self, "7.7.1", "\n    features: {zip: }", "flag")
        public = build.bazel("query", "visible(//probe:probe, //tfconfig:all)").stdout
        names = {label.partition(":")[2] for label in public.split()}
        # Bazel requires that a key leads to a visible setting, so those that two aliases name stay.
        behind_keys = {f"{side}_zip_support~{way}" for side in ("with", "no")
                       for way in ("plain", "other")}
        self.assertEqual(names - behind_keys,
                         {"check", "zip", "zip_switch", "with_zip_support", "no_zip_support"})

    def test_a_switchs_setting_follows_every_spelling_and_can_be_narrowed(self):
        build = Build(self, "7.7.1", GPU)
        build.workspace.write("uses/BUILD", """
config_setting(name = "narrow", define_values = {"no_zip_support": "true", "more": "1"})
filegroup(name = "uses", srcs = select(
    {"//tfconfig:no_zip_support": ["off"], ":narrow": ["both"], "//conditions:default": ["on"]}))
""")
        for flags, wanted in (("", "on"), ("--config=nozip", "off"),
                              ("--define=no_zip_support=1", "off"),
                              ("--define=with_zip_support=false", "off"),
                              ("--config=nozip --define=more=1", "both")):
            result = build.bazel("cquery", "kind('source file', deps(//uses, 1))", *flags.split())
            self.assertEqual(result.stdout.split()[:1], [f"//uses:{wanted}"], result.stderr)

    def test_a_downstream_module_without_the_rc_file(self):
        workspace = support.Workspace(self, {
            "MODULE.bazel": "bazel_dep(name = 'lib')\n"
                            "local_path_override(module_name = 'lib', path = 'lib')",
            "lib/MODULE.bazel": "module(name = 'lib')\n"
                                "bazel_dep(name = 'platforms', version = '0')",
            "lib/tfconfig.yaml": GPU,
            "BUILD": "load('@lib//tfconfig:features.bzl', 'if_nccl')\n"
                     "filegroup(name = 'app', srcs = if_nccl(['with'], ['without']))"})
        workspace.tfconfig("generate", "--workspace=lib")
        bazel = support.Bazel(workspace, "9.0.0")
        query = ("cquery", "kind('source file', deps(//:app, 1))", "--define=with_nccl_support=1")
        self.assertIn("nccl requires cuda", bazel(*query).stderr)
        self.assertRegex(bazel(*query, "--define=with_cuda_support=1").stdout, "^//:with ")


class Options(unittest.TestCase):
    def test_a_feature_and_its_options_never_disagree(self):
        for version, style in zip(support.BAZEL_VERSIONS, ("flag", "define", "flag")):
            with self.subTest(version):
                build = Build(self, version, OPTIONS, style)
                build.refuses("", "jemalloc is on by default, but the build lacks the options that "
                                  "go with that: add --config=jemalloc")
                self.assertEqual(build.gives("--config=jemalloc", "jemalloc fast")["variables"],
                                 {"probe_malloc": "je", "probe_fast": "1"})
                seen = build.gives("--config=nojemalloc --config=nofast", "")
                self.assertEqual(seen["variables"], {"probe_fast": "0"})

                build.refuses("--config=jemalloc --define=probe_fast=0",
                              "fast is on, but the build has --define=probe_fast=0")

                build.workspace.tfconfig("enable", "debug")
                self.assertIn("probe_malloc", build.gives("", "debug jemalloc fast")["variables"])
                for flags in ("--config=nojemalloc", "--config=tcmalloc"):
                    build.refuses(flags, "jemalloc is off, but the build has the options of "
                                         "--config=jemalloc")
                build.workspace.tfconfig("disable", "jemalloc")
                seen = build.gives("--config=tcmalloc", "debug tcmalloc fast")
                self.assertEqual(seen["variables"], {"probe_fast": "1"})

    def test_one_platforms_default_does_not_reach_another_through_the_rc_file(self):
        build = Build(self, "7.7.1", OPTIONS.replace("fast:\n        default: true",
                                                     "fast:\n        default: linux"))
        build.workspace.write("own/BUILD", (
            "config_setting(name = 'fast', define_values = {'probe_fast': '1'})\n"
            "filegroup(name = 'own', "
            "srcs = select({':fast': ['a'], '//conditions:default': ['b']}))"))
        windows = "--platforms=//platforms:windows_x86_64"
        chosen = build.bazel("cquery", "kind('source file', deps(//own, 1))", windows).stdout
        self.assertRegex(chosen, "^//own:b ")
        build.refuses("--config=nojemalloc", "fast is on by default, but the build lacks")
        build.gives("--config=nojemalloc --config=fast", "fast")
        build.gives(f"--config=nojemalloc --config=nofast {windows}", "")


class Cpu(unittest.TestCase):
    def test_where_the_compiler_follows_the_flag_the_features_do_too(self):
        for version, flag in (("5.4.1", ""),
                              ("7.7.1", "--noincompatible_enable_cc_toolchain_resolution")):
            with self.subTest(version):
                build = Build(self, version, CPUS)
                build.gives(f"{flag} --cpu=aarch64", "neon")
                build.gives(f"{flag} --cpu=ppc --platforms=//platforms:linux_ppc", "vsx")
                build.refuses(f"{flag} --cpu=ppc --platforms=//platforms:linux_aarch64",
                              "the compiler follows --cpu=ppc, but --platforms has another CPU")
                build.refuses(f"{flag} --cpu=z80", "it is not known what --cpu=z80 builds for")

    def test_where_the_compiler_ignores_the_flag_it_is_refused(self):
        for version in ("7.7.1", "9.0.0"):
            with self.subTest(version):
                build = Build(self, version, CPUS)
                build.refuses("--cpu=ppc", "--cpu=ppc asks for linux_ppc64le, but this Bazel "
                                           "builds for the host")
                build.gives("--cpu=aarch64 --platforms=//platforms:linux_aarch64", "neon")

    def test_a_compiler_option_for_another_cpu_is_refused(self):
        Build(self, "7.7.1", CPUS).refuses("--copt=-m32 --platforms=//platforms:linux_x86_64",
                                           "--copt=-m32 makes the compiler build for x86")

    def test_both_spellings_of_power(self):
        build = Build(self, "7.7.1", CPUS)
        for cpu in ("ppc", "ppc64le"):
            build.gives(f"--platforms=//platforms:linux_{cpu}", "vsx")

    def test_an_old_platforms_repository_without_the_newer_spelling(self):
        build = Build(self, "5.4.1", CPUS)
        build.workspace.replace("tfconfig.yaml", "version: 5.4.1", "version: 7.0.0")
        build.workspace.tfconfig("generate")
        self.assertIn("cpu:ppc64le", build.workspace.read("tfconfig/BUILD.bazel"))
        self.assertNotEqual(build.bazel("query", "@platforms//cpu:ppc64le").returncode, 0)
        for platform, feature in (("windows_x86_64", "avx"), ("linux_aarch64", "neon"),
                                  ("linux_ppc", "vsx")):
            build.gives(f"--platforms=//platforms:{platform}", feature)


if __name__ == "__main__":
    support.main()
