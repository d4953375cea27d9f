// The commands that lead to other files.
#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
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

std::string CallOf(const Command& command) {
  return absl::StrCat(command.name, "(", command.words[0].text.substr(0, caps::kPathBytes), ")");
}

std::string LeadsNowhere(const Command& command, string_view kind) {
  return absl::StrCat(CallOf(command), " leads to no ", kind, " of the workspace");
}

}  // namespace

std::string Interpreter::Absolute(const std::string& path) const {
  return JoinPath(workspace_, path);
}

// Relative to the workspace. Empty if it is not known, or lies outside.
std::optional<std::string> Interpreter::PathOf(const std::string& text) {
  if (text.size() > caps::kPathBytes) return std::nullopt;
  budget_.Spend(kStepsOfAPath + workspace_.size() / 8 + 2 * (folder_.size() + text.size()));
  const std::string absolute =
      JoinPath(Absolute(folder_), absl::StrReplaceAll(text, {{kTopMark, ""}}));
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
  if (const auto known = project_.scripts.find(path); known != project_.scripts.end())
    return &known->second;
  Script& script = project_.scripts[path] = Parse(ReadFile(path));
  if (script.error) project_.errors.push_back(*script.error);
  budget_.Spend(kStepsOfAPath + StepsToScan(ReadFile(path).text()) + 3 * script.size);
  ForEachCommand(script.commands, [&](const Command& command) {
    if (std::ranges::any_of(command.words, HasNoBreakSpace))
      NoteGap(command, "this command has a no-break space, which does not part its arguments");
    // Where an option is not declared it is off, not unknown, even if no platform declares it.
    if (command.name != "option" || command.words.empty()) return;
    variables_.Expect(std::string(command.words[0].text));
  });
  return &script;
}

void Interpreter::RunFile(const std::string& path) {
  if (Contains(open_files_, path)) return;
  const auto enter = [&](const std::string& file) {
    variables_.Exchange("CMAKE_CURRENT_LIST_FILE", SetTo(Plain(Absolute(file))));
    variables_.Exchange("CMAKE_CURRENT_LIST_DIR", SetTo(Plain(Absolute(ParentPath(file)))));
  };
  open_files_.push_back(path);
  enter(path);
  ExecuteBody(Load(path)->commands);
  open_files_.pop_back();
  if (!open_files_.empty()) enter(open_files_.back());
}

void Interpreter::RunFolder(const Command& site, const std::string& folder) {
  const std::string outer = std::exchange(folder_, folder);
  const std::string outer_project = inner_project_;
  const Fact is_outer_added = is_project_added_;
  std::map<int, CacheEntry*> outer_options = std::exchange(folder_options_, {});
  Attempt(site, [&] {
    variables_.Exchange("CMAKE_CURRENT_SOURCE_DIR", SetTo(Plain(Absolute(folder))));
    const std::string below = RelativePath(Absolute(folder), Absolute(top_folder_));
    variables_.Exchange("CMAKE_CURRENT_BINARY_DIR", SetTo(Plain(JoinPath(kBuildFolder, below))));
    RunFile(JoinPath(folder, "CMakeLists.txt"));
  });
  for (const auto& [variable, option] : folder_options_)
    option->result |= variables_.guard & variables_.TruthOf(variables_.Peek(option->name).items);
  folder_options_ = std::move(outer_options);
  inner_project_ = outer_project;
  is_project_added_ = is_outer_added;
  folder_ = outer;
}

// A computed path has a text for each configuration. `follow` says whether it found one.
void Interpreter::ForEachPath(const Command& command, const Argument& argument, string_view kind,
                              absl::FunctionRef<bool(const std::string&)> follow) {
  const Fact entered = variables_.guard;
  bool is_followed = false;
  bool is_missed = false;
  for (const auto& [when, text, is_alone] : argument.value) {
    variables_.guard = diagram_.Blurred(entered & when);
    if (cut_ || variables_.guard.is_false()) continue;
    if (follow(text)) {
      is_followed = true;
    } else {
      RecordForeign();
      is_missed = true;
      if (!stock_) continue;
      stock_->NoteSupplier(Supplier::Kind::kProject, text);
      if (!kind.empty())
        stock_->NoteFile(
            command.name == "include" ? NamedFile::Kind::kScript : NamedFile::Kind::kFolder, text,
            SiteOf(command));
    }
  }
  variables_.guard = entered;
  if (!is_missed || kind.empty()) return;
  NoteGap(command, is_followed ? CallOf(command) + " was followed only for the project's own values"
                               : LeadsNowhere(command, kind));
}

void Interpreter::AddSubdirectory(const Command& command, Arguments arguments) {
  if (arguments.empty()) return;
  RecordAct(command, arguments);
  ForEachPath(command, arguments[0], "folder", [&](const std::string& text) {
    const std::optional<std::string> folder = PathOf(text);
    if (folder && IsVendored(*folder)) {
      NoteGap(command, absl::StrCat(*folder, " was taken as another project's"));
      RecordForeign();
      if (stock_) stock_->NoteSupplier(Supplier::Kind::kProject, *folder);
      return true;
    }
    if (!folder || host_.KindOf(Absolute(JoinPath(*folder, "CMakeLists.txt"))) != FileKind::kFile)
      return false;
    variables_.PushScope();
    RunFolder(command, *folder);
    variables_.PopScope();
    return true;
  });
}

std::optional<std::string> Interpreter::FindModule(const std::string& name) {
  const Items folders = variables_.Split(variables_.Read("CMAKE_MODULE_PATH"));
  for (size_t i = 0; i <= folders.size(); ++i) {
    const std::string candidate =
        i == 0 ? name : absl::StrCat(folders[i - 1].text, "/", name, ".cmake");
    std::optional<std::string> path = PathOf(candidate);
    budget_.Spend(StepsToCopy(candidate));
    if (path && host_.KindOf(Absolute(*path)) == FileKind::kFile) return path;
  }
  return std::nullopt;
}

void Interpreter::Include(const Command& command, Arguments arguments) {
  if (arguments.empty()) return;
  const bool is_optional = Contains(arguments, "OPTIONAL", &Argument::text);
  ForEachPath(command, arguments[0], is_optional ? "" : "file", [&](const std::string& name) {
    // What one user has configured is no part of the project.
    if (BaseName(name) == kLocalCmakeFile) return true;
    const std::optional<std::string> path = FindModule(name);
    if (!path || !IsOwnModule(*path) || !IsGenerated(ReadFile(*path).text()))
      Record(Event::Kind::kAct, command.name, Plain(name));
    const bool is_module = !path && IsKnown(name) && name.find_first_of("/.") == std::string::npos;
    if (is_module && stock_) stock_->NoteModule(name, SiteOf(command));
    if (path) {
      RunFile(*path);
    } else if (name == "CTest" && stock_) {
      DeclareOption(command, {{{Plain("BUILD_TESTING")}, {}, {Plain("ON")}}});
    } else if (name == "CTest" && (tracing_ != nullptr || options_.contains("BUILD_TESTING"))) {
      variables_.Read("BUILD_TESTING");
      variables_.Assign(
          "BUILD_TESTING",
          SetTo(RequestOf("BUILD_TESTING") != nullptr ? Plain("ON")
                                                      : Plain(UnknownText("BUILD_TESTING", name))),
          Variables::kCache, !variables_.Cached("BUILD_TESTING").is_set);
    }
    return path || is_module;
  });
  for (const size_t index : OutputsOf(command.name, Mapped(arguments, &Argument::text)))
    Forget(arguments[index].text(), arguments);
}

}  // namespace tfconfig::cmake
