// What is said of renamed and retired features. tfconfig, Bazel and CMake all word it from here.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/base/diagnostic.h"
#include "engine/catalogue/catalogue.h"

namespace tfconfig {

inline constexpr string_view kRenamedRule = "renamed-feature";
inline constexpr string_view kRetiredRule = "retired-feature";

// "gpu is now called cuda". Either may be any kind of spelling.
std::string RenamedText(string_view old_name, string_view name);

// "kafka is retired: use TensorFlow I/O".
std::string RetiredText(const Retired& retired);

// Adds a warning for a former name, or an error for a retired one. False if it is neither.
bool ReportOldName(const Catalogue& catalogue, string_view name, const Location& at,
                   Diagnostics& diagnostics);

// The former values of one kind of name that differ from today's, each once:
//
//   OldSpellings(feature, &FeatureNames::cmake)
template <typename Projection>
std::vector<std::string> OldSpellings(const Feature& feature, const Projection& spelling_of) {
  std::vector<std::string> spellings;
  for (const FormerName& former : feature.former_names) {
    std::string spelling = std::invoke(spelling_of, former.names);
    if (spelling != std::invoke(spelling_of, feature.names) && !Contains(spellings, spelling)) {
      spellings.push_back(std::move(spelling));
    }
  }
  return spellings;
}

}  // namespace tfconfig
