// A define that an rc file sets and no file of the workspace names. A repository that cannot be
// read may well use it, which is why the rule is off unless asked for.
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/lint/rules.h"

namespace tfconfig::lint {
namespace {

bool HasWord(string_view text, string_view word) {
  const auto is_part = [&](size_t at) {
    return at < text.size() && (absl::ascii_isalnum(text[at]) || text[at] == '_');
  };
  for (size_t at = 0; (at = text.find(word, at)) != string_view::npos; ++at) {
    if (!is_part(at - 1) && !is_part(at + word.size())) return true;
  }
  return false;
}

bool IsRead(Context& context, const std::string& name,
            const absl::flat_hash_set<std::string>& tested) {
  const std::string make_variable = absl::StrCat("$(", name, ")");
  const auto in_rc = [&](const RcLine& line) {
    return std::ranges::any_of(line.arguments, [&](const RcWord& word) {
      return word.text.find(make_variable) != std::string::npos;
    });
  };
  const auto in_file = [&](const bazel::LoadedFile* file) {
    return HasWord(file->source->text(), name);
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
