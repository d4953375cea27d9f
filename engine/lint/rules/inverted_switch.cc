// A condition such as `foo_enabled` that is turned on by a switch such as `enable_foo=false`.
// What a condition is meant to say is known only from its name, so both names must be plain.
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

struct Meaning {
  bool says_on = false;
  bool says_off = false;
  std::set<std::string> subject;
};

Meaning MeaningOf(string_view name) {
  static const std::set<string_view> on = {"enable", "enabled", "with", "use",
                                           "using",  "on",      "true"};
  static const std::set<string_view> off = {"disable", "disabled", "without", "no",
                                            "not",     "non",      "off",     "false",
                                            "0",       "unset",    "skip",    "exclude"};
  static const std::set<string_view> fillers = {"is",     "build",   "support",
                                                "config", "setting", "flag"};
  Meaning meaning;
  for (std::string& word : WordsOf(name)) {
    if (on.contains(word)) {
      meaning.says_on = true;
    } else if (off.contains(word)) {
      meaning.says_off = true;
    } else if (!fillers.contains(word)) {
      meaning.subject.insert(std::move(word));
    }
  }
  return meaning;
}

// The value `false` of a switch that is about `subject`, if it turns the condition on.
std::optional<Binding> FalseThatTurnsOn(const Context& context, const Circuit& circuit,
                                        VariableId id, const Meaning& condition) {
  const bazel::Variable& variable = context.logic.variable(id);
  if (variable.kind != bazel::Variable::Kind::kDefine &&
      variable.kind != bazel::Variable::Kind::kFlag)
    return std::nullopt;
  const Meaning own = MeaningOf(string_view(variable.name).substr(variable.name.rfind(':') + 1));
  if (own.says_off || !std::ranges::includes(own.subject, condition.subject)) return std::nullopt;
  context.logic.budget().Spend(variable.values.size());
  for (int value = 0; value < std::ssize(variable.values); ++value) {
    if (bool truth = true; !absl::SimpleAtob(variable.values[value], &truth) || truth) continue;
    // Any other value than false would leave it off, or it is on for true and false alike.
    const int other = value != 0 ? 0 : 1;
    if (circuit.Holds(Assignment{{id, value}}) && !circuit.Holds(Assignment{{id, other}}))
      return Binding{id, value};
  }
  return std::nullopt;
}

void Check(Context& context, const std::string& label, const bazel::Target& target,
           const Meaning& meaning) {
  const bazel::Key& key = context.conditions.Resolve(label);
  if (key.state != bazel::Key::State::kKnown) return;
  const Circuit circuit(context.logic.budget(), key.matches);
  for (const VariableId variable : circuit.variables()) {
    const std::optional<Binding> setting = FalseThatTurnsOn(context, circuit, variable, meaning);
    if (!setting) continue;
    const std::string flag = context.options.FlagFor(*setting);
    const bool is_here = target.actual.site.file == target.caller.file;
    Finding& finding =
        context.Report(Severity::kWarning, (is_here ? target.actual.site : target.caller),
                       absl::StrCat(flag, " turns ", label, " on"),
                       "a config_setting that tests for false matches when the value is false");
    finding.diagnostic.flags = {flag};
    return;
  }
}

void CheckInvertedSwitch(Context& context) {
  using Kind = bazel::Target::Kind;
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const std::string& name : package->config_names) {
      const bazel::Target& target = *package->targets.at(name);
      const bool may_be_condition =
          target.kind == Kind::kConfigSetting || target.kind == Kind::kAnyGroup ||
          target.kind == Kind::kAllGroup ||
          (target.kind == Kind::kAlias && target.actual.branches.size() > 1);
      if (!may_be_condition || context.IsGenerated(target.at)) continue;
      const Meaning meaning = MeaningOf(name);
      if (meaning.says_on && !meaning.says_off && !meaning.subject.empty()) {
        context.Ask(target.caller,
                    [&] { Check(context, package->LabelOf(name), target, meaning); });
      }
    }
  }
}

}  // namespace

extern const LintRule kInvertedSwitch{
    "inverted-switch", "Binding a switch to false turns the thing on",
    "Make the condition lead to a setting that does not match when the switch is false.",
    CheckInvertedSwitch};

}  // namespace tfconfig::lint
