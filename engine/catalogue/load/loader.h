// The steps of LoadCatalogue, and what they share. For use inside this folder.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include "engine/catalogue/catalogue.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {

class SelectionMaker;
struct CatalogueSource;

struct Loader {
  const std::vector<YamlNode>& documents;
  Catalogue& catalogue;
  Diagnostics& diagnostics;
  Diagnostics& unknown_names = diagnostics;
  const Vocabulary* vocabulary = nullptr;
  const CatalogueSource* source = nullptr;
  SelectionMaker* selections = nullptr;  // Set once the settings have been read.
  std::set<SettingId> used_settings;     // Those that a template or a guard names, but their own.
  std::set<SettingId>
      refused_settings;  // They had to be committed, and an error says why they are not.

  // The value at this path of keys, which only one of the files may give. A null node if none does.
  const YamlNode& Single(std::initializer_list<string_view> keys);

  // The entries of a top-level mapping, from all files. A name may occur once.
  std::vector<const YamlNode*> Entries(string_view key, size_t most = SIZE_MAX);

  // Prose, with each run of white space as one space.
  std::string OneLine(const YamlNode& scalar);

  // Whether the scalar is free of control characters, which no output could hold.
  bool CheckPrintable(const YamlNode& scalar);

  // Whether a path is free of backslashes, which only Windows would follow.
  bool CheckSlashes(const YamlNode& scalar);

  // Whether the scalar is an absolute Bazel label.
  bool CheckLabel(const YamlNode& scalar);

  // Whether the key can name a feature, a probe or a profile.
  bool CheckName(const YamlNode& entry, string_view what);

  // The index of the scalar among `words`. Reports any other value.
  std::optional<int> ReadWord(const YamlNode& scalar, const std::vector<std::string>& words);

  // "a feature", "a platform" and so on. Empty if conditions give the name no meaning yet.
  string_view MeaningOf(const std::string& name) const;

  std::optional<FeatureId> FindFeature(const YamlNode& scalar);
  AtomId AddAtom(Atom atom);
  Formula Named(AtomId id) { return catalogue.logic.Is(Term{Term::Kind::kAtom, id}.test()); }

  void UnknownName(const Location& at, std::string message, std::string help);
  void BadValue(const Location& at, std::string message, std::string help);
};

// From the keys `platforms` and `requires`.
void ReadLimits(Loader& loader, const YamlNode& node, AtomId id);
Clause ReadRequirement(Loader& loader, const YamlNode& node);

// From the key `builds`, if it is there.
std::optional<BuildSet> ReadBuilds(Loader& loader, const YamlNode& node);

// From the keys `strict` and `policy`, and else the catalogue's.
Manner ReadManner(Loader& loader, const YamlNode& strict, const YamlNode& policy);

// The atom of `top_level` or of a compiler, which is made when it is first named.
std::optional<AtomId> BuiltInProbe(Loader& loader, string_view name, const Location& at);

using Nodes = std::vector<const YamlNode*>;

// The node of each, by its index in the catalogue. Built-in probes come later, and have none.
struct Declarations {
  Nodes features;
  Nodes settings;
  Nodes probes;
};

class NameClaims;
struct NameSet;

// Each step needs those above it.
void LoadPlatforms(Loader& loader);
void LoadBuildSystems(Loader& loader);
void LoadLocalBazelrc(Loader& loader);
void LoadOutputs(Loader& loader);
Nodes DeclareFeatures(Loader& loader);
Nodes DeclareSettings(Loader& loader);
Nodes LoadProbes(Loader& loader);
std::vector<NameSet> LoadOldNames(Loader& loader, const Nodes& nodes);
void LoadSettings(Loader& loader, const Nodes& nodes);
void LoadConfigure(Loader& loader);
void LoadFeatures(Loader& loader, const Nodes& nodes);
void LoadRules(Loader& loader);
void LoadNames(Loader& loader, const Nodes& nodes, const std::vector<NameSet>& old);
void CheckSettingVariables(Loader& loader, const Nodes& nodes);
void FinishProbes(Loader& loader, const Nodes& nodes, NameClaims& claims);
void LoadProfiles(Loader& loader);
void CheckBuilds(Loader& loader);
void OrderAtoms(Loader& loader);
void LoadMacros(Loader& loader, const Declarations& declared, NameClaims& claims);
void LoadHeader(Loader& loader, NameClaims& claims);
void LoadBundles(Loader& loader, const Declarations& declared, NameClaims& claims);

}  // namespace tfconfig
