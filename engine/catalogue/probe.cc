#include "engine/catalogue/probe.h"

#include "absl/strings/str_cat.h"

namespace tfconfig {

std::string Probe::TestsIn(BuildSystem build) const {
  if (!can_hold[build]) return "false";
  if (is_top_level) return "no other project includes this one";
  if (build == BuildSystem::kBazel) return bazel_condition.empty() ? "true" : bazel_condition;
  std::vector<std::string> tests;
  if (!package.empty()) {
    tests.push_back(absl::StrCat("the package ", package, version.empty() ? "" : " ", version,
                                 components.empty() ? "" : " with ", ListInWords(components)));
  }
  if (!compiler_flag.empty()) tests.push_back("the compiler option " + compiler_flag);
  if (!library.empty()) tests.push_back("the library " + library);
  if (!header.empty()) tests.push_back("the header " + header);
  if (!variable.empty()) tests.push_back("the variable " + variable);
  for (const auto& [family, oldest] : oldest_compilers)
    tests.push_back(absl::StrCat("no ", family, " before ", oldest));
  return tests.empty() ? "true" : ListInWords(tests);
}

}  // namespace tfconfig
