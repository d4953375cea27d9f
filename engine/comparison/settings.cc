// Settings, limits and effects. What they do depends on the machine, so their text is compared.
#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/comparison/findings.h"
#include "engine/host/detectors/detector.h"
#include "engine/settings/spelling.h"

namespace tfconfig::comparison {
namespace {

using api::Difference;

std::string When(const Guard& guard) { return guard.text.empty() ? "" : " if " + guard.text; }

void AddEach(const Settings& settings, const std::vector<NamedTemplate>& templates,
             std::vector<std::string>& parts) {
  for (const auto& [name, value] : templates) {
    parts.push_back(absl::StrCat(name, "=", TextOf(settings, value)));
  }
}

std::vector<std::string> PartsOf(const Settings& settings, const BuildInputs& writes) {
  std::vector<std::string> parts;
  parts.reserve(writes.bazel.size() + writes.cmake.size());
  for (const RcTemplate& line : writes.bazel) {
    parts.push_back(absl::StrJoin(line, " ", [&](std::string* out, const Template& word) {
      out->append(TextOf(settings, word));
    }));
  }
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

void CompareKept(const Pairing& pairing, const Setting& old, const Setting& now,
                 Findings& findings) {
  const auto had = AspectsOf(pairing.before.settings, old);
  const auto has = AspectsOf(pairing.after.settings, now);
  for (size_t i = 0; i < has.size(); ++i) {
    const auto& [aspect, text] = has[i];
    if (text == had[i].second) continue;
    const auto shown = [](const std::string& one) { return one.empty() ? "none" : one; };
    findings.Add(Between(
        had[i].second, text,
        MakeDifference(aspect == "default" ? Difference::default_ : Difference::effect, now.name,
                       absl::StrCat("the ", aspect, " of ", now.name, " is now ", shown(text),
                                    ", in place of ", shown(had[i].second)),
                       (aspect == "type" && now.type != SettingType::kText) ||
                           (aspect == "output" && LosesOutput(old.writes, now.writes)))));
  }
  for (const bool is_lost : {true, false}) {
    std::vector<std::string> choices = (is_lost ? old : now).choices;
    const std::vector<std::string>& other = (is_lost ? now : old).choices;
    std::erase_if(choices, [&](const std::string& one) { return std::ranges::count(other, one); });
    if (choices.empty() || other.empty()) continue;
    findings.Add(
        MakeDifference(is_lost ? Difference::request : Difference::effect, now.name,
                       absl::StrCat(now.name, is_lost ? " no longer takes " : " now also takes ",
                                    ListInWords(choices)),
                       is_lost));
  }
}

std::vector<std::string> LimitsOf(const Settings& settings) {
  std::vector<std::string> limits;
  for (const Limit& limit : settings.limits) {
    if (limit.severity != Severity::kError) continue;
    limits.push_back(absl::StrCat("requires ", limit.requirement.text, When(limit.when)));
  }
  return limits;
}

std::vector<std::string> EffectsOf(const Catalogue& catalogue) {
  const Settings& settings = catalogue.settings;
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

void CompareSteps(const std::vector<std::string>& had, const std::vector<std::string>& has,
                  bool can_refuse, Findings& findings) {
  for (const std::string& step : has) {
    if (std::ranges::count(had, step) > 0) continue;
    findings.Add(MakeDifference(can_refuse ? Difference::request : Difference::effect, "",
                                "configure now " + step, can_refuse));
  }
  for (const std::string& step : had) {
    if (std::ranges::count(has, step) > 0) continue;
    findings.Add(MakeDifference(Difference::effect, "", "configure no longer " + step));
  }
}

}  // namespace

void CompareSettings(const Pairing& pairing, Findings& findings) {
  const Settings& before = pairing.before.settings;
  const Settings& after = pairing.after.settings;
  for (const Setting& setting : after.all) {
    if (const std::optional<SettingId> old = before.Find(setting.name)) {
      CompareKept(pairing, before.all[*old], setting, findings);
    } else {
      findings.Add(MakeDifference(Difference::added, setting.name,
                                  absl::StrCat("the setting ", setting.name, " is new")));
    }
  }
  for (const Setting& setting : before.all) {
    if (after.Find(setting.name)) continue;
    findings.Add(MakeDifference(Difference::removed, setting.name,
                                absl::StrCat("the setting ", setting.name, " is gone"), true));
  }
  CompareSteps(LimitsOf(before), LimitsOf(after), true, findings);
  CompareSteps(EffectsOf(pairing.before), EffectsOf(pairing.after), false, findings);
}

}  // namespace tfconfig::comparison
