#include "engine/solver/configuration.h"

#include <algorithm>
#include <iterator>

namespace tfconfig {
string_view NameOf(Switch value) {
  return value == Switch::kAuto ? "auto" : value == Switch::kOn ? "on" : "off";
}

bool Holds(const Catalogue& catalogue, Term term, const Configuration& in) {
  switch (term.kind) {
    case Term::Kind::kOs: return in.platform.os == term.id;
    case Term::Kind::kCpu: return in.platform.cpu == term.id;
    case Term::Kind::kRow: return in.platform == catalogue.platforms.rows[term.id].platform;
    case Term::Kind::kSwitch: return in.switches[term.id] == term.value;
    default: return in.enabled[term.id];
  }
}

bool Holds(const Catalogue& catalogue, Formula condition, const Configuration& in) {
  return condition.Holds([&](Binding test) { return Holds(catalogue, Term::Of(test), in); });
}

std::vector<bool> TraitsOf(const Catalogue& catalogue, Platform platform) {
  const auto passes = [&](Binding test) { return Holds(catalogue, Term::Of(test), {platform}); };
  std::vector<bool> traits = Mapped(catalogue.platform_tests, passes);
  Append(traits, Mapped(catalogue.compiler_platform_tests, passes));
  return traits;
}

Configuration Evaluate(const Catalogue& catalogue, Platform platform,
                       std::vector<Switch> switches) {
  Configuration result{platform, std::move(switches), std::vector<bool>(catalogue.atom_count())};
  const auto is_broken = [&](const Demand& demand) { return IsBroken(catalogue, demand, result); };
  for (const AtomId id : catalogue.order) {
    const Atom& atom = catalogue.atom(id);
    result.enabled[id] = Holds(catalogue, atom.meaning.is_enabled, result);
    if (atom.is_value() ? result.enabled[id] : result.switches[id] == Switch::kOn) {
      std::ranges::copy_if(LimitsOf(catalogue, id),
                           std::back_inserter(atom.is_soft ? result.dropped : result.errors),
                           is_broken);
    }
  }
  std::ranges::copy_if(RulesOf(catalogue), std::back_inserter(result.errors), is_broken);
  return result;
}

const Selection::Value* SwitchedValue(const Selection& selection, const Configuration& in) {
  const auto found = std::ranges::find_if(selection.values, [&](const Selection::Value& value) {
    return in.switches[value.atom] == Switch::kOn;
  });
  return found == selection.values.end() ? nullptr : &*found;
}

const Selection::Default& DefaultOf(const Catalogue& catalogue, const Selection& selection,
                                    const Configuration& in) {
  return *std::ranges::find_if(selection.defaults, [&](const Selection::Default& one) {
    return Holds(catalogue, one.holds, in);
  });
}

const std::string& GivenText(const Selection::Value& value, const Configuration& in) {
  const auto given = in.texts.find(value.atom);
  return given != in.texts.end() ? given->second : value.text;
}

std::optional<std::string> ValueOf(const Catalogue& catalogue, const Selection& selection,
                                   const Configuration& in) {
  if (!Holds(catalogue, selection.applies.condition, in)) return std::nullopt;
  if (const Selection::Value* value = SwitchedValue(selection, in)) return GivenText(*value, in);
  const std::string& text = DefaultOf(catalogue, selection, in).text;
  return text.empty() ? std::nullopt : std::optional(text);
}

Configuration EvaluateDefaults(const Catalogue& catalogue, Platform platform) {
  return Evaluate(catalogue, platform, std::vector(catalogue.atom_count(), Switch::kAuto));
}

std::vector<Demand> RulesOf(const Catalogue& catalogue) {
  std::vector<Demand> demands;
  demands.reserve(catalogue.rules.size());
  for (int i = 0; i < std::ssize(catalogue.rules); ++i) {
    demands.push_back({Demand::Kind::kRule, 0, i});
  }
  return demands;
}

std::vector<Demand> LimitsOf(const Catalogue& catalogue, AtomId id) {
  const Atom& limits = catalogue.atom(id);
  std::vector<Demand> demands;
  demands.reserve(limits.platforms.size() + limits.requirements.size() + limits.conflicts.size());
  const auto add = [&](Demand::Kind kind, size_t count) {
    for (size_t i = 0; i < count; ++i) demands.push_back({kind, id, static_cast<int>(i)});
  };
  add(Demand::Kind::kPlatform, limits.platforms.size());
  add(Demand::Kind::kRequirement, limits.requirements.size());
  add(Demand::Kind::kConflict, limits.conflicts.size());
  return demands;
}

Formula ConditionOf(const Catalogue& catalogue, const Demand& demand) {
  if (demand.kind == Demand::Kind::kRule) return catalogue.rules[demand.index].condition;
  const Atom& atom = catalogue.atom(demand.atom);
  switch (demand.kind) {
    case Demand::Kind::kPlatform: return atom.platforms[demand.index].condition;
    case Demand::Kind::kRequirement: return atom.requirements[demand.index].condition;
    case Demand::Kind::kConflict: return atom.conflicts[demand.index].condition;
    default: return Logic::kTrue;
  }
}

bool IsBroken(const Catalogue& catalogue, const Demand& demand, const Configuration& in) {
  return !Holds(catalogue, ConditionOf(catalogue, demand), in);
}

std::vector<AtomId> AtomsIn(const Catalogue& catalogue, const Demand& demand) {
  if (demand.kind != Demand::Kind::kConflict) return AtomsIn(ConditionOf(catalogue, demand));
  return {catalogue.atom(demand.atom).conflicts[demand.index].rival};
}

std::vector<Platform> SupportedPlatforms(const Catalogue& catalogue) {
  std::vector<Platform> platforms;
  for (const PlatformRow& row : catalogue.platforms.rows) {
    if (Holds(catalogue, catalogue.supported.condition, {row.platform})) {
      platforms.push_back(row.platform);
    }
  }
  return platforms;
}

}  // namespace tfconfig
