// A define that an rc file sets and no file of the workspace names. A repository that cannot be
// read may well use it, which is why the rule is off unless asked for.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/lint/context.h"
#include "engine/lint/mention_index.h"

namespace tfconfig::lint {
namespace {

// The Starlark files, and the make variables of the rc files.
MentionIndex Readers(const Context& context) {
  MentionIndex readers;
  for (const bazel::LoadedFile* file : context.loaded.files()) readers.Add(file->source->text());
  for (const RcLine& line : context.rc.lines()) {
    for (const RcWord& word : line.arguments) {
      const std::vector<string_view> parts = absl::StrSplit(word.text, "$(");
      for (const string_view part : std::span(parts).subspan(1))
        readers.Add(part.substr(0, part.find(')')));
    }
  }
  return readers;
}

void CheckUnusedSwitch(Context& context) {
  // A macro may compute the name, and a template may hold the setting.
  absl::flat_hash_set<std::string> tested;
  for (const auto& package : context.loaded.loaded_packages()) {
    for (const auto& entry : package->targets) {
      for (const auto& [option, value] : entry.second->values) {
        if (option == "define") tested.insert(value.substr(0, value.find('=')));
      }
    }
  }
  const MentionIndex readers = Readers(context);
  absl::flat_hash_set<std::string> seen;
  for (const RcLine& line : context.rc.lines()) {
    for (size_t i = 0; i < line.arguments.size(); ++i) {
      string_view text = line.arguments[i].text;
      if (!absl::ConsumePrefix(&text, "--define=") &&
          (i == 0 || line.arguments[i - 1].text != "--define"))
        continue;
      const std::string name(text.substr(0, text.find('=')));
      if (name.empty() || !seen.insert(name).second || tested.contains(name) || readers.Has(name))
        continue;
      Finding& finding =
          context.Report(Severity::kWarning, line.arguments[i].at,
                         absl::StrCat("nothing in the workspace reads the define '", name, "'"),
                         "remove it, unless another repository reads it");
      if (!line.config.empty()) finding.diagnostic.flags = {absl::StrCat("--config=", line.config)};
    }
  }
}

}  // namespace

extern const LintRule kUnusedSwitch{"unused-switch", "An rc file sets a define that nothing reads",
                                    "Remove the define, unless another repository reads it.",
                                    CheckUnusedSwitch, false};

}  // namespace tfconfig::lint
