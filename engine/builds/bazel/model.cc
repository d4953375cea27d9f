#include "engine/builds/bazel/model.h"

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/generated_text.h"
#include "engine/builds/bazel/catalogue_logic.h"
#include "engine/builds/bazel/platform_names.h"
#include "engine/catalogue/load/load.h"
#include "engine/solver/configuration.h"

namespace tfconfig::bazel {
namespace {

std::set<std::string> DeletedPackages(const RcConfigs& configs) {
  std::set<std::string> packages;
  for (const std::string& flag : configs.CommandLine("linux", {})) {
    string_view list = flag;
    if (!absl::ConsumePrefix(&list, "--deleted_packages=")) continue;
    for (const string_view name : absl::StrSplit(list, ',', absl::SkipEmpty()))
      packages.emplace(absl::StripPrefix(name, "//"));
  }
  return packages;
}

// A define can have the values that any setting tests it for, so all are read before any search.
void ResolveAllConditions(Workspace& workspace, Conditions& conditions) {
  using Kind = Target::Kind;
  for (const Package* package : workspace.packages()) {
    for (const std::string& name : package->names) {
      const Kind kind = package->targets.at(name)->kind;
      if (kind == Kind::kConfigSetting || kind == Kind::kAnyGroup || kind == Kind::kAllGroup) {
        conditions.Resolve(package->LabelOf(name));
      }
    }
  }
}

bool HasGeneratedTargets(const Catalogue& catalogue, Workspace& workspace, const Options& options) {
  const Target* check = workspace.Find(options.LabelOf(catalogue.LabelOf(kCheckTarget))).target;
  return check != nullptr && GeneratedText().Holds(check->caller.location());
}

// A switch has many spellings, and its formula needs those that the workspace uses.
void MentionAllValues(const Workspace& workspace, const WorkspaceRc& rc, Options& options) {
  for (const Package* package : workspace.packages()) {
    for (const std::string& name : package->names) {
      const Target& target = *package->targets.at(name);
      for (const auto& [option, value] : target.values) options.Native(option, value);
      for (const auto& [flag, value] : target.flag_values) options.BuildSetting(flag, value);
    }
  }
  for (const RcLine& line : rc.lines()) {
    std::vector<std::string> arguments;
    arguments.reserve(line.arguments.size());
    for (const RcWord& word : line.arguments) arguments.push_back(word.text);
    options.Read(arguments);
  }
}

}  // namespace

Model::Model(const Host& host, const std::string& root, BazelVersion version,
             const std::map<std::string, std::string>& repositories, const Catalogue* catalogue)
    // What one user has configured must not change what the project's files are found to do.
    : rc(host, root, {std::string(kLocalBazelrcFile)}),
      configs(rc),
      workspace(host, root, {version, repositories, DeletedPackages(configs)}),
      options(workspace, logic),
      conditions(workspace, options, version),
      table(catalogue != nullptr ? catalogue->platforms : BuiltInPlatforms()),
      builds(MakeBuilds(version, catalogue)) {}

Builds Model::MakeBuilds(BazelVersion version, const Catalogue* catalogue) {
  for (const Remark& gap : rc.gaps()) workspace.AddGap(gap);
  for (const Remark& gap : configs.gaps()) workspace.AddGap(gap);
  if (catalogue != nullptr && HasGeneratedTargets(*catalogue, workspace, options)) {
    MentionAllValues(workspace, rc, options);
    DefineGeneratedKeys(*catalogue, version, workspace, options, conditions);
  }
  ResolveAllConditions(workspace, conditions);
  const bool lists_platforms =
      catalogue != nullptr && catalogue->supported.location.file != nullptr;
  return {workspace, options,
          configs,   table,
          version,   lists_platforms ? SupportedPlatforms(*catalogue) : std::vector<Platform>()};
}

}  // namespace tfconfig::bazel
