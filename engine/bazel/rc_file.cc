#include "engine/bazel/rc_file.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"

namespace tfconfig {
namespace {

struct Character {
  char value;
  size_t offset;
};

// Bazel removes each backslash-newline before it looks at quotes, escapes or comments.
std::vector<std::vector<Character>> LogicalLines(string_view text) {
  std::vector<std::vector<Character>> lines(1);
  for (size_t i = 0; i < text.size(); ++i) {
    if (absl::StartsWith(text.substr(i), "\\\n") || absl::StartsWith(text.substr(i), "\\\r\n")) {
      i = text.find('\n', i);
    } else if (text[i] == '\n') {
      lines.emplace_back();
    } else {
      lines.back().push_back({text[i], i});
    }
  }
  return lines;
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
    if (word.location.file == nullptr) word.location = file.LocationOf(line[i].offset);
    if (c == '\\') {
      if (++i < line.size()) word.text += line[i].value;
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (c == quote) {
      quote = 0;
    } else {
      word.text += c;
    }
  }
  end_word();
  return words;
}

bool AppliesToBuild(const RcLine& line) {
  return line.command == "build" || line.command == "common" || line.command == "always";
}

}  // namespace

std::vector<RcLine> ParseRc(const SourceFile& file) {
  std::vector<RcLine> lines;
  for (std::vector<Character>& characters : LogicalLines(file.text())) {
    const std::vector<RcWord> words = Words(file, std::move(characters));
    if (words.empty()) continue;
    const std::string& head = words[0].text;
    const size_t colon = head.find(':');
    lines.push_back({head.substr(0, colon),
                     colon == std::string::npos ? "" : head.substr(colon + 1),
                     {words.begin() + 1, words.end()},
                     words[0].location});
  }
  return lines;
}

std::vector<RcWord> ConfigsNamedIn(const std::vector<RcWord>& words) {
  std::vector<RcWord> configs;
  for (size_t i = 0; i < words.size(); ++i) {
    string_view text = words[i].text;
    if (absl::ConsumePrefix(&text, "--config=")) {
      configs.push_back({std::string(text), words[i].location});
    } else if (text == "--config" && i + 1 < words.size()) {
      configs.push_back(words[++i]);
    }
  }
  return configs;
}

WorkspaceRc::WorkspaceRc(const Host& host, std::string workspace,
                         const std::vector<std::string>& skipped)
    : workspace_(std::move(workspace)) {
  Import(host, ".bazelrc", skipped);
}

bool WorkspaceRc::Import(const Host& host, const std::string& path,
                         const std::vector<std::string>& skipped) {
  constexpr size_t kMaxImports = 1000;  // Files that each import the next twice would never end.
  if (std::ranges::count(skipped, path) > 0 || paths_.size() == kMaxImports) return true;
  absl::StatusOr<std::string> text = host.Read(JoinPath(workspace_, path));
  if (!text.ok()) return false;
  paths_.push_back(path);
  open_paths_.push_back(path);
  for (RcLine& line : ParseRc(sources_.Add(path, *std::move(text)))) {
    if ((line.command != "import" && line.command != "try-import") || line.arguments.size() != 1) {
      lines_.push_back(std::move(line));
      continue;
    }
    RcWord& target = line.arguments[0];
    absl::StrReplaceAll({{"%workspace%", workspace_}}, &target.text);
    target.text = RelativePath(JoinPath(workspace_, target.text), workspace_);
    if (std::ranges::count(open_paths_, target.text) > 0) {
      bad_imports_.push_back({target, true});
    } else if (!Import(host, target.text, skipped) && line.command == "import") {
      bad_imports_.push_back({target, false});
    }
  }
  open_paths_.pop_back();
  return true;
}

bool WorkspaceRc::Includes(const std::string& path) const {
  return std::ranges::count(paths_, path) > 0;
}

std::optional<std::string> WorkspaceRc::UndefinedConfig(const std::string& name) const {
  std::vector<std::string> reached = {name};
  for (size_t i = 0; i < reached.size(); ++i) {
    bool defined = false;
    for (const RcLine& line : lines_) {
      if (line.config != reached[i] || !AppliesToBuild(line) || line.arguments.empty()) continue;
      defined = true;
      for (const RcWord& config : ConfigsNamedIn(line.arguments)) {
        if (std::ranges::count(reached, config.text) == 0) reached.push_back(config.text);
      }
    }
    if (!defined) return reached[i];
  }
  return std::nullopt;
}

}  // namespace tfconfig
