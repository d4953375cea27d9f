#include "emitters/emitters.h"

#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/generated_text.h"

namespace tfconfig {
namespace {

// In the order of OutputKind.
constexpr std::array kEmitters = {EmitBazelrc, EmitBuild,    EmitBzl,    EmitCmake,
                                  EmitHelp,    EmitMarkdown, EmitPresets};
static_assert(kEmitters.size() == kOutputNames.size());

}  // namespace

std::string Emit(OutputKind kind, const EmitContext& context) {
  std::string body = kEmitters[static_cast<int>(kind)](context);
  if (context.is_region || context.path.empty() || kind == OutputKind::kPresets) return body;
  const bool is_markdown = kind == OutputKind::kMarkdown || absl::EndsWith(context.path, ".md");
  return absl::StrCat(is_markdown ? "<!-- " : "# ", GeneratedNotice(),
                      is_markdown ? " -->\n" : "\n", body.empty() ? "" : "\n", body);
}

std::string GeneratedNotice() {
  return absl::StrCat(kGeneratedMark, ". Edit the catalogue, then run `tfconfig generate`.");
}

std::string FeatureComment(const Feature& feature) {
  if (feature.help.empty()) return absl::StrCat("# ", feature.name, "\n");
  return absl::StrCat("# ", feature.help, " (", feature.name, ")\n");
}

}  // namespace tfconfig
