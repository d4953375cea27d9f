#include "engine/catalogue/load/includes.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/budget.h"
#include "engine/base/embedded.h"
#include "engine/base/path.h"
#include "engine/base/suggestions.h"
#include "engine/catalogue/catalogue.h"
#include "engine/catalogue/load/document.h"
#include "engine/host/spelling.h"
#include "engine/host/wildcards.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {
namespace {

bool IsPattern(string_view text) { return text.find_first_of("*?[") != string_view::npos; }

class IncludeReader {
 public:
  IncludeReader(const CatalogueSource& source, SourceSet& sources, Diagnostics& diagnostics)
      : source_(source), sources_(sources), diagnostics_(diagnostics) {}

  std::vector<YamlNode> ReadAll() {
    ReadFile(source_.path, {});
    return std::move(documents_);
  }

 private:
  std::string Absolute(const std::string& path) const { return JoinPath(source_.workspace, path); }

  std::string Identity(const std::string& path) const {
    if (source_.snapshot != nullptr) return source_.snapshot->RealPath(Absolute(path));
    return source_.host == nullptr ? path : source_.host->RealPath(Absolute(path));
  }

  // Built-in catalogues name each file, so that their order is chosen.
  absl::StatusOr<std::vector<DirectoryEntry>> List(const std::string& folder) const {
    if (source_.snapshot != nullptr) return source_.snapshot->List(Absolute(folder));
    if (source_.host == nullptr || OtherSpellingOnDisk(*source_.host, source_.workspace, folder))
      return std::vector<DirectoryEntry>();
    return source_.host->List(Absolute(folder));
  }

  void ReadFile(const std::string& path, const Location& included_at) {
    const std::string identity = Identity(path);
    if (!read_.insert(identity).second) return;
    absl::StatusOr<std::string> text = source_.Read(path);
    if (!text.ok()) return ReportUnreadable(path, text.status(), included_at);
    const SourceFile& file = sources_.Add(path, *std::move(text));
    // ParseYaml refuses a top file that is too large by itself.
    if (!open_.empty()) Count(file.text().size(), written_bytes_, included_at);
    YamlNode root = ParseYaml(file, diagnostics_);
    if (!source_.traits.empty()) ApplyTraits(source_.traits, root, diagnostics_);
    root = CheckDocument(std::move(root), file, DocumentType::kCatalogue, diagnostics_);
    if (open_.empty()) written_bytes_ = file.text().size();
    Count(WrittenSize(root), expanded_bytes_, open_.empty() ? root.location : included_at);
    if (root.location.file == nullptr) root.location = {&sources_.Add(path, ""), 1, 1};
    open_.push_back(identity);
    for (const YamlNode* pattern : root["include"].Scalars()) Include(ParentPath(path), *pattern);
    open_.pop_back();
    documents_.push_back(std::move(root));
  }

  static void Count(size_t bytes, size_t& total, const Location& at) {
    total += bytes;
    if (total <= caps::kYamlBytes) return;
    throw PastCap{{at,
                   absl::StrCat("with its includes and aliases, the catalogue is larger than ",
                                InMebibytes(caps::kYamlBytes)),
                   "that is room for 25,000 features: check what it includes"}};
  }

  void ReportUnreadable(const std::string& path, const absl::Status& status, const Location& at) {
    std::vector<std::string> neighbours;
    for (const DirectoryEntry& entry :
         List(ParentPath(path)).value_or(std::vector<DirectoryEntry>())) {
      if (entry.name != BaseName(path)) neighbours.push_back(entry.name);
    }
    diagnostics_.Error(
        "include", at, absl::StrCat("cannot read ", path, ": ", status.message()),
        DidYouMean(BaseName(path), neighbours,
                   at.file == nullptr ? "a catalogue is a YAML file that you may read"
                   : absl::StrContains(path, '\\')
                       ? kSlashAdvice
                       : "name a file, relative to the one that includes it"));
    documents_.push_back({.kind = YamlNode::Kind::kFaulty});
  }

  void ReportUnreadableFolder(const std::string& folder, const absl::Status& status) {
    if (!unreadable_.insert(folder).second) return;
    diagnostics_.Error("include", pattern_at_,
                       absl::StrCat("cannot look into ", folder, ": ", status.message()),
                       "features in it would be missed: write a pattern that does not lead there");
    documents_.push_back({.kind = YamlNode::Kind::kFaulty});
  }

  void Include(const std::string& folder, const YamlNode& pattern) {
    if (open_.size() > caps::kIncludeDepth) {
      diagnostics_.Error(
          "include", pattern.location,
          absl::StrCat("includes are nested ", MoreThan(caps::kIncludeDepth), " deep"),
          "include the files from the top one");
    } else if (IsPattern(pattern.text)) {
      IncludeMatches(folder, pattern);
    } else if (const std::string path = JoinPath(folder, pattern.text);
               Contains(open_, Identity(path))) {
      diagnostics_.Error("include", pattern.location,
                         absl::StrCat("include cycle: ", path, " includes itself"),
                         "remove this include");
    } else {
      ReadFile(path, pattern.location);
    }
  }

  void IncludeMatches(const std::string& folder, const YamlNode& pattern) {
    std::vector<std::string> paths;
    const std::vector<std::string> parts = absl::StrSplit(pattern.text, '/', absl::SkipEmpty());
    if (parts.size() > caps::kPatternParts) {
      throw PastCap{{pattern.location,
                     absl::StrCat("this pattern has ", MoreThan(caps::kPatternParts), " parts"),
                     "`**` stands for any number of folders"}};
    }
    pattern_at_ = pattern.location;
    Match(pattern.text[0] == '/' ? "/" : folder, parts, 0, paths);
    if (paths.empty() && unreadable_.empty()) {
      diagnostics_.Warning("include", pattern.location,
                           absl::StrCat("no file matches '", pattern.text, "'"),
                           absl::StrContains(pattern.text, '\\')
                               ? kSlashAdvice
                               : "a pattern is relative to the file that holds it");
    }
    std::ranges::sort(paths);
    for (const std::string& path : paths) ReadFile(path, pattern.location);
  }

  void Match(const std::string& folder, const std::vector<std::string>& parts, size_t index,
             std::vector<std::string>& paths) {
    const std::string& part = parts[index];
    const bool is_last = index + 1 == parts.size();
    if (!is_last && !IsPattern(part)) return Match(JoinPath(folder, part), parts, index + 1, paths);
    if (++searched_folders_ > caps::kSearchedFolders) {
      throw PastCap{{pattern_at_,
                     absl::StrCat("includes search ", MoreThan(caps::kSearchedFolders), " folders"),
                     "start the pattern with the folder that holds the files"}};
    }
    if (part == "**" && !is_last) Match(folder, parts, index + 1, paths);
    const absl::StatusOr<std::vector<DirectoryEntry>> entries = List(folder);
    if (!entries.ok()) return ReportUnreadableFolder(folder, entries.status());
    for (const DirectoryEntry& entry : *entries) {
      if (!MatchesWildcards(part, entry.name)) continue;
      const std::string path = JoinPath(folder, entry.name);
      if (entry.kind != FileKind::kDirectory) {
        if (is_last && entry.name != kSavedRequestsFile) paths.push_back(path);
      } else if (part == "**") {
        if (!entry.is_link) Match(path, parts, index, paths);
      } else if (!is_last) {
        Match(path, parts, index + 1, paths);
      }
    }
  }

  const CatalogueSource& source_;
  SourceSet& sources_;
  Diagnostics& diagnostics_;
  std::vector<YamlNode> documents_;
  absl::flat_hash_set<std::string> read_;
  absl::flat_hash_set<std::string> unreadable_;  // Folders.
  std::vector<std::string> open_;  // The chain of includes that leads to the current file.
  size_t written_bytes_ = 0;
  size_t expanded_bytes_ = 0;
  int searched_folders_ = 0;
  Location pattern_at_;
};

}  // namespace

absl::StatusOr<std::string> CatalogueSource::Read(const std::string& file) const {
  if (snapshot != nullptr) return snapshot->Read(JoinPath(workspace, file));
  if (host != nullptr) {
    const std::optional<std::string> spelled = OtherSpellingOnDisk(*host, workspace, file);
    if (spelled) return absl::NotFoundError(absl::StrCat("on the disk it is ", *spelled));
    return host->Read(JoinPath(workspace, file));
  }
  if (const std::optional<string_view> text = ReadEmbedded(file)) return std::string(*text);
  return absl::NotFoundError("it is not built in");
}

std::vector<YamlNode> ReadCatalogueFiles(const CatalogueSource& source, SourceSet& sources,
                                         Diagnostics& diagnostics) {
  return IncludeReader(source, sources, diagnostics).ReadAll();
}

}  // namespace tfconfig
