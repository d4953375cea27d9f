// The commands that lead to other files.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "engine/base/vendored.h"
#include "engine/catalogue/catalogue.h"
#include "engine/cmake/interpreter.h"

namespace tfconfig::cmake {

std::string Interpreter::Absolute(const std::string& path) const {
  return JoinPath(workspace_, path);
}

// Relative to the workspace. Empty if it is not known, or lies outside.
std::optional<std::string> Interpreter::PathOf(const std::string& text) const {
  const std::string absolute = JoinPath(Absolute(folder_), text);
  if (!IsKnown(text) || !IsWithin(absolute, workspace_)) return std::nullopt;
  return JoinPath("", RelativePath(absolute, workspace_));
}

const Script* Interpreter::Load(const std::string& path) {
  if (const auto known = scripts_.find(path); known != scripts_.end()) return &known->second;
  absl::StatusOr<std::string> text = host_.Read(Absolute(path));
  const SourceFile& file = project_.sources.Add(path, text.value_or(""));
  project_.files[path] = &file;
  Script& script = scripts_[path] = Parse(file);
  if (!text.ok()) {
    script.error = {{&file, 1, 1},
                    absl::StrCat("this file cannot be read: ", text.status().message())};
  }
  if (script.error) project_.errors.push_back(*script.error);
  // Where an option is not declared it is off, not unknown, even if no platform declares it.
  ForEachCommand(script.commands, [&](const Command& command) {
    if (command.name != "option" || command.words.empty()) return;
    const std::string name(command.words[0].text);
    if (variables_.Find(name) == nullptr) variables_.Set(name, {}, Variables::Scope::kCache);
  });
  return &script;
}

void Interpreter::RunFile(const std::string& path) {
  if (std::ranges::count(open_files_, path) > 0) return;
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

void Interpreter::RunFolder(const std::string& folder) {
  const std::string outer = std::exchange(folder_, folder);
  std::vector<Option*> outer_options = std::exchange(folder_options_, {});
  variables_.Set("CMAKE_CURRENT_SOURCE_DIR", Plain(Absolute(folder)));
  RunFile(JoinPath(folder, "CMakeLists.txt"));
  for (Option* option : folder_options_)
    option->result |= variables_.guard & variables_.TruthOf(*variables_.Find(option->name));
  folder_options_ = std::move(outer_options);
  folder_ = outer;
}

void Interpreter::AddSubdirectory(const Command& command, Arguments arguments) {
  if (arguments.empty()) return;
  for (const Item& item : arguments[0].value) {
    const std::optional<std::string> folder = PathOf(item.text);
    if (folder && IsVendored(*folder)) {
      project_.gaps.push_back(
          {command.location(), absl::StrCat(*folder, " was taken as another project's")});
      continue;
    }
    if (!folder || host_.KindOf(Absolute(JoinPath(*folder, "CMakeLists.txt"))) != FileKind::kFile) {
      project_.gaps.push_back(
          {command.location(), absl::StrCat("add_subdirectory(", command.words[0].text,
                                            ") leads to no folder of the workspace")});
      continue;
    }
    const Fact entered = std::exchange(variables_.guard, variables_.guard & item.when);
    variables_.PushScope();
    RunFolder(*folder);
    variables_.PopScope();
    variables_.guard = entered;
  }
}

void Interpreter::Include(const Command& command, Arguments arguments) {
  if (arguments.empty()) return;
  const std::string name = arguments[0].text();
  std::vector<std::string> candidates = {name};
  for (const Item& folder : Split(variables_.Read("CMAKE_MODULE_PATH")))
    candidates.push_back(absl::StrCat(folder.text, "/", name, ".cmake"));
  for (const std::string& candidate : candidates) {
    const std::optional<std::string> path = PathOf(candidate);
    // What one user has configured is no part of the project.
    if (path && BaseName(*path) == kLocalCmakeFile) return;
    if (path && host_.KindOf(Absolute(*path)) == FileKind::kFile) return RunFile(*path);
  }
  const bool is_module = IsKnown(name) && name.find_first_of("/.") == std::string::npos;
  if (!is_module && std::ranges::count(arguments, "OPTIONAL", &Argument::text) == 0) {
    project_.gaps.push_back(
        {command.location(),
         absl::StrCat("include(", command.words[0].text, ") leads to no file of the workspace")});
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
    variables_.Set(owner + "_IS_TOP_LEVEL", Plain(is_top ? "ON" : "OFF"));
  }
}

}  // namespace tfconfig::cmake
