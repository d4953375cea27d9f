#include "engine/builds/bazel/model.h"

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/generated_text.h"
#include "engine/builds/bazel/catalogue_logic.h"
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
void ResolveAllConditions(PackageSet& loaded, Conditions& conditions) {
  using Kind = Target::Kind;
  for (const Package* package : loaded.packages()) {
    for (const std::string& name : package->names) {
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
    for (const std::string& name : package->names) {
      const Target& target = *package->targets.at(name);
      for (const auto& [option, value] : target.values) options.Native(option, value);
      for (const auto& [flag, value] : target.flag_values) options.BuildSetting(flag, value);
    }
  }
  for (const RcLine& line : rc.lines()) options.Read(Mapped(line.arguments, &RcWord::text));
}

}  // namespace

Model::Model(const Host& host, const std::string& root, BazelVersion version,
             const std::map<std::string, std::string>& repositories, const Catalogue* catalogue)
    // What one user has configured must not change what the project's files are found to do.
    : rc(host, root, {std::string(kLocalBazelrcFile)}),
      configs(rc),
      loaded(host, root, {version, repositories, DeletedPackages(configs)}),
      options(loaded, logic),
      conditions(loaded, options, version),
      table(catalogue != nullptr ? catalogue->platforms : BuiltInPlatforms()),
      builds(MakeBuilds(version, catalogue)) {}

Builds Model::MakeBuilds(BazelVersion version, const Catalogue* catalogue) {
  for (const Remark& gap : rc.gaps()) loaded.AddGap(gap);
  for (const Remark& gap : configs.gaps()) loaded.AddGap(gap);
  if (catalogue != nullptr && HasGeneratedTargets(*catalogue, loaded, options)) {
    MentionAllValues(loaded, rc, options);
    DefineGeneratedKeys(*catalogue, version, loaded, options, conditions);
  }
  ResolveAllConditions(loaded, conditions);
  const bool lists_platforms =
      catalogue != nullptr && catalogue->supported.location.file != nullptr;
  return {loaded,  options,
          configs, table,
          version, lists_platforms ? SupportedPlatforms(*catalogue) : std::vector<Platform>()};
}

}  // namespace tfconfig::bazel
