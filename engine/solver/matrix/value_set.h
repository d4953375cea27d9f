// The values of Boolean variables, and sets of them that are quick to intersect.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace tfconfig::matrix {

// That one variable is false (even) or true (odd).
using Value = int;

inline Value ValueOf(int variable, bool is_true) { return 2 * variable + (is_true ? 1 : 0); }
inline int VariableOf(Value value) { return value / 2; }
inline Value Opposite(Value value) { return value ^ 1; }

class ValueSet {
 public:
  explicit ValueSet(int capacity = 0) : words_((capacity + kWordBits - 1) / kWordBits) {}

  bool Has(Value value) const { return (words_[WordOf(value)] & BitOf(value)) != 0; }
  void Add(Value value) { words_[WordOf(value)] |= BitOf(value); }
  void Remove(Value value) { words_[WordOf(value)] &= ~BitOf(value); }

  // `other` has at least this capacity. Made for sets that share little.
  int CountShared(const ValueSet& other) const {
    int count = 0;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if (const uint64_t word = words_[i] & other.words_[i]) count += std::popcount(word);
    }
    return count;
  }

  // In ascending order.
  template <typename Visitor>
  void ForEachShared(const ValueSet& other, const Visitor& visit) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (uint64_t word = words_[i] & other.words_[i]; word != 0; word &= word - 1) {
        visit(static_cast<Value>(i * kWordBits) + std::countr_zero(word));
      }
    }
  }

  template <typename Visitor>
  void ForEach(const Visitor& visit) const {
    ForEachShared(*this, visit);
  }

 private:
  static constexpr unsigned kWordBits = 64;

  static unsigned WordOf(Value value) { return static_cast<unsigned>(value) / kWordBits; }
  static uint64_t BitOf(Value value) {
    return uint64_t{1} << (static_cast<unsigned>(value) % kWordBits);
  }

  std::vector<uint64_t> words_;
};

// A value for every variable of a Space.
using Row = ValueSet;

}  // namespace tfconfig::matrix
