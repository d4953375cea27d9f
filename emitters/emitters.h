// The committed outputs. Each is a function from a catalogue to text: the same bytes on every
// machine, with "\n" line ends.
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
};

// A whole file starts with its stamp.
std::string Emit(OutputKind kind, const EmitContext& context);

std::string EmitBazelrc(const EmitContext& context);
std::string EmitBuild(const EmitContext& context);
std::string EmitBzl(const EmitContext& context);
std::string EmitCmake(const EmitContext& context);
std::string EmitHelp(const EmitContext& context);
std::string EmitMarkdown(const EmitContext& context);
std::string EmitPresets(const EmitContext& context);
std::string EmitRuntime(const EmitContext& context);

// Whether the BUILD file refers to constraint values, such as those of @platforms.
bool NamesConstraints(const EmitContext& context);

// The JSON Schema of a catalogue, made from catalogue.proto.
std::string EmitJsonSchema();

// "# NVIDIA NCCL (nccl)\n". The name comes last, so that help text which ends in a backslash
// cannot swallow the next line of an rc file.
std::string FeatureComment(const Feature& feature);

// Each feature with its C macro, and then with its former ones.
std::vector<std::pair<const Feature*, std::string>> CMacrosOf(const Catalogue& catalogue);

}  // namespace tfconfig
