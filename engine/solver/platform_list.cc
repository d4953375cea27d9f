#include "engine/solver/platform_list.h"

#include <algorithm>

namespace tfconfig {
namespace {

std::vector<std::string> Shortened(const PlatformTable& table, const std::vector<std::string>& some,
                                   const std::vector<std::string>& all) {
  const auto os_of = [&](const std::string& name) {
    const std::optional<Platform> platform = table.FindPair(name);
    return platform ? table.OsName(*platform) : name;
  };
  std::vector<std::string> words;
  for (const std::string& name : some) {
    const std::string os = os_of(name);
    const auto rows = std::ranges::count(some, os, os_of);
    const std::string& word = rows > 1 && rows == std::ranges::count(all, os, os_of) ? os : name;
    AddOnce(words, word);
  }
  return words;
}

}  // namespace

std::vector<std::string> NamesOf(const Catalogue& catalogue,
                                 const std::vector<Platform>& platforms) {
  return Mapped(platforms,
                [&](const Platform platform) { return catalogue.platforms.NameOf(platform); });
}

std::string PlatformsInWords(const PlatformTable& table, const std::vector<std::string>& some,
                             const std::vector<std::string>& all, bool may_say_but) {
  std::vector<std::string> rest = all;
  std::erase_if(rest, [&](const std::string& name) { return Contains(some, name); });
  const std::vector<std::string> named = Shortened(table, some, all);
  const std::vector<std::string> left_out = Shortened(table, rest, all);
  const bool is_subset = some.size() + rest.size() == all.size();
  if (!is_subset || some.size() == 1) return ListInWords(named);
  if (rest.empty()) return "every platform";
  if (may_say_but && left_out.size() + 1 < named.size())
    return "every platform but " + ListInWords(left_out);
  return ListInWords(named);
}

}  // namespace tfconfig
