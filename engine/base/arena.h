// Memory that is given back all at once. Syntax trees, values and formulas live in arenas, so they
// need no destructors or reference counts, and threads can share those of a finished file.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <span>
#include <type_traits>

#include "engine/base/text.h"

namespace tfconfig {

class Arena {
 public:
  template <typename T>
  std::span<T> NewArray(size_t count) {
    T* first = Reserve<T>(count);
    std::uninitialized_value_construct_n(first, count);
    return {first, count};
  }

  template <typename T>
  T* New(const T& value) {
    return std::construct_at(Reserve<T>(1), value);
  }

  template <typename T>
  std::span<T> Copy(std::span<const T> items) {
    T* first = Reserve<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), first);
    return {first, items.size()};
  }

  string_view CopyText(string_view text) { return {Copy<char>(text).data(), text.size()}; }

  // Room for `count` objects that the caller goes on to write.
  template <typename T>
  T* Reserve(size_t count) {
    static_assert(std::is_trivially_destructible_v<T>);
    const size_t bytes = count * sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    bytes_ += bytes;
    return static_cast<T*>(memory_.allocate(std::max<size_t>(bytes, 1), alignof(T)));
  }

  size_t bytes() const { return bytes_; }

 private:
  std::pmr::monotonic_buffer_resource memory_{size_t{8} << 10};
  size_t bytes_ = 0;
};

}  // namespace tfconfig
