// The `probes` key, and the probes that every catalogue has.
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/version_text.h"
#include "engine/base/words.h"
#include "engine/catalogue/load/document.h"
#include "engine/catalogue/load/names.h"

namespace tfconfig {
namespace {

Probe& AddProbe(Loader& loader, const std::string& name, const Location& at, bool is_assumed) {
  Catalogue& catalogue = loader.catalogue;
  const AtomId id = loader.AddAtom({.kind = Atom::Kind::kProbe,
                                    .name = name,
                                    .location = at,
                                    .owner = static_cast<int>(catalogue.probes.size()),
                                    .default_on = {Constant(is_assumed), at},
                                    .manual = true,
                                    .manual_location = at});
  catalogue.probe_ids[name] = id;
  return catalogue.probes.emplace_back(Probe{.atom = id});
}

// Empty unless the scalar has only letters, digits, '_' and `others`.
std::string ReadName(Loader& loader, const YamlNode& scalar, string_view others, string_view what,
                     std::string help) {
  if (!scalar.is_scalar() || IsWord(scalar.text, others)) return scalar.text;
  loader.BadValue(scalar.location, absl::StrCat("'", scalar.text, "' is not ", what),
                  std::move(help));
  return "";
}

void ReadPackage(Loader& loader, const YamlNode& node, Probe& probe) {
  const YamlNode& package = node["package"];
  if (!package.is_scalar()) {
    for (const string_view key : {"components", "targets"}) {
      if (!node.Has(key) || node.Has("package")) continue;
      loader.BadValue(node[key].key_location, absl::StrCat("'", key, "' needs 'package'"),
                      "name the package");
    }
    return;
  }
  const std::vector<std::string> words = absl::StrSplit(package.text, ' ', absl::SkipEmpty());
  if (words.empty() || words.size() > 2 || !IsWord(words[0], "-.+") ||
      (words.size() == 2 && !IsVersion(words[1]))) {
    return loader.BadValue(package.location,
                           absl::StrCat("'", package.text, "' is not a package and its version"),
                           "write ZLIB, or ZLIB 1.2 for that version or a later one");
  }
  probe.package = words[0];
  if (words.size() == 2) probe.version = words[1];
  for (const YamlNode* item : node["components"].Scalars()) {
    probe.components.push_back(
        ReadName(loader, *item, "-.+", "a component", "write several as [a, b]"));
  }
  for (const YamlNode* item : node["targets"].Scalars())
    probe.targets.push_back(ReadName(loader, *item, "-.+:", "a target", "write several as [a, b]"));
  if (node.Has("targets")) return;
  for (const std::string& part :
       probe.components.empty() ? std::vector{words[0]} : probe.components)
    probe.targets.push_back(absl::StrCat(probe.package, "::", part));
}

void ReadCmakeTests(Loader& loader, const YamlNode& node, Probe& probe) {
  ReadPackage(loader, node, probe);
  probe.compiler_flag = ReadName(loader, node["compiler_flag"], "-+=.,:/ ", "a compiler option",
                                 "write it as on a command line, without quotes");
  probe.header =
      ReadName(loader, node["header"], "-+./", "a header", "write its path, without < > or quotes");
  probe.library = ReadName(loader, node["library"], "-+.", "a library", "write its name alone");
  if (probe.library.starts_with("-")) {
    loader.BadValue(node["library"].location, absl::StrCat("'", probe.library, "' is an option"),
                    "write the library's name, without -l");
  }
  YamlNode variable = node["variable"];
  const bool is_in_environment =
      absl::StartsWith(variable.text, "ENV{") && absl::EndsWith(variable.text, "}");
  if (is_in_environment) variable.text = variable.text.substr(4, variable.text.size() - 5);
  probe.variable = ReadName(loader, variable, "-.+", "a variable", "write NAME or ENV{NAME}");
  if (is_in_environment) probe.variable = absl::StrCat("ENV{", probe.variable, "}");

  const std::vector<std::string> families = {"gcc", "clang", "apple_clang", "clang_cl", "msvc"};
  const YamlNode& oldest = node["compiler_at_least"];
  for (const YamlNode& entry : oldest.children) {
    if (!Contains(families, entry.key))
      ReportUnknownKey(oldest, entry, families, loader.diagnostics);
    if (entry.is_scalar() && !IsVersion(entry.text)) {
      loader.BadValue(entry.location, absl::StrCat("'", entry.text, "' is not a version"),
                      "write numbers with dots between them, such as 12.1");
    }
    probe.oldest_compilers.emplace_back(entry.key, entry.text);
  }
}

void LoadProbe(Loader& loader, const YamlNode& node) {
  Probe& probe = AddProbe(loader, node.key, node.key_location,
                          ParseBoolean(node["assume"].text).value_or(true));
  loader.catalogue.atom(probe.atom).help = loader.OneLine(node["help"]);
  if (const YamlNode& bazel = node["bazel"]; bazel.is_scalar()) {
    const std::optional<bool> constant = ParseBoolean(bazel.text);
    probe.can_hold.bazel = constant.value_or(true);
    if (!constant.has_value() && loader.CheckLabel(bazel)) probe.bazel_condition = bazel.text;
  }
  const YamlNode& cmake = node["cmake"];
  if (cmake.kind == YamlNode::Kind::kMap) return ReadCmakeTests(loader, cmake, probe);
  if (!cmake.is_scalar()) return;
  const std::optional<bool> constant = ParseBoolean(cmake.text);
  probe.can_hold.cmake = constant.value_or(true);
  if (constant.has_value()) return;
  loader.BadValue(
      cmake.location, "'cmake' needs true, false or a test",
      absl::StrCat("write {package: ", cmake.text, "} or {variable: ", cmake.text, "}"));
}

Selection* FindCompilers(Catalogue& catalogue) {
  const auto found =
      std::ranges::find_if(catalogue.selections, [](const Selection& one) { return !one.setting; });
  return found == catalogue.selections.end() ? nullptr : &*found;
}

AtomId AddCompiler(Loader& loader, string_view family, const Location& at) {
  Catalogue& catalogue = loader.catalogue;
  Selection* compilers = FindCompilers(catalogue);
  Atom atom{.kind = Atom::Kind::kValue,
            .name = std::string(family),
            .location = at,
            .owner = compilers != nullptr ? catalogue.atom(compilers->values[0].atom).owner
                                          : static_cast<int>(catalogue.selections.size()),
            .manual = true,
            .manual_location = at};
  if (compilers == nullptr) {
    compilers = &catalogue.selections.emplace_back(
        Selection{.name = "the compiler", .location = at, .is_decisive = true});
  }
  const AtomId id = loader.AddAtom(std::move(atom));
  compilers->values.push_back({.atom = id, .text = std::string(family)});
  return id;
}

string_view UsualFamilyOf(const PlatformPart& system) {
  if (system.cmake_compiler == "MSVC") return "msvc";
  return system.cmake_compiler == "GNU" ? "gcc" : "clang";
}

// Their defaults and limits only say what tfconfig assumes. A build takes the compiler that it has.
void FinishCompilers(Loader& loader) {
  Catalogue& catalogue = loader.catalogue;
  Selection* compilers = FindCompilers(catalogue);
  if (compilers == nullptr) return;
  const Location at = compilers->location;
  const AtomId other = AddCompiler(loader, kOtherCompiler, at);
  const auto add = [&](Formula when, const PlatformPart& system) {
    const Selection::Value* value = compilers->Find(UsualFamilyOf(system));
    const AtomId id = value != nullptr ? value->atom : other;
    compilers->defaults.push_back({{when, at}, catalogue.atom(id).name, "", id});
  };
  const PlatformPart& unlisted = catalogue.platforms.SystemOf({});
  std::vector<Formula> with_msvc;
  for (int os = 0; os < std::ssize(catalogue.platforms.systems); ++os) {
    const PlatformPart& system = catalogue.platforms.systems[os];
    const Formula is_it = catalogue.logic.Is(Term{Term::Kind::kOs, os}.test());
    if (UsualFamilyOf(system) != UsualFamilyOf(unlisted)) add(is_it, system);
    if (UsualFamilyOf(system) == "msvc" || system.name == "windows") with_msvc.push_back(is_it);
  }
  add(Logic::kTrue, unlisted);
  for (const Selection::Value& value : compilers->values) {
    if (value.text == "msvc" || value.text == "clang_cl")
      catalogue.atom(value.atom).platforms.push_back({catalogue.logic.AnyOf(with_msvc), at});
  }
}

}  // namespace

Nodes LoadProbes(Loader& loader) {
  Nodes nodes;
  for (const YamlNode* entry : loader.Entries("probes")) {
    if (!loader.CheckName(*entry, "probe")) continue;
    const std::string& name = entry->key;
    const string_view meaning =
        loader.catalogue.settings.Find(name) ? "a setting" : loader.MeaningOf(name);
    if (meaning.empty()) {
      LoadProbe(loader, *entry);
      nodes.push_back(entry);
    } else {
      loader.BadValue(entry->key_location,
                      absl::StrCat("'", name, "' cannot name a probe: it is ", meaning),
                      absl::StrCat("choose another name, such as has_", name));
    }
  }
  return nodes;
}

std::optional<AtomId> BuiltInProbe(Loader& loader, string_view name, const Location& at) {
  if (Contains(kCompilerFamilies, name))
    return loader.catalogue.probe_ids[name] = AddCompiler(loader, name, at);
  if (name != kTopLevelProbe) return std::nullopt;
  Probe& probe = AddProbe(loader, std::string(name), at, true);
  probe.is_top_level = true;
  return probe.atom;
}

void FinishProbes(Loader& loader, const Nodes& nodes, NameClaims& claims) {
  for (const YamlNode* node : nodes)
    claims.Take(node->key, {{&kTargets, node->key, node->key_location}});
  FinishCompilers(loader);
}

}  // namespace tfconfig
