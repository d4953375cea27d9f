#include "engine/catalogue/setting.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace tfconfig {

std::optional<SettingId> Settings::Find(string_view name) const {
  for (SettingId id = 0; id < size(); ++id) {
    if (all[id].name == name) return id;
  }
  return std::nullopt;
}

std::optional<SettingId> Settings::FindByVariable(string_view variable) const {
  for (SettingId id = 0; id < size(); ++id) {
    if (Contains(all[id].variables, variable)) return id;
  }
  return std::nullopt;
}

std::vector<std::string> Settings::Names() const { return Mapped(all, &Setting::name); }

std::string Settings::NameOf(const Reference& reference) const {
  const std::string owner =
      reference.setting == Reference::kHost ? "host" : all[reference.setting].name;
  return reference.fact.empty() ? owner : owner + "." + reference.fact;
}

string_view SymbolOf(Comparison::Relation relation) {
  constexpr string_view kSymbols[] = {"", "==", "!=", "<", "<=", ">", ">=", "has"};
  return kSymbols[static_cast<int>(relation)];
}

bool Satisfies(int order, Comparison::Relation relation) {
  using enum Comparison::Relation;
  if (order == 0) return relation == kEqual || relation == kAtMost || relation == kAtLeast;
  if (order < 0) return relation == kUnequal || relation == kAtMost || relation == kLess;
  return relation == kUnequal || relation == kAtLeast || relation == kGreater;
}

std::optional<std::string> LiteralOf(const Template& text) {
  if (text.parts.size() > 1) return std::nullopt;
  return text.parts.empty() ? "" : text.parts[0].text;
}

std::string TextOf(const Settings& settings, const Template& text) {
  std::string written;
  for (const auto& [literal, reference] : text.parts) {
    written += literal;
    if (reference) absl::StrAppend(&written, "${", settings.NameOf(*reference), "}");
  }
  return written;
}

std::string TextOf(const Settings& settings, const std::vector<Case>& cases) {
  return absl::StrJoin(cases, "; else ", [&](std::string* out, const Case& one) {
    const std::string value = TextOf(settings, one.value);
    absl::StrAppend(out, value.empty() ? "none" : value, one.when.text.empty() ? "" : " if ",
                    one.when.text);
  });
}

}  // namespace tfconfig
