#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/suggestions.h"
#include "engine/base/words.h"
#include "engine/catalogue/load/condition_parser.h"
#include "engine/catalogue/load/loader.h"

namespace tfconfig {
namespace {

bool CheckNewName(Loader& loader, const std::string& name, const Location& at) {
  const PlatformTable& table = loader.catalogue.platforms;
  if (!IsWord(name) || name != absl::AsciiStrToLower(name)) {
    loader.BadValue(at, absl::StrCat("'", name, "' cannot name a platform"),
                    "use small letters, digits and '_'");
    return false;
  }
  if (IsConditionKeyword(name) || name == "other" || name == "all" || table.FindPair(name) ||
      FindPart(table.systems, name) || FindPart(table.cpus, name)) {
    loader.BadValue(at, absl::StrCat("'", name, "' already has a meaning"), "choose another name");
    return false;
  }
  return true;
}

void RejectKeys(Loader& loader, const YamlNode& entry, std::initializer_list<string_view> keys,
                string_view owner) {
  for (const string_view key : keys) {
    if (!entry.Has(key)) continue;
    loader.diagnostics.Error("unknown-key", entry[key].key_location,
                             absl::StrCat("'", key, "' does not apply to '", entry.key, "'"),
                             absl::StrCat("it belongs to ", owner));
  }
}

void LoadSetting(Loader& loader, const YamlNode& entry, std::string& setting) {
  if (entry["bazel"].is_scalar() && loader.CheckLabel(entry["bazel"])) {
    setting = entry["bazel"].text;
  }
}

void LoadCmakeNames(Loader& loader, const YamlNode& list, std::vector<PlatformPart>& parts,
                    PlatformPart& part) {
  const bool is_cpu = &parts == &loader.catalogue.platforms.cpus;
  part.cmake_names.clear();
  for (const YamlNode* item : list.Scalars()) {
    const std::string name = is_cpu ? absl::AsciiStrToLower(item->text) : item->text;
    const auto owner = std::ranges::find_if(
        parts, [&](const PlatformPart& p) { return Contains(p.cmake_names, name); });
    if (!IsWord(name, "-.")) {
      loader.BadValue(item->location, absl::StrCat("CMake has no platform named '", name, "'"),
                      "use letters, digits, '_', '-' and '.'");
    } else if (owner != parts.end() && &*owner != &part) {
      loader.BadValue(item->location, absl::StrCat("'", name, "' already means ", owner->name),
                      absl::StrCat("first give ", owner->name, " a 'cmake' list without it"));
    } else {
      part.cmake_names.push_back(name);
    }
  }
}

void LoadCmakeVariables(const YamlNode& entry, std::map<std::string, std::string>& variables) {
  for (const YamlNode& variable : entry["cmake_variables"].children)
    variables[variable.key] = variable.text;
}

void LoadTraits(Loader& loader, const YamlNode& entry, bool is_os, PlatformPart& part) {
  LoadCmakeVariables(entry, part.cmake_variables);
  if (!is_os) {
    RejectKeys(loader, entry, {"built_on", "bazel_compiler", "cmake_compiler"}, "an OS");
    if (const auto bits = loader.ReadWord(entry["bits"], {"32", "64"}))
      part.has_32_bits = *bits == 0;
    return;
  }
  RejectKeys(loader, entry, {"bits"}, "a CPU");
  std::vector<std::string> systems =
      Mapped(loader.catalogue.platforms.systems, &PlatformPart::name);
  if (loader.ReadWord(entry["built_on"], systems)) part.built_on = entry["built_on"].text;
  if (entry["bazel_compiler"].is_scalar()) part.bazel_compiler = entry["bazel_compiler"].text;
  if (loader.ReadWord(entry["cmake_compiler"], {"GNU", "Clang", "AppleClang", "MSVC"}))
    part.cmake_compiler = entry["cmake_compiler"].text;
}

void LoadPart(Loader& loader, const YamlNode& entry, std::vector<PlatformPart>& parts, int index) {
  PlatformPart& part = parts[index];
  RejectKeys(loader, entry, {"bazel_flags", "bazel_cpus", "usual"}, "a row, such as linux_x86_64");
  LoadTraits(loader, entry, &parts == &loader.catalogue.platforms.systems, part);
  LoadSetting(loader, entry, part.config_setting);
  if (entry.Has("constraints")) part.constraints.clear();
  for (const YamlNode* label : entry["constraints"].Scalars()) {
    if (loader.CheckLabel(*label)) part.constraints.push_back(label->text);
  }
  if (entry.Has("cmake")) LoadCmakeNames(loader, entry["cmake"], parts, part);
  for (const YamlNode* alias : entry["aliases"].Scalars()) {
    if (CheckNewName(loader, alias->text, alias->location)) part.aliases.push_back(alias->text);
  }
}

void AddPart(Loader& loader, const YamlNode& entry) {
  const YamlNode& kind = entry["kind"];
  if (kind.text != "os" && kind.text != "cpu") {
    return loader.BadValue(kind.location, absl::StrCat("unknown kind '", kind.text, "'"),
                           "write os or cpu");
  }
  if (!CheckNewName(loader, entry.key, entry.key_location)) return;
  PlatformTable& table = loader.catalogue.platforms;
  std::vector<PlatformPart>& parts = kind.text == "os" ? table.systems : table.cpus;
  PlatformPart part{.name = entry.key};
  part.constraints = {absl::StrCat("@platforms//", kind.text, ":", entry.key)};
  part.cmake_names = {entry.key};
  if (kind.text == "os") part.cmake_names[0][0] = absl::ascii_toupper(entry.key[0]);
  parts.push_back(std::move(part));
  LoadPart(loader, entry, parts, static_cast<int>(parts.size()) - 1);
}

void LoadRow(Loader& loader, const YamlNode& entry) {
  PlatformTable& table = loader.catalogue.platforms;
  const std::optional<Platform> pair = table.FindPair(entry.key);
  if (!pair || pair->os == Platform::kOther || pair->cpu == Platform::kOther) {
    loader.UnknownName(
        entry.key_location, absl::StrCat("unknown platform '", entry.key, "'"),
        DidYouMean(entry.key, table.Names(),
                   "a new OS or CPU needs 'kind: os' or 'kind: cpu'; a new row is named OS_CPU"));
    return;
  }
  RejectKeys(
      loader, entry,
      {"constraints", "cmake", "aliases", "built_on", "bazel_compiler", "cmake_compiler", "bits"},
      "an OS or a CPU");
  auto row = std::ranges::find(table.rows, *pair, &PlatformRow::platform);
  if (row == table.rows.end()) row = table.rows.insert(row, {table.NameOf(*pair), *pair});
  LoadSetting(loader, entry, row->config_setting);
  LoadCmakeVariables(entry, row->cmake_variables);
  row->is_usual = ParseBoolean(entry["usual"].text).value_or(row->is_usual);
  if (entry.Has("bazel_flags")) row->bazel_flags.clear();
  for (const YamlNode* flag : entry["bazel_flags"].Scalars()) {
    if (loader.CheckPrintable(*flag)) row->bazel_flags.push_back(flag->text);
  }
  for (const YamlNode* value : entry["bazel_cpus"].Scalars()) {
    if (loader.CheckPrintable(*value)) row->bazel_cpus.push_back(value->text);
  }
}

}  // namespace

void LoadPlatforms(Loader& loader) {
  PlatformTable& table = loader.catalogue.platforms;
  std::vector<const YamlNode*> rows;
  for (const YamlNode* entry : loader.Entries("platforms", caps::kPlatformEntries)) {
    if (const std::optional<int> os = FindPart(table.systems, entry->key)) {
      LoadPart(loader, *entry, table.systems, *os);
    } else if (const std::optional<int> cpu = FindPart(table.cpus, entry->key)) {
      LoadPart(loader, *entry, table.cpus, *cpu);
    } else if ((*entry)["kind"].is_scalar()) {
      AddPart(loader, *entry);
    } else {
      rows.push_back(entry);
    }
  }
  for (const YamlNode* entry : rows) LoadRow(loader, *entry);
}

}  // namespace tfconfig
