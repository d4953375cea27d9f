#include "engine/solver/survey.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/solver/encoding.h"
#include "engine/solver/profile.h"
#include "engine/solver/request.h"
#include "engine/solver/wording.h"

namespace tfconfig {
namespace {

bool DependsOn(const Catalogue& catalogue, AtomId later, AtomId earlier) {
  absl::flat_hash_set<AtomId> seen;
  std::vector<AtomId> pending = {later};
  while (!pending.empty() && !seen.contains(earlier)) {
    const Atom& feature = catalogue.atom(pending.back());
    pending.pop_back();
    for (const Formula condition :
         {feature.meaning.has_requirements, feature.default_on.condition}) {
      for (const AtomId id : AtomsIn(condition)) {
        if (catalogue.atom(id).rank >= catalogue.atom(earlier).rank && seen.insert(id).second)
          pending.push_back(id);
      }
    }
  }
  return seen.contains(earlier);
}

// One solve for each goal would take quadratic time. Instead each model is steered towards all
// goals not yet reached, and away from the others, which could only stand in their way.
std::vector<bool> Reach(Encoding& encoding, const std::vector<Formula>& goals) {
  Sat& sat = encoding.sat();
  std::vector<Literal> literals;
  std::vector<size_t> open;
  for (Formula goal : goals) {
    open.push_back(literals.size());
    literals.push_back(encoding.LiteralOf(goal));
    sat.Prefer(literals.back());
  }
  std::vector<bool> reached(goals.size());
  while (!open.empty()) {
    if (!sat.Solve({literals[open.back()]})) {
      sat.Add({!literals[open.back()]});
      open.pop_back();
      continue;
    }
    std::vector<size_t> met;
    std::erase_if(open, [&](size_t goal) {
      reached[goal] = sat.IsTrue(literals[goal]);
      if (reached[goal]) met.push_back(goal);
      return reached[goal];
    });
    for (const size_t goal : met) sat.Prefer(!literals[goal]);
  }
  return reached;
}

void NoteRulesThatDefaultsBreak(const Catalogue& catalogue, Diagnostics& diagnostics) {
  if (catalogue.rules.empty() && catalogue.selections.empty()) return;
  absl::flat_hash_set<AtomId> noted_values;
  std::vector<bool> is_noted(catalogue.rules.size());
  for (const Platform platform : SupportedPlatforms(catalogue)) {
    for (const Demand& rule : EvaluateDefaults(catalogue, platform).errors) {
      if (rule.kind != Demand::Kind::kRule) {
        if (!noted_values.insert(rule.atom).second) continue;
        diagnostics.Note(
            "defaults-break-rule", LocationOf(catalogue, rule),
            absl::StrCat("the default of ", catalogue.SubjectOf(rule.atom),
                         " breaks this limit on ", catalogue.platforms.NameOf(platform)),
            "a build there fails until it is set: add a case under 'defaults'");
        continue;
      }
      const Rule& broken = catalogue.rules[rule.index];
      if (is_noted[rule.index] || AtomsIn(broken.condition).empty()) continue;
      is_noted[rule.index] = true;
      diagnostics.Note(
          "defaults-break-rule", broken.location,
          absl::StrCat("the defaults break this rule on ", catalogue.platforms.NameOf(platform)),
          "a build there fails until switches are set, by hand or by tfconfig");
    }
  }
}

void WarnOfProfiles(const Catalogue& catalogue, Diagnostics& diagnostics) {
  for (const Profile& profile : catalogue.profiles) {
    if (HoldsSomewhere(catalogue, profile)) continue;
    diagnostics.Warning("impossible-profile", profile.location,
                        absl::StrCat("the profile ", profile.name, " cannot hold"),
                        absl::StrCat("`tfconfig check --profile=", profile.name, "` says why"));
  }
}

}  // namespace

Survey::Survey(const Catalogue& catalogue) : catalogue_(catalogue) {
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    goals_.push_back(logic_.Is(Term{Term::Kind::kAtom, id}.test()));
  }
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    const Atom& feature = catalogue.atom(id);
    for (const Conflict& conflict : feature.conflicts) {
      const Atom& loser = catalogue.atom(conflict.rival);
      const Formula both = logic_.AllOf({feature.default_on.condition, loser.default_on.condition});
      if (loser.rank < feature.rank || both.is_false()) continue;
      if (DependsOn(catalogue, conflict.rival, id)) continue;
      ties_.push_back({id, &conflict});
      goals_.push_back(logic_.AllOf(
          {goals_[id], both, loser.meaning.fits_platform, loser.meaning.has_requirements}));
    }
  }
  goals_.push_back(Constant(true));
}

const std::vector<bool>& Survey::Reached(Platform platform) {
  if (last_reached_ != nullptr && platform == last_platform_) return *last_reached_;
  const std::vector<bool> values = TraitsOf(catalogue_, platform);
  auto entry = reached_.find(values);
  if (entry == reached_.end()) {
    Encoding encoding(catalogue_, platform);
    encoding.Require(CatalogueDemands(catalogue_));
    entry = reached_.emplace(values, Reach(encoding, goals_)).first;
  }
  last_platform_ = platform;
  last_reached_ = &entry->second;
  return entry->second;
}

void Survey::Warn(Diagnostics& diagnostics) {
  NoteRulesThatDefaultsBreak(catalogue_, diagnostics);
  WarnOfProfiles(catalogue_, diagnostics);
  std::vector<bool> anywhere(goals_.size());
  for (const Platform platform : SupportedPlatforms(catalogue_)) {
    if (!Contains(anywhere, false)) break;
    const std::vector<bool>& reached = Reached(platform);
    for (size_t i = 0; i < reached.size(); ++i) anywhere[i] = anywhere[i] || reached[i];
  }
  if (!anywhere.back()) return;  // The rules hold nowhere, and solving says why.
  for (AtomId id = 0; id < catalogue_.atom_count(); ++id) {
    if (anywhere[id]) continue;
    const Atom& atom = catalogue_.atom(id);
    if (atom.kind == Atom::Kind::kFeature) {
      diagnostics.Warning("dead-feature", atom.location,
                          absl::StrCat(atom.name, " can never be enabled on a supported platform"),
                          absl::StrCat("`tfconfig why ", atom.name, "` shows what is in the way"));
    } else if (catalogue_.IsChoice(id)) {
      diagnostics.Warning(
          "dead-feature", atom.location,
          absl::StrCat(atom.name, " can never hold on a supported platform"),
          absl::StrCat("`tfconfig check --set=", absl::StrReplaceAll(atom.name, {{" == ", "="}}),
                       "` shows what is in the way"));
    }
  }
  for (size_t i = 0; i < ties_.size(); ++i) {
    if (!anywhere[catalogue_.atom_count() + i]) continue;
    const std::string& winner = catalogue_.atom(ties_[i].winner).name;
    const std::string& loser = catalogue_.atom(ties_[i].conflict->rival).name;
    diagnostics.Warning(
        "order-decides", ties_[i].conflict->location,
        absl::StrCat(winner, " and ", loser, " conflict and are both on by default; only ",
                     "declaration order makes ", winner, " win"),
        absl::StrCat("say so by adding 'not ", winner, "' to the default of ", loser));
  }
}

}  // namespace tfconfig
