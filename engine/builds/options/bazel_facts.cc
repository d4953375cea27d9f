#include "engine/builds/options/bazel_facts.h"

#include "absl/strings/str_cat.h"
#include "engine/base/generated_text.h"
#include "engine/builds/platform_sets.h"

namespace tfconfig::options {

namespace {

// Of an OS, a CPU or a row, without aliases.
std::string UsualName(const PlatformTable& table, string_view name) {
  if (const std::optional<int> os = FindPart(table.systems, name)) return table.systems[*os].name;
  if (const std::optional<int> cpu = FindPart(table.cpus, name)) return table.cpus[*cpu].name;
  return table.NameOf(table.FindPair(name).value_or(Platform()));
}

}  // namespace

Glossary::Glossary(const BazelInput& input, Diagram& diagram, BazelBuild& build)
    : input_(input), diagram_(diagram) {
  const bazel::FlagLogic& logic = input.flags.logic();
  Translator translate = Translate();
  GeneratedText generated;
  std::vector<std::pair<Formula, PlatformSet>> systems;
  std::set<std::string> seen;
  ForEachTarget(input.loaded, [&](const std::string& label, const bazel::Target& target) {
    const string_view name = bazel::SplitLabel(label).name;
    const bool is_nearest_the_top = seen.insert(UsualName(input.table, name)).second;
    if (target.kind != bazel::Target::Kind::kConfigSetting ||
        generated.Holds(*target.at.file, target.at.begin))
      return;
    const bazel::Key& key = input.conditions.Resolve(label);
    const auto is_free = [&](VariableId id) { return logic.variable(id).is_free(); };
    if (std::ranges::any_of(Circuit(logic.budget(), key.matches).variables(), is_free)) return;
    const PlatformSet matches = translate(key.matches).Usually().Possible();
    if ((matches & kUnlistedPlatform) == 0) build.tested_platforms |= matches;
    const PlatformSet named = PlatformsNamed(input.table, name);
    const std::optional<int> os = FindPart(input.table.systems, name);
    // A setting named windows that knows only one --cpu still means Windows.
    if (matches == 0 || (os ? (matches & ~named) != 0 : matches != named)) return;
    if (os) systems.emplace_back(key.matches, named);
    const bool is_public =
        !target.visibility || Contains(*target.visibility, "//visibility:public");
    if (is_nearest_the_top && !target.values.empty() && is_public && label.starts_with("//"))
      build.platform_settings.try_emplace(UsualName(input.table, name), label);
  });
  for (const auto& [formula, platforms] : systems) entries_[formula] = {diagram.On(platforms)};
}

void Glossary::AddSwitches(const std::vector<BazelOption>& switches, bool is_explicit) {
  bazel::FlagLogic& logic = input_.flags.logic();
  for (const BazelOption& one : switches) {
    const Fact self = one.option.self;
    if (one.verdict) {
      entries_[*one.verdict] = {self, &one};
      entries_[logic.Not(*one.verdict)] = {!self, &one};
    }
    // Where both sides are tested, not to be switched off is not yet to be on.
    const bool is_plain = !one.verdict && one.on.is_tested != one.off.is_tested;
    if (!is_explicit && !is_plain && !one.option.is_generated) continue;
    for (const bool on : {true, false}) {
      const Binding& setting = one.side(on).setting;
      entries_[logic.Is(setting)] = {on ? self : !self, &one};
    }
  }
}

Fact Glossary::ByDefault(const Binding& setting) const {
  const bazel::Variable& variable = input_.flags.logic().variable(setting.variable);
  const int unlisted = variable.is_free() ? ValueIn(input_.rows[0], setting.variable) : 0;
  PlatformSet where = 0;
  for (size_t bit = 0; bit < kPlatformBits; ++bit) {
    const bool is_listed = PlatformAt(input_.table, bit) != Platform();
    if ((is_listed ? ValueIn(input_.rows[bit], setting.variable) : unlisted) == setting.value)
      where |= PlatformSet{1} << bit;
  }
  if (where != 0 || variable.kind != bazel::Variable::Kind::kPlatform) return diagram_.On(where);
  const std::string value = absl::StrCat(variable.name, "=", variable.values[setting.value]);
  return diagram_.On(PlatformsWhere(input_.table, [](Platform row) { return row == Platform(); })) &
         diagram_.Unknown(value, "a platform that is not in the table");
}

Translator Glossary::Translate(const BazelOption* subject, Assignment state) const {
  return {diagram_, [this, subject, state = std::move(state)](Formula part) -> std::optional<Fact> {
            const auto entry = entries_.find(part);
            if (entry != entries_.end() && (subject == nullptr || entry->second.owner != subject))
              return entry->second.fact;
            if (part.kind() != Formula::Kind::kIs) return std::nullopt;
            const auto set = state.find(part.test().variable);
            return set != state.end() ? Fact::Constant(set->second == part.test().value)
                                      : ByDefault(part.test());
          }};
}

}  // namespace tfconfig::options
