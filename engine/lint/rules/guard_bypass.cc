// A dependency that a feature's guard drops, and that another path still brings. With a catalogue,
// also any use of what a feature brings while it is off.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/builds/bazel/value_reader.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

using Declared = bazel::PackageSet::Declared;

struct PathStep {
  const bazel::Package* package;
  const bazel::Edge* edge;
};

bool IsPlainDependency(const bazel::Package& package, const bazel::Edge& edge) {
  const bazel::EdgeAttribute& attribute = package.attributes[edge.attribute];
  return edge.use == bazel::Edge::kAlways && !edge.text.empty() &&
         attribute.transition.kind == bazel::Transition::Kind::kNone &&
         (attribute.name.ends_with("deps") || attribute.name == "srcs" ||
          attribute.name == "actual");
}

// The shortest chain of dependencies that no select decides. Empty if none is short.
std::vector<PathStep> PathTo(const bazel::PackageSet& loaded, const Declared& from,
                             size_t label_hash) {
  constexpr size_t kMostTargets = 300;
  struct Visit {
    Declared at;
    size_t before;
    PathStep step;
  };
  std::vector<Visit> visits = {{from}};
  absl::flat_hash_set<size_t> seen;
  for (size_t i = 0; i < std::min(visits.size(), kMostTargets); ++i) {
    const Declared at = visits[i].at;
    for (const bazel::Edge& edge : at.package->EdgesOf(*at.target)) {
      if (!IsPlainDependency(*at.package, edge) || !seen.insert(edge.label_hash).second) continue;
      if (edge.label_hash == label_hash) {
        std::vector<PathStep> path = {{at.package, &edge}};
        for (size_t back = i; back > 0; back = visits[back].before)
          path.insert(path.begin(), visits[back].step);
        return path;
      }
      if (const Declared* next = loaded.FindDeclared(edge.label_hash))
        visits.push_back({*next, i, {at.package, &edge}});
    }
  }
  return {};
}

// What a key such as "disable_gpu" or "nogpu" switches off. Empty if it does not say so.
std::string WhatIsSwitchedOff(string_view key) {
  constexpr string_view kNegations[] = {"disable", "disabled", "no", "off", "without"};
  const std::vector<std::string> words = WordsOf(bazel::SplitLabel(key).name);
  for (size_t i = 0; i < words.size(); ++i) {
    if (Contains(kNegations, words[i]) && words.size() > 1)
      return words[i + 1 < words.size() ? i + 1 : i - 1];
  }
  return words.size() == 1 && words[0].starts_with("no") ? words[0].substr(2) : "";
}

class BypassFinder {
 public:
  explicit BypassFinder(Context& context) : context_(context), loaded_(context.loaded) {}

  void Run() {
    std::vector<Guarded> candidates;
    for (const bazel::Package* package : loaded_.packages()) {
      if (package->filled.empty()) AddCandidates(*package, candidates);
    }
    if (candidates.empty()) return;
    for (const bazel::Package* package : loaded_.packages()) {
      for (const bazel::Edge& edge : package->edges) {
        if (edge.use != bazel::Edge::kAlways) continue;
        if (const auto count = plain_uses_.find(edge.label_hash); count != plain_uses_.end())
          ++count->second;
      }
    }
    for (const Guarded& guarded : candidates) Check(guarded);
  }

 private:
  // A dependency in a select that has a branch with none.
  struct Guarded {
    const bazel::Package* package;
    const bazel::Edge* edge;
    int off_branch;
    bool is_named_for_it;  // The branch's key switches something off, and the label says that word.
  };

  void AddCandidates(const bazel::Package& package, std::vector<Guarded>& candidates) {
    for (auto first = package.edges.begin(), last = first; first != package.edges.end();
         first = last) {
      while (last != package.edges.end() && last->source == first->source &&
             last->use == first->use && last->attribute == first->attribute)
        ++last;
      if (first->use == bazel::Edge::kAlways || first->text.empty() || first->source == nullptr)
        continue;
      const std::vector<bazel::Branch>& branches = package.selects[first->use].select.branches;
      for (int off = 0; off < std::ssize(branches); ++off) {
        if (Contains(std::span(first, last), off, &bazel::Edge::branch)) continue;
        const auto [subject, is_new] = subjects_.try_emplace(branches[off].key);
        if (is_new) subject->second = WhatIsSwitchedOff(branches[off].key);
        if (subject->second.empty() && (branches.size() != 2 || last - first != 1)) continue;
        for (const bazel::Edge& edge : std::span(first, last)) {
          const Declared* used = loaded_.FindDeclared(edge.label_hash);
          if (used == nullptr || used->name.empty()) continue;
          plain_uses_[edge.label_hash] = 0;
          candidates.push_back(
              {&package, &edge, off,
               !subject->second.empty() &&
                   Contains(WordsOf(used->package->LabelOf(used->name)), subject->second)});
        }
      }
    }
  }

  // It is the feature's if its name says so, or if nothing but the bypass has it without a guard.
  void Check(const Guarded& guarded) {
    const bazel::Edge& edge = *guarded.edge;
    const size_t uses = plain_uses_[edge.label_hash];
    if (uses == 0 || (uses > 1 && !guarded.is_named_for_it) || reported_.contains(edge.source))
      return;
    const std::vector<PathStep> path =
        PathTo(loaded_, {guarded.package, edge.source}, edge.label_hash);
    const bazel::Select& select = guarded.package->selects[edge.use].select;
    if (path.size() < 2 ||
        !TestsOnlySwitches(select.branches[guarded.off_branch].key == bazel::kDefaultCondition
                               ? select.branches[edge.branch]
                               : select.branches[guarded.off_branch]))
      return;
    const bazel::Owner owner = OwnerOf(context_, *guarded.package, edge);
    const Witness witness =
        context_.FindBranch(*guarded.package, owner, edge.use, guarded.off_branch);
    if (witness.platform.empty()) return;
    reported_.insert(edge.source);
    const std::string label = loaded_.LabelOf(*guarded.package, edge);
    Finding& finding =
        context_.Report(Severity::kWarning, PlaceOf(context_, *path[0].edge),
                        absl::StrCat(owner.target, " drops ", label, " ", witness.Describe(),
                                     ", but still gets it through ",
                                     loaded_.LabelOf(*path[0].package, *path[0].edge)),
                        "put a step of that path under the same condition");
    finding.subject = absl::StrCat(owner.target, " ", label);
    AddNote(finding, select.branches[guarded.off_branch].at, "this branch drops it");
    for (const PathStep& step : std::span(path).subspan(1)) {
      AddNote(
          finding, PlaceOf(context_, *step.edge),
          absl::StrCat(OwnerOf(context_, *step.package, *step.edge).target, " always needs this"));
    }
    AddWitness(finding, witness);
  }

  bool TestsOnlySwitches(const bazel::Branch& branch) {
    bool is_switch = false;
    context_.Ask(branch.at, [&] {
      const Circuit circuit(context_.logic.budget(),
                            context_.conditions.Resolve(branch.key).matches);
      is_switch = !circuit.variables().empty() &&
                  std::ranges::all_of(circuit.variables(), [&](VariableId id) {
                    return context_.logic.variable(id).has_flag();
                  });
    });
    return is_switch;
  }

  Context& context_;
  bazel::PackageSet& loaded_;
  absl::flat_hash_map<string_view, std::string> subjects_;  // By the key.
  absl::flat_hash_map<size_t, size_t> plain_uses_;          // By the label.
  absl::flat_hash_set<const bazel::Target*> reported_;
};

// The libraries that exactly one part of the catalogue brings. Any other has several reasons.
std::map<std::string, std::pair<const Bundle*, AtomId>> BroughtOnce(const Catalogue& catalogue,
                                                                    BuildSystem build) {
  std::map<std::string, std::pair<const Bundle*, AtomId>> brought;
  for (const Bundle& bundle : catalogue.bundles) {
    for (const Bundle::Part& part : bundle.parts) {
      for (const std::string& library : part.usage[build].libraries) {
        const auto [entry, is_new] = brought.try_emplace(library, &bundle, part.atom);
        if (!is_new) entry->second.first = nullptr;
      }
    }
  }
  std::erase_if(brought, [](const auto& entry) { return entry.second.first == nullptr; });
  return brought;
}

void CheckBroughtInBazel(Context& context, const Catalogue& catalogue) {
  absl::flat_hash_map<size_t, std::pair<const Bundle*, AtomId>> brought;
  for (const auto& [library, owner] : BroughtOnce(catalogue, BuildSystem::kBazel)) {
    if (IsAbsoluteLabel(library))
      brought[bazel::HashOfFullLabel(context.options.LabelOf(library))] = owner;
  }
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::Edge& edge : package->edges) {
      const auto found = brought.find(edge.label_hash);
      if (found == brought.end() || edge.text.empty() || context.IsGenerated(edge.source->caller))
        continue;
      // A target beside the library, such as its test, is a part of it.
      const Declared* own = context.loaded.FindDeclared(edge.label_hash);
      if (own != nullptr && own->package == package && edge.source->is_for_tests == true) continue;
      const bazel::Owner owner = OwnerOf(context, *package, edge);
      std::optional<Witness> witness;
      context.Ask(edge.source->caller, [&] {
        const bazel::Matching* matching =
            edge.use == bazel::Edge::kAlways
                ? nullptr
                : context.conditions.Match(package->selects[edge.use].select);
        if (edge.use != bazel::Edge::kAlways && matching == nullptr) return;
        const Formula is_off =
            context.logic.Not(context.witnesses.catalogue().enabled[found->second.second]);
        witness = context.FindFault(*package, owner,
                                    matching != nullptr
                                        ? context.logic.And({matching->chosen[edge.branch], is_off})
                                        : is_off,
                                    Quest::kGap);
      });
      if (!witness) continue;
      const Bundle& bundle = *found->second.first;
      const std::string label = context.loaded.LabelOf(*package, edge);
      Finding& finding =
          context.Report(Severity::kWarning, PlaceOf(context, edge),
                         absl::StrCat(owner.target, " needs ", label, " while ", bundle.owner,
                                      " is off, ", witness->Describe()),
                         absl::StrCat("depend on ", catalogue.LabelOf(bundle.target), " instead"));
      finding.subject = absl::StrCat(owner.target, " ", label);
      AddNote(finding, bundle.location, "the catalogue brings it here");
      AddWitness(finding, *witness);
    }
  }
}

void CheckBroughtInCmake(Context& context, const Catalogue& catalogue, CmakeBuild& build) {
  const auto brought = BroughtOnce(catalogue, BuildSystem::kCmake);
  for (const auto& [library, site] : build.inventory.links) {
    const auto found = brought.find(library);
    // A name such as `m` is a library of the system, which anything may want.
    if (found == brought.end() || found->second.second >= catalogue.size() ||
        (!absl::StrContains(library, "::") && !build.Makes(library)))
      continue;
    const Bundle& bundle = *found->second.first;
    const cmake::CacheEntry* option =
        build.OptionNamed(catalogue.features[found->second.second].names.cmake);
    if (option == nullptr || !option->is_generated) continue;
    const std::optional<Witness> witness = build.witnesses->Find(site.when, !option->chosen);
    if (!witness) continue;
    AddNote(ReportInCmake(
                context, Severity::kWarning, build.WhereWritten(library, site), site, *witness,
                absl::StrCat(library, " is linked while ", bundle.owner, " is off"),
                absl::StrCat("link ", catalogue.cmake_namespace, "::", bundle.target, " instead")),
            bundle.location, "the catalogue brings it here");
  }
}

void CheckGuardBypass(Context& context) {
  BypassFinder(context).Run();
  if (!context.input.owns_catalogue || context.input.catalogue->bundles.empty()) return;
  const Catalogue& catalogue = *context.input.catalogue;
  CheckBroughtInBazel(context, catalogue);
  ForEachCmakeBuild(context,
                    [&](CmakeBuild& build) { CheckBroughtInCmake(context, catalogue, build); });
}

}  // namespace

extern const LintRule kGuardBypass{
    "guard-bypass", "A dependency is still there while its feature is off",
    "Put the other path to it under the same condition.", CheckGuardBypass};

}  // namespace tfconfig::lint
