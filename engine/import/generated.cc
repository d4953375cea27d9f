#include "engine/import/generated.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/encoding.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/base/vendored.h"
#include "engine/base/words.h"
#include "engine/bazel/rc_file.h"
#include "engine/options/cmake_build.h"

namespace tfconfig::importer {
namespace {

// The kinds of output that a file holds, by its regions or else by its name and text.
std::vector<OutputKind> KindsIn(const SourceFile& file) {
  std::vector<OutputKind> kinds;
  for (const Marker& marker : FindMarkers(file)) {
    const auto* name = std::ranges::find(kOutputNames, marker.kind);
    if (marker.begins && name != kOutputNames.end())
      kinds.push_back(static_cast<OutputKind>(name - kOutputNames.begin()));
  }
  if (!kinds.empty() || !IsGenerated(file.text())) return kinds;
  const std::string name = BaseName(file.name());
  if (name.starts_with("BUILD")) return {OutputKind::kBuild};
  if (name.ends_with(".bzl")) return {OutputKind::kBzl};
  if (absl::StrContains(file.text(), "_tfconfig_finish(")) return {OutputKind::kCmake};
  if (absl::StrContains(file.text(), "\nbuild:")) return {OutputKind::kBazelrc};
  return {absl::StrContains(file.text(), "\n|") ? OutputKind::kMarkdown : OutputKind::kHelp};
}

// A generated file that was saved in a form that no build reads must not pass for none.
void CheckForm(const std::string& path, std::string text, Diagnostics& diagnostics) {
  const std::optional<std::string> fault = EncodingFault(text);
  if (!fault) return;
  std::erase(text, '\0');  // Others' files, such as Windows resources, may well be UTF-16.
  if (!absl::StrContains(text, kGeneratedMark) && !absl::StrContains(text, "tfconfig: begin"))
    return;
  const SourceFile file(path, "");
  diagnostics.Error("syntax-error", {&file, 1, 0}, *fault, kEncodingAdvice);
}

bool MayBeOutput(string_view name, bool is_for_people) {
  const auto ends = [&](string_view ending) { return absl::EndsWith(name, ending); };
  if (is_for_people)
    return ends(".md") || ends(".py") || (ends(".txt") && name != "CMakeLists.txt");
  return options::IsCmakeFile(name) || (ends("rc") && name != kLocalBazelrcFile) || ends(".bzl") ||
         name == "BUILD" || name == "BUILD.bazel";
}

// Under each feature's comment come its two configs, and the first option of each is the switch.
void ReadBazelrc(const SourceFile& file, GeneratedReader& reader) {
  GeneratedText generated;
  DraftFeature* feature = nullptr;
  for (const RcLine& line : ParseRc(file)) {
    if (!generated.Holds(line.location) || line.arguments.size() != 1) continue;
    const string_view above = absl::StripAsciiWhitespace(file.Line(line.location.line - 1));
    if (absl::StartsWith(above, "#")) feature = reader.FeatureOfComment(above);
    if (feature == nullptr) continue;
    FeatureNames& names = feature->names;
    BazelSwitch& side =
        names.on.config.empty() || names.on.config == line.config ? names.on : names.off;
    string_view argument = line.arguments[0].text;
    if (side.config.empty()) {
      side.config = line.config;
      if (absl::ConsumePrefix(&argument, "--define="))
        std::tie(side.define, side.value) =
            std::pair<std::string, std::string>(absl::StrSplit(argument, absl::MaxSplits('=', 1)));
    } else if (side.config == line.config) {
      side.options.emplace_back(argument);
    }
  }
  // Each config also clears the other side's define, and the switches of former names.
  const bool has_former_names = absl::StrContains(file.text(), "# Its former names.");
  for (DraftFeature& one : reader.draft.features) {
    for (const bool on : {true, false}) {
      const std::string clearing = absl::StrCat("--define=", one.names.Side(!on).define, "=");
      std::erase_if((on ? one.names.on : one.names.off).options, [&](const std::string& option) {
        return option.starts_with(clearing) || (has_former_names && option.ends_with("=auto"));
      });
    }
  }
}

// Returns a release of Bazel that needs the macros to be as they are, if it is an old one.
std::optional<BazelVersion> ReadBzl(const SourceFile& file, GeneratedReader& reader) {
  GeneratedText generated;
  std::optional<BazelVersion> version;
  std::map<std::string, std::string> features_by_macro;
  string_view above;
  for (string_view line : absl::StrSplit(file.text(), '\n')) {
    if (!generated.Holds(file, line.data() - file.text().data())) continue;
    line = absl::StripAsciiWhitespace(line);
    const string_view comment = std::exchange(above, line);
    if (absl::EndsWith(line, "): if_true,"))
      version = absl::StartsWith(line, "str(") ? BazelVersion{4, 0} : BazelVersion{5, 4};
    if (absl::ConsumePrefix(&line, "def ") &&
        absl::ConsumeSuffix(&line, "(if_true, if_false = []):")) {
      DraftFeature* feature = reader.FeatureOfComment(comment);
      if (feature != nullptr)
        features_by_macro[feature->names.macro = std::string(line)] = feature->name;
    } else if (absl::ConsumePrefix(&line, "defines += ")) {
      const std::vector<std::string> parts =
          absl::StrSplit(line, absl::ByAnyChar("([\"="), absl::SkipEmpty());
      // Later lines are for former names.
      if (const auto first = features_by_macro.extract(parts.size() > 1 ? parts[0] : ""))
        reader.Feature(first.mapped()).names.c_macro = parts[1];
    }
  }
  return version;
}

void NoteOutputs(const std::map<OutputKind, const SourceFile*>& files, Draft& draft) {
  const auto path_of = [&](OutputKind kind) {
    return files.contains(kind) ? files.at(kind)->name() : "false";
  };
  const std::string package =
      files.contains(OutputKind::kBuild) ? ParentPath(path_of(OutputKind::kBuild)) : "tfconfig";
  const std::map<OutputKind, std::string> usual = {
      {OutputKind::kBazelrc, "tfconfig/features.bazelrc"},
      {OutputKind::kBuild, JoinPath(package, "BUILD.bazel")},
      {OutputKind::kBzl, JoinPath(package, "features.bzl")},
      {OutputKind::kCmake, "tfconfig/features.cmake"},
      {OutputKind::kHelp, "false"},
      {OutputKind::kMarkdown, "false"}};
  for (const auto& [kind, path] : usual) {
    if (path_of(kind) != path) draft.outputs[kind] = path_of(kind);
  }
  // A missing file that the others need is written again.
  if (!files.contains(OutputKind::kBuild) && files.contains(OutputKind::kBzl))
    draft.outputs.erase(OutputKind::kBuild);
  if (!files.contains(OutputKind::kBzl) && draft.style == SwitchStyle::kFlag)
    draft.outputs.erase(OutputKind::kBzl);
  draft.package = "//" + package;
}

// A row that the catalogue added shows only in the conditions that name it.
void NoteNewRows(GeneratedReader& reader) {
  const auto note = [&](const std::string& condition) {
    ForEachIdentifier(condition, [&](string_view name) {
      const std::optional<Platform> pair = reader.table.FindPair(name);
      if (pair && !reader.indexes.contains(name) &&
          std::ranges::count(reader.table.rows, *pair, &PlatformRow::platform) == 0)
        reader.draft.platforms.try_emplace(std::string(name));
    });
  };
  for (const DraftFeature& feature : reader.draft.features) {
    for (const std::string* condition :
         {&feature.default_on, &feature.platforms, &feature.requirement})
      note(*condition);
  }
  for (const DraftRule& rule : reader.draft.rules) note(rule.condition);
}

}  // namespace

Draft ReadGeneratedFiles(const Host& host, const std::string& root,
                         const bazel::Workspace& workspace, const PlatformTable& table,
                         BazelVersion version, Diagnostics& diagnostics) {
  SourceSet sources;
  std::map<OutputKind, const SourceFile*> files;
  for (const bool is_for_people : {false, true}) {
    const auto test = [&](string_view name) { return MayBeOutput(name, is_for_people); };
    for (const std::string& path : options::OwnFiles(workspace.tree(), test)) {
      std::string text = host.Read(JoinPath(root, path)).value_or("");
      if (IsVendored(path)) continue;
      if (!is_for_people) CheckForm(path, text, diagnostics);
      if (!absl::StrContains(text, "tfconfig")) continue;
      const SourceFile& file = sources.Add(path, std::move(text));
      for (const OutputKind kind : KindsIn(file)) files.try_emplace(kind, &file);
    }
    if (files.empty()) return {};
  }
  GeneratedReader reader{.table = table};
  if (files.contains(OutputKind::kCmake))
    ReadGeneratedCmake(*files[OutputKind::kCmake], reader, diagnostics);
  for (const bazel::Package* package : workspace.packages()) {
    if (files.contains(OutputKind::kBuild) && package->file != nullptr &&
        package->file->name() == files[OutputKind::kBuild]->name())
      ReadGeneratedBuild(*package, reader);
  }
  if (files.contains(OutputKind::kBazelrc)) ReadBazelrc(*files[OutputKind::kBazelrc], reader);
  if (files.contains(OutputKind::kBzl)) {
    const std::optional<BazelVersion> old = ReadBzl(*files[OutputKind::kBzl], reader);
    if (old && version.AllowsEqualMatches())
      reader.draft.bazel_version = absl::StrCat(old->major_number, ".", old->minor_number);
  }
  NoteOutputs(files, reader.draft);
  NoteNewRows(reader);
  const Place first{files.begin()->second->name()};
  for (DraftFeature& feature : reader.draft.features) {
    const FeatureNames& names = feature.names;
    feature.bazel_option =
        names.flag.empty() ? names.on.define : absl::StrCat(reader.draft.package, ":", names.flag);
    feature.cmake_option = names.cmake;
    feature.c_macro = names.c_macro;
    if (!feature.bazel_option.empty() && !names.cmake.empty()) feature.paired_by = "generated";
  }
  reader.draft.left_out.push_back({first, reader.has_conditions
                                              ? "manual, supported, env, profiles, settings and "
                                                "old names are not read back from generated files"
                                              : "without the generated BUILD file or CMake module, "
                                                "defaults and limits are not known"});
  return std::move(reader.draft);
}

}  // namespace tfconfig::importer
