// The committed outputs. Each is a function from a catalogue to text: the same bytes on every
// machine, with "\n" line ends.
#pragma once

#include <string>

#include "engine/catalogue/catalogue.h"

namespace tfconfig {

struct EmitContext {
  const Catalogue& catalogue;
  BazelVersion bazel_version = kNewestBazel;
  std::string path;        // Where the text goes, relative to the workspace. Empty if nowhere.
  bool is_region = false;  // It goes between markers in a hand-written file.
  string_view text_above;  // The hand-written start of that file, which may load generated rules.
};

// A whole file starts with a comment that IsGenerated knows.
std::string Emit(OutputKind kind, const EmitContext& context);

// The comment on the first line of a whole file.
std::string GeneratedNotice();

std::string EmitBazelrc(const EmitContext& context);
std::string EmitBuild(const EmitContext& context);
std::string EmitBzl(const EmitContext& context);
std::string EmitCmake(const EmitContext& context);
std::string EmitHelp(const EmitContext& context);
std::string EmitMarkdown(const EmitContext& context);
std::string EmitPresets(const EmitContext& context);

// The JSON Schema of a catalogue, made from catalogue.proto.
std::string EmitJsonSchema();

// "# NVIDIA NCCL (nccl)\n". The name comes last, so that help text which ends in a backslash
// cannot swallow the next line of an rc file.
std::string FeatureComment(const Feature& feature);

}  // namespace tfconfig
