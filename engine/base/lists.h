// What C++20's ranges lack.
#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

namespace tfconfig {

template <typename Range, typename Item, typename Projection = std::identity>
bool Contains(const Range& items, const Item& item, Projection projection = {}) {
  return std::ranges::find(items, item, projection) != std::ranges::end(items);
}

// The result of a function, or a member, for each item in turn.
template <typename Range, typename Function>
auto Mapped(const Range& items, const Function& function) {
  std::vector<std::decay_t<decltype(std::invoke(function, *std::begin(items)))>> results;
  results.reserve(std::size(items));
  for (const auto& item : items) results.push_back(std::invoke(function, item));
  return results;
}

template <typename Item, typename Range>
void Append(std::vector<Item>& items, const Range& more) {
  items.insert(items.end(), std::begin(more), std::end(more));
}

// For short lists whose order matters.
template <typename Item>
void AddOnce(std::vector<Item>& items, std::type_identity_t<Item> item) {
  if (!Contains(items, item)) items.push_back(std::move(item));
}

}  // namespace tfconfig
