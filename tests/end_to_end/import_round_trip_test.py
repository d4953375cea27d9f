"""Importing what `generate` wrote gives a catalogue that means the same."""

import json
import os
import random
import re
import unittest

import random_catalogue
import support

SEEDS = range(int(os.environ.get("TFCONFIG_SEEDS", 10)))
REGIONS = {"bazelrc": ".bazelrc", "build": "config/BUILD", "bzl": "config/defs.bzl",
           "cmake": "CMakeLists.txt", "markdown": "README.md"}


def states(workspace, *what_if):
    report = workspace.report("check", "--platform=all", *what_if, expect=None)
    return {row["platform"]: (row["ok"], {f["name"]: (f["enabled"], f["available"])
                                          for f in row["features"]})
            for row in report["platforms"]}


def meaning(workspace, names):
    """On every platform: the defaults, and what asking for each feature leads to."""
    return [states(workspace)] + [states(workspace, f"--disable={name}") for name in names[:2]]


def declarations(workspace):
    """The names that users and BUILD files depend on."""
    text = "".join(workspace.tfconfig("emit", kind).stdout for kind in ("bazelrc", "bzl"))
    return re.findall(r"^build:.*|^def .*|^ +defines \+= .*", text, re.M)


class RoundTrip(unittest.TestCase):
    def round_trip(self, seed, outputs=None, files=None):
        rng = random.Random(seed)
        catalogue = random_catalogue.Catalogue(rng)
        document = json.loads(catalogue.yaml(rng.choice(support.BAZEL_VERSIONS)))
        for name, feature in document["features"].items():
            feature.pop("manual", None)  # No generated file shows it.
            feature["help"] = rng.choice(["", f"The {name}: #1 'of' \"all\" $x \\ (really)"])
        document["outputs"] = outputs or {}
        workspace = support.Workspace(self, {"WORKSPACE": "", **(files or {})})
        workspace.write("tfconfig.yaml", json.dumps(document))
        workspace.tfconfig("generate")
        names = list(catalogue.features)
        before = meaning(workspace, names), declarations(workspace)
        (workspace.root / "tfconfig.yaml").unlink()

        report = workspace.report("import")
        self.assertEqual([option["name"] for option in report["imported"]["options"]], names)
        snapshot = workspace.snapshot().keys()
        workspace.tfconfig("generate")
        self.assertEqual(workspace.snapshot().keys(), snapshot)
        self.assertEqual((meaning(workspace, names), declarations(workspace)), before)
        listed = workspace.tfconfig("emit", "bazelrc").stdout
        for name, feature in document["features"].items():
            comment = f"# {feature['help']} ({name})" if feature["help"] else f"# {name}"
            self.assertIn(comment, listed)
        return catalogue.style

    def for_each_seed(self, seeds, **arguments):
        styles = set()
        for seed in seeds:
            with self.subTest(seed=seed):
                styles.add(self.round_trip(seed, **arguments))
        self.assertEqual(styles, {"define", "flag"})

    def test_whole_files(self):
        self.for_each_seed(SEEDS)

    def test_regions(self):
        files = {path: f"# tfconfig: begin {kind}\n# tfconfig: end {kind}\n"
                 for kind, path in REGIONS.items()}
        files["README.md"] = "<!-- tfconfig: begin markdown -->\n<!-- tfconfig: end markdown -->\n"
        self.for_each_seed([seed + 100 for seed in SEEDS], outputs=REGIONS, files=files)

    def test_bazel_alone(self):
        self.for_each_seed([seed + 200 for seed in SEEDS], outputs={"cmake": False})

    def test_old_names_and_profiles_do_not_disturb_the_features(self):
        for style in ("define", "flag"):
            for cmake in ("tfconfig/features.cmake", "false"):
                with self.subTest(style=style, cmake=cmake):
                    workspace = support.Workspace(self, {"WORKSPACE": "", "tfconfig.yaml": f"""
                        bazel: {{switches: {style}}}
                        outputs: {{cmake: {cmake}}}
                        features:
                          cuda: {{formerly: [gpu, nvidia], default: linux}}
                          nccl: {{requires: cuda, default: true, platforms: not arm64}}
                        retired: {{kafka: {{message: it moved}}}}
                        profiles: {{plain: {{disable: [cuda]}}}}
                        """})
                    workspace.tfconfig("generate")
                    before = meaning(workspace, ["cuda", "nccl"])
                    (workspace.root / "tfconfig.yaml").unlink()
                    self.assertIn("old names are not read back",
                                  workspace.tfconfig("import").stdout)
                    self.assertEqual(meaning(workspace, ["cuda", "nccl"]), before)
                    self.assertNotRegex(workspace.read("tfconfig.yaml"), "gpu|_alone|kafka")

    def test_the_examples_generate_the_same_bytes(self):
        for name in ("greeter", "nccl"):
            with self.subTest(name):
                workspace = support.Workspace(self, copy_of=support.ROOT / "examples" / name)
                (workspace.root / "tfconfig.yaml").unlink()
                workspace.tfconfig("import")
                workspace.tfconfig("generate", "--check")


if __name__ == "__main__":
    support.main()
