// Sets of platforms, by name and in few words.
#pragma once

#include <string>
#include <vector>

#include "engine/catalogue/catalogue.h"

namespace tfconfig {

std::vector<std::string> NamesOf(const Catalogue& catalogue,
                                 const std::vector<Platform>& platforms);

// "every platform", "every platform but windows", "linux and macos_arm64". An OS stands for all its
// rows in `all`.
std::string PlatformsInWords(const PlatformTable& table, const std::vector<std::string>& some,
                             const std::vector<std::string>& all, bool may_say_but = true);

}  // namespace tfconfig
