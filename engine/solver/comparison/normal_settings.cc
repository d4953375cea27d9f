#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/catalogue/setting_value.h"
#include "engine/solver/comparison/differences.h"

namespace tfconfig::comparison {
namespace {

std::string KeyOf(const Catalogue& catalogue, Formula condition) {
  if (IsTerm(condition, Term::Kind::kComparison)) {
    const Comparison& test = catalogue.settings.comparisons[Term::Of(condition.test()).id];
    return absl::StrCat(catalogue.settings.NameOf(test.subject), " ",
                        static_cast<int>(test.relation), " ", test.operand);
  }
  if (condition.operands().empty()) return catalogue.TextOf(condition);
  auto keys = Mapped(condition.operands(), [&](Formula part) { return KeyOf(catalogue, part); });
  if (condition.kind() != Formula::Kind::kImplies) std::ranges::sort(keys);
  return absl::StrCat(static_cast<int>(condition.kind()), "(", absl::StrJoin(keys, ", "), ")");
}

void Normalize(const Catalogue& catalogue, Guard& guard) {
  guard.text = guard.condition.is_true() ? "" : KeyOf(catalogue, guard.condition);
}

void Normalize(const Catalogue& catalogue, const Setting& setting, std::vector<Case>& cases) {
  for (auto& [when, value] : cases) {
    Normalize(catalogue, when);
    if (value.parts.size() != 1 || value.parts[0].reference) continue;
    std::string& text = value.parts[0].text;
    const ValueOrFault read = ReadSettingValue(setting, text, {});
    if (!read.fault) text = read.value;
  }
}

}  // namespace

Settings NormalSettings(const Catalogue& catalogue) {
  Settings settings = catalogue.settings;
  for (Setting& setting : settings.all) {
    Normalize(catalogue, setting.when);
    Normalize(catalogue, setting.detect_when);
    Normalize(catalogue, setting, setting.defaults);
    Normalize(catalogue, setting, setting.additions);
  }
  for (SettingLimit& limit : settings.limits) {
    Normalize(catalogue, limit.when);
    Normalize(catalogue, limit.requirement);
  }
  for (Effect& effect : settings.effects) Normalize(catalogue, effect.when);
  return settings;
}

}  // namespace tfconfig::comparison
