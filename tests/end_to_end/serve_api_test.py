"""The routes of `tfconfig serve` answer as the commands do, and follow the files."""

import shlex
import unittest

import support
from server import Server, first_error

CATALOGUE = """
    project: demo
    include: [more/*.yaml]
    features:
      cuda: {platforms: [linux, windows], conflicts: [rocm]}
      rocm: {platforms: [linux], manual: true}
      nccl: {default: true, platforms: not windows, requires: cuda or rocm}
      tiny: {requires: not nccl}
      blas: {default: cuda}
      trt: {requires: cuda and (blas implies nccl)}
    rules:
      - require: not (tiny and trt)
      - require: not (s3 and blas and windows)
    profiles:
      gpu: {platform: linux_arm64, enable: [nccl]}
"""


class Case(unittest.TestCase):
    def setUp(self):
        self.workspace = support.Workspace(
            self, {"tfconfig.yaml": CATALOGUE, "more/s3.yaml": "features: {s3: {}}"})
        self.workspace.tfconfig("disable", "s3", "--platform=linux_x86_64")
        self.server = Server(self.workspace)


class Answers(Case):
    def assert_like_command(self, path, *command, expect=0):
        self.assertEqual(self.server.ask(path), self.workspace.report(*command, expect=expect))

    def test_routes_give_the_reports_of_the_commands(self):
        self.workspace.tfconfig("generate")
        self.assert_like_command("/v1/catalogue", "list")
        self.assert_like_command("/v1/why?feature=nccl", "why", "nccl")
        self.assert_like_command("/v1/why?feature=nccl&platform=windows",
                                 "why", "nccl", "--platform=windows")
        self.assert_like_command("/v1/emit?kind=cmake", "emit", "cmake")
        self.assert_like_command("/v1/emit?kind=schema", "emit", "schema")
        self.assert_like_command("/v1/matrix", "matrix")
        self.assert_like_command("/v1/matrix?platform=windows", "matrix", "--platform=windows")
        self.assert_like_command("/v1/check", "check")
        self.workspace.write("BUILD", 'filegroup(name = "a", srcs = select({":nope": []}))\n')
        self.assert_like_command("/v1/lint?bazel_version=7", "lint", "--bazel-version=7", expect=1)

    def test_resolve_is_check_without_the_outputs(self):
        for query, options, code in (
                ({}, [], 0),
                ({"enable": ["nccl"]}, ["--enable=nccl"], 0),
                ({"enable": ["nccl"], "platform": "Win"}, ["--enable=nccl", "--platform=win"], 1),
                ({"enable": ["nccl"], "disable": ["cuda"]}, ["--enable=nccl", "--disable=cuda"], 1),
                ({"enable": ["nccl"], "platform": "all"}, ["--enable=nccl", "--platform=all"], 0),
                ({"profile": "gpu"}, ["--profile=gpu"], 0)):
            answer = self.server.ask("/v1/resolve", query)
            report = self.workspace.report("check", *options, expect=code)
            for field in ("ok", "exit_code", "platform", "features", "refusal", "table",
                          "platforms"):
                self.assertEqual(answer.get(field), report.get(field), (query, field))

    def test_the_url_can_hold_the_query(self):
        query = {"enable": ["nccl", "trt", "blas"], "ignore_saved": True}
        self.assertEqual(self.server.ask("/v1/resolve?enable=nccl,trt&enable=blas&ignore_saved"),
                         self.server.ask("/v1/resolve", query))

    def test_saved_requests_can_be_left_out(self):
        self.workspace.tfconfig("enable", "nccl")
        refused = self.server.ask("/v1/resolve?platform=windows")
        self.assertEqual(refused["refusal"]["fixes"][0]["reset"], ["nccl"])
        for query, requested in (("reset=nccl", ["s3"]), ("ignore_saved=true", [])):
            answer = self.server.ask(f"/v1/resolve?platform=windows&{query}")
            self.assertTrue(answer["ok"])
            self.assertEqual([f["name"] for f in answer["features"] if f["requested"]], requested)

    def test_a_brief_table_has_a_report_for_each_column(self):
        answer = self.server.ask("/v1/resolve?platform=all&brief=true")
        self.assertEqual([report["platform"] for report in answer["platforms"]],
                         [column["platforms"][0] for column in answer["table"]["columns"]])

    def test_why_tells_what_would_unlock_a_feature(self):
        explanation = self.server.ask("/v1/why?feature=nccl&disable=cuda")["explanation"]
        self.assertIn(["rocm"], [fix["enable"] for fix in explanation["refusal"]["fixes"]])
        self.assertEqual(explanation["command"], "")

    def test_the_graph_tells_requirements_from_exclusions(self):
        links = {(link["from"], link["kind"], link["to"])
                 for link in self.server.ask("/v1/graph")["links"]}
        self.assertEqual(links, {
            ("cuda", "excludes", "rocm"), ("nccl", "may_use", "cuda"), ("nccl", "may_use", "rocm"),
            ("tiny", "excludes", "nccl"), ("blas", "follows", "cuda"), ("trt", "needs", "cuda"),
            ("trt", "may_exclude", "blas"), ("trt", "may_use", "nccl"),
            ("tiny", "excludes", "trt"), ("s3", "rule", "blas")})

    def test_the_flags_give_real_cmake_the_same_features(self):
        self.workspace.write(".bazelrc", "import %workspace%/tfconfig/features.bazelrc\n")
        self.workspace.write("CMakeLists.txt", (
            "cmake_minimum_required(VERSION 3.22)\nproject(demo NONE)\n"
            "include(tfconfig/features.cmake)\n"
            'message("got ${ENABLE_CUDA} ${ENABLE_NCCL} ${ENABLE_BLAS}")\n'))
        self.workspace.tfconfig("generate")
        flags = self.server.ask("/v1/flags?enable=nccl&disable=blas&ignore_saved")
        self.assertEqual(flags["bazel"], "--config=cuda --config=nccl --config=noblas")
        configured = self.workspace.cmake(*shlex.split(flags["cmake"]))
        self.assertIn("got ON ON OFF", configured.stderr)
        refused = self.server.ask("/v1/flags?enable=nccl&platform=windows")
        self.assertEqual((refused["ok"], refused["bazel"], refused["cmake"]), (False, "", ""))

    def test_bad_queries_say_what_is_wrong(self):
        for path, body, words in (
                ("/v1/resolve?enable=ncl", None, "did you mean 'nccl'"),
                ("/v1/resolve?reset=ncl", None, "did you mean 'nccl'"),
                ("/v1/resolve?platfrom=linux", None, "did you mean 'platform'"),
                ("/v1/resolve?platform=linux&platform=ios", None, "given twice"),
                ("/v1/resolve?platform=%ff", None, "no value for 'platform'"),
                ("/v1/resolve?brief=maybe", None, "its type is bool"),
                ("/v1/resolve?platform=linux", {"enable": []}, "both the URL and the body"),
                ("/v1/resolve", {"enable": ["nccl"], "disable": ["nccl"]}, "given to both"),
                ("/v1/resolve", {"enabled": ["nccl"]}, "takes platform, enable"),
                ("/v1/resolve", b'{"enable": [', "cannot read the body"),
                ("/v1/resolve", b'{"enable": ' + b"[" * 100_000, "cannot read the body"),
                ("/v1/resolve", b'{"platform": "\xff"}', "UTF-8"),
                ("/v1/resolve", b"[]", "JSON object"),
                ("/v1/why", None, "needs a feature"),
                ("/v1/why?feature=nccl&platform=all", None, "one platform"),
                ("/v1/emit?kind=cmak", None, "did you mean 'cmake'")):
            error = first_error(self.server.ask(path, body, expect=400))
            self.assertIn(words, f"{error['message']} {error['help']}")
        self.assertIn("/v1/resolve", first_error(self.server.ask("/v1/resolv", expect=404))["help"])
        self.server.ask("/v1/save", expect=405)
        flood = self.server.ask("/v1/resolve", {"enable": [f"x{i}" for i in range(5000)]}, 400)
        self.assertEqual(len(flood["diagnostics"]), 1)


class Saving(Case):
    def test_it_writes_what_the_commands_write(self):
        twin = support.Workspace(self, copy_of=self.workspace.root)
        for workspace in (self.workspace, twin):
            workspace.write("tfconfig.local.yaml", "# Mine.\nrequests:\n  s3: off\n  tiny: on\n")
        twin.tfconfig("reset", "tiny")
        twin.tfconfig("enable", "nccl", "--platform=linux_arm64")
        twin.tfconfig("disable", "blas")
        saved = self.server.save(reset=["tiny"], enable=["nccl"], disable=["blas"],
                                 platform="linux_arm64")
        self.assertEqual(support.enabled(saved), {"cuda", "nccl"})
        self.assertEqual(self.workspace.snapshot(), twin.snapshot())

    def test_changes_that_hold_only_together(self):
        self.server.save(enable=["cuda"])
        self.assertIn("rocm", support.enabled(self.server.save(enable=["rocm"], disable=["cuda"])))

    def test_a_refused_save_changes_nothing(self):
        before = self.workspace.snapshot()
        refused = self.server.save(409, reset=["s3"], enable=["nccl"], platform="windows")
        self.assertIn("nccl cannot be enabled", refused["refusal"]["message"])
        self.server.save(400, enable=["cuda", "nope"])
        self.server.save(400, enable=["cuda"], disable=["cuda"])
        self.server.save(400, enable=["cuda"], reset=["cuda"])
        self.assertEqual(self.workspace.snapshot(), before)

    def test_a_file_of_another_tool_needs_force(self):
        self.workspace.write(".tf_configure.bazelrc", "build --copt=-O3\n")
        refused = self.server.save(400, enable=["cuda"])
        self.assertEqual(first_error(refused)["rule"], "foreign-file")
        self.assertEqual(self.workspace.read(".tf_configure.bazelrc"), "build --copt=-O3\n")
        self.server.save(enable=["cuda"], force=True)
        self.assertIn("cuda", self.workspace.read(".tf_configure.bazelrc"))


class Settings(unittest.TestCase):
    def setUp(self):
        self.workspace = support.Workspace(self, {"tfconfig.yaml": """
            probes: {has_zlib: {cmake: {package: ZLIB}}}
            features:
              cuda:
              zip: {default: true, requires: has_zlib}
              batched: {requires: blas != eigen}
            settings:
              blas:
                choices: {eigen: , mkl: {platforms: x86_64}, cublas: {requires: cuda}}
                default: eigen
              gpus: {type: capabilities, when: cuda, env: GPUS, bazel: 'build --define=g=${value}'}
              level: {type: number, builds: []}
              python: {detect: python}
              title: {default: plain}
            configure:
              limits: [{require: not level > 9, message: level is too high}]
        """})
        self.server = Server(self.workspace)

    def resolve(self, query, expect=200):
        return self.server.ask(f"/v1/resolve?platform=linux_arm64&all_settings&{query}",
                               expect=expect)

    def values(self, query):
        return {one["name"]: (one["value"], one["source"])
                for one in self.resolve(query)["settings"]}

    def test_values_are_tried_saved_and_left_out(self):
        tried = self.values("set=GPUS=7.5,+8.0&set=blas=cublas")
        self.assertEqual((tried["gpus"], tried["blas"]),
                         (("7.5,8.0", "command_line"), ("cublas", "command_line")))
        self.assertFalse((self.workspace.root / "tfconfig.local.yaml").exists())

        twin = support.Workspace(self, copy_of=self.workspace.root)
        twin.tfconfig("set", "gpus=7.5,8.0", "blas=cublas", "--assume=has_zlib=false")
        self.server.save(set=["gpus=7.5,8.0", "blas=cublas"], assume=["has_zlib=false"])
        self.assertEqual(self.workspace.snapshot(), twin.snapshot())
        self.assertEqual(self.values("")["gpus"], ("7.5,8.0", "saved"))
        self.assertEqual(self.values("reset=gpus")["gpus"], ("", "none"))
        self.assertEqual(support.enabled(self.resolve("reset=blas,has_zlib")), {"zip"})

        self.server.save(reset=["blas"])
        listed = {one["name"]: one for one in self.server.ask("/v1/catalogue")["settings"]}
        self.assertEqual((listed["gpus"]["applies"], listed["gpus"]["request"]), (False, "7.5,8.0"))
        self.server.save(400, set=["level=1"], reset=["level"])

    def test_a_value_gets_its_checks(self):
        for word in ("gpus=fast", "blas=atlas", "level=x", "level=", "title=<auto>",
                     "python=/no/python"):
            self.assertEqual(first_error(self.resolve(f"set={word}", 400))["subject"],
                             word.split("=")[0])
        told = self.resolve("set=level=10")["diagnostics"]
        self.assertEqual([(one["severity"], one["message"], one["subject"]) for one in told],
                         [("warning", "level is too high", "level")])
        self.assertEqual(self.resolve("set=gpus=8.0")["diagnostics"][0]["message"],
                         "gpus applies only when cuda")

    def test_each_choice_has_its_reason(self):
        choices = self.resolve("")["settings"][0]["choices"]
        self.assertEqual([(one["name"], one["enabled"], one["available"]) for one in choices],
                         [("eigen", True, True), ("mkl", False, False), ("cublas", False, True)])
        self.assertEqual(choices[2]["reason"], "requires cuda")
        why = self.server.ask("/v1/why?feature=blas=cublas")
        self.assertEqual(why, self.workspace.report("why", "blas=cublas"))
        self.assertEqual([one["name"] for one in why["explanation"]["effects"]], ["cuda"])
        refusal = self.resolve("set=blas=mkl")["refusal"]
        self.assertEqual([step.get("request") for step in refusal["reasons"]], ["blas", None])

    def test_the_graph_has_choices_and_probes(self):
        self.assertEqual({(link["from"], link["kind"], link["to"])
                          for link in self.server.ask("/v1/graph")["links"]},
                         {("zip", "needs", "has_zlib"), ("batched", "excludes", "blas=eigen"),
                          ("blas=cublas", "needs", "cuda")})

    def test_no_route_runs_a_detector(self):
        python = self.workspace.scratch / "python3"
        python.write_text(f"#!/bin/sh\ntouch '{self.workspace.scratch}/ran'\n")
        python.chmod(0o755)
        query = {"set": [f"python={python}"]}
        for route in ("resolve", "flags", "save"):
            self.server.ask(f"/v1/{route}", query)
        for route in ("why?feature=python", "catalogue", "check", "resolve?all_settings"):
            self.server.ask(f"/v1/{route}")
        self.assertFalse((self.workspace.scratch / "ran").exists())


class Edits(Case):
    def names(self):
        return {feature["name"] for feature in self.server.ask("/v1/resolve")["features"]}

    def test_each_edit_is_seen_by_the_next_request(self):
        revisions = {self.server.ask("/v1/status")["revision"]}
        for number in range(10):  # Of one size, and faster than time stamps tick.
            self.workspace.write("more/s3.yaml", f"features: {{s3: {{}}, f{number}: {{}}}}")
            self.assertIn(f"f{number}", self.names())
            revisions.add(self.server.ask("/v1/status")["revision"])
        self.assertEqual(len(revisions), 11)
        self.workspace.write("more/new.yaml", "features: {fresh: {}}")
        self.assertIn("fresh", self.names())
        (self.workspace.root / "more/new.yaml").unlink()
        self.assertNotIn("fresh", self.names())

    def test_no_built_in_takes_the_place_of_a_catalogue_that_is_gone(self):
        (self.workspace.root / "tfconfig.yaml").unlink()
        self.assertIn("is gone", first_error(self.server.ask("/v1/resolve", expect=422))["message"])
        self.server.save(422, enable=["cuda"])
        self.workspace.write("tfconfig.yaml", "features: {}\nsettings: {level: {default: 3}}")
        self.assertEqual(self.server.ask("/v1/why?feature=level"),
                         self.workspace.report("why", "level"))

    def test_a_broken_edit_is_served_as_diagnostics(self):
        for path, text in (("more/s3.yaml", "features:\n  s3: {requires: cudda}\n"),
                           ("tfconfig.yaml", b"features: [\xff"),
                           ("tfconfig.local.yaml", "requests: {s3: perhaps}\n")):
            sound = self.workspace.read(path)
            self.workspace.write(path, text)
            expected = self.workspace.report("check", expect=2)
            for route in ("catalogue", "resolve", "graph", "flags", "matrix", "lint"):
                self.assertEqual(self.server.ask(f"/v1/{route}", expect=422), expected)
            self.server.save(422, enable=["cuda"])
            self.assertFalse(self.server.ask("/v1/status")["ok"])
            self.assertTrue(self.server.ask("/healthz")["ok"])
            self.workspace.write(path, sound)
            self.assertIn("s3", self.names())

    def test_the_workspace_stays_when_its_catalogue_is_away(self):
        outer = self.workspace.scratch
        (outer / "tfconfig.yaml").write_text("features: {outer: {}}")
        (self.workspace.root / "tfconfig.yaml").unlink()
        self.server.save(422, enable=["outer"])
        self.assertFalse((outer / "tfconfig.local.yaml").exists())


if __name__ == "__main__":
    support.main()
