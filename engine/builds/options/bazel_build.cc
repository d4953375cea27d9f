#include "engine/builds/options/bazel_build.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"
#include "engine/builds/bazel/platform_names.h"
#include "engine/builds/options/bazel_option.h"
#include "engine/builds/options/names.h"

namespace tfconfig::options {

BazelInput::BazelInput(bazel::Model& model)
    : loaded(model.loaded),
      configs(model.configs),
      flags(model.options),
      conditions(model.conditions),
      table(model.table) {
  const std::vector<bazel::BuildPlatform>& platforms = model.builds.platforms();
  for (const PlatformRow& row : table.rows)
    rows.push_back(std::ranges::find(platforms, row.platform, &bazel::BuildPlatform::row)->values);
  for (const std::string& name : configs.names()) {
    if (bazel::IsOnlyPlatformWords(table, name) ||
        Contains(platforms, std::vector{"--config=" + name}, &bazel::BuildPlatform::flags))
      platform_configs.insert(name);
  }
}

void BazelInput::LeaveOutRc() {
  const auto is_free = [&](const auto& entry) {
    return flags.logic().variable(entry.first).is_free();
  };
  std::ranges::copy_if(rows[0], std::inserter(from_rc, from_rc.end()), is_free);
  for (Assignment& row : rows) std::erase_if(row, is_free);
}

Assignment BazelOption::StateFor(bool is_on) const {
  Assignment state = {{side(!is_on).setting.variable, 0}};
  state[side(is_on).setting.variable] = side(is_on).setting.value;
  return state;
}

OptionIndex::OptionIndex(const std::vector<BazelOption>& switches) {
  for (size_t i = 0; i < switches.size(); ++i) {
    for (const bool on : {true, false}) indexes_.emplace(switches[i].side(on).setting.variable, i);
  }
}

std::set<size_t> OptionIndex::Using(const std::vector<VariableId>& variables) const {
  std::set<size_t> found;
  for (const VariableId variable : variables) {
    for (auto [entry, end] = indexes_.equal_range(variable); entry != end; ++entry)
      found.insert(entry->second);
  }
  return found;
}

std::set<size_t> OptionIndex::Using(const Assignment& values) const {
  return Using(Mapped(values, [](const auto& entry) { return entry.first; }));
}

void ForEachTarget(const bazel::PackageSet& loaded,
                   absl::FunctionRef<void(const std::string& label, const bazel::Target&)> visit) {
  std::vector<const bazel::Package*> packages;
  for (const auto& package : loaded.loaded_packages()) {
    if (package->file == nullptr) continue;
    // Not those that are built in, lie outside, or are meant for a download.
    const std::string& path = package->file->name();
    if (!path.starts_with("@") && !path.starts_with("../") && BaseName(path).starts_with("BUILD"))
      packages.push_back(package.get());
  }
  std::ranges::stable_sort(packages, {}, [](const bazel::Package* package) {
    return std::tuple(package->repository, std::ranges::count(package->name, '/'), package->name);
  });
  for (const bazel::Package* package : packages) {
    for (const std::string& name : package->names)
      visit(package->LabelOf(name), *package->targets.at(name));
  }
}

std::string CommentAbove(const Location& at, string_view subject) {
  constexpr size_t kMaxLength = 100;
  constexpr int kMaxLines = 30;  // A longer comment is about more than one option.
  std::string text;
  for (int line = at.line - 1; line > 0; --line) {
    string_view comment = absl::StripAsciiWhitespace(at.file->Line(line));
    if (!absl::ConsumePrefix(&comment, "#") || comment.empty()) break;
    if (at.line - line > kMaxLines) return "";
    text = absl::StrCat(absl::StripAsciiWhitespace(comment).substr(0, 2 * kMaxLength),
                        text.empty() ? "" : " ", text);
  }
  const string_view sentence = absl::StripSuffix(string_view(text).substr(0, text.find(". ")), ".");
  // A comment on the switch that turns it off, or a command line, would make misleading help.
  const bool is_apt = sentence.size() <= kMaxLength && !absl::StrContains(sentence, "--") &&
                      !absl::StrContains(sentence, '/') && !absl::StrContains(sentence, ':') &&
                      !IsNegated(sentence) && ShareAWord(subject, sentence);
  return is_apt ? std::string(sentence) : "";
}

BazelBuild BazelBuildOf(const BazelInput& input, const Catalogue* catalogue, Diagram& diagram) {
  // This loads the repositories that keys lie in.
  for (const bazel::Package* package : input.loaded.packages()) {
    for (const bazel::SelectUse& use : package->selects) input.conditions.Match(use.select);
  }
  BazelBuild build;
  std::vector<BazelOption> switches = FindOptions(input, catalogue, build.values);
  AssignConfigs(input, diagram, switches, build);
  ReadSelects(input, diagram, switches, build);
  return build;
}

}  // namespace tfconfig::options
