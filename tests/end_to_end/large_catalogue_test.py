"""What tfconfig generates it can read back, though that is larger than any other file may be."""

import unittest

import support


class LargeCatalogue(unittest.TestCase):
    def test_generated_files_are_read_back(self):
        workspace = support.Workspace(self)
        workspace.write("tfconfig.yaml", "features:\n" + "".join(
            f"  {'long' * 50}{index}:\n" for index in range(15000)))
        workspace.tfconfig("generate")
        self.assertGreater((workspace.root / "tfconfig/BUILD.bazel").stat().st_size, 16 << 20)
        self.assertEqual({file["state"] for file in workspace.report("check")["files"]},
                         {"unchanged"})


if __name__ == "__main__":
    support.main()
