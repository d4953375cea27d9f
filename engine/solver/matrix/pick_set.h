// A pick is a Boolean variable with one of its values. These are sets of them that are quick to
// intersect.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace tfconfig::matrix {

// That one variable is false (even) or true (odd).
using Pick = int;

inline Pick PickOf(int variable, bool is_true) { return 2 * variable + (is_true ? 1 : 0); }
inline int VariableOf(Pick pick) { return pick / 2; }
inline Pick Opposite(Pick pick) { return pick ^ 1; }

class PickSet {
 public:
  explicit PickSet(int capacity = 0) : words_((capacity + kWordBits - 1) / kWordBits) {}

  bool Has(Pick pick) const { return (words_[WordOf(pick)] & BitOf(pick)) != 0; }
  void Add(Pick pick) { words_[WordOf(pick)] |= BitOf(pick); }
  void Remove(Pick pick) { words_[WordOf(pick)] &= ~BitOf(pick); }

  // `other` has at least this capacity. Made for sets that share little.
  int CountShared(const PickSet& other) const {
    int count = 0;
    for (std::size_t i = 0; i < words_.size(); ++i) {
      if (const uint64_t word = words_[i] & other.words_[i]) count += std::popcount(word);
    }
    return count;
  }

  // In ascending order.
  template <typename Visitor>
  void ForEachShared(const PickSet& other, const Visitor& visit) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (uint64_t word = words_[i] & other.words_[i]; word != 0; word &= word - 1) {
        visit(static_cast<Pick>(i * kWordBits) + std::countr_zero(word));
      }
    }
  }

  template <typename Visitor>
  void ForEach(const Visitor& visit) const {
    ForEachShared(*this, visit);
  }

 private:
  static constexpr unsigned kWordBits = 64;

  static unsigned WordOf(Pick pick) { return static_cast<unsigned>(pick) / kWordBits; }
  static uint64_t BitOf(Pick pick) {
    return uint64_t{1} << (static_cast<unsigned>(pick) % kWordBits);
  }

  std::vector<uint64_t> words_;
};

// A value for every variable of a Space.
using Row = PickSet;

}  // namespace tfconfig::matrix
