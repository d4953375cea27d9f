// Infers each switch's default and limits from what it changes in the selects.
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/options/bazel_facts.h"
#include "engine/options/names.h"

namespace tfconfig::options {
namespace {

using bazel::Formula;
using bazel::VariableId;

struct Use {
  const bazel::Select* select;
  const bazel::Matching* matching;
};
using Uses = std::map<VariableId, std::vector<Use>>;

bool IsAbout(string_view name, const Switch& one) {
  const std::string subject = SubjectOf(name);
  return subject == SubjectOf(one.option.name) || subject == ShortSubjectOf(one.option.name) ||
         subject == one.option.names.on.config ||
         ShortSubjectOf(name) == ShortSubjectOf(one.option.name);
}

// For each variable, the distinct selects whose keys depend on it.
Uses FindUses(const BazelInput& input) {
  Uses uses;
  absl::flat_hash_set<std::pair<bazel::Position, const bazel::Matching*>> seen;
  for (const bazel::Package* package : input.workspace.packages()) {
    for (const bazel::SelectUse& use : package->selects) {
      const bazel::Matching* matching = input.conditions.Match(use.select);
      if (!seen.emplace(use.select.site, matching).second) continue;
      std::vector<Formula> keys;
      for (const bazel::Branch& branch : use.select.branches)
        keys.push_back(input.conditions.Resolve(branch.key).matches);
      const bazel::Circuit circuit(input.flags.logic(), input.flags.logic().Or(keys));
      for (const VariableId variable : circuit.variables())
        uses[variable].push_back({&use.select, matching});
    }
  }
  return uses;
}

void FindVerdicts(const BazelInput& input, const Glossary& glossary,
                  std::vector<Switch>& switches) {
  using Kind = bazel::Target::Kind;
  ForEachTarget(input.workspace, [&](const std::string& label, const bazel::Target& target) {
    const bool joins = target.kind == Kind::kAnyGroup || target.kind == Kind::kAllGroup ||
                       (target.kind == Kind::kAlias && target.actual.branches.size() > 1);
    if (!joins) return;
    const Formula matches = input.conditions.Resolve(label).matches;
    const bazel::Circuit circuit(input.flags.logic(), matches);
    const string_view name = bazel::SplitLabel(label).name;
    for (Switch& one : switches) {
      const auto is_tested = [&](bool on) {
        return std::ranges::binary_search(circuit.variables(), one.side(on).setting.variable);
      };
      if (one.verdict || one.option.is_generated || !(is_tested(true) || is_tested(false)) ||
          !IsAbout(name, one))
        continue;
      const Formula verdict = IsNegated(name) ? input.flags.logic().Not(matches) : matches;
      if (Translator(glossary, &one, one.StateFor(true))(verdict).is_false()) continue;
      one.verdict = verdict;
      if (!IsNegated(name)) one.option.names.condition = std::string(name);
    }
  });
}

// Branches with equal values have the same. In a macro that nothing calls, a parameter's name does.
std::string ValueOf(const bazel::Branch& branch) {
  if (branch.value_class != bazel::Branch::kUnknownValue) return absl::StrCat(branch.value_class);
  string_view line = string_view(branch.at.file->text()).substr(branch.at.offset);
  line = line.substr(0, line.find_first_of(",}\r\n"));
  const string_view value = absl::StripAsciiWhitespace(line.substr(line.rfind(':') + 1));
  return IsIdentifier(value) ? std::string(value) : absl::StrCat("at ", branch.at.offset);
}

// What all the selects together show of one switch.
class Evidence {
 public:
  Evidence(const Glossary& glossary, const Switch& one)
      : on_(glossary, &one, one.StateFor(true)),
        off_(glossary, &one, one.StateFor(false)),
        unset_(glossary, &one) {}

  // False if the switch changes nothing in it.
  bool Add(const Use& use) {
    struct Chosen {
      Fact on, off, unset;
    };
    std::map<std::string, Chosen> values;
    for (size_t i = 0; i < use.select->branches.size(); ++i) {
      Chosen& chosen = values[ValueOf(use.select->branches[i])];
      chosen.on |= on_(use.matching->chosen[i]);
      chosen.off |= off_(use.matching->chosen[i]);
      chosen.unset |= unset_(use.matching->chosen[i]);
    }
    Fact differs;
    Fact has_value_of_off;
    for (const auto& [value, chosen] : values) {
      differs |= chosen.on & !chosen.off;
      default_on |= chosen.on & chosen.unset & !chosen.off;
      if (!chosen.off.Implies(chosen.on) && chosen.on.Implies(chosen.off))
        has_value_of_off |= chosen.on;
    }
    if (differs.is_false()) return false;
    matters |= differs;
    // Where two keys clash, the select says nothing, unless the platform's value is that of off.
    const Formula clash = use.matching->ambiguous;
    available |= differs | ((on_(clash) | off_(clash)) & !has_value_of_off);
    return true;
  }

  void ReadVerdict(Formula verdict, Option& option) {
    matters = available = on_(verdict);
    default_on = unset_(verdict);
    if (!off_(verdict).Usually().is_false())
      option.remarks.push_back({option.at, "in Bazel it can still be on when it is switched off"});
  }

  Fact matters;
  Fact available;
  Fact default_on;

 private:
  Translator on_;
  Translator off_;
  Translator unset_;
};

void Infer(Switch& one, const Glossary& glossary, Uses& uses) {
  Option& option = one.option;
  Evidence evidence(glossary, one);
  option.is_read = false;
  for (const VariableId variable : std::set{one.on.setting.variable, one.off.setting.variable}) {
    for (const Use& use : uses[variable]) {
      option.is_read = true;
      const std::string& macro = use.select->macro;
      if (use.matching != nullptr && evidence.Add(use) && option.names.macro.empty() &&
          absl::StrContains("_" + macro, "_if_") && !IsNegated(macro) &&
          IsAbout(macro.substr(macro.find("if_")), one))
        option.names.macro = macro;
    }
  }
  if (one.verdict) evidence.ReadVerdict(*one.verdict, option);
  if (evidence.available.Usually().is_false()) {
    const bool is_opt_out = one.off.is_tested && !one.on.is_tested;
    option.default_on =
        is_opt_out ? !glossary.ByDefault(one.off.setting) : glossary.ByDefault(one.on.setting);
    option.remarks.push_back(
        {option.at,
         "no select shows what it changes, so its default is that of the switch itself"});
  } else {
    option.available &= evidence.available.Usually();
    option.default_on =
        evidence.matters.Implies(evidence.default_on) ? Fact::Constant(true) : evidence.default_on;
  }
  // A side that nothing tests, sets or needs has no name yet.
  for (const bool on : {true, false}) {
    const bool is_needed = !glossary.ByDefault(one.side(!on).setting).is_false();
    BazelSwitch& names = one.names(on);
    if (!one.side(on).is_tested && names.config.empty() && !is_needed)
      names.define = names.value = "";
  }
}

CMacros FindMacros(const BazelInput& input, const Glossary& glossary) {
  CMacros macros;
  Translator translate(glossary);
  for (const bazel::Package* package : input.workspace.packages()) {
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

void ReadSelects(const BazelInput& input, Diagram& diagram, std::vector<Switch>& switches,
                 BazelBuild& build) {
  Glossary glossary(input, diagram, build);
  FindVerdicts(input, glossary, switches);
  glossary.AddSwitches(switches, false);
  Uses uses = FindUses(input);
  for (Switch& one : switches) {
    if (!one.option.is_generated) Infer(one, glossary, uses);
    build.options.push_back(one.option);
  }
  glossary.AddSwitches(switches, true);
  AssignMacros(FindMacros(input, glossary), build.options);
}

}  // namespace tfconfig::options
