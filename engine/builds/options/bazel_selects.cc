// Infers each switch's default and limits from what it changes in the selects.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/generated_text.h"
#include "engine/builds/options/bazel_evidence.h"
#include "engine/builds/options/names.h"

namespace tfconfig::options {
namespace {

struct Use {
  const bazel::Select* select;
  const bazel::Matching* matching;
};
using Uses = std::map<VariableId, std::vector<Use>>;

bool IsAbout(string_view name, const BazelOption& one) {
  const std::string subject = SubjectOf(name);
  return subject == SubjectOf(one.option.name) || subject == ShortSubjectOf(one.option.name) ||
         subject == one.option.names.on.config;
}

// For each variable, the distinct selects whose keys depend on it.
Uses FindUses(const BazelInput& input, std::vector<Remark>& left_out) {
  Uses uses;
  GeneratedText generated;
  absl::flat_hash_set<std::pair<Span, const bazel::Matching*>> seen;
  for (const bazel::Package* package : input.loaded.packages()) {
    for (const bazel::SelectUse& use : package->selects) {
      const bazel::Matching* matching = input.conditions.Match(use.select);
      if (!seen.emplace(use.select.site, matching).second) continue;
      if (matching == nullptr && use.select.macro.starts_with("if_") &&
          input.loaded.Owns(use.select.site.file) && !generated.Holds(use.select.site.location())) {
        left_out.push_back(
            {use.select.site.location(),
             absl::StrCat(use.select.macro,
                          "() has a key that is not known, as it may lie in another repository")});
      }
      // A generated key says what the catalogue makes of a switch, and not what the project does.
      std::vector<Formula> keys = Mapped(use.select.branches, [&](const bazel::Branch& branch) {
        const bazel::Target* target = input.loaded.Find(branch.key).target;
        return target != nullptr && generated.Holds(target->caller.location())
                   ? Logic::kFalse
                   : input.conditions.Resolve(branch.key).matches;
      });
      const Circuit circuit(input.flags.logic().budget(), input.flags.logic().Or(keys));
      for (const VariableId variable : circuit.variables())
        uses[variable].push_back({&use.select, matching});
    }
  }
  return uses;
}

void FindVerdicts(const BazelInput& input, const Glossary& glossary,
                  std::vector<BazelOption>& switches) {
  using Kind = bazel::Target::Kind;
  const OptionIndex index(switches);
  GeneratedText generated;
  ForEachTarget(input.loaded, [&](const std::string& label, const bazel::Target& target) {
    const bool joins = target.kind == Kind::kAnyGroup || target.kind == Kind::kAllGroup ||
                       (target.kind == Kind::kAlias && target.actual.branches.size() > 1);
    if (!joins || generated.Holds(target.caller.location())) return;
    const Formula matches = input.conditions.Resolve(label).matches;
    const Circuit circuit(input.flags.logic().budget(), matches);
    const string_view name = bazel::SplitLabel(label).name;
    for (const size_t i : index.Using(circuit.variables())) {
      BazelOption& one = switches[i];
      if (one.verdict || one.option.is_generated || !IsAbout(name, one)) continue;
      const Formula verdict = IsNegated(name) ? input.flags.logic().Not(matches) : matches;
      if (glossary.Translate(&one, one.StateFor(true))(verdict).is_false()) continue;
      one.verdict = verdict;
      if (!IsNegated(name)) one.option.names.condition = std::string(name);
    }
  });
}

// A macro such as if_gpu(), which yields its first argument when the switch is on.
bool IsMacroOf(const Use& use, const BazelOption& one, const Glossary& glossary) {
  const std::string& macro = use.select->macro;
  if (use.matching == nullptr || !absl::StrContains("_" + macro, "_if_") || IsNegated(macro))
    return false;
  Evidence evidence(glossary, one);
  if (!evidence.Add(*use.select, *use.matching)) return false;
  return IsAbout(macro.substr(macro.find("if_")), one) ||
         evidence.IsPlainChoice(*use.select, *use.matching);
}

// The project's own macro for a switch says what it means. Without one, all its selects do.
std::vector<Use> TellingUses(BazelOption& one, const Glossary& glossary, Uses& uses) {
  std::vector<Use> all = uses[one.on.setting.variable];
  if (one.off.setting.variable != one.on.setting.variable) {
    const std::vector<Use>& more = uses[one.off.setting.variable];
    Append(all, more);
  }
  one.option.is_read = !all.empty();
  std::string& macro = one.option.names.macro;
  for (const Use& use : all) {
    const std::string& name = use.select->macro;
    const bool is_better = macro.empty() || (!IsAbout(macro, one) && IsAbout(name, one));
    if (is_better && IsMacroOf(use, one, glossary)) macro = name;
  }
  if (!macro.empty() && IsAbout(macro, one))
    std::erase_if(all, [&](const Use& use) { return use.select->macro != macro; });
  return all;
}

void Infer(BazelOption& one, const Glossary& glossary, Uses& uses) {
  Option& option = one.option;
  Evidence evidence(glossary, one);
  for (const Use& use : TellingUses(one, glossary, uses)) {
    if (use.matching != nullptr) evidence.Add(*use.select, *use.matching);
  }
  if (one.verdict) evidence.ReadVerdict(*one.verdict);
  if (!evidence.Conclude(option)) {
    const bool is_opt_out = one.off.is_tested && !one.on.is_tested;
    option.default_on =
        is_opt_out ? !glossary.ByDefault(one.off.setting) : glossary.ByDefault(one.on.setting);
  }
  option.is_plain =
      !one.verdict && option.names.macro.empty() && one.on.is_tested != one.off.is_tested;
  for (const bool on : {true, false}) {
    const bool is_needed = !glossary.ByDefault(one.side(!on).setting).is_false();
    if (!one.side(on).is_tested && one.names(on).config.empty() && !is_needed)
      option.idle_side = on;
  }
}

CMacros FindMacros(const BazelInput& input, const Glossary& glossary) {
  CMacros macros;
  Translator translate = glossary.Translate();
  for (const bazel::Package* package : input.loaded.packages()) {
    for (const bazel::MacroSelect& use : package->macro_selects) {
      const bazel::Matching* matching = input.conditions.Match(use.select);
      if (matching == nullptr) continue;
      for (const auto& [branch, text, at] : use.definitions)
        AddDefinition(macros, text, translate(matching->chosen[branch]), at.location());
    }
  }
  return macros;
}

}  // namespace

void ReadSelects(const BazelInput& input, Diagram& diagram, std::vector<BazelOption>& switches,
                 BazelBuild& build) {
  Glossary glossary(input, diagram, build);
  FindVerdicts(input, glossary, switches);
  glossary.AddSwitches(switches, false);
  Uses uses = FindUses(input, build.left_out);
  for (BazelOption& one : switches) {
    diagram.WorkOn(one.option.at);
    if (!one.option.is_generated) Infer(one, glossary, uses);
    for (const bool on : {true, false}) {
      const Binding& setting = one.side(on).setting;
      if (setting.value == 0 || ValueIn(input.from_rc, setting.variable) != setting.value) continue;
      one.option.remarks.push_back(
          {one.option.at, absl::StrCat("the rc file has ", input.flags.FlagFor(setting),
                                       ", which other modules do not get")});
    }
    build.options.push_back(one.option);
  }
  // A macro that serves several switches, by an argument, is none of theirs.
  std::map<std::string, int> users;
  for (const Option& option : build.options) ++users[option.names.macro];
  for (Option& option : build.options) {
    if (users[option.names.macro] > 1) option.names.macro.clear();
  }
  glossary.AddSwitches(switches, true);
  AssignMacros(FindMacros(input, glossary), build.options);
}

}  // namespace tfconfig::options
