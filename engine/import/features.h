// The steps of MakeDraft, and what they share. For use inside this folder.
#pragma once

#include "engine/import/conditions.h"
#include "engine/import/naming.h"

namespace tfconfig::importer {

// A feature and the options that it comes from. Either may be null.
struct Origin {
  size_t feature = 0;  // Its index in the draft.
  const options::Option* bazel = nullptr;
  const options::Option* cmake = nullptr;
  const options::Pair* pair = nullptr;

  bool is_opposite() const { return pair != nullptr && pair->is_opposite; }
};

struct Drafting {
  options::Survey& survey;
  const Intake& intake;
  Draft& draft;
  FeatureNamer& namer;
  ConditionWriter& writer;
  std::vector<Origin> origins;
};

// Each needs those above it.
void AddFeatures(Drafting& work);
void AddSettings(Drafting& work);
void AddLimits(Drafting& work);  // The defaults and limits of the features, and the rules.
void AddProfiles(Drafting& work);
void AddHeader(Drafting& work);

// What a feature or a setting takes from its cache entry.
void TakeEntry(const cmake::CacheEntry& entry, const Intake& intake, DraftOption& option);

}  // namespace tfconfig::importer
