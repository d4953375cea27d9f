"""Without the token, no answer holds a setting's value from this machine or a line of a file."""

import json
import os
import unittest

import support
from server import Server, first_error

SECRET = "hush"
ROUTES = ("status", "catalogue", "graph", "resolve", "resolve?all_settings", "resolve?platform=all",
          "resolve?platform=all&brief", "resolve?enable=wide", "flags", "flags?ignore_saved",
          "emit?kind=cmake", "matrix", "check", "lint?show_skipped")
CATALOGUE = """
    features:
      wide: {requires: width > 9000}  # hush
      never: {requires: not wide and wide}  # hush
    settings:
      width: {type: number, default: 80}
      title: {default: plain}
      key: {env: DEMO_KEY, bazel: 'build --action_env=KEY=${value}', cmake: {KEY: '${value}'}}
      place: {type: folder}
      out: {type: path, default: out}
"""


class Guests(unittest.TestCase):
    def assert_kept_from_guests(self, server, secrets, settings):
        paths = [f"/v1/{route}" for route in (*ROUTES, *(f"why?feature={one}" for one in settings))]
        told = ""
        for path in paths:
            told += json.dumps(server.ask(path, expect=None))
            for headers in ({}, {"Authorization": "Bearer " + "0" * 32}):
                answer = server.ask(path, expect=None, headers=headers)
                answer.pop("revision", None)
                for secret in secrets:
                    self.assertNotIn(secret, json.dumps(answer), path)
        for secret in secrets:
            self.assertIn(secret, told)

    def test_saved_and_found_values_and_quoted_lines(self):
        workspace = support.Workspace(self, {
            "tfconfig.yaml": CATALOGUE,
            "hush-folder/file": "",
            ".bazelrc": "try-import %workspace%/.tf_configure.bazelrc\nbuild --config=hush_rc\n",
            "BUILD": 'filegroup(name = "a", srcs = select({":hush_label": []}))  # hush_line\n',
            "WORKSPACE": ""})
        workspace.tfconfig("generate")
        workspace.tfconfig("configure", "--yes", "width=4321", "title=hush-title",
                           "place=hush-folder", env={**os.environ, "DEMO_KEY": "hush-key"})
        workspace.write("tfconfig/features.bzl",
                        workspace.read("tfconfig/features.bzl") + "# hush-edit\n")
        server = Server(workspace)
        self.assert_kept_from_guests(
            server, [SECRET, "4321", "hush-key", "hush-title", "hush-folder", "hush_label",
                     "hush_line", "hush_rc", "hush-edit", str(workspace.root)],
            ["width", "title", "key", "place", "out"])

        answer = server.ask("/v1/resolve", headers={})
        self.assertEqual([(one["rule"], one["role"]) for one in answer["diagnostics"]],
                         [("no-token", "left_out")])
        findings = [[(one["rule"], one["file"], one["line"])
                     for one in server.ask("/v1/lint", headers=headers)["diagnostics"]]
                    for headers in ({}, server.owner)]
        self.assertEqual(*findings)

        for text in ("settings: {width: hush-bad}\n", "settings: {key: 'hush\n"):
            workspace.write("tfconfig.local.yaml", text)
            self.assert_kept_from_guests(server, [SECRET], ["width"])

    def test_values_in_the_rc_files_of_a_checkout(self):
        workspace = support.Workspace(self, {
            ".bazelrc": "try-import %workspace%/.tf_configure.bazelrc\n"
                        "try-import %workspace%/.bazelrc.user\n",
            ".bazelrc.user": "build --action_env=PYTHON_BIN_PATH=/hush/python3\n"})
        server = Server(workspace, "--catalogue=tensorflow-1")
        self.assert_kept_from_guests(server, [SECRET], ["PYTHON_BIN_PATH"])
        workspace.write(".bazelrc.user", "")
        workspace.write(".tf_configure.bazelrc", "build --action_env PYTHON_BIN_PATH=/hush/py\n")
        self.assert_kept_from_guests(server, [SECRET], ["PYTHON_BIN_PATH"])

    def test_a_guest_cannot_learn_whether_a_path_exists(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": CATALOGUE})
        server = Server(workspace)
        answers = [server.ask("/v1/resolve", {"set": [f"place={path}"]}, 400, {})
                   for path in (workspace.root, workspace.root / "none", "~")]
        self.assertEqual(answers, answers[:1] * 3)
        self.assertEqual(first_error(answers[0])["rule"], "no-token")
        self.assertIn("wide", support.enabled(
            server.ask("/v1/resolve?set=width=9001&enable=wide", headers={})))


if __name__ == "__main__":
    support.main()
