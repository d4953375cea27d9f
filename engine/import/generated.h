// Reads back the files and regions that `tfconfig generate` wrote, for a project that has lost its
// catalogue. They state conditions exactly, so nothing is inferred.
#pragma once

#include "absl/container/flat_hash_set.h"
#include "engine/bazel/workspace.h"
#include "engine/import/draft.h"

namespace tfconfig::importer {

// The draft is empty if there are none.
Draft ReadGeneratedFiles(const Host& host, const std::string& root,
                         const bazel::Workspace& workspace, const PlatformTable& table,
                         BazelVersion version, Diagnostics& diagnostics);

// The steps of ReadGeneratedFiles, and what they share.
struct GeneratedReader {
  Draft draft;
  PlatformTable table;  // With the systems and CPUs that the files add.
  absl::flat_hash_map<std::string, size_t> indexes;  // Of the features.
  bool has_conditions = false;                       // One of the files has given them.

  absl::flat_hash_set<std::string> joined;  // "NAME KEY" of each condition with several parts.

  // Adds it if it is new.
  DraftFeature& Feature(string_view name);

  // The feature of a line "# help (name)" or "# name". Null for any other line.
  DraftFeature* FeatureOfComment(string_view line);

  // Takes a limit from the error that the builds give when it is broken. False for other text.
  bool AddLimit(string_view message);

  // `condition` is used unless the message spells it out.
  void AddRule(const std::string& condition, string_view message);
};

void ReadGeneratedCmake(const SourceFile& file, GeneratedReader& reader, Diagnostics& diagnostics);
void ReadGeneratedBuild(const bazel::Package& package, GeneratedReader& reader);

}  // namespace tfconfig::importer
