#include "tests/fuzz/targets.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/base/text.h"
#include "service/commands/operations.h"
#include "tests/support/operations.h"

namespace tfconfig {
namespace {

std::string FaultOf(const api::Report& report) {
  for (const api::Diagnostic& diagnostic : report.diagnostics()) {
    if (diagnostic.message().empty()) return "a diagnostic has no message";
    if (!IsUtf8(absl::StrCat(diagnostic.message(), diagnostic.help(), diagnostic.file()))) {
      return "a diagnostic is not UTF-8: " + Printable(diagnostic.message());
    }
  }
  return "";
}

std::string Catalogue(const std::string& text) {
  FakeHost host({{"tfconfig.yaml", text}, {"more.yaml", "features: {more: {help: More}}\n"}});
  const api::Report generated = RunGenerate(host);
  if (!generated.ok()) return FaultOf(generated);
  if (!RunGenerate(host, /*check=*/true).ok()) {
    return "what was just generated is stale";
  }
  return FaultOf(RunCheck(host));
}

std::string Condition(const std::string& text) {
  const std::string quoted = absl::StrCat("'", absl::StrReplaceAll(text, {{"'", "''"}}), "'");
  return Catalogue(absl::StrCat(
      "features:\n  a: {help: A}\n  b: {help: B, default: true}\n  c: {help: C, platforms: linux}\n"
      "  d:\n    help: D\n    default: true\n    requires: ",
      quoted, "\n"));
}

std::string Linted(const Files& files) {
  FakeHost host(files);
  return FaultOf(Lint(host, {}));
}

std::string Starlark(const std::string& text) {
  return Linted({{"WORKSPACE", ""},
                 {"BUILD", text},
                 {"macros/defs.bzl", text},
                 {"macros/BUILD", "load(':defs.bzl', 'f')\nf()\n"}});
}

std::string Rc(const std::string& text) {
  return Linted({{"WORKSPACE", ""},
                 {".bazelrc", text},
                 {"more.rc", "build:more --define=a=1\nimport %workspace%/.bazelrc\n"},
                 {"BUILD",
                  "config_setting(name = 'a', define_values = {'a': '1'})\n"
                  "config_setting(name = 'opt', values = {'compilation_mode': 'opt'})\n"
                  "filegroup(name = 'f', srcs = select({':a': ['a'], ':opt': ['o']}))\n"}});
}

std::string CMake(const std::string& text) {
  FakeHost host({{"CMakeLists.txt", text}, {"sub/CMakeLists.txt", "option(SUB \"Sub\" ON)\n"}});
  const api::Report imported = Import(host, {});
  if (!imported.ok()) return FaultOf(imported);
  const api::Report listed = List(host, {});
  if (listed.ok()) return FaultOf(imported);
  return "the imported catalogue does not load: " + listed.ShortDebugString();
}

// The files that people keep beside a catalogue: saved requests, a baseline, a header's template.
std::string Beside(const std::string& text) {
  const std::string catalogue =
      "features:\n  a: {help: A}\n  b: {help: B, requires: a}\n"
      "settings:\n  width: {type: number, default: 80}\n  home: {type: path}\n";
  FakeHost saved({{"tfconfig.yaml", catalogue}, {"tfconfig.local.yaml", text}});
  const api::Report enabled = RunEnable(saved, "b");
  if (!enabled.ok() && saved.Get("tfconfig.local.yaml") != text)
    return "a refusal changed the file";
  if (enabled.ok() && !Contains(EnabledIn(RunCheck(saved)), "b"))
    return "the request was not saved";

  FakeHost linted({{"WORKSPACE", ""},
                   {"BUILD", "filegroup(name = 'f', srcs = select({':x': []}))\n"},
                   {"baseline.json", text}});
  api::LintRequest lint;
  lint.set_baseline("baseline.json");

  FakeHost templated(
      {{"tfconfig.yaml", catalogue + "header: {path: config.h, template: config.h.in}\n"},
       {"config.h.in", text}});
  return absl::StrCat(FaultOf(enabled), FaultOf(Lint(linted, lint)),
                      FaultOf(RunGenerate(templated)));
}

std::ptrdiff_t SyntaxErrorsIn(FakeHost& host) {
  return std::ranges::count(RulesIn(Lint(host, {})), "syntax-error");
}

// Form feeds part the text into the files of a project.
std::string Adoption(const std::string& text) {
  const std::vector<std::string> parts = absl::StrSplit(text, absl::MaxSplits('\f', 3));
  const std::array<const char*, 4> paths = {"CMakeLists.txt", ".bazelrc", "BUILD", "defs.bzl"};
  Files files;
  for (size_t i = 0; i < parts.size(); ++i) files[paths[i]] = parts[i];
  if (parts.size() > 1) files["WORKSPACE"] = "";
  FakeHost host(files);
  const Files before = host.files();
  const bool was_readable = SyntaxErrorsIn(host) == 0;

  api::AdoptRequest request;
  request.set_force(true);
  const api::Report adopted = Adopt(host, request);
  const Files after = host.files();
  if (!adopted.ok()) return after == before ? FaultOf(adopted) : "a refusal changed a file";
  if (after == before) return FaultOf(adopted);
  if (was_readable && SyntaxErrorsIn(host) > 0) return "an edit broke the syntax of a file";
  if (!RunGenerate(host, /*check=*/true).ok()) return "the generated files are stale";
  Adopt(host, request);
  return host.files() == after ? FaultOf(adopted) : "a second run changed a file";
}

}  // namespace

std::span<const FuzzTarget> FuzzTargets() {
  static const FuzzTarget kTargets[] = {
      {"adopt", Adoption},      {"beside", Beside}, {"catalogue", Catalogue}, {"cmake", CMake},
      {"condition", Condition}, {"rc", Rc},         {"starlark", Starlark},
  };
  return kTargets;
}

}  // namespace tfconfig
