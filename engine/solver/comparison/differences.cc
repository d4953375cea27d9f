#include "engine/solver/comparison/differences.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "engine/solver/platform_list.h"

namespace tfconfig::comparison {

void Differences::Add(Difference difference) { all_.push_back(std::move(difference)); }

void Differences::AddOn(const std::string& platform, const Difference& difference) {
  const auto [entry, is_new] = indexes_.try_emplace(difference, all_.size());
  if (is_new) all_.push_back(difference);
  AddOnce(all_[entry->second].platforms, platform);
}

std::vector<Difference> Differences::Finish(const PlatformTable& table,
                                            const std::vector<std::string>& all) {
  for (Difference& one : all_) {
    if (one.platforms.empty()) continue;
    // "Now off on every platform but windows" would suggest that it is on there.
    const std::string where =
        PlatformsInWords(table, one.platforms, all, one.kind == Change::kProfile);
    absl::StrAppend(&one.text, " on ", where, one.ending);
  }
  std::ranges::stable_sort(all_, {}, &Difference::kind);
  return std::move(all_);
}

}  // namespace tfconfig::comparison
