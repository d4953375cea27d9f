// The steps of LoadCatalogue, and what they share. For use inside this folder.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

#include "engine/catalogue/catalogue.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {

struct Loader {
  const std::vector<YamlNode>& documents;
  Catalogue& catalogue;
  Diagnostics& diagnostics;
  Diagnostics& unknown_names = diagnostics;
  const Vocabulary* vocabulary = nullptr;

  // The value at this path of keys, which only one of the files may give. A null node if none does.
  const YamlNode& Single(std::initializer_list<string_view> keys);

  // The entries of a top-level mapping, from all files. A name may occur once.
  std::vector<const YamlNode*> Entries(string_view key, size_t most = SIZE_MAX);

  // Prose, with each run of white space as one space.
  std::string OneLine(const YamlNode& scalar);

  // Whether the scalar is free of control characters, which no output could hold.
  bool CheckPrintable(const YamlNode& scalar);

  // Whether the scalar is an absolute Bazel label.
  bool CheckLabel(const YamlNode& scalar);

  std::optional<FeatureId> FindFeature(const YamlNode& scalar);

  void UnknownName(const Location& at, std::string message, std::string help);
  void BadValue(const Location& at, std::string message, std::string help);
};

// Sets all that a feature of this name is called, with the overrides in `node`.
void ReadNames(Loader& loader, const std::string& name, const YamlNode& node, FeatureNames& names);

// The spellings that go with one name of a feature, and where they come from.
struct NameSet {
  string_view owner;  // What the feature is called today.
  Location location;
  const FeatureNames* names;
  const YamlNode* node;
};

// Each step needs those above it.
void LoadPlatforms(Loader& loader);
void LoadBuildSystems(Loader& loader);
void LoadOutputs(Loader& loader);
std::vector<const YamlNode*> DeclareFeatures(Loader& loader);  // Returns the node of each.
std::vector<const YamlNode*> DeclareSettings(Loader& loader);
std::vector<NameSet> LoadOldNames(Loader& loader, const std::vector<const YamlNode*>& nodes);
void LoadFeatures(Loader& loader, const std::vector<const YamlNode*>& nodes);
void LoadRules(Loader& loader);
void LoadProfiles(Loader& loader);
void LoadNames(Loader& loader, const std::vector<const YamlNode*>& nodes,
               const std::vector<NameSet>& old);
void OrderFeatures(Loader& loader);
void LoadSettings(Loader& loader, const std::vector<const YamlNode*>& nodes);
void LoadConfigure(Loader& loader);

}  // namespace tfconfig
