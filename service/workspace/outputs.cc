#include "service/workspace/outputs.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "emitters/emitters.h"
#include "engine/base/encoding.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/base/version_text.h"
#include "engine/builds/stamped_catalogue.h"
#include "engine/host/spelling.h"
#include "engine/syntax/starlark/parser.h"

namespace tfconfig {
namespace {

using Form = OutputFile::Form;

bool HasOutput(const OutputFile& file, const Emitter* emitter) {
  return Contains(file.outputs, emitter, &Output::emitter);
}

void Classify(OutputFile& file, Diagnostics& diagnostics) {
  if (file.source == nullptr || absl::StripAsciiWhitespace(file.source->text()).empty()) return;
  // Markers win: someone may have put them into a file that was once generated whole.
  file.regions = FindRegions(*file.source, diagnostics);
  file.form = !file.regions.empty()              ? Form::kRegions
              : IsGenerated(file.source->text()) ? Form::kWhole
                                                 : Form::kForeign;
  for (const Region& region : file.regions) {
    if (HasOutput(file, region.emitter)) continue;
    diagnostics.Warning(
        "region", region.marker,
        absl::StrCat("the catalogue does not send ", region.emitter->name, " to this file"),
        "name the file under 'outputs', or remove the region");
  }
  std::erase_if(file.regions,
                [&](const Region& region) { return !HasOutput(file, region.emitter); });
}

void CheckEachHasAPlace(const OutputFile& file, Diagnostics& diagnostics) {
  if (file.form != Form::kRegions && file.outputs.size() == 1) return;
  for (const Output* output : file.outputs) {
    if (Contains(file.regions, output->emitter, &Region::emitter)) continue;
    diagnostics.Error("region", output->location,
                      absl::StrCat(file.path, " has no region for ", output->emitter->name),
                      AdviceOnMarkers(*output->emitter));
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

// The names of the targets, or of the macros and other variables, that a file's statements define.
std::vector<const starlark::Node*> DefinedNames(const starlark::Program& program, OutputKind kind) {
  using starlark::Syntax;
  std::vector<const starlark::Node*> names;
  for (const starlark::Node* statement : program.statements) {
    if (kind == OutputKind::kBzl && statement->kind == Syntax::kAssign)
      names.push_back(statement->children[0]);
    const starlark::Node* name = starlark::WrittenName(*statement);
    if (kind == OutputKind::kBuild && name != nullptr) names.push_back(name);
  }
  return names;
}

absl::flat_hash_set<std::string> GeneratedNames(const Catalogue& catalogue, OutputKind kind) {
  absl::flat_hash_set<std::string> all;
  all.emplace(kind == OutputKind::kBzl ? kDefinesMacro : kCheckTarget);
  const auto add = [&](const auto& named) {
    const FeatureNames& names = named.names;
    if (kind == OutputKind::kBzl) {
      all.insert(names.macro);
    } else {
      all.insert({names.condition, names.condition_off, names.on.config_setting,
                  names.off.config_setting, names.flag});
    }
  };
  for (const Feature& feature : catalogue.features) {
    if (!feature.builds.bazel) continue;
    add(feature);
    std::ranges::for_each(feature.former_names, add);
  }
  std::ranges::for_each(catalogue.retired, add);
  for (const Bundle& bundle : catalogue.bundles) {
    if (bundle.builds.bazel)
      all.insert(kind == OutputKind::kBzl ? bundle.copts_macro : bundle.target);
  }
  if (kind == OutputKind::kBzl) return all;
  if (catalogue.header) all.emplace(kHeaderTarget);
  for (const Probe& probe : catalogue.probes) {
    if (!probe.is_top_level) all.insert(catalogue.atom(probe.atom).name);
  }
  for (const Selection* selection : catalogue.CommittedSettings()) {
    if (!selection->builds.bazel) continue;
    all.insert({selection->flag, selection->value_target});
    for (const Selection::Value& value : selection->values) all.insert(value.condition);
  }
  return all;
}

void CheckHandWrittenNames(const Catalogue& catalogue, const Region& region,
                           Diagnostics& diagnostics) {
  const OutputKind kind = region.emitter->kind;
  if (kind != OutputKind::kBuild && kind != OutputKind::kBzl) return;
  const absl::flat_hash_set<std::string> names = GeneratedNames(catalogue, kind);
  // What the region holds now may be anything, such as a merge conflict.
  const SourceFile& file = *region.marker.file;
  const SourceFile own(file.name(), std::string(file.text())
                                        .replace(region.begin, region.end - region.begin,
                                                 region.end - region.begin, '\n'));
  Arena arena;
  for (const starlark::Node* node :
       DefinedNames(Parse(own, starlark::Dialect::kExtension, arena), kind)) {
    const string_view name = node->text;
    if (!names.contains(name)) continue;
    diagnostics.Error(
        "name-collision",
        file.LocationOf(node->at.begin + (node->kind == starlark::Syntax::kString ? 1 : 0)),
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
      {severity,
       "newer-output",
       {file.source.get(), line, 1},
       absl::StrCat("tfconfig ", release, " wrote ", file.path, ", and this is the older ",
                    TFCONFIG_VERSION),
       "upgrade tfconfig, or go back to this release with `tfconfig generate --force`"});
  return true;
}

void ReportIfOfOtherCatalogue(const Project& project, const OutputFile& file, Severity severity,
                              Diagnostics& diagnostics) {
  if (!file.WasGenerated() || HasStamp(file.source->text(), project.catalogue_name, file.path))
    return;
  const std::optional<StampedCatalogue> other =
      CatalogueOf(project.workspace.host(), project.workspace.root(), *file.source);
  if (!other || !other->exists || !other->workspace.empty()) return;
  diagnostics.Add({severity, "other-catalogue", Place(file.path),
                   absl::StrCat(project.catalogue_name, " takes ", file.path, " from ", other->path,
                                ", whose features the builds then lose"),
                   "give each catalogue its own 'outputs', or name a subproject with --workspace"});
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
    if (const auto spelled =
            OtherSpellingOnDisk(project.workspace.host(), project.workspace.root(), output.path)) {
      diagnostics.Error("file", output.location,
                        absl::StrCat("on the disk, ", output.path, " is ", *spelled),
                        "write it in that letter case, which counts on Linux");
    }
    if (output.emitter->kind == OutputKind::kBuild)
      CheckOtherBuildFile(project, output, diagnostics);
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

std::vector<std::pair<std::string, std::string>> MissingModules(const Project& project) {
  Diagnostics ignored;
  const std::optional<std::string> module = project.workspace.Read("MODULE.bazel", ignored);
  std::vector<std::pair<std::string, std::string>> missing;
  if (!module || project.catalogue.FindOutput(OutputKind::kBuild) == nullptr) return missing;
  const auto need = [&](const std::string& name, const std::string& version) {
    if (!absl::StrContains(*module, absl::StrCat("\"", name, "\"")) &&
        !absl::StrContains(*module, absl::StrCat("'", name, "'")))
      missing.emplace_back(name, version);
  };
  if (NamesConstraints({project.catalogue, project.TargetBazel()})) need("platforms", "1.0.0");
  if (HasCcTargets(project.catalogue)) need("rules_cc", "0.2.14");
  return missing;
}

std::string EmitOutput(const Project& project, const Emitter& emitter, const OutputFile* file) {
  EmitContext context{project.catalogue, project.TargetBazel()};
  context.names_bazel_version = project.NamedBazel().has_value();
  if (file == nullptr) return Emit(emitter, context);
  context.path = file->path;
  context.catalogue_name = project.catalogue_name;
  context.is_region = !file->regions.empty();
  return Emit(emitter, context);
}

Revision Revise(const Project& project, const OutputFile& file, Diagnostics& diagnostics) {
  Revision revision{file.path};
  if (file.exists) revision.before = file.source->text();
  const string_view before = file.source == nullptr ? "" : string_view(file.source->text());
  if (file.form != Form::kRegions) {
    const Emitter& emitter = *file.outputs[0]->emitter;
    const OutputKind kind = emitter.kind;
    const bool bazel_refuses_bom = kind == OutputKind::kBuild || kind == OutputKind::kBzl;
    const string_view bom =
        before.substr(0, bazel_refuses_bom ? 0 : before.size() - WithoutBom(before).size());
    revision.after = absl::StrCat(bom, WithLineEndsOf(before, EmitOutput(project, emitter, &file)));
    if (file.NewerRelease().empty()) revision.after = KeepIfOnlyRestamped(before, revision.after);
    return revision;
  }
  std::vector<Edit> edits;
  for (const Region& region : file.regions) {
    CheckHandWrittenNames(project.catalogue, region, diagnostics);
    std::string text = FitToRegion(Stamp(project.catalogue_name, file.path),
                                   EmitOutput(project, *region.emitter, &file), region);
    if (file.NewerRelease().empty()) text = KeepIfOnlyRestamped(region.text(), text);
    edits.emplace_back(Span(file.source.get(), region.begin, region.end), std::move(text));
  }
  revision.after = Edited(before, edits);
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
  const bool is_expected = project.is_built_in() && never_generated.size() == files.size();
  if (!never_generated.empty() && !is_expected) {
    diagnostics.Note("not-generated", {},
                     absl::StrCat("not generated yet: ", ListInWords(never_generated)),
                     "run `tfconfig generate`");
  }
}

}  // namespace tfconfig
