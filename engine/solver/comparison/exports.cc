// What the builds ask of the machine, and hand to the project's targets. Their parts are compared.
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/solver/comparison/differences.h"

namespace tfconfig::comparison {
namespace {

// By a name and the start of a sentence about it, the end of that sentence.
using Statements = std::map<std::pair<std::string, std::string>, std::string>;

std::string InWords(const Usage& usage) {
  std::vector<std::string> items = usage.libraries;
  for (const auto* more :
       {&usage.compile_options, &usage.link_options, &usage.defines, &usage.includes})
    Append(items, *more);
  return items.empty() ? "nothing" : absl::StrJoin(items, " ");
}

std::string InWords(const MacroRule& rule) {
  if (rule.selection) return rule.is_quoted ? "a string" : "a bare value";
  if (rule.is_value || rule.atom == MacroRule::kAlways) return rule.if_on.value_or("");
  return absl::StrCat(rule.if_on.value_or("undefined"), " for on and ",
                      rule.if_off.value_or("undefined"), " for off");
}

Statements StatementsOf(const Catalogue& catalogue) {
  Statements all;
  for (const Probe& probe : catalogue.probes) {
    const std::string& name = catalogue.atom(probe.atom).name;
    for (const BuildSystem build : kBuildSystems)
      all[{name, absl::StrCat("in ", NameOf(build), ", ", name, " is now")}] = probe.TestsIn(build);
  }
  for (const Bundle& bundle : catalogue.bundles) {
    for (const Bundle::Part& part : bundle.parts) {
      for (const BuildSystem build : kBuildSystems) {
        all[{bundle.owner, absl::StrCat("in ", NameOf(build), ", ", catalogue.atom(part.atom).name,
                                        " now brings")}] = InWords(part.usage[build]);
      }
    }
  }
  const auto add = [&](const MacroRule& rule) {
    const bool is_of_choice = rule.is_value && !rule.selection;
    all[{rule.name, absl::StrCat("the C macro ", rule.name,
                                 is_of_choice ? " for " + catalogue.atom(rule.atom).name : "",
                                 " is now")}] = InWords(rule);
  };
  std::ranges::for_each(catalogue.macros, add);
  if (!catalogue.header) return all;
  for (const MacroRule& rule : catalogue.header->rules) {
    if (rule.atom == MacroRule::kAlways && !rule.selection) add(rule);
  }
  const std::string& source = catalogue.header->template_path;
  all[{"", "the header is now made from"}] = source.empty() ? "the C macros" : source;
  return all;
}

}  // namespace

// What comes or goes as a whole is a new feature, or a spelling that is lost.
void CompareExports(const Pairing& pairing, Differences& differences) {
  const Statements before = StatementsOf(pairing.before);
  for (const auto& [subject, now] : StatementsOf(pairing.after)) {
    const auto old = before.find(subject);
    if (old == before.end() || old->second == now) continue;
    differences.Add({Change::kEffect, subject.first,
                     absl::StrCat(subject.second, " ", now, ", in place of ", old->second), false,
                     old->second, now});
  }
  const std::optional<ConfigHeader>& had = pairing.before.header;
  const std::optional<ConfigHeader>& has = pairing.after.header;
  if (had && has && had->template_path == has->template_path && had->lines != has->lines)
    differences.Add(
        {Change::kEffect, "", absl::StrCat("the template ", has->template_path, " has changed")});
}

}  // namespace tfconfig::comparison
