// What the builds hand to the project's own targets: C macros, a header, libraries and options.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/words.h"
#include "engine/catalogue/atom.h"

namespace tfconfig {

// How a C macro, or a variable of the header's template, gets its text. A name has a rule for each
// choice of a setting, and else one.
struct MacroRule {
  static constexpr AtomId kAlways = -1;

  std::string name;
  Location location;
  AtomId atom = kAlways;
  // Without a text, it is not defined.
  std::optional<std::string> if_on = "1";
  std::optional<std::string> if_off = "0";
  // In place of those three, it may carry the value of this number or text.
  std::optional<int> selection;
  bool is_quoted = false;
  bool is_value = false;         // It is a setting's value, which only the header has.
  bool is_conventional = false;  // The catalogue does not name it.
};

struct ConfigHeader {
  // In its texts, {NAME} stands for a variable, and other braces are doubled.
  struct Line {
    std::string text;
    std::string condition;  // The variable of a #cmakedefine...
    std::string if_false;   // ...and the line while that is false to CMake.

    bool operator==(const Line&) const = default;
  };

  std::string path;  // As #include names it.
  Location location;
  std::string template_path;  // Relative to the workspace. Empty if there is none.
  bool is_at_only = false;
  std::vector<Line> lines;
  std::vector<MacroRule> rules;  // For the template's variables, or else for all C macros.
};

struct Usage {
  std::vector<std::string> libraries;
  std::vector<std::string> compile_options;
  std::vector<std::string> link_options;
  std::vector<std::string> defines;
  std::vector<std::string> includes;

  bool operator==(const Usage&) const = default;
};

// The name, for an item that is just ${NAME}.
inline std::optional<std::string> VariableIn(const std::string& item) {
  if (!item.starts_with("${") || !item.ends_with("}")) return std::nullopt;
  std::string name = item.substr(2, item.size() - 3);
  return IsWord(name, "-.+") ? std::optional(name) : std::nullopt;
}

// The target that carries what a feature, or each choice of a setting, brings.
struct Bundle {
  struct Part {
    AtomId atom;
    PerBuild<Usage> usage;
  };

  std::string owner;
  Location location;
  BuildSet builds;
  std::string target;
  std::string copts_macro;  // Bazel hands no compile option on to the users of a target.
  std::vector<Part> parts;
};

inline constexpr string_view kHeaderTarget = "config";

}  // namespace tfconfig
