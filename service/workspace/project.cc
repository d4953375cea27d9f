#include "service/workspace/project.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "emitters/emitters.h"
#include "engine/base/encoding.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/base/quoting.h"
#include "engine/base/suggestions.h"
#include "engine/builds/bazel/file_tree.h"
#include "engine/catalogue/load/load.h"
#include "engine/catalogue/old_names.h"
#include "engine/catalogue/setting_value.h"
#include "engine/configure/detectors/detectors.h"
#include "engine/host/file_rules.h"
#include "engine/host/spelling.h"
#include "service/api/outcome.h"
#include "service/workspace/local_files.h"
#include "service/workspace/own_catalogue.h"
#include "service/workspace/tree_state.h"
#include "service/workspace/typed_paths.h"

namespace tfconfig {
namespace {

struct ChosenCatalogue {
  CatalogueSource source;
  std::optional<BuiltIn> built_in;
};

std::optional<ChosenCatalogue> NamedCatalogue(const Workspace& workspace, const std::string& name,
                                              Diagnostics& diagnostics) {
  const Host& host = workspace.host();
  const std::vector<std::string> built_ins = BuiltInCatalogueNames();
  if (Contains(built_ins, name)) {
    BuiltIn chosen = ChooseBuiltIn(host, workspace.root(), name);
    if (chosen.is_for_other_checkout) {
      diagnostics.Warning(
          "built-in-catalogue", {},
          absl::StrCat(name, " is not the catalogue of this checkout, which is ", chosen.checkout),
          "without --catalogue, tfconfig goes by the checkout's own files");
    }
    return ChosenCatalogue{chosen.source, chosen};
  }
  const FileKind kind = host.KindOf(PathFromHere(host, name));
  if (kind == FileKind::kMissing || kind == FileKind::kDirectory) {
    UsageError(
        diagnostics, absl::StrCat("there is no catalogue '", name, "'"),
        workspace.HasFile(name)
            ? "the workspace has one, but the path starts at the current folder"
            : DidYouMean(name, built_ins,
                         "--catalogue takes a file, tensorflow-1, tensorflow-2, a release such as "
                         "tensorflow-2.15, or litert"));
    return std::nullopt;
  }
  return ChosenCatalogue{{&host, workspace.root(), PathInWorkspace(workspace, name)}};
}

// A file that shows the folder to be, or to lie in, a Bazel or CMake project. Else empty.
std::string FindSignOfProject(const Workspace& workspace) {
  constexpr string_view kCmakeLists = "CMakeLists.txt";
  for (const string_view name : bazel::kWorkspaceFiles) {
    if (workspace.HasFile(name)) return std::string(name);
  }
  for (const string_view name :
       {"BUILD", "BUILD.bazel", "CMakeLists.txt", "build/cmake/CMakeLists.txt"}) {
    if (workspace.HasFile(name)) return std::string(name);
  }
  bool has_other_files = false;
  for (const DirectoryEntry& entry : workspace.host().ListReadable(workspace.root())) {
    has_other_files |= entry.name[0] != '.' && !entry.name.starts_with("tfconfig");
    if (workspace.HasFile(JoinPath(entry.name, kCmakeLists)))
      return JoinPath(entry.name, kCmakeLists);
  }
  for (std::string folder = workspace.root(); has_other_files && folder != ParentPath(folder);) {
    folder = ParentPath(folder);
    std::string path = RelativePath(JoinPath(folder, kCmakeLists), workspace.root());
    if (workspace.HasFile(path)) return path;
  }
  return "";
}

std::optional<ChosenCatalogue> FindCatalogue(const Workspace& workspace, const std::string& given,
                                             Access access, Diagnostics& diagnostics) {
  if (!given.empty()) return NamedCatalogue(workspace, given, diagnostics);
  const int earlier_errors = diagnostics.error_count();
  const std::optional<StampedCatalogue> own = OwnCatalogue(workspace, diagnostics);
  if (diagnostics.error_count() > earlier_errors) return std::nullopt;
  if (own && own->exists) return ChosenCatalogue{{&workspace.host(), workspace.root(), own->path}};
  if (workspace.HasFile("tfconfig.yml")) {
    UsageError(diagnostics, "there is a tfconfig.yml, but the catalogue is called tfconfig.yaml",
               "rename it");
    return std::nullopt;
  }
  if (own) {
    ReportMissing(*own, diagnostics);
    return std::nullopt;
  }
  BuiltIn chosen = ChooseBuiltIn(workspace.host(), workspace.root(), "");
  if (!chosen.misfit.empty()) {
    UsageError(diagnostics,
               absl::StrCat("no built-in catalogue fits this checkout of ", chosen.checkout, ": ",
                            chosen.misfit),
               "use its own ./configure, or name a release's catalogue, as in "
               "--catalogue=tensorflow-2.15");
    return std::nullopt;
  }
  const bool may_not_fit = access >= Access::kCompare && chosen.checkout.empty();
  if (const std::string sign = may_not_fit ? FindSignOfProject(workspace) : ""; !sign.empty()) {
    UsageError(diagnostics,
               absl::StrCat("there is no ", kCatalogueFile,
                            " here, and no built-in catalogue fits "
                            "this project, which has ",
                            sign),
               "write a catalogue with `tfconfig import`, or name one with --catalogue");
    return std::nullopt;
  }
  diagnostics
      .Note(
          "built-in-catalogue", {},
          absl::StrCat("no ", kCatalogueFile, " here; using the built-in catalogue ", chosen.name),
          "")
      .role = Role::kPreamble;
  return ChosenCatalogue{chosen.source, chosen};
}

void CheckBazelVersionFile(const Workspace& workspace, Diagnostics& diagnostics) {
  const SourceFile file(".bazelversion", "");
  const auto text = workspace.host().Read(JoinPath(workspace.root(), file.name()));
  if (const std::optional<std::string> fault = EncodingFault(text.value_or("")))
    diagnostics.Warning("file", {&file, 1, 0}, *fault, kEncodingAdvice);
}

std::optional<Project> Load(Workspace workspace, const api::Context& context, Access access,
                            Diagnostics& diagnostics) {
  std::optional<ChosenCatalogue> chosen =
      FindCatalogue(workspace, context.catalogue(), access, diagnostics);
  if (!chosen) return std::nullopt;
  std::optional<Catalogue> catalogue = LoadCatalogue(chosen->source, diagnostics);
  if (!catalogue) return std::nullopt;
  if (!catalogue->bazel_version) CheckBazelVersionFile(workspace, diagnostics);
  const std::string& path = chosen->source.path;
  std::string name = IsProjectPath(path) ? path : BaseName(path);
  if (chosen->built_in) name = chosen->built_in->name + ".yaml";
  Project project{std::move(workspace), *std::move(catalogue), std::move(chosen->built_in),
                  std::move(name)};
  if (access >= Access::kCompare && RefuseBelowBazelTop(project, diagnostics)) return std::nullopt;
  return project;
}

void ReadOwnRcFiles(Project& project) {
  if (!FollowsOwnFiles(project)) return;
  project.own_rc = ReadOwnRc(project, "");
  Diagnostics ignored;  // The commands that write it report a file that cannot be read.
  const Revision local{.before = project.workspace.Read(project.catalogue.local_bazelrc, ignored)};
  if (IsForeign(local)) project.foreign_rc = ReadOwnRc(project, *local.before);
}

}  // namespace

std::optional<Catalogue> LoadCatalogue(const CatalogueSource& source, Diagnostics& diagnostics) {
  return LoadCatalogue(source, {AllDetectors(), AllEmitters()}, diagnostics);
}

std::optional<Workspace> OpenWorkspace(Host& host, const api::Context& context, Access access,
                                       Diagnostics& diagnostics) {
  std::optional<Workspace> workspace = Workspace::Find(host, context, diagnostics);
  if (workspace && access == Access::kWrite && !workspace->Lock(diagnostics)) return std::nullopt;
  return workspace;
}

bool RefuseBelowBazelTop(const Project& project, Diagnostics& diagnostics) {
  const Workspace& workspace = project.workspace;
  const std::optional<std::string> top = workspace.BazelTopAbove();
  if (!top || project.catalogue.FindOutput(OutputKind::kBuild) == nullptr) return false;
  diagnostics.Error("inner-folder", {},
                    absl::StrCat("this folder lies inside the Bazel workspace in ", *top,
                                 ", and Bazel's labels and rc files start there"),
                    absl::StrCat("run the command there with `--catalogue=",
                                 ShellWord(RelativePath(
                                     JoinPath(workspace.root(), project.catalogue_name), *top)),
                                 "`, or for CMake alone write "
                                 "'outputs: {bazelrc: false, build: false, bzl: false}'"));
  return true;
}

BazelVersion Project::TargetBazel() const { return NamedBazel().value_or(kNewestBazel); }

std::optional<BazelVersion> Project::NamedBazel() const {
  if (catalogue.bazel_version) return catalogue.bazel_version;
  return ReadBazelVersion(workspace.host(), workspace.root());
}

Platform Project::HostPlatform() const {
  return catalogue.platforms.OfMachine(workspace.host().Describe());
}

std::optional<FeatureId> Project::FindFeature(const std::string& name,
                                              Diagnostics& diagnostics) const {
  const std::optional<FeatureId> feature = catalogue.FindByAnyName(name);
  if (ReportOldName(catalogue, name, {}, diagnostics) || feature) return feature;
  const std::string subject = name.substr(0, name.find('='));
  const auto spelled = std::ranges::find(catalogue.features, name,
                                         [](const Feature& one) { return one.names.cmake; });
  if (catalogue.settings.Find(subject)) {
    diagnostics.Error("unknown-name", {}, absl::StrCat(subject, " is a setting, not a feature"),
                      absl::StrCat("`tfconfig set ", subject, "=VALUE` gives it a value"));
  } else if (spelled != catalogue.features.end()) {
    diagnostics.Error("unknown-name", {}, absl::StrCat(name, " is a CMake option"),
                      absl::StrCat("its feature is called ", spelled->name));
  } else if (catalogue.probe_ids.contains(name)) {
    diagnostics.Error("unknown-name", {},
                      absl::StrCat(name, " is a probe, which a build finds out for itself"),
                      absl::StrCat("--assume=", name, "=false makes tfconfig solve without it"));
  } else {
    std::vector<std::string> names = catalogue.FeatureNameList();
    for (const Setting& setting : catalogue.settings.all) names.push_back(setting.name);
    diagnostics.Error("unknown-name", {}, absl::StrCat("unknown feature '", name, "'"),
                      DidYouMean(name, names, "`tfconfig list` shows them all"));
  }
  return std::nullopt;
}

std::optional<FeatureId> Project::FindRequested(const std::string& name, bool enable,
                                                Diagnostics& diagnostics) const {
  const Retired* retired = catalogue.FindRetired(name);
  if (enable || retired == nullptr) return FindFeature(name, diagnostics);
  diagnostics.Warning(kRetiredRule, {}, RetiredText(*retired), "it is off without being asked");
  return std::nullopt;
}

std::optional<Request> Project::FindAssumption(const std::string& word,
                                               Diagnostics& diagnostics) const {
  const size_t equals = word.find('=');
  const std::string name = word.substr(0, equals);
  const std::optional<bool> holds =
      equals == std::string::npos ? true : ParseAnswer(word.substr(equals + 1));
  if (!RequestToAssume(catalogue, name, true)) {
    const std::vector<std::string> names =
        Mapped(catalogue.AssumedAtoms(), [&](AtomId id) { return catalogue.atom(id).name; });
    diagnostics.Error(
        "unknown-name", {}, absl::StrCat("the catalogue asks about no probe '", name, "'"),
        DidYouMean(name, names,
                   names.empty() ? "leave --assume out" : "it has " + ListInWords(names)));
    return std::nullopt;
  }
  std::optional<Request> request =
      holds.has_value() ? RequestToAssume(catalogue, name, *holds) : std::nullopt;
  if (!request) {
    diagnostics
        .Error("usage", {}, absl::StrCat("cannot assume '", word, "'"),
               holds.has_value() ? absl::StrCat("name the compiler that it is, or ", kOtherCompiler)
                                 : absl::StrCat("write ", name, " or ", name, "=false"))
        .subject = name;
  }
  return request;
}

std::optional<Platform> FindPlatform(const PlatformTable& table, Platform host,
                                     const std::string& name, const Location& at,
                                     Diagnostics& diagnostics) {
  const std::optional<Platform> platform = table.Find(name, host);
  if (platform) return platform;
  if (IsAllPlatforms(name)) {
    diagnostics
        .Error("usage", at, "this needs one platform",
               "`tfconfig check --platform=all` shows all of them")
        .subject = std::string(kPlatformWord);
    return std::nullopt;
  }
  std::vector<std::string> names = Mapped(table.systems, &PlatformPart::name);
  const std::string otherwise = absl::StrCat("name an OS (", ListInWords(names, "or"),
                                             "), or an OS and a CPU, as in linux_arm64");
  for (const PlatformRow& row : table.rows) names.push_back(row.name);
  diagnostics
      .Error("unknown-name", at, absl::StrCat("unknown platform '", name, "'"),
             DidYouMean(name, names, otherwise))
      .subject = std::string(kPlatformWord);
  return std::nullopt;
}

std::optional<Platform> Project::FindPlatform(const std::string& name, const Location& at,
                                              Diagnostics& diagnostics) const {
  return tfconfig::FindPlatform(catalogue.platforms, HostPlatform(), name, at, diagnostics);
}

std::optional<Platform> Project::DefaultPlatform(const SavedRequests& saved,
                                                 Diagnostics& diagnostics) const {
  const YamlNode& platform = saved.platform();
  if (!platform.is_scalar()) return HostPlatform();
  return FindPlatform(platform.text, platform.location, diagnostics);
}

std::optional<Project> OpenProject(Host& host, const api::Context& context, Access access,
                                   Diagnostics& diagnostics) {
  std::optional<Workspace> workspace = OpenWorkspace(host, context, access, diagnostics);
  if (!workspace) return std::nullopt;
  return Load(*std::move(workspace), context, access, diagnostics);
}

std::optional<ProjectWithRequests> OpenWithRequests(Host& host, const api::Context& context,
                                                    Access access, Diagnostics& diagnostics) {
  std::optional<Workspace> workspace = OpenWorkspace(host, context, access, diagnostics);
  if (!workspace) return std::nullopt;
  std::optional<SavedRequests> saved = SavedRequests::Read(*workspace, diagnostics);
  std::optional<Project> project = Load(*std::move(workspace), context, access, diagnostics);
  if (!project || !saved) return std::nullopt;
  ReadOwnRcFiles(*project);
  project->is_for_guest = access == Access::kGuest;
  if (project->is_for_guest) saved->ForgetSettings();
  if (saved->has_forgotten_settings()) {
    diagnostics
        .Note("no-token", {}, "this leaves out the values that settings have on this machine",
              "for those, use the token that the server printed")
        .role = Role::kLeftOut;
  }
  return ProjectWithRequests{*std::move(project), *std::move(saved)};
}

bool IsAllPlatforms(const std::string& name) { return absl::EqualsIgnoreCase(name, "all"); }

}  // namespace tfconfig
