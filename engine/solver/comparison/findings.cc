#include "engine/solver/comparison/findings.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/solver/platform_list.h"

namespace tfconfig::comparison {

api::Difference MakeDifference(api::Difference::Kind kind, const std::string& name,
                               const std::string& text, bool is_breaking) {
  api::Difference difference;
  difference.set_kind(kind);
  difference.set_name(name);
  difference.set_text(text);
  difference.set_breaking(is_breaking);
  return difference;
}

api::Difference Between(const std::string& before, const std::string& after,
                        api::Difference difference) {
  difference.set_before(before);
  difference.set_after(after);
  return difference;
}

void Findings::Add(api::Difference difference) { findings_.push_back({std::move(difference)}); }

void Findings::AddOn(const std::string& platform, const Finding& finding) {
  const auto [entry, is_new] = indexes_.try_emplace(
      finding.difference.SerializeAsString() + finding.ending, findings_.size());
  if (is_new) findings_.push_back(finding);
  api::Difference& difference = findings_[entry->second].difference;
  if (std::ranges::count(difference.platforms(), platform) == 0) difference.add_platforms(platform);
}

std::vector<api::Difference> Findings::Finish(const PlatformTable& table,
                                              const std::vector<std::string>& all) {
  std::multimap<api::Difference::Kind, api::Difference*> by_kind;  // Equal keys keep their order.
  for (auto& [difference, ending] : findings_) {
    by_kind.emplace(difference.kind(), &difference);
    if (difference.platforms().empty()) continue;
    const std::vector<std::string> some(difference.platforms().begin(),
                                        difference.platforms().end());
    absl::StrAppend(difference.mutable_text(), " on ", PlatformsInWords(table, some, all), ending);
  }
  std::vector<api::Difference> differences;
  differences.reserve(by_kind.size());
  for (const auto& [kind, difference] : by_kind) differences.push_back(std::move(*difference));
  return differences;
}

}  // namespace tfconfig::comparison
