#include "engine/solver/survey.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "engine/solver/encoding.h"
#include "engine/solver/profile.h"
#include "engine/solver/request.h"

namespace tfconfig {
namespace {

bool DependsOn(const Catalogue& catalogue, FeatureId later, FeatureId earlier) {
  absl::flat_hash_set<FeatureId> seen;
  std::vector<FeatureId> pending = {later};
  while (!pending.empty() && !seen.contains(earlier)) {
    const Feature& feature = catalogue.features[pending.back()];
    pending.pop_back();
    for (const Formula condition :
         {feature.meaning.has_requirements, feature.default_on.condition}) {
      for (const FeatureId id : FeaturesIn(condition)) {
        if (catalogue.features[id].rank >= catalogue.features[earlier].rank &&
            seen.insert(id).second)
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
  if (catalogue.rules.empty()) return;
  std::vector<bool> is_noted(catalogue.rules.size());
  for (const Platform platform : SupportedPlatforms(catalogue)) {
    for (const Demand& rule : EvaluateDefaults(catalogue, platform).errors) {
      const Rule& broken = catalogue.rules[rule.index];
      if (is_noted[rule.index] || FeaturesIn(broken.condition).empty()) continue;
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
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    goals_.push_back(logic_.Is(Term{Term::Kind::kFeature, id}.test()));
  }
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    const Feature& feature = catalogue.features[id];
    for (const Conflict& conflict : feature.conflicts) {
      const Feature& loser = catalogue.features[conflict.rival];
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
  for (FeatureId id = 0; id < catalogue_.size(); ++id) {
    if (anywhere[id]) continue;
    const Feature& feature = catalogue_.features[id];
    diagnostics.Warning("dead-feature", feature.location,
                        absl::StrCat(feature.name, " can never be enabled on a supported platform"),
                        absl::StrCat("`tfconfig why ", feature.name, "` shows what is in the way"));
  }
  for (size_t i = 0; i < ties_.size(); ++i) {
    if (!anywhere[catalogue_.size() + i]) continue;
    const std::string& winner = catalogue_.features[ties_[i].winner].name;
    const std::string& loser = catalogue_.features[ties_[i].conflict->rival].name;
    diagnostics.Warning(
        "order-decides", ties_[i].conflict->location,
        absl::StrCat(winner, " and ", loser, " conflict and are both on by default; only ",
                     "declaration order makes ", winner, " win"),
        absl::StrCat("say so by adding 'not ", winner, "' to the default of ", loser));
  }
}

}  // namespace tfconfig
