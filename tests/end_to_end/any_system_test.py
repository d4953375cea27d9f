"""The main job, with nothing but Python's own library, so that it runs on every system.

The tests of a release run this file for each package, and the workflow runs it on Windows.
"""

import concurrent.futures
import json
import subprocess
import unittest
import urllib.request

import support


class MainJob(unittest.TestCase):
    def test_generates_the_bytes_that_the_examples_have(self):
        for name in ("greeter", "packer", "saxpy"):
            with self.subTest(name):
                workspace = support.Workspace(self, copy_of=support.ROOT / "examples" / name,
                                              name="Zoé's 日本 (1)")
                committed = workspace.snapshot()
                for path in (workspace.root / "tfconfig").iterdir():
                    path.unlink()
                workspace.tfconfig("generate", "--check", expect=1)
                workspace.tfconfig("generate")
                self.assertEqual(workspace.snapshot(), committed)

    def test_solves_and_refuses_with_the_built_in_catalogue(self):
        workspace = support.Workspace(self)
        report = workspace.report("enable", "nccl", "--platform=linux_x86_64")
        self.assertLessEqual({"cuda", "nccl"}, support.enabled(report))
        refusal = workspace.tfconfig("check", "--platform=windows", expect=1)
        self.assertIn("nccl is not available on windows", refusal.stdout + refusal.stderr)

    def test_adopts_and_then_lints(self):
        workspace = support.Workspace(self, {
            "WORKSPACE": "",
            ".bazelrc": "build:zip --define=with_zip=true\n",
            "BUILD": """
                config_setting(name = "zip", define_values = {"with_zip": "true"})
                filegroup(name = "f", srcs = select({":zip": [], "//conditions:default": []}))""",
            "CMakeLists.txt": """
                cmake_minimum_required(VERSION 3.16)
                project(demo NONE)
                option(WITH_ZIP "Zip" OFF)
                if(WITH_ZIP)
                  message(STATUS zip)
                endif()"""})
        (moved,) = workspace.report("adopt", "--force")["adopted"]["moved"]
        self.assertEqual((moved["bazel"], moved["cmake"]), ("with_zip", "WITH_ZIP"))
        workspace.tfconfig("lint")
        workspace.write("lib/BUILD", 'filegroup(name = "g", srcs = select({"//:zap": []}))\n')
        self.assertIn("lib/BUILD:1:38: error: //:zap does not exist",
                      workspace.tfconfig("lint", expect=1).stdout)

    def test_twenty_commands_at_once_lose_no_request(self):
        names = [f"f{i}" for i in range(20)]
        workspace = support.Workspace(self, {
            "tfconfig.yaml": "features:\n" + "".join(f"  {name}:\n" for name in names)})
        commands = [["enable", name] for name in names]
        commands[5:5] = [["generate"], ["configure"], ["check"]]
        with concurrent.futures.ThreadPoolExecutor(len(commands)) as pool:
            list(pool.map(lambda command: workspace.tfconfig(*command), commands))
        report = workspace.report("check")
        self.assertEqual((support.enabled(report), report["diagnostics"]), (set(names), []))
        self.assertEqual(workspace.read(".tf_configure.cmake").count(" ON)"), len(names))

    def test_serves_the_page_and_saves_from_it(self):
        workspace = support.Workspace(self, {"tfconfig.yaml": "features: {a: , b: {requires: a}}"})
        command = [support.TFCONFIG, "serve", "--host=localhost", "--port=0", "--format=json"]
        server = self.enterContext(
            subprocess.Popen(command, cwd=workspace.root, stdout=subprocess.PIPE))
        self.addCleanup(server.kill)
        listening = json.loads(server.stdout.readline())
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with browser.open(listening["url"]) as page:
            self.assertIn(b"<html", page.read())
        save = urllib.request.Request(
            f"http://localhost:{listening['port']}/v1/save", b'{"enable": ["b"]}',
            {"Authorization": f"Bearer {listening['token']}"})
        browser.open(save).close()
        self.assertEqual(support.enabled(workspace.report("check")), {"a", "b"})
        second = workspace.tfconfig("serve", "--host=localhost", f"--port={listening['port']}",
                                    expect=2, timeout=60)
        self.assertIn(str(listening["port"]), second.stderr)


if __name__ == "__main__":
    support.main()
