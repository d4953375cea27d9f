#include "engine/builds/bazel/model.h"

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/builds/bazel/catalogue_logic.h"
#include "engine/builds/bazel/fetched.h"
#include "engine/catalogue/load/load.h"
#include "engine/solver/configuration.h"

namespace tfconfig::bazel {
namespace {

PackageSet::Input LoadingOf(const Host& host, const Model::Input& input, const WorkspaceRc& rc,
                            const RcConfigs& configs) {
  std::optional<bool> enables_workspace;
  if (bool truth = false;
      absl::SimpleAtob(configs.CommonValue("enable_workspace").value_or(""), &truth))
    enables_workspace = truth;
  PackageSet::Input loading{.repositories = input.repositories,
                            .tree = input.tree,
                            .loads_packages = input.loads_packages};
  loading.options = {
      .version = input.version,
      .runs_workspace_file =
          !input.is_version_stated || input.version.RunsWorkspaceFile(enables_workspace),
      .adds_default_repositories = input.version.RunsWorkspaceFile(enables_workspace),
      .lacks_language_rules =
          input.is_version_stated && input.version.LacksLanguageRules() &&
          configs.CommonValue("incompatible_autoload_externally").value_or("").empty(),
      .tries_placeholders = input.admits_guesses};
  for (const std::string& list : configs.CommonValues("deleted_packages")) {
    for (const string_view name : absl::StrSplit(list, ',', absl::SkipEmpty()))
      loading.deleted_packages.emplace(absl::StripPrefix(name, "//"));
  }
  loading.injects_repositories = std::ranges::any_of(rc.lines(), [](const RcLine& line) {
    return std::ranges::any_of(line.arguments, [](const RcWord& word) {
      return word.text.starts_with("--inject_repository");
    });
  });
  if (input.admits_guesses) loading.fetched = FindFetchedRepositories(host, input.root, configs);
  return loading;
}

Flags::Setting FlagSettingOf(const Host& host, const Model::Input& input,
                             const RcConfigs& configs) {
  const std::string path =
      JoinPath(input.root, configs.CommonValue("platform_mappings").value_or("platform_mappings"));
  return {configs.CommonValues("flag_alias"), ParsePlatformMappings(host.Read(path).value_or("")),
          input.admits_guesses};
}

// A define can have the values that any setting tests it for, so all are read before any search.
void ResolveAllConditions(PackageSet& loaded, Conditions& conditions) {
  using Kind = Target::Kind;
  for (const Package* package : loaded.packages()) {
    for (const std::string& name : package->config_names) {
      const Kind kind = package->targets.at(name)->kind;
      if (kind == Kind::kConfigSetting || kind == Kind::kAnyGroup || kind == Kind::kAllGroup) {
        conditions.Resolve(package->LabelOf(name));
      }
    }
  }
}

bool HasGeneratedTargets(const Catalogue& catalogue, PackageSet& loaded, const Flags& options) {
  const Target* check = loaded.Find(options.LabelOf(catalogue.LabelOf(kCheckTarget))).target;
  return check != nullptr && GeneratedText().Holds(check->caller.location());
}

// Many values can set a switch, and its formula needs those that the workspace uses.
void MentionAllValues(const PackageSet& loaded, const WorkspaceRc& rc, Flags& options) {
  for (const Package* package : loaded.packages()) {
    for (const std::string& name : package->config_names) {
      const Target& target = *package->targets.at(name);
      for (const auto& [option, value] : target.values) options.Native(option, value);
      for (const auto& [flag, value] : target.flag_values)
        options.BuildSetting(flag, value, {package->repository, package->name});
    }
  }
  for (const RcLine& line : rc.lines()) options.Read(Mapped(line.arguments, &RcWord::text));
}

}  // namespace

Model::Model(const Host& host, const Input& input)
    // What one user has configured must not change what the project's files are found to do.
    : rc(host, input.root,
         {input.catalogue != nullptr ? input.catalogue->local_bazelrc
                                     : std::string(kLocalBazelrcFile)},
         input.version),
      configs(rc),
      loaded(host, input.root, LoadingOf(host, input, rc, configs)),
      options(loaded, logic, FlagSettingOf(host, input, configs)),
      conditions(loaded, options, input.version),
      table(input.catalogue != nullptr ? input.catalogue->platforms : BuiltInPlatforms()),
      builds(MakeBuilds(input)) {}

Builds Model::MakeBuilds(const Input& input) {
  const Catalogue* const catalogue = input.catalogue;
  for (const Remark& gap : rc.gaps()) loaded.AddGap(gap);
  for (const Remark& gap : configs.gaps()) loaded.AddGap(gap);
  if (catalogue != nullptr && HasGeneratedTargets(*catalogue, loaded, options)) {
    MentionAllValues(loaded, rc, options);
    DefineGeneratedKeys(*catalogue, input.version, loaded, options, conditions);
  }
  ResolveAllConditions(loaded, conditions);
  std::vector<Platform> offered = input.offered;
  if (catalogue != nullptr && catalogue->supported.location.file != nullptr)
    Append(offered, SupportedPlatforms(*catalogue));
  return {loaded, options, configs, table, input.version, offered};
}

}  // namespace tfconfig::bazel
