#include <algorithm>

#include "backend.h"

// A count and a byte for each run.
std::string Pack(const std::string& block) {
  std::string packed;
  for (size_t start = 0, end = 0; start < block.size(); start = end) {
    end = std::min({block.find_first_not_of(block[start], start), block.size(), start + 255});
    packed += {static_cast<char>(end - start), block[start]};
  }
  return packed;
}
