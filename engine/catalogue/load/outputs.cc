// The keys that say how and where the build systems get the features.
#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"
#include "engine/base/suggestions.h"
#include "engine/base/words.h"
#include "engine/catalogue/load/document.h"
#include "engine/catalogue/load/names.h"
#include "engine/host/file_rules.h"

namespace tfconfig {
namespace {

// Bazel's packages are ASCII in every release that the output must work with.
bool IsPackageName(string_view name) {
  if (name.empty()) return true;
  const std::vector<string_view> parts = absl::StrSplit(name, '/');
  return std::ranges::all_of(parts, [](string_view part) {
    return IsWord(part, " !\"#$%&'()*+,-.;<=>?@[]^`{|}") &&
           part.find_first_not_of('.') != string_view::npos;
  });
}

void LoadPackage(Loader& loader, const YamlNode& node) {
  if (!node.is_scalar()) return;
  string_view name = node.text;
  if (absl::ConsumePrefix(&name, "//") && IsPackageName(absl::StripSuffix(name, "/"))) {
    loader.catalogue.package = std::string(absl::StripSuffix(name, "/"));
  } else {
    loader.BadValue(node.location, absl::StrCat("'", node.text, "' is not a Bazel package"),
                    "write a folder of this workspace, in ASCII, as in //tools/features");
  }
}

void LoadPrefix(Loader& loader, const YamlNode& node, std::string& prefix) {
  if (!node.is_scalar()) return;
  if (node.text.empty() || IsIdentifier(node.text)) {
    prefix = node.text;
  } else {
    loader.BadValue(node.location, absl::StrCat("'", node.text, "' cannot start a C macro"),
                    "use letters, digits and '_', and no digit first");
  }
}

std::string ReadIdentifier(Loader& loader, const YamlNode& node, string_view job) {
  if (node.text.empty() || IsIdentifier(AsWord(node.text))) return node.text;
  loader.BadValue(node.location, absl::StrCat("'", node.text, "' cannot ", job),
                  "use letters, digits, '_' and '-', and no digit first");
  return "";
}

std::string DefaultPath(const Catalogue& catalogue, OutputKind kind) {
  switch (kind) {
    case OutputKind::kBazelrc: return "tfconfig/features.bazelrc";
    case OutputKind::kBuild: return JoinPath(catalogue.package, "BUILD.bazel");
    case OutputKind::kBzl: return JoinPath(catalogue.package, "features.bzl");
    case OutputKind::kCmake: return "tfconfig/features.cmake";
    case OutputKind::kRuntime:
      return catalogue.FindOutput(OutputKind::kBuild) ? JoinPath(catalogue.package, kRuntimeFile)
                                                      : "";
    default: return "";
  }
}

// The path that `node` gives; empty if it turns the output off or is faulty.
std::string OutputPath(Loader& loader, const YamlNode& node) {
  if (ParseBoolean(node.text) == false || !loader.CheckPrintable(node)) return "";
  std::string path = JoinPath("", node.text);
  if (path.empty() || ParseBoolean(path).has_value() || absl::EndsWith(node.text, "/")) {
    loader.BadValue(node.location, absl::StrCat("'", node.key, "' needs the path of a file"),
                    "give a path relative to the workspace, or false");
  } else if (!IsProjectPath(path)) {
    loader.BadValue(node.location, absl::StrCat("'", node.text, "' is outside the project's files"),
                    "give a path relative to the workspace, without '..', '~' or '.git'");
  } else if (path == kSavedRequestsFile || path == loader.catalogue.local_bazelrc ||
             path == kLocalCmakeFile || path == node.location.file->name()) {
    loader.BadValue(node.location, absl::StrCat("'", path, "' has another job"),
                    "choose another file");
  } else if (loader.CheckSlashes(node)) {
    return path;
  }
  return "";
}

// The BUILD file decides the package, unless the catalogue names one.
void CheckBuildFile(Loader& loader, const Output& build) {
  const std::string folder = ParentPath(build.path);
  if (const std::string name = BaseName(build.path); name != "BUILD" && name != "BUILD.bazel") {
    loader.BadValue(build.location, absl::StrCat("Bazel does not read a file named '", name, "'"),
                    "name it BUILD or BUILD.bazel");
  } else if (!IsPackageName(folder)) {
    loader.BadValue(build.location, absl::StrCat("'", folder, "' cannot be a Bazel package"),
                    "use a folder named in ASCII, without ':' or '\\'");
  } else if (!loader.Single({"bazel", "package"}).is_scalar()) {
    loader.catalogue.package = folder;
  } else if (folder != loader.catalogue.package) {
    loader.BadValue(
        build.location,
        absl::StrCat("'", build.path, "' is not in the package //", loader.catalogue.package),
        "make 'bazel: package' and 'outputs: build' agree, or remove one");
  }
}

void CheckBazelOutputs(Loader& loader) {
  const Catalogue& catalogue = loader.catalogue;
  const Output* build = catalogue.FindOutput(OutputKind::kBuild);
  const Output* bzl = catalogue.FindOutput(OutputKind::kBzl);
  if (bzl != nullptr && !absl::EndsWith(bzl->path, ".bzl")) {
    loader.BadValue(bzl->location, absl::StrCat("Bazel cannot load '", bzl->path, "'"),
                    "end its name in .bzl");
  }
  const YamlNode& no_build = loader.Single({"outputs", "build"});
  if (bzl != nullptr && build == nullptr && ParseBoolean(no_build.text) == false) {
    loader.BadValue(no_build.location, "the macros need the targets of the 'build' output",
                    "also write 'bzl: false'");
  }
}

void CheckOutputKeys(Loader& loader) {
  std::vector<std::string> keys;
  for (const Emitter* emitter : loader.vocabulary->emitters) {
    if (!emitter->help.empty()) keys.emplace_back(emitter->name);
  }
  for (const YamlNode& document : loader.documents) {
    for (const YamlNode& entry : document["outputs"].children) {
      if (!Contains(keys, entry.key))
        ReportUnknownKey(document["outputs"], entry, keys, loader.diagnostics);
    }
  }
}

void CheckPresets(Loader& loader, const Output& presets) {
  if (presets.path.empty()) return;
  if (!absl::EndsWith(presets.path, ".json")) {
    loader.BadValue(presets.location, absl::StrCat("'", presets.path, "' is not a JSON file"),
                    "write CMakePresets.json, or a .json file that yours includes");
  } else if (ParseBoolean(loader.Single({"outputs", "cmake"}).text) == false) {
    loader.BadValue(presets.location, "the presets need the module of the 'cmake' output",
                    "keep that output, or remove this one");
  }
}

}  // namespace

void LoadBuildSystems(Loader& loader) {
  Catalogue& catalogue = loader.catalogue;
  LoadPackage(loader, loader.Single({"bazel", "package"}));
  if (const YamlNode& version = loader.Single({"bazel", "version"}); version.is_scalar()) {
    catalogue.bazel_version = ParseBazelVersion(version.text);
    if (!catalogue.bazel_version) {
      loader.BadValue(version.location, absl::StrCat("'", version.text, "' is not a Bazel version"),
                      "write a release, such as 7.4.1");
    }
  }
  if (const YamlNode& style = loader.Single({"bazel", "switches"}); style.text == "flag") {
    catalogue.style = SwitchStyle::kFlag;
  } else if (style.is_scalar() && style.text != "define") {
    loader.BadValue(style.location, absl::StrCat("unknown style '", style.text, "'"),
                    DidYouMean(style.text, {"define", "flag"}, "write define or flag"));
  }
  LoadPrefix(loader, loader.Single({"cmake", "prefix"}), catalogue.cmake_prefix);
  catalogue.env_prefix = catalogue.cmake_prefix;
  LoadPrefix(loader, loader.Single({"env", "prefix"}), catalogue.env_prefix);
  catalogue.define_prefix =
      ReadIdentifier(loader, loader.Single({"bazel", "prefix"}), "start a define");
  catalogue.cmake_namespace =
      ReadIdentifier(loader, loader.Single({"cmake", "namespace"}), "start the name of a target");
  if (const YamlNode& macros = loader.Single({"c_macro"}); macros.is_scalar()) {
    loader.catalogue.has_conventional_macros = false;
    if (ParseBoolean(macros.text) != false) {
      loader.BadValue(macros.location, "'c_macro' needs false, or keys, at the top of a catalogue",
                      "write false, or {if_off: undefined}");
    }
  }
}

void LoadOutputs(Loader& loader) {
  CheckOutputKeys(loader);
  for (const Emitter* emitter : loader.vocabulary->emitters) {
    const OutputKind kind = emitter->kind;
    const YamlNode& node =
        emitter->help.empty() ? YamlNode::kAbsent : loader.Single({"outputs", emitter->name});
    const Output output{
        emitter, node.is_scalar() ? OutputPath(loader, node) : DefaultPath(loader.catalogue, kind),
        node.location};
    if (kind == OutputKind::kPresets) {
      loader.catalogue.declines_presets = node.is_scalar() && output.path.empty();
      CheckPresets(loader, output);
    }
    if (output.path.empty()) continue;
    if (kind == OutputKind::kBuild && node.is_scalar()) CheckBuildFile(loader, output);
    loader.catalogue.outputs.push_back(output);
  }
  CheckBazelOutputs(loader);
}

}  // namespace tfconfig
