#include "engine/solver/fixes.h"

#include <algorithm>
#include <numeric>

#include "engine/solver/solve.h"

namespace tfconfig {
namespace {

constexpr size_t kMaxFixes = 3;

class FixFinder {
 public:
  FixFinder(const Catalogue& catalogue, Platform platform, const Requests& requests,
            absl::FunctionRef<bool(const Fix&)> accept)
      : catalogue_(catalogue), platform_(platform), requests_(requests), accept_(accept) {}

  // Withdraws one request, and as few others as it takes.
  void TryWithdrawing(int request) {
    if (IsFull()) return;
    Fix fix{{request}};
    if (!Works(fix)) {
      // Start from no requests, and take each back that fits: the command line's first.
      fix.withdrawn.resize(requests_.size());
      std::iota(fix.withdrawn.begin(), fix.withdrawn.end(), 0);
      if (!TakeBackWhatFits(fix, request)) return;
    }
    const auto same = [&](const Fix& other) { return other.withdrawn == fix.withdrawn; };
    if (std::ranges::none_of(fixes_, same) && accept_(fix)) fixes_.push_back(fix);
  }

  void TrySwitching(AtomId manual) {
    if (const Selection* selection = catalogue_.SelectionOf(manual)) {
      for (const Selection::Value& value : selection->values) {
        if (Offer({.added = Request{value.atom, true}})) return;
      }
      return;
    }
    for (const bool enable : {true, false}) {
      if (Offer({.added = Request{manual, enable}})) return;
    }
  }

  void TryOtherPlatforms() {
    std::vector<Platform> others = SupportedPlatforms(catalogue_);
    std::erase(others, platform_);
    std::stable_partition(others.begin(), others.end(),
                          [&](Platform other) { return other.os == platform_.os; });
    for (const Platform other : others) {
      if (Offer({.platform = other})) return;
    }
  }

  std::vector<Fix> Take() { return std::move(fixes_); }

 private:
  bool IsFull() const { return fixes_.size() == kMaxFixes; }

  bool Works(const Fix& fix) const {
    return CanHold(catalogue_, fix.platform.value_or(platform_), WithFix(requests_, fix));
  }

  bool Offer(const Fix& fix) {
    if (IsFull() || !Works(fix) || !accept_(fix)) return false;
    fixes_.push_back(fix);
    return true;
  }

  // Returns whether the fix works. It goes round again after a change, since a request for a
  // manual feature can make room for one that did not fit before.
  bool TakeBackWhatFits(Fix& fix, int last_to_return) const {
    std::vector<int> order(fix.withdrawn.rbegin(), fix.withdrawn.rend());
    std::stable_partition(order.begin(), order.end(),
                          [&](int index) { return index != last_to_return; });
    for (bool changed = true; changed;) {
      changed = false;
      for (const int index : order) {
        Fix smaller = fix;
        if (std::erase(smaller.withdrawn, index) == 0 || !Works(smaller)) continue;
        fix = smaller;
        changed = true;
      }
    }
    return Works(fix);
  }

  const Catalogue& catalogue_;
  Platform platform_;
  const Requests& requests_;
  absl::FunctionRef<bool(const Fix&)> accept_;
  std::vector<Fix> fixes_;
};

bool DependsOnPlatform(const Catalogue& catalogue, const Demand& demand) {
  bool names_platform = demand.kind == Demand::Kind::kManual;  // Through its default, it may.
  ConditionOf(catalogue, demand).ForEachTest([&](Binding test) {
    names_platform |= Term::Of(test).is_platform();
  });
  return names_platform;
}

}  // namespace

Requests WithFix(const Requests& requests, const Fix& fix) {
  Requests fixed;
  for (int i = 0; i < std::ssize(requests); ++i) {
    if (!std::ranges::binary_search(fix.withdrawn, i)) fixed.push_back(requests[i]);
  }
  if (fix.added) fixed.push_back(*fix.added);
  return fixed;
}

std::vector<Fix> FindFixes(const Catalogue& catalogue, Platform platform, const Requests& requests,
                           const std::vector<Demand>& reasons,
                           absl::FunctionRef<bool(const Fix&)> accept) {
  FixFinder finder(catalogue, platform, requests, accept);
  const auto withdraw = [&](bool from_command_line) {
    for (const Demand& reason : reasons) {
      if (reason.kind == Demand::Kind::kRequest &&
          (requests[reason.index].origin == Request::Origin::kCommandLine) == from_command_line) {
        finder.TryWithdrawing(reason.index);
      }
    }
  };
  withdraw(/*from_command_line=*/false);
  for (const Demand& reason : reasons) {
    if (reason.kind == Demand::Kind::kManual) finder.TrySwitching(reason.atom);
  }
  if (std::ranges::any_of(reasons, [&](auto& d) { return DependsOnPlatform(catalogue, d); })) {
    finder.TryOtherPlatforms();
  }
  withdraw(/*from_command_line=*/true);
  return finder.Take();
}

}  // namespace tfconfig
