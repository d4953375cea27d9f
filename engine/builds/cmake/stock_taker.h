// Fills an Inventory as the interpreter runs. For use inside this folder.
#pragma once

#include "engine/builds/cmake/inventory.h"
#include "engine/builds/cmake/variables.h"

namespace tfconfig::cmake {

class StockTaker {
 public:
  using Arguments = std::span<const Argument>;

  StockTaker(Inventory& inventory, Variables& variables, Diagram& diagram)
      : inventory_(inventory), variables_(variables), diagram_(diagram) {}

  // Whether a command makes or uses something that the inventory holds.
  static bool BearsOnTargets(string_view command);

  // Before each command that is not the project's own runs. `folder` is the running one.
  void NoteCommand(const Site& site, Arguments arguments, const std::string& folder);
  void NoteCall(const Site& site);
  void NoteClause(const Site& site, Arguments arguments);
  void NoteDefinition(const std::string& command, const Site& site);
  void NoteModule(const std::string& name, const Site& site);
  void NoteOption(const std::string& name, const Location& declaration, Fact is_on_by_default);
  void NoteSupplier(Supplier::Kind kind, std::string name);
  void NoteFile(NamedFile::Kind kind, const std::string& path, const Site& site,
                const std::string& target = "");
  void NoteWritten(string_view text, Fact when);

  // What if(TARGET) or if(COMMAND) gives.
  Fact Exists(string_view test, const std::string& name);

 private:
  // In stock_taker.cc.
  void CheckShape(const Site& site, Arguments arguments);
  void NoteUnknownCommand(const Site& site, Arguments arguments);
  void NoteGlob(const Site& site, Arguments arguments);
  void NoteWrites(const Site& site, Arguments arguments);
  void NoteFlags(const Site& site, Arguments arguments, FlagRole role);
  void NoteFlagVariable(const Site& site, Arguments arguments);

  // In stock_of_targets.cc.
  void NoteTargetCommand(const Site& site, Arguments arguments);
  void AddNeeds(Need::Kind kind, const Site& site, Arguments names);
  void AddTarget(const Site& site, Arguments arguments);
  void AddSources(const Site& site, const Argument& owner, Arguments sources);
  void ChangeTarget(const Site& site, Arguments arguments);
  void CheckScopes(const Site& site, const std::string& name, Target& target, Arguments rest);
  void Install(const Site& site, Arguments arguments);

  Inventory& inventory_;
  Variables& variables_;
  Diagram& diagram_;
  std::string folder_;
  absl::flat_hash_set<std::string> glob_results_;  // The variables that hold them.
  absl::flat_hash_map<std::string, std::vector<Site>> tests_while_unset_;  // By the variable.
};

}  // namespace tfconfig::cmake
