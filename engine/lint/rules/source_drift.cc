// A source that one build compiles and its twin in the other does not, or a line of a template that
// only one build fills in.
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/path.h"
#include "engine/base/vendored.h"
#include "engine/base/words.h"
#include "engine/builds/bazel/value_reader.h"
#include "engine/lint/both_builds.h"

namespace tfconfig::lint {
namespace {

bool IsCompiled(string_view path) {
  return std::ranges::any_of(std::array{".c", ".cc", ".cpp", ".cxx"},
                             [&](const char* ending) { return absl::EndsWith(path, ending); });
}

class SourceComparer {
 public:
  SourceComparer(Context& context, CmakeBuild& build)
      : context_(context), loaded_(context.loaded), build_(build) {
    for (const cmake::NamedFile& file : build.inventory.files) {
      if (file.kind != cmake::NamedFile::Kind::kSource) continue;
      if (std::optional<std::string> path = build.PathOf(file))
        in_cmake_.try_emplace(*std::move(path), &file);
    }
    for (const auto& entry : in_cmake_) {
      for (std::string folder = entry.first;
           !folder.empty() && folders_.insert(folder = ParentPath(folder)).second;) {
      }
    }
  }

  void Run() {
    for (const bazel::Package* package : loaded_.packages()) {
      if (!package->folder || !folders_.contains(*package->folder) || !package->filled.empty())
        continue;
      for (const std::string& name : package->names) {
        const bazel::Target& target = *package->targets.at(name);
        if ((target.rule == "cc_library" || target.rule == "cc_binary") &&
            target.is_for_tests == false)
          Compare(*package, target);
      }
    }
    CheckCmakeSources();
  }

 private:
  struct Source {
    std::string path;
    const bazel::Edge* edge;
  };

  std::vector<Source> SourcesOf(const bazel::Package& package, const bazel::Target& target) const {
    std::vector<Source> sources;
    for (const bazel::Edge& edge : package.EdgesOf(target)) {
      const std::string& attribute = package.attributes[edge.attribute].name;
      if (package.folder && (attribute == "srcs" || attribute == "hdrs") && !edge.text.empty() &&
          edge.text.find_first_of(":@") == string_view::npos && IsCSource(edge.text))
        sources.push_back({bazel::Below(*package.folder, edge.text), &edge});
    }
    return sources;
  }

  // The CMake target that has most of them, if CMake has at least half of those that are compiled.
  const cmake::NamedFile* TwinOf(const std::vector<Source>& sources) const {
    const bool has_compiled = std::ranges::any_of(sources, IsCompiled, &Source::path);
    std::map<string_view, size_t> counts;
    const cmake::NamedFile* twin = nullptr;
    size_t all = 0;
    size_t shared = 0;
    for (const Source& source : sources) {
      if (has_compiled && !IsCompiled(source.path)) continue;
      ++all;
      const auto found = in_cmake_.find(source.path);
      if (found == in_cmake_.end()) continue;
      ++shared;
      if (const size_t count = ++counts[found->second->target];
          twin == nullptr || count > counts[twin->target])
        twin = found->second;
    }
    return twin != nullptr && 2 * shared >= all &&
                   !build_.inventory.targets.at(twin->target).has_unknown_sources
               ? twin
               : nullptr;
  }

  bool IsLeftOutOfCmake(const Source& source) {
    const auto matches = [&](const cmake::NamedFile& glob) {
      const std::optional<std::string> pattern = build_.PathOf(glob);
      return pattern && bazel::MatchesGlob(*pattern, source.path);
    };
    const std::string name = BaseName(source.path);
    return IsCompiled(source.path) && source.edge->use == bazel::Edge::kAlways &&
           !in_cmake_.contains(source.path) &&
           loaded_.tree().HasFile(ParentPath(source.path), name) && !build_.text.Has(name) &&
           std::ranges::none_of(build_.inventory.globs, matches) && !build_.other_text.Has(name);
  }

  // Whether a source beside it that CMake compiles has #include of it.
  bool IsIncluded(const std::string& path) const {
    const std::string folder = ParentPath(path);
    return std::ranges::any_of(in_cmake_, [&](const auto& entry) {
      return entry.first.starts_with(folder) && ParentPath(entry.first) == folder &&
             absl::StrContains(context_.Read(entry.first), BaseName(path) + "\"");
    });
  }

  void ReportBazelSource(const bazel::Package& package, const Source& source,
                         const cmake::NamedFile& twin) {
    // Another project of the workspace may compile it.
    const bool is_elsewhere =
        context_.cmake().all.size() > 1 && !IsWithin(source.path, build_.folder);
    if (!reported_.insert(source.path).second || is_elsewhere || IsIncluded(source.path)) return;
    Finding& finding =
        context_.Report(Severity::kWarning, build_.WhereWritten(twin.path, twin.site),
                        absl::StrCat("Bazel compiles ", source.path, ", and the CMake target ",
                                     twin.target, " does not"),
                        "add it here, or the two builds compile different code");
    finding.subject = source.path;
    finding.shares_place = true;
    AddNote(finding, PlaceOf(context_, *source.edge),
            absl::StrCat("it is in ", OwnerOf(context_, package, *source.edge).target));
  }

  void Compare(const bazel::Package& package, const bazel::Target& target) {
    const std::vector<Source> sources = SourcesOf(package, target);
    const cmake::NamedFile* twin = TwinOf(sources);
    if (twin == nullptr) return;
    twins_.try_emplace(twin->target, &package, &target);
    for (const Source& source : sources) {
      if (IsLeftOutOfCmake(source)) ReportBazelSource(package, source, *twin);
    }
    // Bazel often has many small libraries where CMake has one.
    for (const bazel::Edge& edge : package.EdgesOf(target)) {
      const bazel::PackageSet::Declared* used = loaded_.FindDeclared(edge.label_hash);
      if (used == nullptr || edge.use != bazel::Edge::kAlways ||
          used->target->rule != "cc_library" || IsVendored(used->package->name))
        continue;
      const std::vector<Source> parts = SourcesOf(*used->package, *used->target);
      for (const Source& part : parts) {
        if (reported_.contains(part.path) || !IsLeftOutOfCmake(part)) continue;
        const std::string header = part.path.substr(part.path.rfind('/') + 1,
                                                    part.path.rfind('.') - part.path.rfind('/')) +
                                   "h";
        const auto includes_it = [&](const Source& source) {
          const std::string text = context_.Read(source.path);
          return absl::StrContains(text, "/" + header) || absl::StrContains(text, "\"" + header);
        };
        if (std::ranges::any_of(sources, includes_it))
          ReportBazelSource(*used->package, part, *twin);
      }
    }
  }

  // The label that a file has in the package that holds it.
  std::optional<std::string> LabelOfFile(const std::string& path) {
    for (std::string folder = ParentPath(path);; folder = ParentPath(folder)) {
      if (loaded_.tree().HasFile(folder, "BUILD") ||
          loaded_.tree().HasFile(folder, "BUILD.bazel")) {
        const std::string label = absl::StrCat("//", folder, ":", RelativePath(path, folder));
        const bazel::Package* package = loaded_.Find(label).package;
        return package != nullptr && package->is_complete ? std::optional(label) : std::nullopt;
      }
      if (folder.empty()) return std::nullopt;
    }
  }

  void CheckCmakeSources() {
    if (twins_.empty()) return;
    absl::flat_hash_set<size_t> in_bazel;
    for (const bazel::Package* package : loaded_.packages()) {
      if (!package->folder || !folders_.contains(*package->folder)) continue;
      for (const bazel::Edge& edge : package->edges) in_bazel.insert(edge.label_hash);
    }
    std::map<string_view, std::map<std::string, const cmake::NamedFile*>> missing;
    absl::flat_hash_map<string_view, size_t> counts;
    for (const auto& [path, file] : in_cmake_) {
      if (!IsCompiled(path) || !twins_.contains(file->target)) continue;
      const cmake::Target& target = build_.inventory.targets.at(file->target);
      ++counts[file->target];
      const std::optional<std::string> label = LabelOfFile(path);
      if (label && target.is_made.Implies(file->site.when) &&
          !in_bazel.contains(bazel::HashOfFullLabel(*label)) &&
          loaded_.tree().HasFile(ParentPath(path), BaseName(path)))
        missing[file->target][path] = file;
    }
    for (const auto& [target, files] : missing) {
      // Where Bazel lacks more, it builds only a part of the library on purpose.
      if (files.size() > 2 || 2 * files.size() > counts[target]) continue;
      for (const auto& [path, file] : files) {
        const std::string name = BaseName(path);
        const auto names_it = [&](const bazel::LoadedFile* one) {
          return absl::StrContains(one->source->text(), name);
        };
        if (std::ranges::any_of(loaded_.files(), names_it)) continue;
        const auto& [package, twin] = twins_.at(file->target);
        Finding& finding = context_.Report(
            Severity::kWarning, twin->caller,
            absl::StrCat("CMake compiles ", path, " into ", target, ", and no Bazel target has it"),
            "add it here, or the two builds compile different code");
        finding.subject = path;
        finding.shares_place = true;
        AddNote(finding, build_.WhereWritten(file->path, file->site), "CMake has it here");
      }
    }
  }

  Context& context_;
  bazel::PackageSet& loaded_;
  CmakeBuild& build_;
  absl::flat_hash_map<std::string, const cmake::NamedFile*> in_cmake_;
  absl::flat_hash_set<std::string> folders_;  // Those that hold one of these, at any depth.
  std::map<std::string, std::pair<const bazel::Package*, const bazel::Target*>>
      twins_;  // By CMake's target.
  std::set<std::string> reported_;
};

// Bazel's substitutions are plain text, so each #cmakedefine line needs one of its own.
void CheckSubstitutions(Context& context, const bazel::Substitutions& substitutions) {
  const auto is_for_cmake = [](const std::string& key) {
    return absl::StrContains(key, "cmakedefine");
  };
  const bazel::RepositoryFile found =
      context.loaded.repositories().FindFile(bazel::SplitLabel(substitutions.source));
  if (found.kind != bazel::RepositoryFile::Kind::kFile) return;
  const auto fills_it_in = [&](const std::unique_ptr<CmakeBuild>& build) {
    return Contains(build->project.templates, found.path, &cmake::HeaderTemplate::path);
  };
  if (std::ranges::none_of(substitutions.keys, is_for_cmake) &&
      std::ranges::none_of(context.cmake().all, fills_it_in))
    return;
  const SourceFile file(found.path, context.Read(found.path));
  std::string text = file.text();
  // They apply in turn, and what one has replaced is gone.
  for (const std::string& key : substitutions.keys) {
    for (size_t at = 0; !key.empty() && (at = file.text().find(key, at)) != std::string::npos;
         at += key.size())
      std::replace_if(
          text.begin() + at, text.begin() + at + key.size(), [](char c) { return c != '\n'; }, ' ');
  }
  std::vector<Span> left;
  for (const string_view line : absl::StrSplit(text, '\n')) {
    const string_view rest = absl::StripLeadingAsciiWhitespace(line);
    const size_t at = rest.find('@');
    const size_t end = at == string_view::npos ? at : rest.find('@', at + 1);
    const bool has_variable = absl::StartsWith(rest, "#define") && end != string_view::npos &&
                              IsIdentifier(rest.substr(at + 1, end - at - 1));
    if (!has_variable && !absl::StartsWith(rest, "#cmakedefine")) continue;
    const size_t begin = rest.data() - text.data();
    const Span place(&file, begin, begin + absl::StripTrailingAsciiWhitespace(rest).size());
    left.push_back(place);
  }
  if (left.empty()) return;
  Finding& finding = context.Report(
      Severity::kWarning, substitutions.at,
      absl::StrCat("only CMake fills in ", Counted(left.size(), "line"), " of ", found.path),
      "add a substitution for each, or the compiler gets it as it stands");
  for (const Span& line : left) AddNote(finding, line, "Bazel leaves this as it is");
}

void CheckSourceDrift(Context& context) {
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::Substitutions& substitutions : package->substitutions)
      CheckSubstitutions(context, substitutions);
  }
  if (context.loaded.files().empty()) return;
  ForEachCmakeBuild(context, [&](CmakeBuild& build) {
    const bool is_all_known = !Contains(build.inventory.suppliers, cmake::Supplier::Kind::kAnything,
                                        &cmake::Supplier::kind);
    if (build.IsWhole() && is_all_known &&
        !IsOneMadeFromTheOther(context, build.project, build.folder))
      SourceComparer(context, build).Run();
  });
}

}  // namespace

extern const LintRule kSourceDrift{
    "source-drift", "Only one of the two builds compiles a source or fills in a line",
    "Add it to the other build.", CheckSourceDrift};

}  // namespace tfconfig::lint
