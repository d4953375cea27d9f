#include "emitters/emitters.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/generated_text.h"
#include "engine/base/table_row.h"

namespace tfconfig {

std::span<const Emitter* const> AllEmitters() {
  static const Emitter* const kAll[] = {
      TFCONFIG_ROW(const Emitter, kBazelrcEmitter), TFCONFIG_ROW(const Emitter, kBuildEmitter),
      TFCONFIG_ROW(const Emitter, kBzlEmitter),     TFCONFIG_ROW(const Emitter, kCmakeEmitter),
      TFCONFIG_ROW(const Emitter, kHelpEmitter),    TFCONFIG_ROW(const Emitter, kMarkdownEmitter),
      TFCONFIG_ROW(const Emitter, kPresetsEmitter), TFCONFIG_ROW(const Emitter, kRuntimeEmitter),
  };
  return kAll;
}

const Emitter* FindEmitter(string_view name) {
  const auto found = std::ranges::find(AllEmitters(), name, &Emitter::name);
  return found == AllEmitters().end() ? nullptr : *found;
}

std::string Emit(const Emitter& emitter, const EmitContext& context) {
  std::string body = emitter.emit(context);
  if (context.is_region || context.path.empty() || emitter.kind == OutputKind::kPresets)
    return body;
  const bool is_markdown = emitter.is_markdown || absl::EndsWith(context.path, ".md");
  return absl::StrCat(is_markdown ? "<!-- " : "# ", Stamp(context.catalogue_name, context.path),
                      is_markdown ? " -->\n" : "\n", body.empty() ? "" : "\n", body);
}

std::string IncludeGuardOf(const Catalogue& catalogue) {
  std::string guard =
      absl::StrCat("TFCONFIG_", catalogue.cmake_namespace, "_", catalogue.header->path);
  for (char& c : guard) c = absl::ascii_isalnum(c) ? absl::ascii_toupper(c) : '_';
  return guard;
}

std::string FeatureComment(const Atom& feature) {
  if (feature.help.empty()) return absl::StrCat("# ", feature.name, "\n");
  return absl::StrCat("# ", feature.help, " (", feature.name, ")\n");
}

}  // namespace tfconfig
