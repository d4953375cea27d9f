// A catalogue that has been worked out from a project, ready to be written.
#pragma once

#include <map>

#include "engine/base/diagnostic.h"
#include "engine/catalogue/catalogue.h"

namespace tfconfig::importer {

// The probe that tells the builds apart, where they differ.
inline constexpr char kInBazel[] = "in_bazel";

// In Draft::named_by, it stands for any platform or compiler.
inline constexpr char kNamesMachine[] = "<machine>";

// Conditions are text, and empty where the key is not needed. So are names.
struct DraftOption {
  std::string name;
  std::string help;
  BuildSet builds = kNoBuild;
  bool is_advanced = false;
  string_view policy;

  // What it was made from.
  std::vector<Place> sources;
  std::string bazel_option;
  std::string cmake_option;
  std::string paired_by;
  std::vector<std::string> differences;  // In what the builds differ.
  std::vector<Remark> doubts;            // Guesses, and what the catalogue cannot say.
};

struct DraftMacro {
  std::string name;
  bool is_inverted = false;
  bool is_undefined_if_off = false;
};

struct DraftFeature : DraftOption {
  std::string default_on;
  std::string platforms;
  std::string requirement;
  std::vector<std::string> conflicts;
  bool is_soft = false;
  FeatureNames names;
  std::optional<DraftMacro> macro;
  std::string former_option;
  std::string former_define;
  bool has_overrides = false;  // Its limits say what the CMake code that overrules it does.
};

struct DraftSetting : DraftOption {
  struct Choice {
    std::string name;
    PerBuild<std::string> spellings;
  };
  struct Default {
    std::string when;
    std::string value;
  };

  SettingType type = SettingType::kText;
  std::vector<Choice> choices;
  std::vector<Default> defaults;
  std::string condition;  // What the names of its Bazel targets start with.
};

struct DraftProbe {
  std::string name;
  Probe tests;
  bool is_assumed = true;
  std::string c_macro;
};

struct DraftRule {
  std::string condition;
  std::string message;
};

struct DraftProfile {
  std::string name;
  std::vector<std::string> enable;
  std::vector<std::string> disable;
};

struct DraftPlatform {
  std::string setting;
  std::vector<std::string> cmake_names;
};

struct DraftHeader {
  std::string path;
  std::string template_path;
  bool is_at_only = false;
  std::map<std::string, std::string> values;
};

struct Draft {
  std::string project;
  BuildSet builds = kBothBuilds;  // Those that the project has.
  bool is_strict = true;
  std::string cmake_prefix;
  std::string define_prefix;
  std::map<std::string, DraftPlatform> platforms;
  std::vector<DraftProbe> probes;
  std::vector<DraftFeature> features;
  std::vector<DraftSetting> settings;
  std::vector<DraftRule> rules;
  std::vector<DraftProfile> profiles;
  std::optional<DraftHeader> header;
  std::vector<Remark> left_out;
  std::set<size_t> refusals;  // Indexes of the CMake build's rules that it says too.
  std::map<std::string, std::set<std::string>> named_by;  // What the conditions of each name.

  bool is_empty() const { return features.empty() && settings.empty(); }

  template <typename Visitor>
  void ForEachOption(const Visitor& visit) {
    for (DraftOption& feature : features) visit(feature);
    for (DraftOption& setting : settings) visit(setting);
  }
  template <typename Visitor>
  void ForEachOption(const Visitor& visit) const {
    for (const DraftOption& feature : features) visit(feature);
    for (const DraftOption& setting : settings) visit(setting);
  }

  // Whether the conditions of the first lead to the second, or they are the same.
  bool LeadsTo(const std::string& start, const std::string& end) const {
    std::set<std::string> seen = {start};
    for (std::vector<std::string> pending = {start}; !pending.empty();) {
      const auto named = named_by.find(pending.back());
      pending.pop_back();
      if (named == named_by.end()) continue;
      for (const std::string& next : named->second) {
        if (seen.insert(next).second) pending.push_back(next);
      }
    }
    return seen.contains(end);
  }
};

}  // namespace tfconfig::importer
