// Rebuilds formulas in something else that has Not, And and Or: the SAT solver, a decision diagram,
// a circuit, or a Logic with other variables. Each part is translated once.
#pragma once

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/logic/formula.h"

namespace tfconfig {

template <typename Target, typename Result>
class Translation {
 public:
  // `given` must answer for each test, and may do so for any other part.
  Translation(Target& target, std::function<std::optional<Result>(Formula)> given)
      : target_(target), given_(std::move(given)) {}

  // Without recursion, as a chain of aliases makes a formula as deep as the chain is long.
  Result operator()(Formula formula) {
    std::vector<std::pair<Formula, size_t>> open;  // Each with the start of its operands' results.
    results_.clear();
    for (Formula next = formula.plain();;) {
      if (const auto known = known_.find(next); known != known_.end()) {
        results_.push_back(known->second);
      } else if (const std::optional<Result> result = given_(next)) {
        Keep(next, *result);
      } else {
        open.emplace_back(next, results_.size());
      }
      for (; !open.empty(); open.pop_back()) {
        const auto [part, start] = open.back();
        if (results_.size() - start < part.operands().size()) break;
        Join(part, start);
      }
      if (open.empty()) return results_.back();
      next = open.back().first.operands()[results_.size() - open.back().second];
    }
  }

 private:
  void Keep(Formula part, Result result) {
    known_.emplace(part, result);
    results_.push_back(result);
  }

  void Join(Formula part, size_t start) {
    const std::vector<Result> operands(results_.begin() + start, results_.end());
    results_.erase(results_.begin() + start, results_.end());
    if (part.kind() == Formula::Kind::kNot) return Keep(part, target_.Not(operands[0]));
    const bool is_and = part.kind() == Formula::Kind::kAnd || part.is_true();
    Keep(part, is_and ? target_.And(operands) : target_.Or(operands));
  }

  Target& target_;
  std::function<std::optional<Result>(Formula)> given_;
  absl::flat_hash_map<Formula, Result> known_;
  std::vector<Result> results_;
};

}  // namespace tfconfig
