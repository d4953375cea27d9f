// Reads the text that names settings: comparisons in conditions, and ${references} in templates.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/catalogue/load/condition_parser.h"
#include "engine/catalogue/load/loader.h"

namespace tfconfig {

// Names that references give a meaning of their own.
inline constexpr string_view kHostWord = "host";
inline constexpr string_view kOwnValueWord = "value";

class SettingSyntax {
 public:
  // Text may name the first `visible` settings. `own` is the one that "value" means.
  SettingSyntax(Loader& loader, int visible, std::optional<SettingId> own = std::nullopt)
      : loader_(loader), visible_(visible), own_(own) {}

  // An absent node gives one that always holds.
  Guard ReadGuard(const YamlNode& node);

  Template ReadTemplate(const YamlNode& scalar);
  std::vector<NamedTemplate> ReadTemplates(const YamlNode& map);
  RcTemplate ReadRcLine(const YamlNode& scalar);

  // From the keys `bazel` and `cmake`.
  BuildInputs ReadBuildInputs(const YamlNode& node);

  // An OperandReader, for a comparison.
  std::optional<Formula> Read(const YamlNode& scalar, size_t& offset);

 private:
  Template ReadTemplate(const YamlNode& scalar, string_view text);
  std::optional<Reference> Resolve(string_view name, const Location& at);
  void CheckOperand(Comparison& comparison, const Location& at);

  Loader& loader_;
  int visible_;
  std::optional<SettingId> own_;
  bool names_host_ = false;
};

// The names of environment variables. Reports any that cannot be one.
std::vector<std::string> ReadVariables(Loader& loader, const YamlNode& list);

}  // namespace tfconfig
