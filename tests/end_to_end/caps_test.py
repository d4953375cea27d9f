"""Past each cap there is a clear refusal, and at ten times the usual size there is none."""

import unittest

import caps
import support


class Caps(unittest.TestCase):
    def run_on(self, files, arguments, expect):
        workspace = support.Workspace(self)
        for path, content in files.items():
            workspace.write(path, content)
        result = workspace.tfconfig(*arguments, expect=None)
        self.doCleanups()
        output = result.stdout + result.stderr
        self.assertEqual(result.returncode, expect, output[:2000])
        return output

    def test_past_a_cap(self):
        for case in caps.collect("PAST"):
            with self.subTest(case.name):
                output = self.run_on(case.files(), case.arguments, case.exit_code)
                self.assertLess(len(output), 200_000, "a refusal must be short enough to read")
                self.assertRegex(output, case.message)

    def test_at_ten_times_the_usual_size(self):
        for case in caps.collect("GROWING"):
            with self.subTest(case.name):
                output = self.run_on(case.files(10 * case.usual_size), case.arguments, 0)
                self.assertNotIn("not-checked", output)


if __name__ == "__main__":
    support.main()
