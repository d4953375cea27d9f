#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace tfconfig {

// For short lists whose order matters.
inline void AddOnce(std::vector<std::string>& items, std::string item) {
  if (std::ranges::count(items, item) == 0) items.push_back(std::move(item));
}

}  // namespace tfconfig
