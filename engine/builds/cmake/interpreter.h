// Runs CMake files for ReadProject and TraceProject. For use inside this folder.
#pragma once

#include "engine/base/generated_text.h"
#include "engine/builds/cmake/condition.h"
#include "engine/builds/cmake/project.h"
#include "engine/builds/cmake/stock_taker.h"

namespace tfconfig::cmake {

class Interpreter {
 public:
  Interpreter(const Host& host, std::string workspace, const PlatformTable& table,
              const Catalogue* catalogue, const Tracing* tracing, Diagram& diagram)
      : host_(host),
        workspace_(std::move(workspace)),
        table_(table),
        catalogue_(catalogue),
        tracing_(tracing),
        diagram_(diagram),
        variables_(diagram, budget_) {}

  // The word of string() that names its result. There must be two.
  static size_t OutputOfString(const std::vector<std::string>& words);

  Project Run(const std::string& folder, Detail detail = Detail::kOptions);

 private:
  using Arguments = std::span<const Argument>;
  using Handler = void (Interpreter::*)(const Command&, Arguments);

  // What a statement can do, by its text and that of the functions that it calls.
  struct Reach {
    bool only_computes = true;
    bool may_refuse = false;
    bool bears_on_targets = false;
    bool writes_what_it_is_given = false;
    std::set<std::string> writes;
    std::set<std::string> parent_writes;
    std::set<std::string> cache_writes;
    std::set<std::string> mentions;
  };
  struct Statement {
    int64_t steps = 0;
    bool is_judged = false;
    std::optional<Reach> shortcut;
    bool is_spared = false;  // For the sake of its targets, while there are steps to spare.
  };

  // It outlives the run, and someone has to read it.
  static constexpr size_t kStepsOfARemark = 900;
  static constexpr string_view kBuildFolder = "/<build>";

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
  ConditionContext Context() { return {variables_, project_.machine, diagram_, budget_}; }
  Site SiteOf(const Command& command) const {
    return {&command, call_sites_.empty() ? nullptr : call_sites_[0], variables_.guard};
  }
  void NoteGap(const Command& command, std::string message);
  void Attempt(const Command& command, absl::FunctionRef<void()> work);

  // In shortcuts.cc.
  void ExecuteStatement(const Command& command);
  bool HasTakenLong(const Command& command, int64_t steps);  // And has a shortcut from now on.
  bool IsDeclaring() const;
  bool HasStepsToSpare() const;
  void Judge(const Command& command, Statement& statement);
  int64_t StepsLeft() const { return (cut_ ? 0 : budget_.left()) + diagram_.steps_left(); }
  void AddReach(const Command& command, int depth, bool is_enclosed, Reach& reach) const;
  void AddReachOfCall(const Command& site, int depth, Reach& reach) const;

  // In tracing.cc. All of these do nothing unless it is tracing.
  void BeginTracing();
  void EndTracing();
  const Request* RequestOf(const std::string& name) const;
  int BeginStep(const Command& command, size_t round = 0);  // Gives the step that was running.
  void Record(Event::Kind kind, const std::string& name = "", Items value = {}, int level = 0);
  void RecordAct(const Command& command, Arguments arguments);
  void RecordMentions(string_view text);
  void RecordForeign();

  // In files.cc.
  const SourceFile& ReadFile(const std::string& path);
  const Script* Load(const std::string& path);
  void RunFile(const std::string& path);
  void RunFolder(const Command& site, const std::string& folder);
  void ForEachPath(const Command& command, const Argument& argument, string_view kind,
                   absl::FunctionRef<bool(const std::string&)> follow);
  void AddSubdirectory(const Command& command, Arguments arguments);
  void Include(const Command& command, Arguments arguments);
  std::optional<std::string> FindModule(const std::string& name);
  std::optional<std::string> PathOf(const std::string& text);
  std::string Absolute(const std::string& path) const;

  // In projects.cc.
  void BeginProject(const std::string& folder);
  void NameProject(const Command& command, Arguments arguments);
  void EnableLanguages(const Command& command, Arguments arguments);
  void SetPolicies(const Command& command, Arguments arguments);
  Fact IsNew(string_view policy);

  // In assignments.cc.
  void Write(const std::string& name, const Slot& value, int level);
  void Write(const std::string& name, const Items& value);
  void WriteToParent(const std::string& name, const Slot& value);
  void Set(const Command& command, Arguments arguments);
  void List(const Command& command, Arguments arguments);
  void Transform(const std::string& name, Arguments how);
  void String(const Command& command, Arguments arguments);
  void ParseArguments(const Command& command, Arguments arguments);
  void PartOfPath(const Command& command, Arguments arguments);
  static Items Joined(Arguments arguments);

  // In lookups.cc: the commands whose results only a real run knows.
  static std::vector<size_t> OutputsOf(const std::string& command,
                                       const std::vector<std::string>& words);
  std::string Forget(const std::string& name, Arguments arguments);
  void FindPackage(const Command& command, Arguments arguments);
  void RunOther(const Command& command, Arguments arguments);

  // In declarations.cc.
  CacheEntry* Declare(const Command& command, const std::string& name, const Argument& help);
  void NoteDefault(CacheEntry& option, const Command& command, size_t word);
  void MakeEntry(CacheEntry& option, const Items& initial, string_view policy);
  void ReadAsText(CacheEntry& option);
  void DeclareOption(const Command& command, Arguments arguments);
  void DeclareDependentOption(const Command& command, Arguments arguments);
  void DeclareCacheEntry(const Command& command, Arguments arguments, size_t cache_word);
  void DropNormal(const std::string& name, string_view policy, Fact where);
  void MarkAsAdvanced(const Command& command, Arguments arguments);
  void SetProperty(const Command& command, Arguments arguments);
  void NoteComparisons(const Command& clause);
  void Message(const Command& command, Arguments arguments);
  void DeclareUnreached(const Command& command);
  void SurveyText();
  std::string Prose(const Argument& argument) const;

  // In generated_module.cc.
  class Module;
  bool IsOwnModule(const std::string& path) const;
  void RunModule(const Command& command);

  // In macros.cc.
  void AddMacro(const Command& command, string_view definition, Fact when, bool is_in_template);
  Items Definitions(const Command& command, Arguments arguments);
  void AddDefinitions(const Command& command, Arguments arguments);
  void AddFlags(const Command& command, Arguments arguments);
  void ConfigureFile(const Command& command, Arguments arguments);
  void FillLine(const SourceFile& file, string_view line, HeaderTemplate& filled);

  const Host& host_;
  std::string workspace_;
  const PlatformTable& table_;
  const Catalogue* catalogue_;
  const Tracing* tracing_;
  Diagram& diagram_;
  Budget budget_{caps::kCmakeSteps, "the CMake files take"};
  Variables variables_;
  Project project_;
  std::optional<StockTaker> stock_;  // For Detail::kInventory.
  std::optional<Remark> cut_;        // Where a cap was passed.
  absl::flat_hash_set<std::pair<const Command*, std::string>> noted_gaps_;

  // Where these have run: the generated module, project(), and the search for a compiler.
  Fact has_module_;
  Fact has_project_;
  Fact has_compiler_;

  std::vector<std::string> open_files_;
  std::map<std::string, Fact> guarded_files_;
  GeneratedText generated_;
  absl::flat_hash_map<std::string, const Command*> functions_;
  absl::flat_hash_map<std::string, CacheEntry*> options_;
  std::map<int, CacheEntry*> folder_options_;  // Those of the running folder, by their variables.
  std::string folder_;
  std::string top_folder_;
  std::string inner_project_;                     // The running one, if it is not the top one.
  Fact is_project_added_ = Fact::Constant(true);  // When the running one is part of the build.
  std::vector<const Command*> call_sites_;        // Of the functions and macros that are running.
  std::map<const Command*, Statement> statements_;
  std::set<std::string> declaring_helpers_;  // All that they compute may bear on an option.

  // The configurations in which return(), break() or continue() has run.
  Fact returned_;
  Fact broken_;
  Fact continued_;
  int depth_ = 0;
  int step_ = Step::kNone;
};

}  // namespace tfconfig::cmake
