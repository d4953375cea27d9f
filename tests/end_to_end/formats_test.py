"""Every release opens the files that earlier ones stored, and refuses those of later ones.

tests/cases/formats/1 is a workspace as release 0.1 left it. Neither it nor the class Format1 may
change. A release may word its generated files anew, but must know them as its own.
"""

import re
import shutil
import unittest

import configure_case
import support

SAVED = "tfconfig.local.yaml"
SETTINGS = {"release": "12.10", "libraries": "curl,png,zlib", "flags": "-O2 '-DNAME=a b'",
            "owner": "Zoé", "data": "", "compiler": "/opt/tools/gcc"}


def stored_workspace(test):
    workspace = support.Workspace(test)
    shutil.copytree(support.ROOT / "tests/cases/formats/1", workspace.root, dirs_exist_ok=True)
    return workspace


class Format1(unittest.TestCase):
    def setUp(self):
        self.workspace = stored_workspace(self)

    def local_effect(self):
        rc = self.workspace.read(".bazelrc") + self.workspace.read(".tf_configure.bazelrc")
        return (configure_case.effect(rc.splitlines(), configs=()),
                set(re.findall(r"\b(CAFE_\w+|CMAKE_C_COMPILER) \"([^\"]*)\"",
                               self.workspace.read(".tf_configure.cmake"))))

    def test_the_catalogue_and_the_saved_requests_mean_the_same(self):
        report = self.workspace.report("list")
        self.assertEqual((report["project"], report["platform"]), ("Café", "linux_x86_64"))
        self.assertEqual(support.enabled(report), {"cuda", "nccl", "docs"})
        self.assertEqual({setting["name"]: setting["value"] for setting in report["settings"]},
                         SETTINGS)

    def test_profiles_platforms_and_old_names_mean_the_same(self):
        self.workspace.tfconfig("generate")
        self.assertEqual(support.enabled(self.workspace.report("check", "--profile=small")),
                         {"tiny", "tests"})
        self.workspace.tfconfig("check", "--platform=beos", expect=1)
        self.assertIn("it is a plugin now",
                      self.workspace.tfconfig("enable", "kafka", expect=2).stderr)
        self.assertEqual(support.enabled(self.workspace.report("disable", "gpu")), {"docs"})

    def test_generated_files_and_regions_are_replaced_without_force(self):
        def by_hand(name):
            return re.sub(r"(?s)tfconfig: begin.*tfconfig: end", "", self.workspace.read(name))

        before = {name: by_hand(name) for name in (".bazelrc", "README.md")}
        self.workspace.replace("tfconfig.yaml", "  tiny:\n", "  tiny:\n  novelty:\n")
        self.workspace.tfconfig("generate")
        for name in (*before, "config/BUILD.bazel", "config/features.bzl", "config/features.cmake",
                     "tools/help.txt", "CMakePresets.json"):
            self.assertIn("novelty", self.workspace.read(name).lower(), name)
        self.assertEqual({name: by_hand(name) for name in before}, before)

    def test_the_local_files_are_made_again_to_the_same_effect(self):
        saved, effect = self.workspace.read(SAVED), self.local_effect()
        self.assertEqual(effect[0]["--define=compiler"], "12.2.0")
        self.assertIn(("CAFE_OWNER", "Zoé"), effect[1])
        self.workspace.tfconfig("generate")
        self.workspace.tfconfig("set", "owner=Ana")
        self.assertNotEqual(self.local_effect(), effect)
        self.workspace.tfconfig("set", "owner=Zoé")
        self.assertEqual((self.workspace.read(SAVED), self.local_effect()), (saved, effect))

    def test_configure_knows_what_it_made(self):
        (self.workspace.root / "tools/libraries").symlink_to("../lists/libraries.txt")
        configure_case.write_files(self.workspace.scratch, {"gcc": {"exec": "#!/bin/sh\necho 1.2"}})
        env = {"PATH": str(self.workspace.scratch)}
        self.workspace.tfconfig("configure", "release=13", env=env)
        self.assertEqual(self.workspace.read("tools/release.env"), 'RELEASE="13"\n')
        self.workspace.tfconfig("configure", "libraries=zlib", env=env)
        self.assertFalse((self.workspace.root / "tools/libraries").is_symlink())


class BuildFolderOfFormat1(unittest.TestCase):
    """Real CMake makes the folder with the module that release 0.1 generated."""

    OPTIONS = {"cuda": "CAFE_WITH_CUDA", "rocm": "CAFE_WITH_ROCM", "nccl": "CAFE_NCCL",
               "docs": "CAFE_WITH_DOCS", "tests": "CAFE_WITH_TESTS", "tiny": "CAFE_WITH_TINY"}

    def start(self):
        self.workspace = stored_workspace(self)
        self.workspace.write("CMakeLists.txt", (
            "cmake_minimum_required(VERSION 3.16)\nproject(p NONE)\n"
            "include(config/features.cmake)\n"
            + "".join(f"if({option})\n  message(STATUS seen:{name})\nendif()\n"
                      for name, option in self.OPTIONS.items())))

    def configure(self, *flags):
        result = self.workspace.cmake(*flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return set(re.findall(r"seen:(\w+)", result.stdout))

    def test_it_keeps_its_features_through_the_upgrade_and_its_rollback(self):
        for flags, wanted in (
                ([], {"cuda", "nccl", "docs"}),
                (["-DCAFE_WITH_TESTS=yes", "-DCAFE_NCCL=OFF"], {"cuda", "docs", "tests"}),
                (["-DUSE_GPU=OFF"], {"docs"}),
                (["-DTFCONFIG_IGNORE_SAVED=ON", "-DCAFE_WITH_ROCM:BOOL=ON"],
                 {"rocm", "nccl", "docs", "tests"})):
            with self.subTest(flags):
                self.start()
                old_module = self.workspace.read("config/features.cmake")
                self.assertEqual(self.configure(*flags), wanted)
                self.workspace.tfconfig("generate")
                for _ in range(2):
                    self.assertEqual(self.configure(), wanted)
                self.workspace.write("config/features.cmake", old_module)
                self.assertEqual(self.configure(), wanted)

    def test_auto_still_follows_and_a_request_still_stays(self):
        self.start()
        self.configure("-DCAFE_WITH_DOCS=ON")
        self.workspace.replace("tfconfig.yaml", "{default: yes}", "{default: no}")
        self.workspace.tfconfig("generate")
        self.assertEqual(self.configure(), {"cuda", "nccl", "docs"})
        self.workspace.tfconfig("disable", "cuda")
        self.assertEqual(self.configure(), {"docs"})

    def test_a_request_that_it_put_aside_returns_with_its_feature(self):
        self.start()
        self.configure("-DCAFE_WITH_DOCS=OFF")
        self.workspace.replace("config/features.cmake", "CAFE_WITH_DOCS", "CAFE_WITH_MANUAL")
        self.configure()
        self.assertNotIn("\nCAFE_WITH_DOCS:", self.workspace.read("../build/CMakeCache.txt"))
        self.workspace.tfconfig("generate")
        self.assertEqual(self.configure(), {"cuda", "nccl"})


class NewerFormat(unittest.TestCase):
    def test_it_is_refused_by_name_and_nothing_changes(self):
        for name in ("tfconfig.yaml", "more/settings.yaml", SAVED):
            workspace = stored_workspace(self)
            workspace.replace(name, "format: 1\n", "novelty: [x]\nformat: 1000\n")
            workspace.replace("README.md", "cuda", "stale")
            before = workspace.snapshot()
            for command in ("check", "list", "why cuda", "generate --force", "enable docs --force",
                            "reset cuda", "set owner=Ana", "configure --force"):
                with self.subTest(name, command=command):
                    faults = workspace.report(*command.split(), expect=2)["diagnostics"]
                    self.assertEqual([(fault["file"], fault["rule"]) for fault in faults],
                                     [(name, "format")])
                    self.assertIn("has format 1000", faults[0]["message"])
                    self.assertIn("newer tfconfig", faults[0]["help"])
                    self.assertEqual(workspace.snapshot(), before)


if __name__ == "__main__":
    support.main()
