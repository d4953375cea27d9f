#include "engine/catalogue/setting_text.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace tfconfig {

std::string TextOf(const Settings& settings, const Template& text) {
  std::string spelled;
  for (const auto& [literal, reference] : text.parts) {
    spelled += literal;
    if (reference) absl::StrAppend(&spelled, "${", settings.NameOf(*reference), "}");
  }
  return spelled;
}

std::string TextOf(const Settings& settings, const std::vector<Case>& cases) {
  return absl::StrJoin(cases, "; else ", [&](std::string* out, const Case& one) {
    const std::string value = TextOf(settings, one.value);
    absl::StrAppend(out, value.empty() ? "none" : value, one.when.text.empty() ? "" : " if ",
                    one.when.text);
  });
}

}  // namespace tfconfig
