// The `header` key.
#include <map>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/encoding.h"
#include "engine/base/path.h"
#include "engine/base/suggestions.h"
#include "engine/base/words.h"
#include "engine/catalogue/load/header_template.h"
#include "engine/catalogue/load/includes.h"
#include "engine/catalogue/load/names.h"
#include "engine/host/file_rules.h"

namespace tfconfig {
namespace {

using RulesByName = std::map<std::string, std::vector<MacroRule>>;

// A CMake variable is what it is in CMake, also where a C macro has the same name.
RulesByName VariablesOf(const Catalogue& catalogue) {
  RulesByName variables;
  for (const MacroRule& rule : catalogue.macros) variables[rule.name].push_back(rule);
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    const Feature& feature = catalogue.features[id];
    if (feature.builds.cmake)
      variables[feature.names.cmake] = {{feature.names.cmake, feature.location, id, "ON", "OFF"}};
  }
  for (const Selection* selection : catalogue.CommittedSettings()) {
    if (!selection->builds.cmake || selection->type == SettingType::kLabel) continue;
    MacroRule rule{
        .name = selection->cmake, .location = selection->location, .if_off = std::nullopt};
    std::vector<MacroRule>& rules = variables[rule.name] = {};
    if (!selection->is_choice()) {
      rule.selection = catalogue.atom(selection->values[0].atom).owner;
      rules.push_back(rule);
      continue;
    }
    for (const Selection::Value& value : selection->values) {
      rule.atom = value.atom;
      rule.if_on = value.spellings.cmake[0];
      rules.push_back(rule);
    }
  }
  return variables;
}

const SourceFile* ReadTemplateFile(Loader& loader, const YamlNode& node, const std::string& path) {
  if (!loader.CheckSlashes(node)) return nullptr;
  if (!IsProjectPath(path) || path != Printable(path)) {
    loader.BadValue(node.location, absl::StrCat("'", node.text, "' is outside the project's files"),
                    "give a path relative to the workspace, without '..'");
    return nullptr;
  }
  absl::StatusOr<std::string> text = loader.source->Read(path);
  if (!text.ok()) {
    loader.diagnostics.Error("template", node.location,
                             absl::StrCat("cannot read ", path, ": ", text.status().message()),
                             "name a file relative to the workspace, or remove 'template' to get a "
                             "header of all C macros");
    return nullptr;
  }
  const SourceFile& file = loader.catalogue.sources.Add(path, *std::move(text));
  if (const std::optional<std::string> fault = EncodingFault(file.text())) {
    loader.diagnostics.Error("template", {&file, 1, 0}, *fault, kEncodingAdvice);
    return nullptr;
  }
  for (int line = 1; file.OffsetOf({&file, line, 1}) < file.text().size(); ++line) {
    const string_view content = file.Line(line);
    if (Printable(content) == content) continue;
    loader.diagnostics.Error(
        "template", {&file, line, 1},
        IsUtf8(content) ? "this line holds a control character" : "this line is not UTF-8",
        "a BUILD file has to hold it too: save it as UTF-8 text");
    return nullptr;
  }
  return &file;
}

// The template alone says what the header has. A conventional macro was never asked for.
void ReportMacrosLeftOut(Loader& loader, const SourceFile& file) {
  absl::flat_hash_set<string_view> words;
  ForEachIdentifier(file.text(), [&](string_view word) { words.insert(word); });
  for (const MacroRule& rule : loader.catalogue.macros) {
    if (rule.is_conventional || !words.insert(rule.name).second) continue;
    loader.diagnostics.Warning(
        "template", rule.location,
        absl::StrCat("the header will not have ", rule.name, ", since ", file.name(),
                     " does not name it"),
        rule.is_value ? absl::StrCat("add the line '#define ", rule.name, " @", rule.name, "@'")
                      : absl::StrCat("add the line '#cmakedefine ", rule.name,
                                     "', or put the macro under 'brings: defines'"));
  }
}

void LoadTemplate(Loader& loader, const YamlNode& node, const std::vector<MacroRule>& values,
                  ConfigHeader& header) {
  header.template_path = JoinPath("", node.text);
  const SourceFile* file = ReadTemplateFile(loader, node, header.template_path);
  if (file == nullptr || !loader.refused_settings.empty()) return;
  RulesByName known = VariablesOf(loader.catalogue);
  for (const MacroRule& value : values) {
    const auto [first, is_new] = known.try_emplace(value.name, std::vector{value});
    if (!is_new)
      ReportDuplicate(value.name, first->second[0].location, value.location, loader.diagnostics);
  }
  const std::vector<std::string> names = Mapped(known, &RulesByName::value_type::first);
  HeaderTemplate parsed = ParseHeaderTemplate(*file, header.is_at_only);
  header.lines = std::move(parsed.lines);
  std::set<std::string> seen;
  Suggester suggester;
  for (const auto& [name, at] : parsed.variables) {
    if (!seen.insert(name).second) continue;
    if (known.contains(name)) {
      Append(header.rules, known[name]);
      continue;
    }
    const bool is_dollar = file->text()[file->OffsetOf(at)] == '$';
    loader.UnknownName(
        at,
        absl::StrCat("the catalogue has no value for '", name, "', so Bazel could not fill it in"),
        suggester.Suggest(name, names,
                          absl::StrCat("make it a CMake option or a C macro of the catalogue, or "
                                       "add it under 'header: values'",
                                       is_dollar ? "; 'at_only: true' leaves ${...} alone" : "")));
  }
  if (std::ranges::all_of(seen, [&](const std::string& name) { return known.contains(name); }))
    ReportMacrosLeftOut(loader, *file);
}

void ReportValuesWithoutHeader(Loader& loader) {
  for (const MacroRule& rule : loader.catalogue.macros) {
    if (!rule.is_value) continue;
    loader.diagnostics.Error(
        "missing-key", rule.location,
        absl::StrCat(rule.name, " carries a value, which needs a config header"),
        "add 'header:' and its path, such as mylib/config.h");
  }
}

}  // namespace

void LoadHeader(Loader& loader, NameClaims& claims) {
  const YamlNode& node = loader.Single({"header"});
  if (node.kind == YamlNode::Kind::kNull) return ReportValuesWithoutHeader(loader);
  const YamlNode& path = node.is_scalar() ? node : node["path"];
  if (!path.is_scalar()) {
    if (node.kind == YamlNode::Kind::kFaulty || node.Has("path")) return;
    loader.diagnostics.Error("missing-key", node.key_location, "the header has no 'path'",
                             "add the path by which sources include it, such as mylib/config.h");
    return;
  }
  ConfigHeader header{path.text, path.location};
  if (!IsWord(path.text, "-+./") || JoinPath("", path.text) != path.text ||
      !IsProjectPath(path.text) || !absl::StrContains(BaseName(path.text), '.')) {
    loader.BadValue(path.location, absl::StrCat("'", path.text, "' cannot be the path of a header"),
                    "write it as #include has it, such as mylib/config.h");
  }
  claims.Take("the header", {{&kTargets, std::string(kHeaderTarget), node.key_location}});
  header.is_at_only = ParseBoolean(node["at_only"].text).value_or(false);
  std::vector<MacroRule> values;
  for (const YamlNode& entry : node["values"].children) {
    loader.CheckPrintable(entry);
    values.push_back({.name = entry.key, .location = entry.key_location, .if_on = entry.text});
    claims.Take("the header", {{&kCMacros, entry.key, entry.key_location}});
  }
  if (node["template"].is_scalar()) {
    LoadTemplate(loader, node["template"], values, header);
  } else {
    header.rules = loader.catalogue.macros;
    Append(header.rules, values);
  }
  loader.catalogue.header = std::move(header);
}

}  // namespace tfconfig
