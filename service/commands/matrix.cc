
#include "engine/solver/matrix/matrix.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/quoting.h"
#include "engine/solver/encoding.h"
#include "engine/solver/profile.h"
#include "engine/solver/solve.h"
#include "service/api/outcome.h"
#include "service/commands/operations.h"
#include "service/workspace/build_flags.h"

namespace tfconfig {
namespace {

constexpr int kMaxGitHubJobs = 256;

// In the table's order for the default, and else as given. Empty after an error.
std::vector<Platform> ReadPlatforms(const Project& project, const std::string& list,
                                    Diagnostics& diagnostics) {
  const Catalogue& catalogue = project.catalogue;
  if (list.empty() || IsAllPlatforms(list)) return SupportedPlatforms(catalogue);
  std::vector<Platform> platforms;
  for (const string_view word : absl::StrSplit(list, ',')) {
    const std::string name(word);
    if (!project.FindPlatform(name, {}, diagnostics)) continue;
    // An OS means its first row on every host, or the matrix would depend on who makes it.
    const Platform platform = *catalogue.platforms.Find(name, {});
    if (Contains(platforms, platform)) continue;
    platforms.push_back(platform);
    if (Holds(catalogue, catalogue.supported.condition, {platform})) continue;
    diagnostics.Warning(
        "unsupported-platform", catalogue.supported.location,
        absl::StrCat(catalogue.platforms.NameOf(platform), " is not a supported platform"),
        "its rows are valid, but the project does not expect to build there");
  }
  return platforms;
}

void DropPlatformsWithoutRows(const Catalogue& catalogue, std::vector<Platform>& platforms,
                              Diagnostics& diagnostics) {
  if (catalogue.rules.empty() && catalogue.selections.empty()) return;
  std::erase_if(platforms, [&](Platform platform) {
    Encoding encoding(catalogue, platform);
    encoding.Require(CatalogueDemands(catalogue));
    if (encoding.sat().Solve()) return false;
    const std::string name = catalogue.platforms.NameOf(platform);
    diagnostics.Warning("no-row", {}, absl::StrCat("no configuration is valid on ", name),
                        absl::StrCat("`tfconfig check --platform=", name, "` says why"));
    return true;
  });
}

// On the first of the platforms that it is meant for and holds on.
std::optional<Configuration> RowOf(const Catalogue& catalogue, const Profile& profile,
                                   const std::vector<Platform>& platforms,
                                   Diagnostics& diagnostics) {
  const std::vector<Platform> own = PlatformsOf(catalogue, profile);
  bool is_tried = false;
  for (const Platform platform : platforms) {
    if (!profile.platform.empty() && !Contains(own, platform)) continue;
    is_tried = true;
    if (auto solution = Solve(catalogue, platform, RequestsOf(profile))) return solution;
  }
  const std::string start = absl::StrCat("the profile ", profile.name, " has no row: ");
  if (is_tried) {
    diagnostics.Warning("no-row", profile.location, start + "it holds on none of the platforms",
                        absl::StrCat("`tfconfig check --profile=", profile.name, "` says why"));
  } else {
    diagnostics.Note("no-row", profile.location, start + "it is for " + profile.platform, "");
  }
  return std::nullopt;
}

void Describe(const Catalogue& catalogue, const Configuration& configuration,
              const BuildFlags& flags, api::MatrixRow& row, Diagnostics& diagnostics) {
  row.set_platform(catalogue.platforms.NameOf(configuration.platform));
  row.set_os(catalogue.platforms.OsName(configuration.platform));
  row.set_cpu(row.platform().substr(row.os().size() + 1));
  row.set_bazel(ShellWords(flags.ForBazel(configuration, diagnostics)));
  row.set_cmake(ShellWords(flags.ForCmake(configuration)));
  for (FeatureId id = 0; id < catalogue.size(); ++id) {
    const std::string& name = catalogue.features[id].name;
    if (configuration.enabled[id]) row.add_features(name);
    if (configuration.switches[id] == Switch::kOn) row.add_enable(name);
    if (configuration.switches[id] == Switch::kOff) row.add_disable(name);
  }
  for (const Selection* selection : catalogue.CommittedSettings()) {
    const std::optional<std::string> value = ValueOf(catalogue, *selection, configuration);
    if (!value) continue;
    row.add_settings(absl::StrCat(selection->name, "=", *value));
    if (SwitchedValue(*selection, configuration) != nullptr) row.add_set(*row.settings().rbegin());
  }
  for (const AtomId id : catalogue.AssumedAtoms()) {
    const Atom& atom = catalogue.atom(id);
    if (atom.kind == Atom::Kind::kProbe) {
      *(configuration.enabled[id] ? row.add_probes() : row.add_without()) = atom.name;
    } else if (configuration.enabled[id]) {
      row.set_compiler(atom.name);
    }
  }
}

void AddRows(const Project& project, const std::vector<Platform>& platforms, api::Matrix& matrix,
             Diagnostics& diagnostics) {
  const Catalogue& catalogue = project.catalogue;
  const BuildFlags flags(project);
  std::vector<Configuration> profiles;
  for (const Profile& profile : catalogue.profiles) {
    std::optional<Configuration> solution = RowOf(catalogue, profile, platforms, diagnostics);
    if (!solution) continue;
    api::MatrixRow& row = *matrix.add_include();
    Describe(catalogue, *solution, flags, row, diagnostics);
    row.set_name(profile.name);
    row.set_profile(profile.name);
    profiles.push_back(*std::move(solution));
  }
  std::map<std::string, int> counts;
  for (const Configuration& configuration : CoverPairs(catalogue, platforms, profiles)) {
    api::MatrixRow& row = *matrix.add_include();
    Describe(catalogue, configuration, flags, row, diagnostics);
    row.set_name(absl::StrCat(row.platform(), ".", ++counts[row.platform()]));
  }
}

}  // namespace

api::Report Matrix(Host& host, const api::MatrixRequest& request) {
  return RunOperation([&](api::Report& report, Diagnostics& diagnostics) {
    const std::optional<Project> project =
        OpenProject(host, request.context(), Access::kRead, diagnostics);
    if (!project) return Outcome::kBadInput;
    const Catalogue& catalogue = project->catalogue;
    report.set_project(catalogue.project);
    std::vector<Platform> platforms =
        ReadPlatforms(*project, request.context().platform(), diagnostics);
    if (diagnostics.error_count() > 0) return Outcome::kBadInput;
    DropPlatformsWithoutRows(catalogue, platforms, diagnostics);
    if (platforms.empty()) {
      diagnostics.Error("holds-nowhere", {}, "no platform has a valid configuration",
                        "see 'supported' and 'rules' in the catalogue");
      return Outcome::kNo;
    }
    AddRows(*project, platforms, *report.mutable_matrix(), diagnostics);
    if (report.matrix().include_size() > kMaxGitHubJobs) {
      diagnostics.Warning(
          "many-rows", {},
          absl::StrCat("GitHub Actions runs at most ", kMaxGitHubJobs,
                       " jobs of a matrix, and this has ", report.matrix().include_size()),
          "name fewer platforms with --platform");
    }
    return diagnostics.error_count() > 0 ? Outcome::kBadInput : Outcome::kFine;
  });
}

}  // namespace tfconfig
