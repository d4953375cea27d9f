// Moves a project's hand-written options to a catalogue, each only if no build changes by that.
//
// It drafts a catalogue, edits the build files in memory, and compares what they do before and
// after. An option that differs is taken in less depth, or left, and the next round begins.
#pragma once

#include "engine/adopt/plan.h"

namespace tfconfig::adopt {

struct AdoptInput {
  importer::ImportInput project;
  std::string catalogue_path;
  const Catalogue* catalogue = nullptr;  // The one that is there already.
  std::vector<std::string> names;        // Of the options to take, with `*` for any text. Else all.
  bool is_dry_run = false;               // Then places are those before the edits.
  bool compares = true;
};

// A draft as a catalogue. If it is none, `fault` names the entry that is to blame, if one is.
struct Trial {
  std::optional<Catalogue> catalogue;
  std::string fault;
  std::string message;
};

struct Adoption {
  importer::Draft draft;
  std::map<std::string, std::string> texts;  // Of the hand-written files that change, by path.
  // Those with a witness come first, as a maintainer can do most about them.
  std::vector<LeftOption> left;
  bool may_move_more = false;  // One was left for a cause that these edits may have removed.
  std::vector<Remark> gaps;
  std::string oldest_cmake;
};

// Empty after an error.
std::optional<Adoption> Adopt(const Host& host, const AdoptInput& input,
                              absl::FunctionRef<Trial(const importer::Draft&)> load,
                              Diagnostics& diagnostics);

}  // namespace tfconfig::adopt
