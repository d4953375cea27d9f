"""Many clients at once. `tools/sanitize threads` runs this under ThreadSanitizer."""

import concurrent.futures
import itertools
import unittest

import support
from server import Server

COUNT = 60
NAMES = [f"f{number}" for number in range(COUNT)]
CATALOGUE = "features:\n  base: {platforms: linux}\n" + "".join(
    f"  {name}: {{requires: base}}\n" for name in NAMES)


def side_by_side(jobs):
    with concurrent.futures.ThreadPoolExecutor(16) as pool:
        return list(pool.map(lambda job: job(), jobs))


class Threads(unittest.TestCase):
    def setUp(self):
        self.workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE})
        self.server = Server(self.workspace)

    def test_saves_by_the_server_and_the_command_line_lose_no_request(self):
        ways = itertools.cycle([lambda name: self.server.save(enable=[name]),
                                lambda name: self.workspace.tfconfig("enable", name)])
        side_by_side([lambda way=way, name=name: way(name) for way, name in zip(ways, NAMES)])
        self.assertEqual(support.enabled(self.server.ask("/v1/resolve")), {"base", *NAMES})
        self.assertEqual(self.workspace.read(".tf_configure.cmake").count(" ON)"), COUNT + 1)

    def test_answers_are_the_same_side_by_side(self):
        paths = [f"/v1/{route}" for route in (
            "catalogue", "graph", "resolve?enable=f1", "resolve?enable=f2&platform=windows",
            "resolve?platform=all", "why?feature=f3&platform=macos", "flags?enable=f4",
            "emit?kind=build", "emit?kind=schema", "matrix?platform=windows", "check", "lint")]
        # These come first, while all that is made on first use is still to be made.
        together = side_by_side([lambda path=path: self.server.ask(path) for path in paths * 12])
        self.assertEqual(together, [self.server.ask(path) for path in paths] * 12)

    def test_the_catalogue_is_edited_under_load(self):
        def edit(number):
            draft = self.workspace.root / f"draft{number}"
            draft.write_text(CATALOGUE + (f"  new{number}:\n" if number % 2 else "  bad: [\n"))
            draft.rename(self.workspace.root / "tfconfig.yaml")

        def ask():
            answer = self.server.ask("/v1/resolve?enable=f1", expect=None)
            if answer["ok"]:
                self.assertEqual(support.enabled(answer), {"base", "f1"})
            else:
                self.assertEqual(answer["diagnostics"][0]["file"], "tfconfig.yaml")

        side_by_side([job for number in range(40)
                      for job in [lambda number=number: edit(number), *[ask] * 10]])
        edit(99)
        self.assertTrue(self.server.ask("/v1/resolve?enable=new99")["ok"])


if __name__ == "__main__":
    support.main()
