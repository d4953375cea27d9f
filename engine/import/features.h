// Makes a feature of each hand-written option, or of each pair of them.
#pragma once

#include "engine/builds/options/survey.h"
#include "engine/import/draft.h"

namespace tfconfig::importer {

// A feature and the options that it comes from. Either may be null.
struct Origin {
  size_t feature = 0;  // Its index in the draft.
  const options::Option* bazel = nullptr;
  const options::Option* cmake = nullptr;
  const options::Pair* pair = nullptr;

  bool is_opposite() const { return pair != nullptr && pair->is_opposite; }
  // The one whose default the feature takes. It is on when the feature is.
  const options::Option& leader() const {
    return bazel != nullptr && !is_opposite() ? *bazel : *cmake;
  }
};

void AddFeatures(options::Survey& survey, Draft& draft);

// The choices and other values. It must follow AddFeatures, as they share one set of names.
void AddSettings(const options::Survey& survey, Draft& draft);

// Sets the features' defaults and limits, and adds the rules and the platforms that they name.
void AddConditions(options::Survey& survey, const std::vector<Origin>& origins, Draft& draft);

}  // namespace tfconfig::importer
