// Which built-in catalogue a workspace gets, fitted to that workspace:
//
//   const BuiltIn chosen = ChooseBuiltIn(host, "/src/tensorflow", "");  // tensorflow-2.15
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/catalogue/load/includes.h"

namespace tfconfig {

struct BuiltIn {
  std::string name;
  CatalogueSource source;
  std::string checkout;  // "TensorFlow 2.15". Empty if the workspace is none that is known.
  std::string misfit;    // Why no catalogue fits that. There is then no source.
  bool is_for_other_checkout = false;         // It was named, and the checkout would get another.
  std::vector<std::string> goals;             // The labels of what people build...
  std::vector<std::string> mobile_goals;      // ...and of what they build for a phone.
  std::vector<std::string> script_variables;  // Those that the checkout's configure.py reads.
};

std::vector<std::string> BuiltInCatalogueNames();

// Whether the workspace is a checkout that one of them describes.
bool FitsBuiltIn(const Host& host, const std::string& root);

// Whether a catalogue that a stamp names, and that the workspace lacks, may be one of them.
bool MayBeBuiltIn(const Host& host, const std::string& root, string_view stamped);

// `name` is one of those, or empty for the one that fits.
BuiltIn ChooseBuiltIn(const Host& host, const std::string& root, const std::string& name);

}  // namespace tfconfig
