// The if_* macros and the C macros.
#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "emitters/emitters.h"
#include "engine/base/quoting.h"
#include "engine/catalogue/old_names.h"

namespace tfconfig {
namespace {

constexpr char kMacroText[] = R"bzl(
def $0(if_true, if_false = []):$1
    """$2"""$3
    return $4
)bzl";

std::string NoticeLine(string_view text) {
  return absl::StrCat("\n    print(", StringLiteral(text), ")  # buildifier: disable=print");
}

// Label() makes the key mean this repository, even where another one calls the macro.
std::string SelectOn(const EmitContext& context, const FeatureNames& names, string_view value) {
  const std::string label =
      absl::StrCat("Label(", StringLiteral(context.catalogue.LabelOf(names.condition)), ")");
  const bool takes_label_keys = context.bazel_version >= BazelVersion{5, 4};
  return absl::StrCat("select({", takes_label_keys ? label : "str(" + label + ")", ": ", value,
                      ", \"//conditions:default\": if_false})");
}

std::string OldMacros(const EmitContext& context) {
  std::string text;
  for (const Feature& feature : context.catalogue.features) {
    const std::string& macro = feature.names.macro;
    for (const std::string& old : OldSpellings(feature, &FeatureNames::macro)) {
      absl::SubstituteAndAppend(&text, kMacroText, old, "", "A former name of " + macro + ".",
                                NoticeLine(RenamedText(old, macro)), macro + "(if_true, if_false)");
    }
  }
  for (const Retired& retired : context.catalogue.retired) {
    absl::SubstituteAndAppend(
        &text, kMacroText, retired.names.macro, "  # buildifier: disable=unused-variable",
        "Selects if_false, as " + retired.name + " is retired.", NoticeLine(RetiredText(retired)),
        SelectOn(context, retired.names, "if_false"));
  }
  return text;
}

std::string DefinesMacro(const Catalogue& catalogue) {
  std::string text = absl::StrCat("\ndef ", kDefinesMacro, R"bzl(():
    """The C macro of each feature, for `defines` or `local_defines`.

    Returns:
      NAME=1 or NAME=0 for each: the same as TFCONFIG_DEFINES in CMake.
    """
    defines = []
)bzl");
  for (const auto& [feature, c_macro] : CMacrosOf(catalogue)) {
    absl::SubstituteAndAppend(&text, "    defines += $0([\"$1=1\"], [\"$1=0\"])\n",
                              feature->names.macro, c_macro);
  }
  return text + "    return defines\n";
}

}  // namespace

std::string EmitBzl(const EmitContext& context) {
  std::string text;
  if (!context.is_region) text = "\"\"\"Macros that depend on the optional features.\"\"\"\n";
  for (const Feature& feature : context.catalogue.features) {
    absl::SubstituteAndAppend(
        &text, kMacroText, feature.names.macro, "",
        "Selects if_true in a build with " + feature.name + ", and otherwise if_false.", "",
        SelectOn(context, feature.names, "if_true"));
  }
  text += OldMacros(context) + DefinesMacro(context.catalogue);
  return context.is_region ? text + "\n" : text;
}

extern const Emitter kBzlEmitter{"bzl", OutputKind::kBzl, EmitBzl,
                                 "The macros. Default: features.bzl in the package."};

}  // namespace tfconfig
