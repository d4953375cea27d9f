#include "tests/fuzz/targets.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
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

}  // namespace

std::span<const FuzzTarget> FuzzTargets() {
  static const FuzzTarget kTargets[] = {
      {"catalogue", Catalogue}, {"cmake", CMake}, {"condition", Condition}, {"rc", Rc},
      {"starlark", Starlark},
  };
  return kTargets;
}

}  // namespace tfconfig
