// Turns the facts about each option into a feature's default and limits, and refusals into rules.
// Where the builds differ, each keeps what it does.
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/builds/options/names.h"
#include "engine/import/features.h"

namespace tfconfig::importer {
namespace {

using options::Option;
using Otherwise = ConditionWriter::Otherwise;
using Reach = ConditionWriter::Reach;

constexpr size_t kMostUnknowns = 4;

// What a build does with an option.
struct Behaviour {
  Fact wanted;
  Fact takes_effect = Fact::Constant(true);
  Fact forced;
};

class LimitWriter {
 public:
  explicit LimitWriter(Drafting& work)
      : work_(work),
        diagram_(work.survey.diagram),
        writer_(work.writer),
        draft_(work.draft),
        is_exact_(work.intake.is_exact),
        wanted_(work.origins.size()),
        limits_(work.origins.size(), Fact::Constant(true)) {
    for (const Option& option : work.survey.cmake.options) {
      if (option.is_generated) continue;
      std::set<int> variables = option.default_on.Variables();
      variables.merge(option.takes_effect.Variables());
      variables.merge(option.forced_on.Variables());
      for (const int variable : variables) ++users_[variable];
    }
  }

  void Run() {
    for (const Origin& origin : work_.origins) PlanFeature(origin);
    std::vector<size_t> rules;
    for (size_t i = 0; i < work_.survey.cmake.rules.size(); ++i) {
      if (!work_.intake.left_refusals.contains(i) && !TakeAsLimit(i)) rules.push_back(i);
    }
    for (const Origin& origin : work_.origins) WriteLimits(origin);
    ShareWhatIsNamed();
    for (const size_t index : rules) WriteRule(index);
  }

 private:
  DraftFeature& FeatureOf(const Origin& origin) { return draft_.features[origin.feature]; }
  static const Option& Leader(const Origin& origin) {
    return origin.cmake != nullptr ? *origin.cmake : *origin.bazel;
  }
  void Doubt(const Origin& origin, std::string text) {
    FeatureOf(origin).doubts.push_back({Leader(origin).at, std::move(text)});
  }
  void NoteUnknowns(const Origin& origin, std::vector<std::string> unknowns, string_view start) {
    if (unknowns.size() > kMostUnknowns) unknowns.resize(kMostUnknowns);
    if (!unknowns.empty()) Doubt(origin, absl::StrCat(start, ListInWords(unknowns)));
  }

  Fact Merged(const Origin& origin, Fact in_bazel, Fact in_cmake) const {
    if (origin.pair == nullptr) return origin.cmake != nullptr ? in_cmake : in_bazel;
    return writer_.in_bazel().Choose(in_bazel, in_cmake);
  }

  // An old name is a variable that nothing else sets, and whose value the option takes.
  void TakeFormerName(const Origin& origin, Behaviour& own) {
    const Option& option = *origin.cmake;
    const auto is_on = [&] { return (own.wanted & own.takes_effect) | own.forced; };
    for (const int variable : is_on().Variables()) {
      const std::string name = cmake::Readable(diagram_.KeyOf(variable));
      if (!IsIdentifier(name) || diagram_.KeyOf(variable) != cmake::UnknownText(name) ||
          Contains(work_.survey.project.options, name, &cmake::CacheEntry::name) ||
          cmake::IsReadByCmakeItself(name) || !options::ShareAWord(option.name, name))
        continue;
      const int defined = diagram_.Unknown("DEFINED " + name, "DEFINED " + name).variable();
      const Fact given = is_on().With(defined, true);
      const bool is_tested = is_on().With(defined, false) != given;
      if ((!is_tested && (users_[variable] > 1 || own.forced.is_false())) ||
          !given.With(variable, false).Implies(given.With(variable, true)))
        continue;
      for (Fact* fact : {&own.wanted, &own.takes_effect, &own.forced})
        *fact = fact->With(defined, false).With(variable, false);
      FeatureOf(origin).former_option = name;
      old_names_.insert({variable, defined});
      return;
    }
  }

  // What is said of an old name has been said of its feature.
  Fact Unified(Fact fact) {
    return writer_.Unified(fact.Substituted([&](int variable) {
      return old_names_.contains(variable) ? Fact() : diagram_.Variable(variable);
    }));
  }

  Behaviour InCmake(const Origin& origin) {
    const Option& option = *origin.cmake;
    const cmake::CacheEntry& entry = *option.entry;
    const Depth depth = work_.intake.DepthOf(option.name);
    // A default counts only where the user gives nothing.
    const int is_given =
        diagram_.Unknown("DEFINED " + option.name, "DEFINED " + option.name).variable();
    Behaviour own{option.default_on.With(is_given, false), option.takes_effect.With(is_given, true),
                  option.forced_on.With(is_given, true)};
    if (!is_exact_) own.wanted |= option.forced_on.With(is_given, false);
    const Behaviour with_old_name = own;
    if (depth <= Depth::kDeclaration) TakeFormerName(origin, own);
    const bool is_old_name_an_override =
        own.takes_effect != with_old_name.takes_effect || own.forced != with_old_name.forced;
    own = {Unified(own.wanted), Unified(own.takes_effect), Unified(own.forced)};
    if (!is_exact_) return own;
    // Where it is not declared, what the user gives still holds.
    const Fact offered = Unified(entry.offered | !entry.declared);
    own.takes_effect |= Unified(!entry.declared);
    own.wanted &= offered;
    DraftFeature& feature = FeatureOf(origin);
    feature.has_overrides =
        depth == Depth::kWhole && own.forced.is_false() && !AsksAboutCpu(own.takes_effect) &&
        writer_.Approximate({feature.name, own.takes_effect, offered, Reach::kMachine}).is_exact();
    if (!feature.has_overrides) own.takes_effect = offered;
    if (!feature.has_overrides && is_old_name_an_override) feature.former_option.clear();
    if (depth == Depth::kVariable)
      own.wanted = writer_.VariableProbe(*entry.default_variable) & offered;
    own.forced = {};
    return own;
  }

  // The module asks the compiler, which need not agree with CMAKE_SYSTEM_PROCESSOR.
  bool AsksAboutCpu(Fact fact) const {
    const PlatformTable& table = work_.survey.table;
    return std::ranges::any_of(table.systems, [&](const PlatformPart& system) {
      const Fact there = diagram_.On(PlatformsNamed(table, system.name));
      return options::DependsOnCpu(table, (fact & there).Possible()) ||
             options::DependsOnCpu(table, ((!fact) & there).Possible());
    });
  }

  Behaviour InBazel(const Origin& origin) {
    const Option& option = *origin.bazel;
    Behaviour own{Unified(option.default_on.Usually()), Unified(option.takes_effect.Usually())};
    if (is_exact_ && option.is_plain) own = {Fact::Constant(!own.wanted.is_false())};
    if (!origin.is_opposite()) return own;
    if (!own.takes_effect.is_true())
      Doubt(origin, "Bazel limits its opposite, which the catalogue does not say");
    return {!(own.wanted & own.takes_effect)};
  }

  void PlanFeature(const Origin& origin) {
    DraftFeature& feature = FeatureOf(origin);
    diagram_.WorkOn(Leader(origin).at);
    const Behaviour in_cmake = origin.cmake != nullptr ? InCmake(origin) : Behaviour();
    const Behaviour in_bazel = origin.bazel != nullptr ? InBazel(origin) : Behaviour();
    ConditionWriter::Plan limit =
        writer_.Approximate({.owner = feature.name,
                             .fact = Merged(origin, in_bazel.takes_effect, in_cmake.takes_effect),
                             .otherwise = Otherwise::kPerhaps});
    NoteUnknowns(origin, limit.unknowns, "the build also limits it by ");
    const bool is_never_on = limit.fact.is_false();
    if (is_never_on) {
      Doubt(origin,
            "it is never on where the files could be followed, so its limits are not known");
      limit.fact = Fact::Constant(true);
    }
    feature.is_soft = !limit.fact.is_true();
    limits_[origin.feature] = limit.fact;
    NameInAdvance(feature.name, limit.fact);

    // A default that would be outside the limits still shows in the cache of a lenient feature.
    const Fact care =
        is_exact_ && origin.cmake != nullptr
            ? limit.fact | (origin.pair != nullptr ? !writer_.in_bazel() : Fact::Constant(true))
            : limit.fact;
    const ConditionWriter::Plan wanted = writer_.Approximate(
        {feature.name,
         is_never_on && !is_exact_ ? Fact() : Merged(origin, in_bazel.wanted, in_cmake.wanted),
         care});
    NoteUnknowns(origin, wanted.unknowns, "its default was guessed, as it depends on ");
    wanted_[origin.feature] = wanted.fact;
    const std::string text = Written(origin, wanted.fact, care, "default");
    feature.default_on = text == "false" ? "" : text;
    if (!in_cmake.forced.Surely().is_false())
      Doubt(origin, "CMake code can turn it on whatever it is set to, and that code must stay");
    if (origin.pair != nullptr) NoteDifference(origin, in_bazel, in_cmake);
    if (!is_exact_ && origin.bazel != nullptr && !origin.is_opposite()) TakeDemands(origin);
  }

  void NoteDifference(const Origin& origin, const Behaviour& in_bazel, const Behaviour& in_cmake) {
    std::vector<std::string>& keys = FeatureOf(origin).differences;
    if (!((in_bazel.wanted ^ in_cmake.wanted) & in_bazel.takes_effect & in_cmake.takes_effect)
             .is_false())
      keys.emplace_back("its default");
    if (in_bazel.takes_effect != in_cmake.takes_effect) keys.emplace_back("where it is available");
  }

  // The limits are written later, and no default may lead back through them.
  void NameInAdvance(const std::string& owner, Fact fact) {
    for (const int variable : fact.Variables()) {
      if (const std::string* named = writer_.FeatureOf(variable))
        draft_.named_by[owner].insert(*named);
    }
  }

  // What its config switches along with it. A generated config sets one switch.
  void TakeDemands(const Origin& origin) {
    const Fact demanded = Unified(origin.bazel->demanded);
    if (demanded.is_true() || demanded.is_false()) return;
    const std::string& name = FeatureOf(origin).name;
    const Fact limit =
        writer_.Approximate({.owner = name, .fact = demanded, .otherwise = Otherwise::kPerhaps})
            .fact;
    if (!(limits_[origin.feature] & limit).is_false()) limits_[origin.feature] &= limit;
    NameInAdvance(name, limit);
  }

  std::optional<Fact> RuleOf(size_t index) {
    const options::Rule& rule = work_.survey.cmake.rules[index];
    diagram_.WorkOn(rule.at);
    const std::set<int> variables = rule.holds.Variables();
    const auto is_option = [&](int variable) { return writer_.FeatureOf(variable) != nullptr; };
    if (std::ranges::none_of(variables, is_option)) return std::nullopt;
    const ConditionWriter::Plan plan =
        writer_.Approximate({.fact = Unified(rule.holds),
                             .reach = is_exact_ ? Reach::kMachine : Reach::kLookups,
                             .otherwise = Otherwise::kPerhaps});
    if (std::ranges::none_of(plan.fact.Variables(), is_option) ||
        (is_exact_ && (!plan.is_exact() || AsksAboutCpu(plan.fact))))
      return std::nullopt;
    return plan.fact;
  }

  // It is a limit of the last feature that must be on for it to happen, unless that would turn a
  // default off where the build now stops.
  bool TakeAsLimit(size_t index) {
    const std::optional<Fact> holds = RuleOf(index);
    if (!holds) return true;
    const std::set<int> named = holds->Variables();
    for (auto origin = work_.origins.rbegin(); origin != work_.origins.rend(); ++origin) {
      if (origin->cmake == nullptr || !named.contains(origin->cmake->self.variable()) ||
          !(!*holds).Implies(origin->cmake->self))
        continue;
      const DraftFeature& feature = FeatureOf(*origin);
      const Fact own = holds->With(origin->cmake->self.variable(), true);
      const Fact limit = Merged(*origin, Fact::Constant(true), own);
      if (feature.is_soft || !wanted_[origin->feature].Implies(limit) ||
          (limits_[origin->feature] & own).is_false() ||
          !writer_.Approximate({feature.name, limits_[origin->feature] & limit}).is_exact())
        continue;
      limits_[origin->feature] &= limit;
      NameInAdvance(feature.name, limit);
      if (origin->pair != nullptr) AddOnce(FeatureOf(*origin).differences, "what they refuse");
      draft_.refusals.insert(index);
      return true;
    }
    return false;
  }

  std::string Written(const Origin& origin, Fact fact, Fact care, string_view key) {
    const std::optional<std::string> text = writer_.Write({FeatureOf(origin).name, fact, care});
    if (!text)
      Doubt(origin, absl::StrCat("its '", key, "' is too long to write, and was left out"));
    return text.value_or("");
  }

  void WriteLimits(const Origin& origin) {
    DraftFeature& feature = FeatureOf(origin);
    diagram_.WorkOn(Leader(origin).at);
    Fact limit = limits_[origin.feature];
    const std::set<int> in_limit = limit.Variables();
    for (const Origin& other : work_.origins) {
      const Fact rival = Leader(other).self;
      if (!in_limit.contains(rival.variable())) continue;
      DraftFeature& named = FeatureOf(other);
      // A conflict lets a default give way. A config does that, and a refusal in CMake does not.
      const bool must_stay_on =
          (is_exact_ || origin.cmake != nullptr) && !wanted_[other.feature].is_false();
      if (limit.variable() < rival.variable() || !limit.Implies(!rival) || feature.is_soft ||
          named.is_soft || must_stay_on || named.builds != feature.builds)
        continue;
      if (!Contains(named.conflicts, feature.name)) feature.conflicts.push_back(named.name);
      limit = limit.With(rival.variable(), false);
    }
    // The systems' kin must stay in the fact, for the writer to see.
    std::set<int> variables = limit.Variables();
    variables.erase(work_.survey.project.machine.is_kin.variable());
    const Fact platforms = limit.Without(variables);
    if (platforms.Usually() != Fact::Constant(true))
      feature.platforms = Written(origin, platforms, Fact::Constant(true), "platforms");
    if (limit != platforms)
      feature.requirement = Written(origin, limit, platforms.Usually(), "requires");
    if (feature.requirement == "true") feature.requirement.clear();
  }

  // A condition may name only what is in all the builds of its owner.
  void ShareWhatIsNamed() {
    std::map<std::string, DraftOption*> by_name;
    draft_.ForEachOption([&](DraftOption& option) { by_name[option.name] = &option; });
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      for (const auto& [name, owner] : by_name) {
        for (const std::string& other : draft_.named_by[name]) {
          if (!by_name.contains(other)) continue;
          BuildSet& builds = by_name[other]->builds;
          if ((builds & owner->builds) == owner->builds) continue;
          builds = kBothBuilds;
          has_grown = true;
        }
      }
    }
  }

  void WriteRule(size_t index) {
    const options::Rule& rule = work_.survey.cmake.rules[index];
    Fact holds = *RuleOf(index);
    const auto is_in_bazel = [&](int variable) {
      const std::string* name = writer_.FeatureOf(variable);
      const auto feature =
          std::ranges::find(draft_.features, name != nullptr ? *name : "", &DraftFeature::name);
      return feature == draft_.features.end() || feature->builds.bazel;
    };
    if (draft_.builds.bazel && std::ranges::all_of(holds.Variables(), is_in_bazel))
      holds |= writer_.in_bazel();
    if (const std::optional<std::string> text = writer_.Write({.fact = holds})) {
      draft_.rules.push_back({*text, rule.message});
      draft_.refusals.insert(index);
    } else {
      draft_.left_out.push_back(
          {rule.at, "the condition of this error is too long to write as a rule"});
    }
  }

  Drafting& work_;
  Diagram& diagram_;
  ConditionWriter& writer_;
  Draft& draft_;
  bool is_exact_;
  std::vector<Fact> wanted_;  // Both are by feature.
  std::vector<Fact> limits_;
  std::map<int, int> users_;  // How many options depend on each variable.
  std::set<int> old_names_;
};

}  // namespace

void AddLimits(Drafting& work) { LimitWriter(work).Run(); }

}  // namespace tfconfig::importer
