#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "emitters/cmake/parts.h"
#include "engine/base/quoting.h"

namespace tfconfig {
namespace {

std::string ProbeCall(const Catalogue& catalogue, const Probe& probe) {
  std::string text =
      absl::StrCat("_tfconfig_probe(", catalogue.atom(probe.atom).name, " ",
                   CmakeString(probe.TestsIn(BuildSystem::kCmake)),
                   probe.can_hold.cmake ? "" : " NEVER", probe.is_top_level ? " TOP_LEVEL" : "");
  const auto add = [&](string_view keyword, std::vector<std::string> words) {
    std::erase(words, "");
    if (!words.empty())
      absl::StrAppend(&text, "\n  ", keyword, " ", absl::StrJoin(Mapped(words, CmakeString), " "));
  };
  add("VARIABLE", {probe.variable});
  add("AT_LEAST",
      Mapped(probe.oldest_compilers, [](const auto& one) { return one.first + "=" + one.second; }));
  std::vector<std::string> package = {probe.package, probe.version};
  if (!probe.components.empty()) package.emplace_back("COMPONENTS");
  Append(package, probe.components);
  add("PACKAGE", package);
  add("TARGETS", probe.targets);
  add("FLAG", {probe.compiler_flag});
  add("LIBRARY", {probe.library});
  add("HEADER", {probe.header});
  return text + ")\n";
}

}  // namespace

std::string CmakeProbes(const Catalogue& catalogue) {
  std::string text;
  for (const Selection& selection : catalogue.selections) {
    if (selection.setting) continue;
    std::vector<std::string> families = Mapped(selection.values, &Selection::Value::text);
    std::erase(families, kOtherCompiler);
    absl::StrAppend(&text, "_tfconfig_compilers(", absl::StrJoin(families, " "), ")\n");
  }
  for (const Probe& probe : catalogue.probes) text += ProbeCall(catalogue, probe);
  return text;
}

}  // namespace tfconfig
