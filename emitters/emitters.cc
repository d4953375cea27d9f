#include "emitters/emitters.h"

#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/generated_text.h"
#include "engine/catalogue/old_names.h"

namespace tfconfig {
namespace {

// In the order of OutputKind.
constexpr std::array kEmitters = {EmitBazelrc, EmitBuild,    EmitBzl,     EmitCmake,
                                  EmitHelp,    EmitMarkdown, EmitPresets, EmitRuntime};
static_assert(kEmitters.size() == kOutputNames.size());

}  // namespace

std::string Emit(OutputKind kind, const EmitContext& context) {
  std::string body = kEmitters[static_cast<int>(kind)](context);
  if (context.is_region || context.path.empty() || kind == OutputKind::kPresets) return body;
  const bool is_markdown = kind == OutputKind::kMarkdown || absl::EndsWith(context.path, ".md");
  return absl::StrCat(is_markdown ? "<!-- " : "# ", Stamp(context.catalogue_name, context.path),
                      is_markdown ? " -->\n" : "\n", body.empty() ? "" : "\n", body);
}

std::vector<std::pair<const Feature*, std::string>> CMacrosOf(const Catalogue& catalogue) {
  std::vector<std::pair<const Feature*, std::string>> macros;
  macros.reserve(catalogue.features.size());
  for (const Feature& feature : catalogue.features)
    macros.emplace_back(&feature, feature.names.c_macro);
  for (const Feature& feature : catalogue.features) {
    for (std::string& old : OldSpellings(feature, &FeatureNames::c_macro))
      macros.emplace_back(&feature, std::move(old));
  }
  std::erase_if(macros, [](const auto& entry) { return entry.second.empty(); });
  return macros;
}

std::string FeatureComment(const Feature& feature) {
  if (feature.help.empty()) return absl::StrCat("# ", feature.name, "\n");
  return absl::StrCat("# ", feature.help, " (", feature.name, ")\n");
}

}  // namespace tfconfig
