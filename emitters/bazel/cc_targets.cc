#include "emitters/bazel/cc_targets.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "emitters/bazel/starlark_text.h"
#include "engine/base/quoting.h"

namespace tfconfig {
namespace {

constexpr char kPublic[] = R"(visibility = ["//visibility:public"])";

// The file around a region may load cc_library too.
string_view LibraryRule(const EmitContext& context) {
  return context.is_region ? "tfconfig_cc_library" : "cc_library";
}

std::string MacroTuple(const Catalogue& catalogue, const MacroRule& rule) {
  const auto text_of = [](const std::optional<std::string>& text) {
    return text ? StringLiteral(*text) : "None";
  };
  if (rule.selection && catalogue.selections[*rule.selection].builds.bazel) {
    return Tuple({StringLiteral(rule.name),
                  StringLiteral(catalogue.selections[*rule.selection].name),
                  StringLiteral(rule.is_quoted ? "quoted" : "bare")});
  }
  const std::string fact = rule.selection                    ? "false"
                           : rule.atom == MacroRule::kAlways ? "true"
                                                             : catalogue.WordOf(rule.atom);
  return Tuple(
      {StringLiteral(rule.name), StringLiteral(fact), text_of(rule.if_on), text_of(rule.if_off)});
}

std::string HeaderTargets(const EmitContext& context, const ConfigHeader& header) {
  const std::string folder = absl::StrCat(kHeaderTarget, "_include");
  const std::string file = absl::StrCat(folder, "/", header.path);
  Items arguments = {"name = " + StringLiteral(absl::StrCat(kHeaderTarget, "~header")),
                     "out = " + StringLiteral(file),
                     absl::StrCat("check = \":", kCheckTarget, "\"")};
  if (header.template_path.empty())
    arguments.push_back("guard = " + StringLiteral(IncludeGuardOf(context.catalogue)));
  AddArgument(arguments, "macros", "[]", Mapped(header.rules, [&](const MacroRule& rule) {
                return MacroTuple(context.catalogue, rule);
              }));
  AddArgument(arguments, "template", "[]", Mapped(header.lines, [](const ConfigHeader::Line& line) {
                if (line.condition.empty()) return StringLiteral(line.text);
                return Tuple({StringLiteral(line.condition), StringLiteral(line.text),
                              StringLiteral(line.if_false)});
              }));
  return absl::StrCat(
      "\n", Bracketed("tfconfig_header(", arguments, ")"), "\n\n",
      Bracketed(absl::StrCat(LibraryRule(context), "("),
                {"name = " + StringLiteral(kHeaderTarget), "hdrs = " + StringList({file}),
                 "strip_include_prefix = " + StringLiteral(folder), kPublic},
                ")"),
      "\n");
}

// Empty if no part has any.
template <typename ItemsOf>
std::string SelectOver(const Catalogue& catalogue, const Bundle& bundle, const ItemsOf& items_of) {
  Items branches;
  for (const Bundle::Part& part : bundle.parts) {
    const Items items = items_of(part.usage.bazel);
    if (!items.empty())
      branches.push_back(DictEntry(":" + catalogue.SelectKeyOf(part.atom), StringList(items)));
  }
  if (branches.empty()) return "";
  branches.push_back(DictEntry("//conditions:default", "[]"));
  return Bracketed("select({", branches, "})");
}

std::string BundleTarget(const EmitContext& context, const Bundle& bundle) {
  const Catalogue& catalogue = context.catalogue;
  Items arguments = {"name = " + StringLiteral(bundle.target)};
  const auto add = [&](string_view name, const std::string& value) {
    if (!value.empty()) arguments.push_back(absl::StrCat(name, " = ", value));
  };
  add("defines", SelectOver(catalogue, bundle, [](const Usage& usage) {
        return Mapped(usage.defines, CompilerWord);
      }));
  add("linkopts", SelectOver(catalogue, bundle, [](const Usage& usage) {
        Items options = Mapped(usage.link_options, CompilerWord);
        for (const std::string& library : usage.libraries) {
          if (!IsAbsoluteLabel(library)) options.push_back("-l" + library);
        }
        return options;
      }));
  arguments.emplace_back(kPublic);
  Items deps = {SelectOver(catalogue, bundle, [](const Usage& usage) {
    Items labels = usage.libraries;
    std::erase_if(labels, [](const std::string& one) { return !IsAbsoluteLabel(one); });
    std::ranges::sort(labels);
    return labels;
  })};
  std::erase(deps, "");
  if (catalogue.header) deps.insert(deps.begin(), StringList({absl::StrCat(":", kHeaderTarget)}));
  add("deps", absl::StrJoin(deps, " + "));
  return absl::StrCat("\n", Bracketed(absl::StrCat(LibraryRule(context), "("), arguments, ")"),
                      "\n");
}

}  // namespace

bool HasCcTargets(const Catalogue& catalogue) {
  return catalogue.header || std::ranges::any_of(catalogue.bundles, [](const Bundle& bundle) {
           return bundle.builds.bazel;
         });
}

// Each release of rules_cc has defs.bzl, but the newer ones deprecate it.
std::string CcLibraryLoad(const EmitContext& context) {
  if (!HasCcTargets(context.catalogue)) return "";
  const bool is_new = context.names_bazel_version && context.bazel_version.major_number >= 8;
  return absl::StrCat(context.is_region ? "# buildifier: disable=load-on-top\n" : "",
                      "load(\"@rules_cc//cc:", is_new ? "cc_library" : "defs", ".bzl\", ",
                      context.is_region ? "tfconfig_cc_library = " : "", "\"cc_library\")\n",
                      context.is_region ? "\n" : "");
}

std::string CcTargets(const EmitContext& context) {
  const Catalogue& catalogue = context.catalogue;
  std::string text = catalogue.header ? HeaderTargets(context, *catalogue.header) : "";
  for (const Bundle& bundle : catalogue.bundles) {
    if (bundle.builds.bazel) text += BundleTarget(context, bundle);
  }
  return text;
}

}  // namespace tfconfig
