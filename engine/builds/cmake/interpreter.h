// Runs CMake files for ReadProject. For use inside this folder.
#pragma once

#include "engine/base/generated_text.h"
#include "engine/builds/cmake/project.h"
#include "engine/builds/cmake/variables.h"

namespace tfconfig::cmake {

class Interpreter {
 public:
  Interpreter(const Host& host, std::string workspace, const Catalogue* catalogue, Diagram& diagram)
      : host_(host),
        workspace_(std::move(workspace)),
        catalogue_(catalogue),
        diagram_(diagram),
        variables_(diagram, budget_) {}

  Project Run(const std::string& folder, const PlatformTable& table);

 private:
  using Arguments = std::span<const Argument>;
  using Handler = void (Interpreter::*)(const Command&, Arguments);

  // It outlives the run, and someone has to read it.
  static constexpr size_t kStepsOfARemark = 900;

  // In interpreter.cc: control flow.
  static Handler HandlerOf(string_view name);  // Null for a command that is not built in here.
  void Execute(const std::vector<Command>& commands);
  void Execute(const Command& command);
  void ExecuteBody(const std::vector<Command>& commands);
  void If(const Command& command, Arguments arguments);
  void Foreach(const Command& command, Arguments arguments);
  void While(const Command& command, Arguments arguments);
  void Block(const Command& command, Arguments arguments);
  void Leave(const Command& command, Arguments arguments);
  void Define(const Command& command, Arguments arguments);
  void Call(const Command& site, const Command& definition, Arguments arguments);
  void Iterate(const Command& loop, Fact when);
  Fact Holds(Arguments condition);
  void NoteGap(const Command& command, std::string message);
  void Attempt(const Command& command, absl::FunctionRef<void()> work);

  // In files.cc.
  const SourceFile& ReadFile(const std::string& path);
  const Script* Load(const std::string& path);
  void RunFile(const std::string& path);
  void RunFolder(const Command& site, const std::string& folder);
  void AddSubdirectory(const Command& command, Arguments arguments);
  void Include(const Command& command, Arguments arguments);
  void NameProject(const Command& command, Arguments arguments);
  std::optional<std::string> PathOf(const std::string& text);
  std::string Absolute(const std::string& path) const;

  // In assignments.cc.
  void Set(const Command& command, Arguments arguments);
  void List(const Command& command, Arguments arguments);
  void String(const Command& command, Arguments arguments);
  void ParseArguments(const Command& command, Arguments arguments);
  void FindPackage(const Command& command, Arguments arguments);
  void Forget(const std::string& name);
  static Items Joined(Arguments arguments);

  // In declarations.cc.
  CacheEntry* Declare(const Command& command, const std::string& name, const Argument& help);
  void DeclareValue(CacheEntry& option, const Items& initial);
  void DeclareSwitch(CacheEntry& option, Fact default_on);
  void DeclareOption(const Command& command, Arguments arguments);
  void DeclareDependentOption(const Command& command, Arguments arguments);
  void DeclareCacheEntry(const Command& command, Arguments arguments, size_t cache_word);
  void DeclareGenerated(const Command& command);
  void SetProperty(const Command& command, Arguments arguments);
  void Message(const Command& command, Arguments arguments);
  void DeclareUnreached(const Command& command);
  void SurveyText();
  std::string Prose(const Argument& argument) const;

  // In macros.cc.
  void AddMacro(const Command& command, string_view definition, Fact when);
  Items Definitions(const Command& command, Arguments arguments);
  void AddDefinitions(const Command& command, Arguments arguments);
  void AddFlags(const Command& command, Arguments arguments);
  void ConfigureFile(const Command& command, Arguments arguments);

  const Host& host_;
  std::string workspace_;
  const Catalogue* catalogue_;
  Fact has_module_;  // Where its options have been declared.
  Diagram& diagram_;
  Budget budget_{caps::kCmakeSteps, "the CMake files take"};
  Variables variables_;
  Project project_;
  std::optional<Remark> cut_;  // Where a cap was passed.
  absl::flat_hash_set<std::pair<const Command*, std::string>> noted_gaps_;

  std::map<std::string, Script> scripts_;
  std::vector<std::string> open_files_;
  std::set<std::string> guarded_files_;
  GeneratedText generated_;
  absl::flat_hash_map<std::string, const Command*> functions_;
  absl::flat_hash_map<std::string, CacheEntry*> options_;
  std::map<int, CacheEntry*> folder_options_;  // Those of the running folder, by their variables.
  std::string folder_;
  std::vector<const Command*> call_sites_;  // Of the functions and macros that are running.

  // The configurations in which return(), break() or continue() has run.
  Fact returned_;
  Fact broken_;
  Fact continued_;
  int depth_ = 0;
};

}  // namespace tfconfig::cmake
