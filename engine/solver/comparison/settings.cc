// Settings, limits and effects. What they do depends on the machine, so their parts are compared.
#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/catalogue/setting.h"
#include "engine/solver/comparison/differences.h"

namespace tfconfig::comparison {
namespace {

// What is said comes from `written`, and whether anything is said from `normal`.
struct Side {
  explicit Side(const Catalogue& source)
      : catalogue(source), written(source.settings), normal(NormalSettings(source)) {
    for (SettingId id = 0; id < written.size(); ++id) ids[written.all[id].name] = id;
  }

  const Catalogue& catalogue;
  const Settings& written;
  Settings normal;
  std::map<std::string, SettingId> ids;
};

std::string When(const Guard& guard) { return guard.text.empty() ? "" : " if " + guard.text; }

void AddEach(const Settings& settings, const std::vector<NamedTemplate>& templates,
             std::vector<std::string>& parts) {
  for (const auto& [name, value] : templates) {
    parts.push_back(absl::StrCat(name, "=", TextOf(settings, value)));
  }
}

std::vector<std::string> PartsOf(const Settings& settings, const BuildInputs& writes) {
  std::vector<std::string> parts = Mapped(writes.bazel, [&](const RcTemplate& line) {
    return absl::StrJoin(Mapped(line, [&](const Template& word) { return TextOf(settings, word); }),
                         " ");
  });
  AddEach(settings, writes.cmake, parts);
  return parts;
}

// Whether a CMake variable or a Bazel option that builds may read is no longer written.
bool LosesOutput(const BuildInputs& old, const BuildInputs& now) {
  const auto names_in = [](const BuildInputs& writes) {
    std::set<std::string> names;
    for (const NamedTemplate& variable : writes.cmake) names.insert("-D" + variable.name);
    for (const RcTemplate& line : writes.bazel) {
      for (const Template& word : line) names.insert(word.parts[0].text);
    }
    return names;
  };
  return !std::ranges::includes(names_in(now), names_in(old));
}

// By what a reader would call them. The wording of help and questions changes no configuration.
std::vector<std::pair<std::string, std::string>> AspectsOf(const Settings& settings,
                                                           const Setting& setting) {
  std::vector<std::string> search;
  if (setting.detector != nullptr) search = {setting.detector->name + When(setting.detect_when)};
  AddEach(settings, setting.inputs, search);
  if (!setting.contains.empty()) search.push_back("holds " + setting.contains);
  return {{"type", NameOf(setting.type)},
          {"default", TextOf(settings, setting.defaults)},
          {"condition", setting.when.text},
          {"fixed items", TextOf(settings, setting.additions)},
          {"search", absl::StrJoin(search, ", ")},
          {"need for a value", setting.if_missing == Severity::kError ? "strict" : ""},
          {"output", absl::StrJoin(PartsOf(settings, setting.writes), "; ")}};
}

void CompareKept(const Side& before, const Side& after, const std::string& name,
                 Differences& differences) {
  const Setting& old = before.written.all[before.ids.at(name)];
  const Setting& now = after.written.all[after.ids.at(name)];
  const auto had = AspectsOf(before.written, old);
  const auto has = AspectsOf(after.written, now);
  const auto meant = AspectsOf(before.normal, before.normal.all[before.ids.at(name)]);
  const auto means = AspectsOf(after.normal, after.normal.all[after.ids.at(name)]);
  for (size_t i = 0; i < has.size(); ++i) {
    const auto& [aspect, text] = has[i];
    if (text == had[i].second || means[i] == meant[i]) continue;
    // The default of a committed choice is compared by what it does.
    if (aspect == "default" && old.selection && now.selection && old.type == now.type &&
        now.type == SettingType::kChoice) {
      continue;
    }
    const auto shown = [](const std::string& one) { return one.empty() ? "none" : one; };
    differences.Add({aspect == "default" ? Change::kDefault : Change::kEffect, now.name,
                     absl::StrCat("the ", aspect, " of ", now.name, " is now ", shown(text),
                                  ", in place of ", shown(had[i].second)),
                     (aspect == "type" && now.type != SettingType::kText) ||
                         (aspect == "output" && LosesOutput(old.writes, now.writes)),
                     had[i].second, text});
  }
  const NumberRange took = old.range.value_or(NumberRange());
  if (const NumberRange takes = now.range.value_or(NumberRange());
      takes != took && old.type == now.type) {
    const bool is_narrower = takes.low > took.low || takes.high < took.high;
    differences.Add({is_narrower ? Change::kRequest : Change::kEffect, now.name,
                     absl::StrCat(now.name, " now takes ", NumbersInWords(now.range)), is_narrower,
                     NumbersInWords(old.range), NumbersInWords(now.range)});
  }
  for (const bool is_lost : {true, false}) {
    std::vector<std::string> choices = (is_lost ? old : now).choices;
    const std::vector<std::string>& others = (is_lost ? now : old).choices;
    const std::set<std::string> other(others.begin(), others.end());
    std::erase_if(choices, [&](const std::string& one) { return other.contains(one); });
    if (choices.empty() || other.empty()) continue;
    differences.Add({is_lost ? Change::kRequest : Change::kEffect, now.name,
                     absl::StrCat(now.name, is_lost ? " no longer takes " : " now also takes ",
                                  ListInWords(choices)),
                     is_lost});
  }
}

std::vector<std::string> LimitsOf(const Catalogue& /*catalogue*/, const Settings& settings) {
  std::vector<std::string> limits;
  for (const SettingLimit& limit : settings.limits) {
    if (limit.severity != Severity::kError) continue;
    limits.push_back(absl::StrCat("requires ", limit.requirement.text, When(limit.when)));
  }
  return limits;
}

std::vector<std::string> EffectsOf(const Catalogue& catalogue, const Settings& settings) {
  std::vector<std::string> effects;
  for (const Effect& effect : settings.effects) {
    std::vector<std::string> parts = PartsOf(settings, effect.writes);
    AddEach(settings, effect.scripts, parts);
    AddEach(settings, effect.links, parts);
    for (std::string& part : parts) part.insert(0, "writes ");
    for (const FeatureId id : effect.left_out)
      parts.push_back("leaves out " + catalogue.features[id].name);
    for (const auto& [path, from, to] : effect.edits) {
      parts.push_back(absl::StrCat("changes '", from, "' to '", to, "' in ", path));
    }
    for (const auto& [folder, ending] : effect.deletions) {
      parts.push_back(absl::StrCat("deletes *", ending, " below ", folder));
    }
    for (const std::string& part : parts) effects.push_back(part + When(effect.when));
  }
  return effects;
}

using StepsOf = std::vector<std::string> (*)(const Catalogue&, const Settings&);

std::vector<std::string> OnlyIn(const Side& side, const Side& other, StepsOf steps_of) {
  const std::vector<std::string> others = steps_of(other.catalogue, other.normal);
  const std::set<std::string> known(others.begin(), others.end());
  const std::vector<std::string> normal = steps_of(side.catalogue, side.normal);
  const std::vector<std::string> written = steps_of(side.catalogue, side.written);
  std::vector<std::string> steps;
  for (size_t i = 0; i < normal.size(); ++i) {
    if (!known.contains(normal[i])) steps.push_back(written[i]);
  }
  return steps;
}

void CompareSteps(const Side& before, const Side& after, StepsOf steps_of, bool can_refuse,
                  Differences& differences) {
  for (const std::string& step : OnlyIn(after, before, steps_of)) {
    differences.Add(
        {can_refuse ? Change::kRequest : Change::kEffect, "", "configure now " + step, can_refuse});
  }
  for (const std::string& step : OnlyIn(before, after, steps_of))
    differences.Add({Change::kEffect, "", "configure no longer " + step});
}

}  // namespace

void CompareSettings(const Pairing& pairing, Differences& differences) {
  const Side before(pairing.before);
  const Side after(pairing.after);
  for (const Setting& setting : after.written.all) {
    if (before.ids.contains(setting.name)) {
      CompareKept(before, after, setting.name, differences);
    } else {
      differences.Add(
          {Change::kAdded, setting.name, absl::StrCat("the setting ", setting.name, " is new")});
    }
  }
  for (const Setting& setting : before.written.all) {
    if (after.ids.contains(setting.name)) continue;
    differences.Add({Change::kRemoved, setting.name,
                     absl::StrCat("the setting ", setting.name, " is gone"), true});
  }
  CompareSteps(before, after, LimitsOf, true, differences);
  CompareSteps(before, after, EffectsOf, false, differences);
}

}  // namespace tfconfig::comparison
