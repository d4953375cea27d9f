// A catalogue that has been worked out from a project, ready to be written.
#pragma once

#include <map>

#include "engine/base/diagnostic.h"
#include "engine/catalogue/catalogue.h"

namespace tfconfig::importer {

// Conditions are text, and empty where the key is not needed. So are names.
struct DraftFeature {
  std::string name;
  std::string help;
  std::string default_on;
  std::string platforms;
  std::string requirement;
  std::vector<std::string> conflicts;
  FeatureNames names;

  // What it was made from.
  std::vector<Place> sources;
  std::string bazel_option;
  std::string cmake_option;
  std::string c_macro;
  std::string paired_by;
  std::vector<Remark> doubts;  // Guesses, and what the catalogue cannot say.
};

struct DraftSetting {
  std::string name;
  std::string help;
  std::vector<std::string> choices;
  std::string default_text;
  std::string bazel_option;  // Without its value: "--define=NAME" or "--//package:flag".
  std::string cmake_option;
  std::vector<Place> sources;
  std::vector<Remark> doubts;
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

struct Draft {
  std::string project;
  std::string cmake_prefix;
  std::map<std::string, std::string> platform_settings;  // Labels, by the platform's name.
  std::vector<DraftFeature> features;
  std::vector<DraftSetting> settings;
  std::vector<DraftRule> rules;
  std::vector<DraftProfile> profiles;
  std::vector<Remark> left_out;

  bool is_empty() const { return features.empty() && settings.empty(); }
};

}  // namespace tfconfig::importer
