// A define that an rc file sets and no file of the workspace names. A repository that cannot be
// read may well use it, which is why the rule is off unless asked for.
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/words.h"
#include "engine/lint/rules.h"

namespace tfconfig::lint {
namespace {

bool IsRead(Context& context, const std::string& name,
            const absl::flat_hash_set<std::string>& tested) {
  const std::string make_variable = absl::StrCat("$(", name, ")");
  const auto in_rc = [&](const RcLine& line) {
    return std::ranges::any_of(line.arguments, [&](const RcWord& word) {
      return word.text.find(make_variable) != std::string::npos;
    });
  };
  const auto in_file = [&](const bazel::LoadedFile* file) {
    return Mentions(file->source->text(), name);
  };
  return tested.contains(name) || std::ranges::any_of(context.rc.lines(), in_rc) ||
         std::ranges::any_of(context.workspace.files(), in_file);
}

}  // namespace

void CheckUnusedSwitch(Context& context) {
  // A macro may compute the name, and a template may hold the setting.
  absl::flat_hash_set<std::string> tested;
  for (const auto& package : context.workspace.loaded_packages()) {
    for (const auto& entry : package->targets) {
      for (const auto& [option, value] : entry.second->values) {
        if (option == "define") tested.insert(value.substr(0, value.find('=')));
      }
    }
  }
  absl::flat_hash_set<std::string> seen;
  for (const RcLine& line : context.rc.lines()) {
    for (size_t i = 0; i < line.arguments.size(); ++i) {
      string_view text = line.arguments[i].text;
      if (!absl::ConsumePrefix(&text, "--define=") &&
          (i == 0 || line.arguments[i - 1].text != "--define"))
        continue;
      const std::string name(text.substr(0, text.find('=')));
      if (name.empty() || !seen.insert(name).second || IsRead(context, name, tested)) continue;
      Finding& finding =
          context.Report(Severity::kWarning, line.arguments[i].location,
                         absl::StrCat("nothing in the workspace reads the define '", name, "'"),
                         "remove it, unless another repository reads it");
      if (!line.config.empty()) finding.diagnostic.flags = {absl::StrCat("--config=", line.config)};
    }
  }
}

}  // namespace tfconfig::lint
