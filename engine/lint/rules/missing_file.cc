// A source, a header or a template that some configuration names, and that neither exists nor is
// generated.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"
#include "engine/builds/cmake/condition.h"
#include "engine/builds/cmake/vocabulary.h"
#include "engine/builds/options/cmake_build.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

using FileUse = cmake::NamedFile::Kind;

std::string WhatIsAbsent(const std::string& path, const Absence& absence) {
  return absence.in_other_case.empty()
             ? absl::StrCat(path, " does not exist")
             : absl::StrCat(path, " differs in letter case from ", absence.in_other_case);
}

std::string HelpOnAbsence(const Absence& absence) {
  if (!absence.in_other_case.empty()) return "only Windows and macOS take one for the other";
  return absence.similar.empty() ? "restore it, or take it out of the list"
                                 : absl::StrCat("did you mean '", absence.similar, "'?");
}

void AddFileCure(Finding& finding, const Span& at, const std::string& path,
                 const Absence& absence) {
  // A similar file that is listed already is a sibling, and no cure.
  if (!absence.similar.empty() && !absl::StrContains(at.file->text(), absence.similar))
    AddCure(finding, at, BaseName(path), absence.similar);
  if (absence.in_other_case.empty()) return;
  const size_t first = std::ranges::mismatch(path, absence.in_other_case).in1 - path.begin();
  AddCure(finding, at, path.substr(first), absence.in_other_case.substr(first));
}

// When a command may write the file, or a folder that would hold it.
Fact IsWritten(const Context& context, const cmake::Inventory& inventory, const std::string& path) {
  const auto ends_so = [&](const std::string& ending) { return path.ends_with(ending); };
  if (std::ranges::any_of(inventory.written_endings, ends_so)) return Fact::Constant(true);
  Fact is_written;
  for (std::string part = path; !context.loaded.tree().folders().contains(part) || part == path;
       part = ParentPath(part)) {
    const auto found = inventory.written_names.find(BaseName(part));
    if (found != inventory.written_names.end()) is_written |= found->second;
    if (part.empty()) break;
  }
  // Tools such as protoc and moc name what they write after what they read.
  const std::string name = BaseName(path);
  if (name.ends_with(".in")) return is_written;
  const bool is_derived = std::ranges::count(name, '.') > 1 || name.starts_with("moc_") ||
                          name.starts_with("ui_") || name.starts_with("qrc_");
  const std::string stem = name.substr(0, name.find('.')) + ".";
  for (const auto& [written, when] : inventory.written_names) {
    if (written != name &&
        (written.starts_with(stem) || (is_derived && written.ends_with(".ui"))) &&
        !IsCSource(written))
      return Fact::Constant(true);
  }
  return is_written;
}

// Where an old policy has it, the sources of target_sources() are relative to the target's folder.
bool IsBesideItsTarget(Context& context, const CmakeBuild& build, cmake::NamedFile file) {
  const auto target = build.inventory.targets.find(file.target);
  Budget budget;
  if (file.site.command->name != "target_sources" || IsAbsolutePath(file.path) ||
      cmake::Compare(build.project.oldest_cmake, "VERSION_GREATER_EQUAL", "3.13", budget) == true)
    return false;
  if (target == build.inventory.targets.end() || target->second.first.command == nullptr)
    return true;
  file.folder = target->second.folder;
  const std::optional<std::string> path = build.PathOf(file);
  return !path || !AbsenceOf(context, *path);
}

void CheckCmakeFile(Context& context, CmakeBuild& build, const cmake::NamedFile& file) {
  std::optional<std::string> path = build.PathOf(file);
  if (!path) return;
  std::optional<Absence> absence = AbsenceOf(context, *path);
  if (!absence && file.kind == FileUse::kFolder) {
    path = JoinPath(*path, "CMakeLists.txt");
    absence = AbsenceOf(context, *path);
  }
  if (!absence || IsBesideItsTarget(context, build, file) ||
      (file.kind == FileUse::kSource && !HasSourcesLike(context, *path)))
    return;
  const std::optional<Witness> witness =
      build.witnesses->Find(file.site.when, !IsWritten(context, build.inventory, *path));
  if (!witness) return;
  // A list may hold a path to which its user adds the start.
  Span at = build.WhereWritten(file.path, file.site);
  for (string_view end = file.path;
       !absl::StrContains(TextOf(at), BaseName(file.path)) && absl::StrContains(end, '/');) {
    end.remove_prefix(end.find('/') + 1);
    at = build.WhereWritten(end, file.site);
  }
  // Only `cmake --install` fails, and a script may make the file before that.
  const bool is_certain = file.kind != FileUse::kInstalled && build.IsWhole();
  Finding& finding = ReportInCmake(
      context, is_certain ? Severity::kError : Severity::kWarning, at, file.site, *witness,
      absl::StrCat(WhatIsAbsent(*path, *absence), ", and CMake needs it"), HelpOnAbsence(*absence));
  finding.causes = {*path};
  AddFileCure(finding, at, *path, *absence);
}

void CheckModules(Context& context, CmakeBuild& build) {
  std::optional<std::vector<std::string>> own;
  for (const cmake::NamedModule& module : build.inventory.modules) {
    const bool is_package = module.site.command->name == "find_package";
    if (Contains(cmake::BuiltInModules(), module.name) || !cmake::IsKnown(module.name) ||
        (!is_package && module.name.starts_with("Find")))
      continue;
    if (!own) {
      const auto is_module = [](string_view name) { return absl::EndsWith(name, ".cmake"); };
      own =
          Mapped(options::OwnFiles(context.loaded.tree(), is_module), [](const std::string& path) {
            return std::string(absl::StripSuffix(BaseName(path), ".cmake"));
          });
    }
    if (Contains(*own, module.name)) continue;
    std::optional<std::string> meant = NearMiss(module.name, *own, kLongPart);
    if (!meant && !is_package) meant = NearMiss(module.name, cmake::BuiltInModules(), kLongPart);
    const auto is_rare = [&](string_view start) { return absl::StartsWith(module.name, start); };
    // CMake has more modules that start so, and a project may use both a package and its own
    // module.
    if (meant ? Contains(build.inventory.modules, *meant, &cmake::NamedModule::name) && is_package
              : !module.is_path_known ||
                    std::ranges::any_of(
                        std::array{"CMake", "CPack", "CTest", "Check", "Test", "Use"}, is_rare))
      continue;
    const std::optional<Witness> witness = build.witnesses->Find(
        module.site.when, !IsWritten(context, build.inventory, module.name + ".cmake"));
    if (!witness || Contains(module.site.command->words, "OPTIONAL", &cmake::Word::text)) continue;
    const size_t prefix = is_package ? string_view("Find").size() : 0;
    const Span at = module.site.command->words[0].at;
    Finding& finding = ReportInCmake(
        context, is_package || !module.is_path_known ? Severity::kWarning : Severity::kError, at,
        module.site, *witness,
        absl::StrCat("there is no module ", module.name, ".cmake, and CMake looks for it"),
        meant ? absl::StrCat("did you mean '", meant->substr(prefix), "'?")
              : "restore it, or remove this line");
    if (meant) AddCure(finding, at, module.name.substr(prefix), meant->substr(prefix));
  }
}

// From Bazel 8 a pattern that matches nothing is an error, unless the call allows it.
void CheckGlobs(Context& context) {
  const std::optional<std::string> flag =
      context.configs.CommonValue("incompatible_disallow_empty_glob");
  const bool is_strict =
      flag ? *flag == "true"
           : context.input.is_version_stated && context.input.bazel_version.RefusesEmptyGlobs();
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::EmptyGlob& glob : package->empty_globs) {
      const std::string path = JoinPath(*package->folder, glob.pattern);
      if ((!is_strict && !glob.is_refused) || !package->repository.empty() ||
          package->is_in_download || !AbsenceOf(context, path) || !HasSourcesLike(context, path))
        continue;
      Finding& finding =
          context.Report(Severity::kError, glob.at, absl::StrCat("no file matches ", path),
                         "mend the pattern, or pass allow_empty = True");
      finding.shares_place = true;
      if (glob.caller.file != glob.at.file) AddNote(finding, glob.caller, "called from here");
    }
  }
}

void CheckMissingFile(Context& context) {
  for (const BrokenEdge& broken : context.BrokenEdges()) {
    if (broken.kind != BrokenEdge::Kind::kNoFile) continue;
    Finding& finding = ReportEdge(context, broken, WhatIsAbsent(broken.path, broken.absence),
                                  HelpOnAbsence(broken.absence));
    AddFileCure(finding, PlaceOf(context, *broken.edge), broken.path, broken.absence);
  }
  CheckGlobs(context);
  ForEachCmakeBuild(context, [&](CmakeBuild& build) {
    for (const cmake::NamedFile& file : build.inventory.files) CheckCmakeFile(context, build, file);
    CheckModules(context, build);
  });
  context.JoinRepeats();
}

}  // namespace

extern const LintRule kMissingFile{
    "missing-file", "A build names a file that neither exists nor is generated",
    "Restore the file, mend its name, or take it out of the list.", CheckMissingFile};

}  // namespace tfconfig::lint
