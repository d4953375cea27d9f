// The if_* macros and the C macros.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "emitters/bazel/starlark_text.h"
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
std::string KeyFor(const EmitContext& context, string_view target) {
  const std::string label =
      absl::StrCat("Label(", StringLiteral(context.catalogue.LabelOf(target)), ")");
  const bool takes_label_keys = context.bazel_version >= BazelVersion{5, 4};
  return takes_label_keys ? label : "str(" + label + ")";
}

std::string SelectOn(const EmitContext& context, string_view target, string_view value,
                     string_view otherwise = "if_false") {
  return absl::StrCat("select({", KeyFor(context, target), ": ", value,
                      ", \"//conditions:default\": ", otherwise, "})");
}

std::string CoptsMacro(const EmitContext& context, const Bundle& bundle) {
  Items branches;
  for (const Bundle::Part& part : bundle.parts) {
    branches.push_back(
        absl::StrCat(KeyFor(context, context.catalogue.SelectKeyOf(part.atom)), ": ",
                     StringList(Mapped(part.usage.bazel.compile_options, CompilerWord))));
  }
  branches.push_back(DictEntry("//conditions:default", "[]"));
  return absl::StrCat(
      "\ndef ", bundle.copts_macro, "():\n    \"\"\"The compile options that ", bundle.owner,
      " brings, for `copts`.\"\"\"\n    return ",
      absl::StrReplaceAll(Bracketed("select({", branches, "})"), {{"\n", "\n    "}}), "\n");
}

std::string OldMacros(const EmitContext& context) {
  std::string text;
  for (const Feature& feature : context.catalogue.features) {
    if (!feature.builds.bazel) continue;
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
        SelectOn(context, retired.names.condition, "if_false"));
  }
  return text;
}

std::string DefinesMacro(const EmitContext& context) {
  const Catalogue& catalogue = context.catalogue;
  std::string text = absl::StrCat("\ndef ", kDefinesMacro, R"bzl(():
    """The C macro of each feature, for `defines` or `local_defines`.

    Returns:
      NAME=1 or NAME=0 for each that is defined: the same as TFCONFIG_DEFINES in CMake.
    """
    defines = []
)bzl");
  for (const MacroRule& rule : catalogue.macros) {
    if (rule.is_value) continue;
    const auto list_of = [&](const std::optional<std::string>& value) {
      return value ? absl::StrCat("[\"", rule.name, "=", *value, "\"]") : "[]";
    };
    const std::string on = list_of(rule.if_on);
    const std::string off = list_of(rule.if_off);
    absl::StrAppend(
        &text, "    defines += ",
        !catalogue.atom(rule.atom).builds.bazel ? off
        : rule.atom < catalogue.size()
            ? absl::StrCat(catalogue.features[rule.atom].names.macro, "(", on, ", ", off, ")")
            : SelectOn(context, catalogue.SelectKeyOf(rule.atom), on, off),
        "\n");
  }
  return text + "    return defines\n";
}

}  // namespace

std::string EmitBzl(const EmitContext& context) {
  std::string text;
  if (!context.is_region) text = "\"\"\"Macros that depend on the optional features.\"\"\"\n";
  for (const Feature& feature : context.catalogue.features) {
    if (!feature.builds.bazel) continue;
    absl::SubstituteAndAppend(
        &text, kMacroText, feature.names.macro, "",
        "Selects if_true in a build with " + feature.name + ", and otherwise if_false.", "",
        SelectOn(context, feature.names.condition, "if_true"));
  }
  for (const Bundle& bundle : context.catalogue.bundles) {
    if (!bundle.copts_macro.empty()) text += CoptsMacro(context, bundle);
  }
  text += OldMacros(context) + DefinesMacro(context);
  return context.is_region ? text + "\n" : text;
}

extern const Emitter kBzlEmitter{"bzl", OutputKind::kBzl, EmitBzl,
                                 "The macros. Default: features.bzl in the package."};

}  // namespace tfconfig
