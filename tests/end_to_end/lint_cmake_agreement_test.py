"""Real CMake judges lint on random projects. TFCONFIG_SEEDS=0:500 runs other seeds."""

import collections
import os
import unittest

import support
from random_cmake import REFUSAL, RandomCmake

SEEDS = range(*map(int, os.environ.get("TFCONFIG_SEEDS", "0:80").split(":")))


class LintCmakeAgreementTest(unittest.TestCase):
    def verdict(self, workspace, flags):
        # One folder for all spares the compiler's tests, so what an earlier run left has to go.
        for made in (workspace.scratch / "build").glob("made_*"):
            made.unlink()
        result = workspace.cmake("-UDEMO_*", *flags)
        if result.returncode != 0:
            return "refused" if REFUSAL in result.stderr else "fails"
        # CMake leaves a library that is no target to the linker.
        is_unlinkable = " -lpart_" in (workspace.scratch / "build/build.ninja").read_text()
        return "fails" if is_unlinkable else "works"

    def test_each_witness_fails_and_a_clean_project_works_in_every_combination(self):
        workspace = support.Workspace(self)
        counts = collections.Counter()
        for seed in SEEDS:
            project = RandomCmake(seed)
            workspace.clear()
            workspace.write_all(project.files)
            with self.subTest(seed=seed):
                # An option that nothing happens to test is no fault of the build.
                findings = workspace.findings("--disable=cmake-drift")
                counts["faulty" if findings else "clean"] += 1
                for finding in findings:
                    counts["witnesses"] += 1
                    self.assertEqual(self.verdict(workspace, finding["flags"]), "fails", finding)
                for flags in [] if findings else project.combinations():
                    counts["combinations"] += 1
                    self.assertNotEqual(self.verdict(workspace, flags), "fails", flags)
        print(dict(counts))
        self.assertGreater(min(counts["faulty"], counts["clean"]), len(SEEDS) // 5)


if __name__ == "__main__":
    support.main()
