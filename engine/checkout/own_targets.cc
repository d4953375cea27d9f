#include "engine/checkout/own_targets.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/syntax/bazel/label.h"

namespace tfconfig {

OwnTargets::OwnTargets(const Host& host, const bazel::Model::Input& input, Platform platform)
    : model_(host, input),
      graph_(model_.loaded, model_.options, model_.conditions, model_.builds, input.version),
      platform_(platform) {}

Assignment OwnTargets::ValuesOf(const Options& options) const {
  return model_.builds.Run(platform_, options);
}

bool OwnTargets::Holds(Formula formula, const Assignment& values) const {
  return !formula.is_false() && Circuit(model_.logic.budget(), formula).Holds(values);
}

const bazel::Matching* OwnTargets::MatchingOf(const bazel::Select& select) {
  return model_.conditions.Match(select);
}

// A select with a key that is not known may take any branch.
std::optional<absl::flat_hash_set<const bazel::Target*>> OwnTargets::Needed(
    const std::vector<std::string>& goals, const Assignment& values) {
  absl::flat_hash_set<const bazel::Target*> needed;
  std::vector<std::pair<const bazel::Package*, const bazel::Target*>> pending;
  for (const std::string& goal : goals) {
    const bazel::PackageSet::Lookup found = model_.loaded.Find(goal);
    if (found.target != nullptr && needed.insert(found.target).second)
      pending.emplace_back(found.package, found.target);
  }
  if (pending.empty()) return std::nullopt;
  while (!pending.empty()) {
    const auto [package, target] = pending.back();
    pending.pop_back();
    for (const bazel::Edge& edge : package->EdgesOf(*target)) {
      const bazel::PackageSet::Declared* next = model_.loaded.FindDeclared(edge.label_hash);
      if (next == nullptr || needed.contains(next->target)) continue;
      const bazel::Matching* matching = edge.use == bazel::Edge::kAlways
                                            ? nullptr
                                            : MatchingOf(package->selects[edge.use].select);
      if (matching != nullptr && !Holds(matching->chosen[edge.branch], values)) continue;
      needed.insert(next->target);
      pending.emplace_back(next->package, next->target);
    }
  }
  return needed;
}

std::vector<OwnTargets::Fault> OwnTargets::NewFaults(const Options& usual, const Options& options,
                                                     const std::vector<std::string>& goals) {
  const Assignment before = ValuesOf(usual);
  const Assignment after = ValuesOf(options);
  std::vector<Fault> faults;
  std::vector<const bazel::Owner*> owners;
  for (const bazel::Package* package : model_.loaded.packages()) {
    if (!package->filled.empty()) continue;
    for (const auto& [select, owner] : package->selects) {
      const bazel::Matching* matching = owner.target.empty() ? nullptr : MatchingOf(select);
      if (matching == nullptr) continue;
      for (const Formula broken : {matching->ambiguous, matching->unmatched}) {
        if (!Holds(broken, after) || Holds(broken, before)) continue;
        const Formula when = graph_.When(owner, broken, bazel::Start::kWildcard);
        if (!Holds(when, after)) continue;
        std::vector<std::string> keys;
        for (size_t i = 0; i < select.branches.size(); ++i) {
          if (Holds(matching->survives[i], after)) keys.push_back(select.branches[i].key);
        }
        faults.push_back(
            {{select.site,
              absl::StrCat(keys.empty() ? "no key matches" : ListInWords(keys) + " match at once",
                           " in ", owner.target)},
             when});
        owners.push_back(&owner);
      }
    }
  }
  if (faults.empty()) return faults;
  const auto needed = Needed(goals, after);
  for (size_t i = 0; i < faults.size(); ++i) {
    faults[i].stops_goal =
        !needed || std::ranges::any_of(owners[i]->targets, [&](const bazel::Target* target) {
          return needed->contains(target);
        });
  }
  std::ranges::stable_sort(faults, std::greater(), &Fault::stops_goal);
  return faults;
}

bool OwnTargets::Remains(const Fault& fault, const Options& options) {
  return Holds(fault.when, ValuesOf(options));
}

std::optional<Span> OwnTargets::StaysLinked(const std::string& name, const Options& on,
                                            const Options& off) {
  const Assignment with = ValuesOf(on);
  const Assignment without = ValuesOf(off);
  absl::flat_hash_set<size_t> labels;
  for (const bazel::Package* package : model_.loaded.packages()) {
    if (const auto found = package->targets.find(name); found != package->targets.end())
      labels.insert(found->second->label_hash);
  }
  std::optional<Span> user;
  for (const bazel::Package* package : model_.loaded.packages()) {
    for (const bazel::Edge& edge : package->edges) {
      if (!labels.contains(edge.label_hash) || edge.source == nullptr) continue;
      if (edge.use != bazel::Edge::kAlways) {
        const bazel::Matching* matching = MatchingOf(package->selects[edge.use].select);
        if (matching == nullptr) return std::nullopt;
        if (!Holds(matching->chosen[edge.branch], with)) continue;
        if (!Holds(matching->chosen[edge.branch], without)) return std::nullopt;
        user = package->selects[edge.use].select.site;
      }
      if (!user && edge.source->is_for_tests != true) user = edge.source->caller;
    }
  }
  return user;
}

bool OwnTargets::Ignores(const std::string& define, bool is_in_rc) {
  bool tests_any = false;
  bool tests_it = false;
  for (const bazel::Package* package : model_.loaded.packages()) {
    for (const std::string& name : package->config_names) {
      for (const auto& [option, value] : package->targets.at(name)->values) {
        tests_any |= option == "define";
        tests_it |= option == "define" && absl::StartsWith(value, define + "=");
      }
    }
  }
  if (!tests_it) return tests_any && !is_in_rc;
  const VariableId variable = model_.options.Native("define", define + "=")->variable;
  absl::flat_hash_set<string_view> seen;
  for (const bazel::Package* package : model_.loaded.packages()) {
    for (const bazel::SelectUse& use : package->selects) {
      for (const bazel::Branch& branch : use.select.branches) {
        if (branch.key == bazel::kDefaultCondition || !seen.insert(branch.key).second) continue;
        const bazel::Key& key = model_.conditions.Resolve(branch.key);
        if (key.state == bazel::Key::State::kKnown &&
            Contains(Circuit(model_.logic.budget(), key.matches).variables(), variable)) {
          return false;
        }
      }
    }
  }
  return true;
}

}  // namespace tfconfig
