#include "engine/syntax/bazel/rc_file.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/caps.h"
#include "engine/base/encoding.h"
#include "engine/base/path.h"
#include "engine/base/quoting.h"

namespace tfconfig {
namespace {

struct Character {
  char value;
  uint32_t offset;
};

// Bazel removes each backslash-newline before it looks at quotes, escapes or comments.
// Moves `next` to the start of the line after.
std::vector<Character> LogicalLine(string_view text, uint32_t& next) {
  std::vector<Character> line;
  const bool is_comment = text[next] == '#';
  for (bool goes_on = true; goes_on && next < text.size();) {
    const size_t end = std::min(text.find('\n', next), text.size());
    string_view part = text.substr(next, end - next);
    goes_on = end < text.size() &&
              (absl::ConsumeSuffix(&part, "\\") || absl::ConsumeSuffix(&part, "\\\r"));
    if (!is_comment) {
      if (line.empty()) line.reserve(part.size());
      for (const char c : part) line.push_back({c, next++});
    }
    next = end + 1;
  }
  return line;
}

std::vector<RcWord> Words(const SourceFile& file, std::vector<Character> line) {
  while (!line.empty() && absl::ascii_isspace(line.back().value)) line.pop_back();
  std::vector<RcWord> words;
  RcWord word;
  const auto end_word = [&] {
    if (!word.text.empty()) words.push_back(word);
    word = {};
  };
  char quote = 0;
  for (size_t i = 0; i < line.size(); ++i) {
    const char c = line[i].value;
    if (quote == 0 && c == '#') break;
    if (quote == 0 && absl::ascii_isspace(c)) {
      end_word();
      continue;
    }
    if (word.at.file == nullptr) word.at = {&file, line[i].offset, 0};
    if (c == '\\') {
      if (++i < line.size()) word.text += line[i].value;
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (quote != 0 && c == quote) {
      quote = 0;
    } else {
      word.text += c;
    }
    word.at.end = line[std::min(i, line.size() - 1)].offset + 1;
  }
  end_word();
  return words;
}

bool AppliesToBuild(const RcLine& line) {
  return line.command == "build" || line.command == "common" || line.command == "always";
}

}  // namespace

RcLine RcLineOf(std::vector<RcWord> words) {
  const Span whole(words[0].at.file, words[0].at.begin, words.back().at.end);
  const std::pair<std::string, std::string> head =
      absl::StrSplit(words[0].text, absl::MaxSplits(':', 1));
  words.erase(words.begin());
  return {head.first, head.second, std::move(words), whole};
}

std::string TextOf(const RcLine& line) {
  std::string text = RcArgument(line.command + (line.config.empty() ? "" : ":") + line.config);
  for (const RcWord& word : line.arguments) absl::StrAppend(&text, " ", RcArgument(word.text));
  return text;
}

std::vector<RcLine> ParseRc(const SourceFile& file) {
  std::vector<RcLine> lines;
  for (uint32_t next = 0; next < file.text().size();) {
    std::vector<RcWord> words = Words(file, LogicalLine(file.text(), next));
    if (!words.empty()) lines.push_back(RcLineOf(std::move(words)));
  }
  return lines;
}

std::vector<RcWord> ConfigsNamedIn(const std::vector<RcWord>& words) {
  std::vector<RcWord> configs;
  for (size_t i = 0; i < words.size(); ++i) {
    string_view text = words[i].text;
    if (absl::ConsumePrefix(&text, "--config=")) {
      configs.push_back({std::string(text), words[i].at});
    } else if (text == "--config" && i + 1 < words.size()) {
      configs.push_back(words[++i]);
    }
  }
  return configs;
}

WorkspaceRc::WorkspaceRc(const Host& host, std::string workspace,
                         const std::vector<std::string>& skipped,
                         std::optional<BazelVersion> version)
    : workspace_(std::move(workspace)), skipped_(skipped), version_(version) {
  const std::string top = ".bazelrc";
  Import(host, {top, {&sources_.Add(top, ""), 0, 0}});
  for (const RcLine& line : lines_) {
    if (line.command != "startup") lines_by_config_[line.config].push_back(&line);
  }
}

bool WorkspaceRc::Import(const Host& host, const RcWord& path) {
  if (Contains(skipped_, path.text)) return true;
  absl::StatusOr<std::string> text = host.Read(JoinPath(workspace_, path.text));
  if (absl::IsNotFound(text.status())) return false;
  if (!text.ok()) {
    gaps_.push_back(
        {path.at, absl::StrCat(path.text, " cannot be read: ", text.status().message())});
    return true;
  }
  bytes_ += text->size();
  if (bytes_ > caps::kRcBytes) {
    Stop(path, absl::StrCat("the rc files hold more than ", InMebibytes(caps::kRcBytes)));
    return true;
  }
  const SourceFile& file = sources_.Add(path.text, *std::move(text));
  files_.push_back(&file);
  open_paths_.push_back(path.text);
  for (RcLine& line : ParseRc(file)) {
    if ((line.command == "import" || line.command == "try-import") && line.arguments.size() == 1) {
      Follow(host, std::move(line));
    } else if (line.command == "try-import-if-bazel-version" && line.arguments.size() == 2) {
      if (!version_) version_ = ReadBazelVersion(host, workspace_).value_or(kNewestBazel);
      if (version_->Meets(line.arguments[0].text)) Follow(host, std::move(line));
    } else if (!line.arguments.empty() || line.command.starts_with("-")) {
      lines_.push_back(std::move(line));
    }
  }
  open_paths_.pop_back();
  return true;
}

void WorkspaceRc::Follow(const Host& host, RcLine import) {
  if (has_stopped_) return;
  RcWord& path = import.arguments.back();
  if (path.text.size() > caps::kPathBytes)
    return Stop(path, absl::StrCat("its path is longer than ", caps::kPathBytes, " bytes"));
  absl::StrReplaceAll({{"%workspace%", workspace_}}, &path.text);
  path.text = RelativePath(JoinPath(workspace_, path.text), workspace_);
  if (++import_count_ > caps::kRcImports) {
    Stop(path, absl::StrCat("there are more than ", caps::kRcImports, " imports"));
  } else if (Contains(open_paths_, path.text)) {
    bad_imports_.push_back({path, true});
  } else if (!Import(host, path) && import.command == "import") {
    bad_imports_.push_back({path, false});
  }
}

void WorkspaceRc::Stop(const RcWord& path, string_view why) {
  has_stopped_ = true;
  gaps_.push_back(
      {path.at, absl::StrCat(path.text, " and all later imports were not read: ", why)});
}

std::span<const RcLine* const> WorkspaceRc::LinesNamed(string_view config) const {
  const auto found = lines_by_config_.find(config);
  if (found == lines_by_config_.end()) return {};
  return found->second;
}

bool WorkspaceRc::Includes(const std::string& path) const {
  return Contains(files_, path, &SourceFile::name);
}

std::optional<std::string> WorkspaceRc::UndefinedConfig(const std::string& name) const {
  std::vector<std::string> reached = {name};
  absl::flat_hash_set<std::string> seen = {name};
  for (size_t i = 0; i < reached.size(); ++i) {
    bool defined = false;
    for (const RcLine* line : LinesNamed(reached[i])) {
      if (!AppliesToBuild(*line)) continue;
      defined = true;
      for (const RcWord& config : ConfigsNamedIn(line->arguments)) {
        if (seen.insert(config.text).second) reached.push_back(config.text);
      }
    }
    if (!defined) return reached[i];
  }
  return std::nullopt;
}

void WorkspaceRc::ReportMisreadFiles(Severity severity, Diagnostics& diagnostics) const {
  for (const SourceFile* file : files_) {
    if (const std::optional<std::string> fault = EncodingFault(file->text())) {
      diagnostics.Add({severity, "syntax-error", {file, 1, 0}, *fault, kEncodingAdvice});
    } else if (const std::optional<std::string> lost = FirstLineFault(file->text())) {
      diagnostics.Add({severity, "syntax-error", {file, 1, 1}, *lost, kBomAdvice});
    }
  }
}

}  // namespace tfconfig
