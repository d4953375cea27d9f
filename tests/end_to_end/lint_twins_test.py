"""Each workspace in tests/cases/lint-twins has a fault that a public project once fixed.

Its case.json says how to `mend` it, which gives its twin. The `judge` builds both with the `flags`,
and must fail on the first alone. Where that tool would be silent, `probe` adds to the files what
makes it fail, or `unwanted` names a target that must not be needed. Faults that show only on
Windows have no judge.
"""

import json
import shutil
import unittest

import support

CASES = {path.parent: json.loads(path.read_text())
         for path in sorted((support.ROOT / "tests/cases/lint-twins").glob("*/case.json"))}


def mend(workspace, case):
    for edit in case["mend"]:
        if "old" in edit:
            workspace.replace(edit["file"], edit["old"], edit["new"])
        else:
            workspace.write(edit["file"], edit["new"])


def judged_by(tool):
    return [(folder, case) for folder, case in CASES.items() if case["judge"] == tool]


class LintTwinsTest(unittest.TestCase):
    def test_lint_finds_each_fault_and_nothing_in_its_twin(self):
        self.assertEqual(len(CASES), 22)
        for folder, case in CASES.items():
            with self.subTest(folder.name):
                workspace = support.Workspace(self, copy_of=folder)
                self.assertEqual([found["rule"] for found in workspace.findings()], [case["fault"]])
                mend(workspace, case)
                self.assertEqual(workspace.findings(), [])

    def test_files_saved_on_windows_give_the_same(self):
        for folder in CASES:
            with self.subTest(folder.name):
                workspace = support.Workspace(self, copy_of=folder)
                expected = [(found["message"], found["line"]) for found in workspace.findings()]
                for path, content in workspace.snapshot().items():
                    mark = b"\xef\xbb\xbf" if path.endswith(("CMakeLists.txt", ".cmake")) else b""
                    workspace.write(path, mark + content.replace(b"\n", b"\r\n"))
                self.assertEqual(
                    [(found["message"], found["line"]) for found in workspace.findings()], expected)

    def test_a_fix_makes_the_twin_or_changes_nothing(self):
        fixed = 0
        for folder, case in CASES.items():
            with self.subTest(folder.name):
                workspace, twin = (support.Workspace(self, copy_of=folder) for _ in range(2))
                if workspace.findings()[0].get("edits"):
                    mend(twin, case)
                    fixed += 1
                for _ in range(2):
                    workspace.tfconfig("lint", "--fix", expect=None)
                    self.assertEqual(workspace.snapshot(), twin.snapshot())
        self.assertEqual(fixed, 6)

    def test_cmake_agrees(self):
        for folder, case in judged_by("cmake"):
            with self.subTest(folder.name):
                workspace = support.Workspace(self, copy_of=folder)
                for path, text in case.get("probe", {}).items():
                    workspace.write(path, text if path.endswith(".c")
                                    else workspace.read(path) + text)
                self.assertFalse(workspace.cmake_builds(*case["flags"], folder="faulty"))
                mend(workspace, case)
                self.assertTrue(workspace.cmake_builds(*case["flags"], folder="mended"))

    def test_bazel_agrees(self):
        workspace = support.Workspace(self)
        bazel = support.Bazel(workspace, "7.7.1")

        def is_sound(case):
            if "unwanted" not in case:
                return bazel("build", case["target"], *case["flags"]).returncode == 0
            needed = bazel("cquery", f"deps({case['target']})", *case["flags"])
            self.assertEqual(needed.returncode, 0, needed.stderr)
            return case["unwanted"] not in needed.stdout

        for folder, case in judged_by("bazel"):
            with self.subTest(folder.name):
                workspace.clear()
                shutil.copytree(folder, workspace.root, dirs_exist_ok=True,
                                copy_function=shutil.copy)  # Bazel goes by the dates of files.
                self.assertFalse(is_sound(case))
                mend(workspace, case)
                self.assertTrue(is_sound(case))


if __name__ == "__main__":
    support.main()
