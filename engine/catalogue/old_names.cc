#include "engine/catalogue/old_names.h"

#include "absl/strings/str_cat.h"

namespace tfconfig {

std::string RenamedText(string_view old_name, string_view name) {
  return absl::StrCat(old_name, " is now called ", name);
}

std::string RetiredText(const Retired& retired) {
  return absl::StrCat(retired.name, " is retired: ", retired.message);
}

bool ReportOldName(const Catalogue& catalogue, string_view name, const Location& at,
                   Diagnostics& diagnostics) {
  if (const auto found = catalogue.former_ids.find(name); found != catalogue.former_ids.end()) {
    const std::string& today = catalogue.features[found->second].name;
    diagnostics.Warning(kRenamedRule, at, RenamedText(name, today),
                        absl::StrCat("the old name still works; write ", today));
    return true;
  }
  const Retired* retired = catalogue.FindRetired(name);
  if (retired == nullptr) return false;
  diagnostics.Error(kRetiredRule, at, RetiredText(*retired), "leave it out")
      .related.push_back({retired->location, "retired here"});
  return true;
}

}  // namespace tfconfig
