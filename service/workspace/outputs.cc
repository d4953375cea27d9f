#include "service/workspace/outputs.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "emitters/emitters.h"
#include "engine/base/encoding.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/base/version_text.h"

namespace tfconfig {
namespace {

using Form = OutputFile::Form;

bool HasOutput(const OutputFile& file, OutputKind kind) {
  return std::ranges::count(file.outputs, kind, &Output::kind) > 0;
}

void Classify(OutputFile& file, Diagnostics& diagnostics) {
  if (file.source == nullptr || absl::StripAsciiWhitespace(file.source->text()).empty()) return;
  // Markers win: someone may have put them into a file that was once generated whole.
  file.regions = FindRegions(*file.source, diagnostics);
  file.form = !file.regions.empty()              ? Form::kRegions
              : IsGenerated(file.source->text()) ? Form::kWhole
                                                 : Form::kForeign;
  for (const Region& region : file.regions) {
    if (HasOutput(file, region.kind)) continue;
    diagnostics.Warning(
        "region", region.marker,
        absl::StrCat("the catalogue does not send ", NameOf(region.kind), " to this file"),
        "name the file under 'outputs', or remove the region");
  }
  std::erase_if(file.regions, [&](const Region& region) { return !HasOutput(file, region.kind); });
}

void CheckEachHasAPlace(const OutputFile& file, Diagnostics& diagnostics) {
  if (file.form != Form::kRegions && file.outputs.size() == 1) return;
  for (const Output* output : file.outputs) {
    if (std::ranges::count(file.regions, output->kind, &Region::kind) > 0) continue;
    diagnostics.Error("region", output->location,
                      absl::StrCat(file.path, " has no region for ", NameOf(output->kind)),
                      AdviceOnMarkers(output->kind));
  }
}

// Where both exist, Bazel reads BUILD.bazel and ignores BUILD.
void CheckOtherBuildFile(const Project& project, const Output& build, Diagnostics& diagnostics) {
  const std::string other =
      JoinPath(ParentPath(build.path), BaseName(build.path) == "BUILD" ? "BUILD.bazel" : "BUILD");
  if (!project.workspace.HasFile(other)) return;
  const SourceFile file(other, project.workspace.Read(other, diagnostics).value_or(""));
  diagnostics.Error("second-build-file", {&file, 1, 1},
                    absl::StrCat("Bazel would read only one of ", other, " and ", build.path),
                    absl::StrCat("write 'outputs: {build: ", other,
                                 "}' and mark a region in it, or choose another package"));
}

// The target or macro that a line defines, in the layout that buildifier gives. Else empty.
string_view NameDefinedBy(string_view line, OutputKind kind) {
  if (kind == OutputKind::kBzl) {
    return absl::ConsumePrefix(&line, "def ") ? line.substr(0, line.find('(')) : "";
  }
  if (!absl::StartsWith(line, " ") && !absl::StartsWith(line, "#")) {
    line.remove_prefix(line.find('(') + 1);
  }
  line = absl::StripLeadingAsciiWhitespace(line);
  return absl::ConsumePrefix(&line, "name = \"") ? line.substr(0, line.find('"')) : "";
}

absl::flat_hash_set<std::string> GeneratedNames(const Catalogue& catalogue, OutputKind kind) {
  absl::flat_hash_set<std::string> all;
  all.emplace(kind == OutputKind::kBzl ? kDefinesMacro : kCheckTarget);
  const auto add = [&](const auto& named) {
    const FeatureNames& names = named.names;
    if (kind == OutputKind::kBzl) {
      all.insert(names.macro);
    } else {
      all.insert({names.condition, names.on.setting, names.off.setting, names.flag});
    }
  };
  for (const Feature& feature : catalogue.features) {
    add(feature);
    std::ranges::for_each(feature.former_names, add);
  }
  std::ranges::for_each(catalogue.retired, add);
  return all;
}

void CheckHandWrittenNames(const Catalogue& catalogue, const Region& region,
                           Diagnostics& diagnostics) {
  if (region.kind != OutputKind::kBuild && region.kind != OutputKind::kBzl) return;
  const absl::flat_hash_set<std::string> names = GeneratedNames(catalogue, region.kind);
  const SourceFile& file = *region.marker.file;
  for (const string_view line : absl::StrSplit(file.text(), '\n')) {
    const string_view name = NameDefinedBy(line, region.kind);
    if (name.empty() || !names.contains(name)) continue;
    const size_t offset = name.data() - file.text().data();
    if (offset >= region.begin && offset < region.end) continue;
    diagnostics.Error("name-collision", file.LocationOf(offset),
                      absl::StrCat("tfconfig also defines '", name, "' in this file"),
                      "remove this one, or rename one of the two");
  }
}

// A new release alone is no reason to change a file.
std::string KeepIfOnlyRestamped(string_view before, std::string after) {
  return Restamped(before) == after ? std::string(before) : std::move(after);
}

}  // namespace

std::string OutputFile::NewerRelease() const {
  std::vector<string_view> texts;
  if (form == Form::kWhole) texts.emplace_back(source->text());
  for (const Region& region : regions) texts.push_back(region.text());
  for (const string_view text : texts) {
    const string_view release = StampedRelease(text);
    if (IsVersion(release) && IsOlder(TFCONFIG_VERSION, release)) return std::string(release);
  }
  return "";
}

bool ReportIfNewer(const OutputFile& file, Severity severity, Diagnostics& diagnostics) {
  const std::string release = file.NewerRelease();
  if (release.empty()) return false;
  const int line = file.regions.empty() ? 1 : file.regions[0].marker.line + 1;
  diagnostics.Add(
      {severity, "newer-output", PlaceOf({file.source.get(), line, 1}),
       absl::StrCat("tfconfig ", release, " wrote ", file.path, ", and this is the older ",
                    TFCONFIG_VERSION),
       "upgrade tfconfig, or go back to this release with `tfconfig generate --force`"});
  return true;
}

bool OutputFile::WasGenerated() const {
  return form == Form::kWhole || std::ranges::any_of(regions, [](const Region& region) {
           return region.begin < region.end;
         });
}

std::vector<OutputFile> ReadOutputFiles(const Project& project, Diagnostics& diagnostics) {
  std::vector<OutputFile> files;
  for (const Output& output : project.catalogue.outputs) {
    auto file = std::ranges::find(files, output.path, &OutputFile::path);
    if (file == files.end()) file = files.insert(file, OutputFile{output.path});
    file->outputs.push_back(&output);
    if (output.kind == OutputKind::kBuild) CheckOtherBuildFile(project, output, diagnostics);
  }
  for (OutputFile& file : files) {
    const int earlier_errors = diagnostics.error_count();
    std::optional<std::string> text = project.workspace.Read(file.path, diagnostics);
    file.exists = text.has_value();
    // People will add lines to this file, so it is never generated whole.
    if (!text && file.path == ".bazelrc")
      text = "# tfconfig: begin bazelrc\n# tfconfig: end bazelrc\n";
    if (text) file.source = std::make_unique<SourceFile>(file.path, *std::move(text));
    Classify(file, diagnostics);
    if (diagnostics.error_count() == earlier_errors) CheckEachHasAPlace(file, diagnostics);
  }
  return files;
}

std::string EmitOutput(const Project& project, OutputKind kind, const OutputFile* file) {
  EmitContext context{project.catalogue, project.TargetBazel()};
  if (file == nullptr) return Emit(kind, context);
  context.path = file->path;
  context.catalogue_name = project.catalogue_name;
  context.is_region = !file->regions.empty();
  return Emit(kind, context);
}

Revision Revise(const Project& project, const OutputFile& file, Diagnostics& diagnostics) {
  Revision revision{file.path};
  if (file.exists) revision.before = file.source->text();
  const string_view before = file.source == nullptr ? "" : string_view(file.source->text());
  if (file.form != Form::kRegions) {
    const OutputKind kind = file.outputs[0]->kind;
    const bool bazel_refuses_bom = kind == OutputKind::kBuild || kind == OutputKind::kBzl;
    const string_view bom =
        before.substr(0, bazel_refuses_bom ? 0 : before.size() - WithoutBom(before).size());
    revision.after = absl::StrCat(bom, WithLineEndsOf(before, EmitOutput(project, kind, &file)));
    if (file.NewerRelease().empty()) revision.after = KeepIfOnlyRestamped(before, revision.after);
    return revision;
  }
  size_t copied = 0;
  for (const Region& region : file.regions) {
    CheckHandWrittenNames(project.catalogue, region, diagnostics);
    std::string text = FitToRegion(Stamp(project.catalogue_name, file.path),
                                   EmitOutput(project, region.kind, &file), region);
    if (file.NewerRelease().empty()) text = KeepIfOnlyRestamped(region.text(), text);
    absl::StrAppend(&revision.after, before.substr(copied, region.begin - copied), text);
    copied = region.end;
  }
  absl::StrAppend(&revision.after, before.substr(copied));
  return revision;
}

void ReportStale(const Revision& revision, Diagnostics& diagnostics) {
  const SourceFile file(revision.path, revision.before.value_or(""));
  const size_t offset =
      std::ranges::mismatch(file.text(), revision.after).in1 - file.text().begin();
  diagnostics.Error("stale-output", file.LocationOf(offset),
                    absl::StrCat(revision.path,
                                 revision.before ? " does not match the catalogue" : " is missing"),
                    "run `tfconfig generate`");
}

void CheckFreshness(const Project& project, const std::vector<OutputFile>& files,
                    api::Report& report, Diagnostics& diagnostics) {
  std::vector<std::string> never_generated;
  for (const OutputFile& file : files) {
    api::File& state = *report.add_files();
    state.set_path(file.path);
    const std::optional<std::string> fault =
        file.form == Form::kForeign ? EncodingFault(file.source->text()) : std::nullopt;
    if (fault) {
      state.set_state(api::File::stale);
      diagnostics.Error("stale-output", {file.source.get(), 1, 0}, *fault, kEncodingAdvice);
    } else if (ReportIfNewer(file, Severity::kWarning, diagnostics)) {
      continue;
    } else if (!file.WasGenerated()) {
      state.set_state(api::File::missing);
      never_generated.push_back(file.path);
    } else if (const Revision revision = Revise(project, file, diagnostics);
               revision.before != revision.after) {
      state.set_state(api::File::stale);
      ReportStale(revision, diagnostics);
    }
  }
  // A tree that a built-in catalogue describes has its own files.
  const bool is_expected = project.is_built_in && never_generated.size() == files.size();
  if (!never_generated.empty() && !is_expected) {
    diagnostics.Note("not-generated", {},
                     absl::StrCat("not generated yet: ", ListInWords(never_generated)),
                     "run `tfconfig generate`");
  }
}

}  // namespace tfconfig
