// Decides which settings go into the committed files, and makes their atoms.
//
// One that asks for it, or that a condition names, must go there, and whatever is in the way is an
// error. Any other goes there only as far as that changes nothing which worked without.
#pragma once

#include <vector>

#include "engine/catalogue/load/setting_shape.h"

namespace tfconfig {

class SelectionMaker {
 public:
  // The settings must have been loaded.
  SelectionMaker(Loader& loader, const Nodes& nodes);

  void CommitDeclared();

  // For a condition in which the name of a setting starts at `offset`. It moves that past the end.
  Formula ReadComparison(const YamlNode& scalar, size_t& offset);

  // Once all conditions have been read.
  void Finish(NameClaims& claims);

 private:
  Selection* Find(SettingId id);
  Selection& Require(SettingId id);
  void CommitIfHarmless(SettingId id, NameClaims& claims);
  Selection& Commit(SettingId id, BuildSet builds);
  void AddChoices(Selection& selection);
  void AddDefaults(Selection& selection);
  void AddRanges(Selection& selection);
  AtomId AddAtom(const Selection& selection, Atom::Kind kind, std::string name, const Location& at);
  Formula InAtoms(Formula guard);
  Formula InAtoms(const Comparison& comparison);

  Loader& loader_;
  Catalogue& catalogue_;
  const Nodes& nodes_;
  std::vector<SettingShape> shapes_;
};

}  // namespace tfconfig
