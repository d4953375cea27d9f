// The committed outputs. Each is one file that defines an Emitter, and one row in emitters.cc.
#pragma once

#include <string>

#include "engine/catalogue/catalogue.h"

namespace tfconfig {

struct EmitContext {
  const Catalogue& catalogue;
  BazelVersion bazel_version = kNewestBazel;
  std::string path;            // Where the text goes, relative to the workspace. Empty if nowhere.
  bool is_region = false;      // It goes between markers in a hand-written file.
  std::string catalogue_name;  // As the stamp gives it.
  bool names_bazel_version = false;  // Else `bazel_version` is only the newest.
};

std::span<const Emitter* const> AllEmitters();
const Emitter* FindEmitter(string_view name);  // Null if there is none.

// A whole file starts with its stamp.
std::string Emit(const Emitter& emitter, const EmitContext& context);

// Whether the BUILD file refers to constraint values, such as those of @platforms.
bool NamesConstraints(const EmitContext& context);

// Whether it loads cc_library.
bool HasCcTargets(const Catalogue& catalogue);

// The JSON Schema of a catalogue, made from catalogue.proto.
std::string EmitJsonSchema();

// "# NVIDIA NCCL (nccl)\n". The name comes last, so that help text which ends in a backslash
// cannot swallow the next line of an rc file.
std::string FeatureComment(const Atom& feature);

// Of a header without a template. Two libraries may both call theirs config.h.
std::string IncludeGuardOf(const Catalogue& catalogue);

}  // namespace tfconfig
