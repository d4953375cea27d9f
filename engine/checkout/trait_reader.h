// Reads from a checkout's own files what sets it apart from other releases. The tables are in
// features/checkouts.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/catalogue/load/traits.h"
#include "engine/checkout/own_rc.h"

namespace tfconfig {

// One of those tables, by its name.
const YamlNode& CheckoutTable(const std::string& name);

class TraitReader {
 public:
  TraitReader(const Host& host, std::string root) : host_(host), root_(std::move(root)) {}

  // What the entry finds. Empty if there is nothing to look in.
  std::optional<std::string> Find(const YamlNode& entry, const YamlNode& files);

  // All traits. `usual` has the value of each that the files leave open.
  Traits ReadAll(Traits usual, bool reads_script);

  // The same for the one that tells whether a catalogue can stand in for configure.py.
  std::optional<bool> KnowsScript();

 private:
  const std::optional<std::string>& TextOf(const std::string& path);
  std::optional<std::string> FindInRc(const YamlNode& entry);
  const OwnRc& RcWith(const std::string& config);

  const Host& host_;
  std::string root_;
  std::string local_file_;
  std::map<std::string, std::optional<std::string>> texts_;
  std::map<std::string, OwnRc> rcs_;  // By the config that the local file names.
};

// Those that a release has, as far as is known.
Traits UsualTraits(const std::string& release);

}  // namespace tfconfig
