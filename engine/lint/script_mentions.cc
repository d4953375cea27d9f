#include "engine/lint/script_mentions.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/caps.h"
#include "engine/base/parallel.h"
#include "engine/base/path.h"
#include "engine/base/words.h"
#include "engine/catalogue/catalogue.h"
#include "engine/syntax/bazel/label.h"
#include "engine/syntax/bazel/rc_file.h"

namespace tfconfig::lint {
namespace {

constexpr size_t kNowhere = string_view::npos;

enum class FileType { kNone, kRc, kScript, kDocument, kConfigure };

FileType TypeOf(string_view name) {
  const string_view extension = name.substr(std::min(name.size(), name.rfind('.')));
  const string_view stem = absl::StripSuffix(absl::StripSuffix(name, ".in"), ".tpl");
  if (absl::EndsWith(stem, "bazelrc") || absl::EndsWith(stem, "bazel.rc") ||
      absl::StartsWith(name, ".bazelrc"))
    return FileType::kRc;
  if (name == "configure.py") return FileType::kConfigure;
  if (extension == ".md" || extension == ".rst") {
    // These tell of the past.
    constexpr string_view kHistories[] = {"release", "change", "news", "history"};
    const auto starts = [&](string_view start) { return absl::StartsWithIgnoreCase(name, start); };
    return std::ranges::any_of(kHistories, starts) ? FileType::kNone : FileType::kDocument;
  }
  constexpr string_view kScripts[] = {".sh", ".bash", ".bat", ".cmd", ".ps1", ".yml", ".yaml"};
  const bool is_script = Contains(kScripts, extension) || name == "Makefile" ||
                         name == "Jenkinsfile" || name == "configure" ||
                         absl::StartsWith(name, "Dockerfile");
  return is_script ? FileType::kScript : FileType::kNone;
}

bool IsNameCharacter(char c) {
  return absl::ascii_isalnum(c) || c == '_' || c == '-' || c == '+' || c == '.';
}

// Empty if what stands there is computed, or a placeholder.
string_view NameAt(string_view text, size_t start) {
  size_t end = start;
  while (end < text.size() && IsNameCharacter(text[end])) ++end;
  if (end < text.size() && absl::StrContains("$%{<[*(", text[end])) return "";
  if (end + 1 < text.size() && absl::StrContains("\"'", text[end]) && text[end + 1] == '$')
    return "";
  string_view name = text.substr(start, end - start);
  while (absl::EndsWith(name, ".")) name.remove_suffix(1);
  const bool is_shouted = std::ranges::none_of(name, absl::ascii_islower);
  return is_shouted || !absl::ascii_isalnum(name[0]) || name.back() == '_' ? "" : name;
}

// No command, and no function that prints one flag, is longer.
string_view NearTextBefore(string_view text, size_t offset) {
  constexpr size_t kLongest = 4000;
  return text.substr(0, offset).substr(offset - std::min(offset, kLongest));
}

// From the start of the shell command to `offset`, over continued lines.
string_view CommandBefore(string_view text, size_t offset) {
  text = NearTextBefore(text, offset);
  size_t start = text.size();
  for (; start > 0; --start) {
    const char c = text[start - 1];
    if (c == '|' || c == ';' || c == '&') break;
    if (c != '\n') continue;
    const string_view above = absl::StripTrailingAsciiWhitespace(text.substr(0, start - 1));
    const string_view line = absl::StripLeadingAsciiWhitespace(text.substr(start));
    const bool starts_with_flag = line.empty() || absl::StartsWith(line, "--");
    // A folded block of YAML needs no mark at the end of a line.
    if (!absl::EndsWith(above, "\\") && !absl::EndsWith(above, "^") && !starts_with_flag) break;
    start = above.size() + 1;
  }
  return text.substr(start);
}

// Whether the flag that follows `command` is Bazel's, with the workspace's own rc files.
bool IsBazelCommand(string_view command) {
  const std::string lower = absl::AsciiStrToLower(command);
  if (!absl::StrContains(lower, "bazel") || absl::StrContains(lower, "bazelrc") ||
      absl::StrContains(lower, " -- ")) {
    return false;
  }
  const string_view after = string_view(lower).substr(lower.find("bazel"));
  constexpr string_view kVerbs[] = {" build", " test", " run", " coverage", "query", " fetch"};
  return std::ranges::any_of(kVerbs,
                             [&](string_view verb) { return absl::StrContains(after, verb); });
}

// The variable or the array that the text at `offset` is assigned or added to, if any.
string_view VariableSetAt(string_view text, size_t offset) {
  text = NearTextBefore(text, offset);
  // Go back over the lines of a list or of a quoted value, which hold only flags and comments.
  for (size_t end = text.size(); end > 0;) {
    const size_t start = text.rfind('\n', end - 1) + 1;
    string_view line = absl::StripAsciiWhitespace(text.substr(start, end - start));
    end = start == 0 ? 0 : start - 1;
    const size_t flag = line.find_first_not_of("\"' ");
    if (flag == kNowhere || line[flag] == '-' || line[flag] == '#') {
      if (absl::EndsWith(line, ")")) return "";
      continue;
    }
    for (const string_view word :
         {"export ", "local ", "readonly ", "declare ", "-a ", "-r ", "set ", "SET ", "$"})
      absl::ConsumePrefix(&line, word);
    const string_view name = line.substr(0, line.find_first_of("+=: ?"));
    const string_view rest = absl::StripLeadingAsciiWhitespace(line.substr(name.size()));
    const bool assigns = absl::StartsWith(rest, "=") ||
                         rest.substr(std::min<size_t>(1, rest.size()), 1) == "=" ||
                         absl::StartsWith(rest, ":");
    return IsIdentifier(name) && assigns && !absl::StrContains(rest, "$(") &&
                   !absl::StrContains(rest, '`')
               ? name
               : "";
  }
  return "";
}

bool SetsSwitch(string_view text) {
  return absl::StrContains(text, "--define") || absl::StrContains(text, "--//") ||
         absl::StrContains(text, "--@");
}

class Scanner {
 public:
  explicit Scanner(const SourceFile& file) : file_(file), text_(file.text()) {}

  void FindUses(FileType type) {
    constexpr string_view kFlag = "--config";
    size_t count = 0;
    for (size_t at = 0; (at = text_.find(kFlag, at)) != kNowhere; at += kFlag.size()) {
      const size_t next = at + kFlag.size();
      const char separator = next < text_.size() ? text_[next] : '\0';
      if (separator != '=' && (separator != ' ' || type != FileType::kScript)) continue;
      if (++count > caps::kFindings) {
        mentions.cut_short.push_back(file_.LocationOf(at));
        return;
      }
      if (type == FileType::kConfigure) {
        NoteAdvertiser(next + 1);
      } else if (!IsForBazel(at)) {
        continue;
      }
      const bool is_quoted = next + 1 < text_.size() && absl::StrContains("\"'", text_[next + 1]);
      AddUse(next + (is_quoted ? 2 : 1));
    }
  }

  // Adds the first argument of each call of those functions.
  void FindAdvertised() {
    if (advertisers_.empty()) return;
    ForEachIdentifier(text_, [&](string_view name) {
      const size_t end = name.data() + name.size() - text_.data();
      if (text_.substr(end, 1) != "(" || !advertisers_.contains(name)) return;
      const size_t argument = text_.find_first_not_of(" \r\n", end + 1);
      if (argument != kNowhere && absl::StrContains("\"'", text_[argument])) AddUse(argument + 1);
    });
  }

  void FindPlatforms() {
    constexpr string_view kFlag = "--platforms";
    for (size_t at = 0; (at = text_.find(kFlag, at)) != kNowhere; at += kFlag.size()) {
      const string_view rest = text_.substr(at + kFlag.size(), caps::kNameBytes);
      const string_view label = rest.substr(std::min(rest.find_first_not_of("= \"'"), rest.size()));
      mentions.platforms.emplace(label.substr(0, label.find_first_of(" \t\r\n\"'\\)")));
    }
  }

  void FindCpus() {
    constexpr string_view kFlag = "--cpu=";
    for (size_t at = 0; (at = text_.find(kFlag, at)) != kNowhere; at += kFlag.size()) {
      const string_view cpu = NameAt(text_, at + kFlag.size());
      if (!cpu.empty() && IsForBazel(at)) mentions.cpus.emplace(cpu);
    }
  }

  void FindWildcards() {
    ScriptMentions::Wildcards found;
    for (size_t at = 0; (at = text_.find("...", at)) != kNowhere; at += 3) {
      const string_view before = NearTextBefore(text_, at);
      string_view package = before.substr(before.find_last_of(" \t\n\"'(=") + 1);
      const bool is_bare = package.empty() && IsBazelCommand(CommandBefore(text_, at));
      if (!is_bare && (!absl::EndsWith(package, "/") || package[0] == '-' || package[0] == '.'))
        continue;
      found.packages.emplace(absl::StripSuffix(absl::StripPrefix(package, "//"), "/"));
    }
    if (found.packages.empty()) return;
    for (std::string& word : WordsOf(absl::StrCat(file_.name(), " ", text_)))
      found.words.insert(std::move(word));
    if (found.words.contains("bazel") || found.words.contains("bazelisk") ||
        found.words.contains("bazelci"))
      mentions.wildcards.push_back(std::move(found));
  }

  void FindCommands() {
    for (size_t start = 0, end = 0; start < text_.size(); start = end + 1) {
      for (end = start; (end = text_.find('\n', end)) != kNowhere; ++end) {
        if (!absl::EndsWith(absl::StripSuffix(text_.substr(start, end - start), "\r"), "\\")) break;
      }
      end = std::min(end, text_.size());
      const string_view line = text_.substr(start, end - start);
      if (SetsSwitch(line) && mentions.commands.size() < caps::kFindings)
        mentions.commands.emplace_back(line);
    }
  }

  ScriptMentions mentions;

 private:
  // Whether the flag there stands in a Bazel command, or in a variable that such a command is
  // given.
  bool IsForBazel(size_t offset) {
    if (IsBazelCommand(CommandBefore(text_, offset))) return true;
    const string_view name = VariableSetAt(text_, offset);
    if (name.empty()) return false;
    const auto [known, is_new] = is_passed_.try_emplace(name);
    for (size_t at = 0; is_new && !known->second && (at = text_.find(name, at)) != kNowhere;
         at += name.size()) {
      const string_view before = text_.substr(0, at);
      const bool is_reference = absl::EndsWith(before, "$") || absl::EndsWith(before, "${") ||
                                absl::EndsWith(before, "%") || absl::EndsWith(before, "$(") ||
                                absl::EndsWith(before, "env.");
      if (!is_reference || IsWord(text_.substr(at + name.size(), 1))) continue;
      // Another variable may name another rc file.
      known->second =
          IsBazelCommand(CommandBefore(text_, at)) && !absl::StrContains(text_, "--bazelrc");
    }
    return known->second;
  }

  void AddUse(size_t offset) {
    const string_view name = NameAt(text_, offset);
    if (name.empty() || !mentions.cut_short.empty()) return;
    const Span place(&file_, offset, offset + name.size());
    if (mentions.uses.size() == caps::kFindings) return mentions.cut_short.push_back(place);
    mentions.uses.push_back({std::string(name), {place, ""}, FolderNamedAfter(offset)});
  }

  // The top folder of the first target on the rest of the line.
  std::string FolderNamedAfter(size_t offset) const {
    string_view line = text_.substr(offset, caps::kPathBytes);
    line = line.substr(0, line.find('\n'));
    const size_t label = line.find(" //");
    return label == kNowhere ? "" : std::string(NameAt(line, label + 3));
  }

  // Notes a function that prints "--config=%s" of its first argument.
  void NoteAdvertiser(size_t placeholder) {
    if (placeholder >= text_.size() || !absl::StrContains("%{", text_[placeholder])) return;
    const string_view before = NearTextBefore(text_, placeholder);
    const size_t def = before.rfind("\ndef ");
    if (def == kNowhere || !absl::StrContains(before.substr(def), "print(")) return;
    const string_view head = before.substr(def + 5);
    advertisers_.insert(head.substr(0, head.find('(')));
  }

  const SourceFile& file_;
  string_view text_;
  std::set<string_view> advertisers_;
  std::map<string_view, bool> is_passed_;  // By the name of a variable.
};

// Such as a guide to building a client of the project. Its target is in no workspace around it.
bool IsForAnotherProject(const ScriptMentions::Use& use, const bazel::FileTree& tree) {
  for (std::string above(use.edit.place.file); !use.folder.empty();) {
    above = ParentPath(above);
    if (tree.folders().contains(bazel::Below(above, use.folder))) break;
    if (above.empty()) return true;
  }
  return false;
}

ScriptMentions Scan(const std::string& path, std::string text, FileType type) {
  const bool sets_switch = SetsSwitch(text);
  if (type == FileType::kDocument && !sets_switch && !absl::StrContains(text, "--config") &&
      !absl::StrContains(text, "build:"))
    return {};
  const SourceFile file(path, std::move(text));
  Scanner scanner(file);
  if (type == FileType::kRc) {
    if (file.text().size() > caps::kRcBytes) return {};
    for (const RcLine& line : ParseRc(file)) scanner.mentions.written.insert(line.config);
  } else {
    scanner.FindUses(type);
    scanner.FindAdvertised();
    scanner.mentions.written = ConfigsWrittenIn(file.text());
  }
  if (type == FileType::kScript) {
    scanner.FindPlatforms();
    scanner.FindCpus();
    scanner.FindWildcards();
  }
  // What one user has configured says nothing about the project.
  if (sets_switch && !IsLocalBazelrc(path)) scanner.FindCommands();
  return std::move(scanner.mentions);
}

}  // namespace

std::set<std::string> ConfigsWrittenIn(string_view script) {
  std::set<std::string> names;
  for (const string_view head : {"build:", "common:", "test:"}) {
    for (size_t at = 0; (at = script.find(head, at)) != kNowhere; at += head.size()) {
      const string_view name = NameAt(script, at + head.size());
      const string_view rest = script.substr(at + head.size() + name.size());
      if (!name.empty() && absl::StartsWith(absl::StripLeadingAsciiWhitespace(rest), "-"))
        names.emplace(name);
    }
  }
  return names;
}

ScriptMentions FindScriptMentions(const Host& host, const std::string& workspace,
                                  const bazel::FileTree& tree) {
  std::vector<std::pair<std::string, FileType>> files;
  for (const auto& [folder, entries] : tree.folders()) {
    if (absl::StrContains(folder, "node_modules")) continue;
    for (const DirectoryEntry& entry : entries) {
      const FileType type = entry.kind == FileKind::kFile ? TypeOf(entry.name) : FileType::kNone;
      if (type != FileType::kNone) files.emplace_back(bazel::Below(folder, entry.name), type);
    }
  }
  // Such a folder is often a workspace of its own, which a script enters.
  for (const std::string& folder : tree.ignored())
    files.emplace_back(bazel::Below(folder, ".bazelrc"), FileType::kRc);
  std::vector<ScriptMentions> found(files.size());
  ParallelFor(files.size(), [&](size_t i) {
    const auto& [path, type] = files[i];
    found[i] = Scan(path, host.Read(bazel::Below(workspace, path)).value_or(""), type);
  });

  ScriptMentions all;
  std::multimap<std::string, std::string> folders_by_config;
  for (size_t i = 0; i < files.size(); ++i) {
    const bool is_rc = files[i].second == FileType::kRc;
    if (!is_rc || IsLocalBazelrc(files[i].first)) {
      all.written.insert(found[i].written.begin(), found[i].written.end());
    }
    if (!is_rc) continue;
    // Any command may name a file with --bazelrc, but a .bazelrc serves only its own workspace.
    const bool is_of_workspace = BaseName(files[i].first) == ".bazelrc";
    for (const std::string& name : found[i].written)
      folders_by_config.emplace(name, is_of_workspace ? ParentPath(files[i].first) : "");
  }
  std::pair<std::string, std::string> last_read;
  const auto text_of = [&](const std::string& path) -> const std::string& {
    if (last_read.first != path)
      last_read = {path, host.Read(bazel::Below(workspace, path)).value_or("")};
    return last_read.second;
  };
  for (ScriptMentions& mentions : found) {
    Append(all.cut_short, mentions.cut_short);
    Append(all.commands, mentions.commands);
    Append(all.wildcards, mentions.wildcards);
    all.platforms.merge(mentions.platforms);
    all.cpus.merge(mentions.cpus);
    for (ScriptMentions::Use& use : mentions.uses) {
      const auto [first, last] = folders_by_config.equal_range(use.name);
      const auto is_above = [&](const auto& entry) {
        return entry.second.empty() ||
               absl::StartsWith(use.edit.place.file, absl::StrCat(entry.second, "/")) ||
               absl::StrContains(text_of(use.edit.place.file), entry.second);  // It may go there.
      };
      if (std::none_of(first, last, is_above) && !IsForAnotherProject(use, tree))
        all.uses.push_back(std::move(use));
    }
  }
  return all;
}

}  // namespace tfconfig::lint
