// The commands that lead to other files.
#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/path.h"
#include "engine/base/vendored.h"
#include "engine/builds/cmake/interpreter.h"
#include "engine/catalogue/catalogue.h"

namespace tfconfig::cmake {
namespace {

constexpr size_t kStepsOfAPath = 40;

bool HasNoBreakSpace(const Word& word) {
  return word.kind == Word::Kind::kUnquoted && absl::StrContains(word.text, kNoBreakSpace);
}

std::string LeadsNowhere(const Command& command, string_view kind) {
  return absl::StrCat(command.name, "(", command.words[0].text.substr(0, caps::kPathBytes),
                      ") leads to no ", kind, " of the workspace");
}

}  // namespace

std::string Interpreter::Absolute(const std::string& path) const {
  return JoinPath(workspace_, path);
}

// Relative to the workspace. Empty if it is not known, or lies outside.
std::optional<std::string> Interpreter::PathOf(const std::string& text) {
  if (text.size() > caps::kPathBytes) return std::nullopt;
  budget_.Spend(kStepsOfAPath + workspace_.size() / 8 + 2 * (folder_.size() + text.size()));
  const std::string absolute = JoinPath(Absolute(folder_), text);
  if (!IsKnown(text) || !IsWithin(absolute, workspace_)) return std::nullopt;
  return JoinPath("", RelativePath(absolute, workspace_));
}

// One that cannot be read is an error, and counts as empty.
const SourceFile& Interpreter::ReadFile(const std::string& path) {
  const SourceFile*& file = project_.files[path];
  if (file != nullptr) return *file;
  const absl::StatusOr<std::string> text = host_.Read(Absolute(path));
  file = &project_.sources.Add(path, text.value_or(""));
  if (!text.ok()) {
    project_.errors.push_back(
        {{file, 1, 1}, absl::StrCat("this file cannot be read: ", text.status().message())});
  }
  return *file;
}

const Script* Interpreter::Load(const std::string& path) {
  if (const auto known = scripts_.find(path); known != scripts_.end()) return &known->second;
  Script& script = scripts_[path] = Parse(ReadFile(path));
  if (script.error) project_.errors.push_back(*script.error);
  budget_.Spend(kStepsOfAPath + StepsToScan(ReadFile(path).text()) + 3 * script.size);
  ForEachCommand(script.commands, [&](const Command& command) {
    if (std::ranges::any_of(command.words, HasNoBreakSpace))
      NoteGap(command, "this command has a no-break space, which does not part its arguments");
    // Where an option is not declared it is off, not unknown, even if no platform declares it.
    if (command.name != "option" || command.words.empty()) return;
    const std::string name(command.words[0].text);
    if (variables_.Find(name) == nullptr) variables_.Set(name, {}, Variables::Scope::kCache);
  });
  return &script;
}

void Interpreter::RunFile(const std::string& path) {
  if (Contains(open_files_, path)) return;
  const auto enter = [&](const std::string& file) {
    variables_.Set("CMAKE_CURRENT_LIST_FILE", Plain(Absolute(file)));
    variables_.Set("CMAKE_CURRENT_LIST_DIR", Plain(Absolute(ParentPath(file))));
  };
  open_files_.push_back(path);
  enter(path);
  ExecuteBody(Load(path)->commands);
  open_files_.pop_back();
  if (!open_files_.empty()) enter(open_files_.back());
}

void Interpreter::RunFolder(const Command& site, const std::string& folder) {
  const std::string outer = std::exchange(folder_, folder);
  std::map<int, CacheEntry*> outer_options = std::exchange(folder_options_, {});
  Attempt(site, [&] {
    variables_.Set("CMAKE_CURRENT_SOURCE_DIR", Plain(Absolute(folder)));
    RunFile(JoinPath(folder, "CMakeLists.txt"));
  });
  for (const auto& [variable, option] : folder_options_)
    option->result |= variables_.guard & variables_.TruthOf(*variables_.Find(option->name));
  folder_options_ = std::move(outer_options);
  folder_ = outer;
}

void Interpreter::AddSubdirectory(const Command& command, Arguments arguments) {
  if (arguments.empty()) return;
  for (const Item& item : arguments[0].value) {
    if (cut_) return;
    const std::optional<std::string> folder = PathOf(item.text);
    if (folder && IsVendored(*folder)) {
      NoteGap(command, absl::StrCat(*folder, " was taken as another project's"));
      continue;
    }
    if (!folder || host_.KindOf(Absolute(JoinPath(*folder, "CMakeLists.txt"))) != FileKind::kFile) {
      NoteGap(command, LeadsNowhere(command, "folder"));
      continue;
    }
    const Fact entered = std::exchange(variables_.guard, variables_.guard & item.when);
    variables_.PushScope();
    RunFolder(command, *folder);
    variables_.PopScope();
    variables_.guard = entered;
  }
}

void Interpreter::Include(const Command& command, Arguments arguments) {
  if (arguments.empty()) return;
  const std::string name = arguments[0].text();
  const Items folders = variables_.Split(variables_.Read("CMAKE_MODULE_PATH"));
  for (size_t i = 0; i <= folders.size(); ++i) {
    const std::string candidate =
        i == 0 ? name : absl::StrCat(folders[i - 1].text, "/", name, ".cmake");
    const std::optional<std::string> path = PathOf(candidate);
    budget_.Spend(StepsToCopy(candidate));
    // What one user has configured is no part of the project.
    if (path && BaseName(*path) == kLocalCmakeFile) return;
    if (path && host_.KindOf(Absolute(*path)) == FileKind::kFile) return RunFile(*path);
  }
  const bool is_module = IsKnown(name) && name.find_first_of("/.") == std::string::npos;
  if (!is_module && !Contains(arguments, "OPTIONAL", &Argument::text)) {
    NoteGap(command, LeadsNowhere(command, "file"));
  }
}

void Interpreter::NameProject(const Command& /*command*/, Arguments arguments) {
  if (arguments.empty()) return;
  const std::string name = arguments[0].text();
  const bool is_top = variables_.Find("CMAKE_PROJECT_NAME") == nullptr;
  if (is_top) {
    if (IsKnown(name)) project_.name = name;
    variables_.Set("CMAKE_PROJECT_NAME", Plain(name), Variables::Scope::kCache);
  }
  variables_.Set("PROJECT_NAME", Plain(name));
  for (const std::string& owner : {std::string("PROJECT"), name}) {
    variables_.Set(owner + "_SOURCE_DIR", Plain(Absolute(folder_)));
    budget_.Spend(kStepsOfAPath / 4 + folder_.size());
    variables_.Set(owner + "_IS_TOP_LEVEL", Plain(is_top ? "ON" : "OFF"));
  }
}

}  // namespace tfconfig::cmake
