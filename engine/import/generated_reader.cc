// The comments and messages that all generated files have in common.
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/words.h"
#include "engine/import/generated.h"
#include "engine/import/naming.h"

namespace tfconfig::importer {
namespace {

std::string Bracketed(string_view text) {
  const bool is_loose = absl::StrContains(text, " or ") || absl::StrContains(text, " implies ");
  return is_loose ? absl::StrCat("(", text, ")") : std::string(text);
}

}  // namespace

DraftFeature& GeneratedReader::Feature(string_view name) {
  const auto [index, is_new] = indexes.try_emplace(name, draft.features.size());
  if (is_new) draft.features.push_back({std::string(name)});
  return draft.features[index->second];
}

DraftFeature* GeneratedReader::FeatureOfComment(string_view line) {
  line = absl::StripAsciiWhitespace(line);
  if (!absl::ConsumePrefix(&line, "# ")) return nullptr;
  const size_t bracket = absl::ConsumeSuffix(&line, ")") ? line.rfind(" (") : string_view::npos;
  const string_view name = bracket == string_view::npos ? line : line.substr(bracket + 2);
  // The first file to be read has them all.
  if (!IsPlainName(name) || (has_conditions && !indexes.contains(name))) return nullptr;
  DraftFeature& feature = Feature(name);
  if (bracket != string_view::npos) feature.help = std::string(line.substr(0, bracket));
  return &feature;
}

bool GeneratedReader::AddLimit(string_view message) {
  const string_view name = message.substr(0, message.find(' '));
  if (!indexes.contains(name)) return false;
  if (absl::StartsWith(message.substr(name.size()), " is switched both on and off")) return true;
  if (!absl::ConsumePrefix(&message, absl::StrCat(name, " cannot be enabled: ", name, " ")))
    return false;
  DraftFeature& feature = Feature(name);
  const auto add = [&](std::string& condition, string_view key, string_view part) {
    if (condition.empty()) return absl::StrAppend(&condition, part);
    if (joined.insert(absl::StrCat(name, " ", key)).second) condition = Bracketed(condition);
    absl::StrAppend(&condition, " and ", Bracketed(part));
  };
  if (absl::ConsumePrefix(&message, "requires ")) {
    add(feature.requirement, "requires", message);
  } else if (absl::ConsumePrefix(&message, "conflicts with ")) {
    if (indexes.contains(message) && std::ranges::count(Feature(message).conflicts, name) == 0)
      feature.conflicts.emplace_back(message);
  } else if (absl::ConsumePrefix(&message, "is not available on this platform (needs ")) {
    add(feature.platforms, "platforms", absl::StripSuffix(message, ")"));
  } else if (absl::ConsumePrefix(&message, "is not available on ")) {
    add(feature.platforms, "platforms",
        message == "any platform" ? "false" : absl::StrCat("not ", message));
  } else {
    return false;
  }
  return true;
}

void GeneratedReader::AddRule(const std::string& condition, string_view message) {
  const bool is_spelled_out = absl::ConsumePrefix(&message, "a rule requires ");
  draft.rules.push_back(is_spelled_out ? DraftRule{std::string(message)}
                                       : DraftRule{condition, std::string(message)});
}

}  // namespace tfconfig::importer
