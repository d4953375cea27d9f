#include "engine/builds/options/cmake_build.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/builds/cmake_folders.h"
#include "engine/catalogue/number.h"
#include "engine/syntax/bazel/label.h"

namespace tfconfig::options {
namespace {

// A project's own declaration of these two is an option like any other.
bool IsCmakesOwn(const std::string& name) {
  return cmake::IsReadByCmakeItself(name) && !name.starts_with("BUILD_") &&
         !name.ends_with("_ROOT");
}

// Empty if it is an option of the project.
std::string WhyLeftOut(const cmake::CacheEntry& option) {
  if (IsCmakesOwn(option.name)) return "belongs to CMake itself";
  if (option.is_cache_entry && option.help.empty() && !option.is_read)
    return "has no help and no reader: it seems meant for a dependency";
  return "";
}

Option OptionOf(const cmake::CacheEntry& from) {
  Option option{from.name, from.at, from.help, from.is_generated, from.is_read, from.chosen};
  const int self = from.chosen.variable();
  option.default_on = from.default_on.With(self, false);
  option.is_read |= cmake::IsReadByCmakeItself(from.name);
  option.available = option.takes_effect = from.result.With(self, true);
  option.forced_on = from.result.With(self, false) & from.declared;
  option.entry = &from;
  return option;
}

TextOption ValueOf(const cmake::CacheEntry& from) {
  TextOption value{.name = from.name, .at = from.at, .help = from.help, .entry = &from};
  std::map<std::string, Fact> defaults;
  for (const cmake::Item& item : from.initial) defaults[item.text] |= item.when;
  for (const auto& [text, when] : defaults) value.defaults.push_back({when, text});
  // Text that is compared with one word, such as "none", can well have others.
  if (!from.choices.empty() || from.compared_with.size() > 1) {
    value.choices = from.choices;
    for (const cmake::Item& item : value.defaults) AddOnce(value.choices, item.text);
    for (const std::string& word : from.compared_with) AddOnce(value.choices, word);
    value.type = SettingType::kChoice;
  } else if (!defaults.empty() && std::ranges::all_of(defaults, [](const auto& one) {
               return ParseNumber(one.first).has_value();
             })) {
    value.type = SettingType::kNumber;
  }
  return value;
}

// A refusal is a limit of the last option that must be on for it to happen.
void AddRefusal(const cmake::Refusal& refusal, const std::map<int, size_t>& indexes, Build& build) {
  if (refusal.when.variable() != Fact::kNoVariable)
    build.rules.push_back({refusal.at, !refusal.when, refusal.message});
  const Fact when = refusal.when.Surely();
  if (when.variable() == Fact::kNoVariable) return;
  const std::set<int> variables = when.Variables();
  for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
    if (!indexes.contains(*variable)) continue;
    Option& option = build.options[indexes.at(*variable)];
    if (option.is_generated || !when.Implies(option.self)) continue;
    option.available &= !when.With(*variable, true);
    return;
  }
}

}  // namespace

std::vector<std::string> OwnFiles(const bazel::FileTree& tree,
                                  absl::FunctionRef<bool(string_view)> test) {
  std::vector<std::string> paths;
  std::set<std::string> foreign;
  for (const auto& [folder, entries] : tree.folders()) {
    if (!folder.empty() &&
        (foreign.contains(ParentPath(folder)) || tree.HasWorkspaceFile(folder) ||
         tree.HasFile(folder, "CMakeCache.txt") || tree.HasFile(folder, kCatalogueFile))) {
      foreign.insert(folder);
      continue;
    }
    for (const DirectoryEntry& entry : entries) {
      if (entry.kind == FileKind::kFile && test(entry.name))
        paths.push_back(bazel::Below(folder, entry.name));
    }
  }
  std::ranges::stable_sort(paths, {},
                           [](const std::string& path) { return std::ranges::count(path, '/'); });
  return paths;
}

bool IsCmakeFile(string_view name) {
  return name == "CMakeLists.txt" || (absl::EndsWith(name, ".cmake") && name != kLocalCmakeFile);
}

std::optional<std::string> FindCmakeFolder(const bazel::FileTree& tree) {
  for (const char* folder : kUsualCmakeFolders) {
    if (tree.HasFile(folder, "CMakeLists.txt")) return folder;
  }
  return std::nullopt;
}

Build CmakeBuildOf(const cmake::Project& project, Diagram& diagram) {
  Build build;
  build.left_out = project.gaps;

  // One that is left out is like any unknown: it usually has its default.
  std::map<int, Fact> stand_ins;
  const auto settle = [&](Fact& fact) {
    fact = fact.Substituted([&](int variable) {
      return stand_ins.contains(variable) ? stand_ins[variable] : diagram.Variable(variable);
    });
  };
  for (const cmake::CacheEntry& option : project.options) {
    diagram.WorkOn(option.at);
    const std::string why = WhyLeftOut(option);
    if (why.empty() && option.is_boolean) {
      build.options.push_back(OptionOf(option));
      continue;
    }
    if (why.empty()) {
      build.values.push_back(ValueOf(option));
    } else {
      build.left_out.push_back({option.at, absl::StrCat(option.name, " ", why)});
    }
    const Fact usual = option.default_on.Substituted([](int) { return Fact(); });
    stand_ins[option.chosen.variable()] =
        diagram.Unknown(option.name, option.name).Choose(!usual, usual);
    if (option.is_boolean) build.stand_ins[option.name] = stand_ins[option.chosen.variable()];
  }
  for (Option& option : build.options) {
    diagram.WorkOn(option.at);
    for (Fact* fact :
         {&option.default_on, &option.takes_effect, &option.available, &option.forced_on})
      settle(*fact);
  }
  const std::map<int, size_t> indexes = IndexesByVariable(build.options);
  for (cmake::Refusal refusal : project.refusals) {
    diagram.WorkOn(refusal.at);
    settle(refusal.when);
    AddRefusal(refusal, indexes, build);
  }
  AssignMacros(project.macros, build.options);
  return build;
}

}  // namespace tfconfig::options
