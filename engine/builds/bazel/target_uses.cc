// Which targets TargetGraph has to follow back, and who uses them.
#include "absl/hash/hash.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/parallel.h"
#include "engine/builds/bazel/target_graph.h"
#include "engine/builds/bazel/value_reader.h"

namespace tfconfig::bazel {
namespace {

using TargetsByLabel = absl::flat_hash_map<size_t, const Target*>;

bool SetsFlags(const Transition* transition) {
  return transition != nullptr && transition->kind == Transition::Kind::kSetsFlags;
}

bool HasFlagTransition(const Package* package) {
  return std::ranges::any_of(package->attributes,
                             [](const EdgeAttribute& one) { return SetsFlags(&one.transition); }) ||
         std::ranges::any_of(package->targets, [](const auto& one) {
           return SetsFlags(one.second->transition.get());
         });
}

// All that some transition which sets flags leads to, at any depth.
absl::flat_hash_set<const Target*> BehindTransitions(const PackageSet& loaded) {
  absl::flat_hash_set<const Target*> behind;
  std::vector<const PackageSet::Declared*> open;
  const auto follow = [&](const Edge& edge) {
    const PackageSet::Declared* found = loaded.FindDeclared(edge.label_hash);
    if (found != nullptr && behind.insert(found->target).second) open.push_back(found);
  };
  for (const Package* package : loaded.packages()) {
    if (!HasFlagTransition(package)) continue;
    for (const Edge& edge : package->edges) {
      if (edge.source != nullptr && (SetsFlags(edge.source->transition.get()) ||
                                     SetsFlags(&package->attributes[edge.attribute].transition)))
        follow(edge);
    }
  }
  while (!open.empty()) {
    const PackageSet::Declared& next = *open.back();
    open.pop_back();
    for (const Edge& edge : next.package->EdgesOf(*next.target)) follow(edge);
  }
  return behind;
}

// A filter such as "gpu,-slow" takes what has none of the tags with a minus, and one of the others.
bool Passes(const Target& target, string_view filter) {
  bool needs_one = false;
  bool has_one = false;
  for (string_view tag : absl::StrSplit(filter, ',', absl::SkipEmpty())) {
    const bool is_excluded = absl::ConsumePrefix(&tag, "-");
    const bool has_it = Contains(target.tags, absl::StripPrefix(tag, "+"));
    if (is_excluded && has_it) return false;
    needs_one |= !is_excluded;
    has_one |= has_it;
  }
  return has_one || !needs_one;
}

}  // namespace

Formula TargetGraph::IsInWildcard(const Target& target) {
  if (target.role != Target::Role::kOrdinary) return Logic::kFalse;
  const VariableId variable = options_.TagFilters();
  const std::vector<std::string>& filters = logic_.variable(variable).values;
  const auto [known, is_new] = in_wildcard_.try_emplace(absl::HashOf(target.tags, filters.size()));
  if (!is_new) return known->second;
  std::vector<Formula> filtered;
  for (int i = 1; i < std::ssize(filters); ++i) {
    if (!Passes(target, filters[i])) filtered.push_back(logic_.Is({variable, i}));
  }
  return known->second = filtered.empty() ? Logic::kTrue : logic_.Not(logic_.Or(filtered));
}

void TargetGraph::AddUsesByLabelFlags(const TargetsByLabel& index) {
  for (const Package* package : loaded_.packages()) {
    for (const std::string& name : package->config_names) {
      const Target& flag = *package->targets.at(name);
      if (flag.kind != Target::Kind::kLabelFlag) continue;
      const auto initial = options_.BuildSetting(package->LabelOf(name), flag.default_value);
      if (!initial) continue;
      const std::vector<std::string>& labels = logic_.variable(initial->variable).values;
      for (int i = 0; i < std::ssize(labels); ++i) {
        const auto found = index.find(HashOfFullLabel(labels[i]));
        if (found != index.end())
          nodes_[found->second].uses.push_back({package, &flag, nullptr, {initial->variable, i}});
      }
    }
  }
}

// The users of a target that every wildcard builds matter only if they change its flags.
void TargetGraph::FindUses() {
  has_uses_ = true;
  const absl::flat_hash_set<const Target*> behind = BehindTransitions(loaded_);
  TargetsByLabel index;
  for (const auto& [hash, declared] : loaded_.declared()) {
    const Target& target = *declared.target;
    if (behind.contains(&target) ||
        (target.role != Target::Role::kToolchain && !IsInWildcard(target).is_true()))
      index.emplace(hash, &target);
  }
  if (index.empty()) return;
  std::vector<std::vector<std::pair<const Target*, const Edge*>>> used(loaded_.packages().size());
  ParallelFor(used.size(), [&](size_t i) {
    for (const Edge& edge : loaded_.packages()[i]->edges) {
      const auto found = index.find(edge.label_hash);
      if (found != index.end() && found->second != edge.source)
        used[i].emplace_back(found->second, &edge);
    }
  });
  for (size_t i = 0; i < used.size(); ++i) {
    for (const auto& [target, edge] : used[i])
      nodes_[target].uses.push_back({loaded_.packages()[i], edge->source, edge});
  }
  AddUsesByLabelFlags(index);
  // A package that ran again, with a placeholder filled in, has the same users.
  for (const Package* package : loaded_.packages()) {
    if (package->filled.empty()) continue;
    for (const auto& entry : package->targets) {
      const auto first = index.find(entry.second->label_hash);
      if (first != index.end()) nodes_[entry.second.get()].uses = nodes_[first->second].uses;
    }
  }
}

}  // namespace tfconfig::bazel
