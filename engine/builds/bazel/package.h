// What is kept of a BUILD file once it has run: its conditions and its selects. Labels are in full
// form, and one that is not known is empty.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "engine/syntax/starlark/syntax.h"

namespace tfconfig::bazel {

struct Branch {
  static constexpr int kUnknownValue = -1;

  std::string key;
  Span at;
  int value_class = 0;              // The same for branches whose values Bazel takes as equal.
  std::vector<std::string> labels;  // Of its value. Kept only where the owner says so.

  // For certain.
  bool DiffersFrom(const Branch& other) const {
    return value_class != other.value_class && value_class != kUnknownValue &&
           other.value_class != kUnknownValue;
  }
};

// A plain value beside a select is held as a select with only a default, and no site.
struct Select {
  Span site;
  Span caller;        // The line of the BUILD file that led to it.
  std::string macro;  // The function that holds the site.
  std::vector<Branch> branches;
  std::vector<Branch> overwritten;  // By a later key that names the same label.
  bool has_no_match_error = false;
};

// The target and the attribute that a select is given to.
struct Owner {
  std::string target;  // Empty if the select is not known to reach one.
  std::string attribute;
  bool is_manual = false;       // Built only when named or needed, never by a wildcard.
  bool is_in_download = false;  // Its BUILD file is meant for another repository.
  std::shared_ptr<const std::vector<Select>> compatible_with;  // With labels. May be null.
};

struct SelectUse {
  Select select;
  Owner owner;
};

// A label that more than one part of `list + select(...) + ...` can yield.
struct RepeatedLabel {
  std::string label;
  std::vector<Select> parts;              // A branch that yields the label has it in `labels`.
  std::vector<std::vector<Span>> places;  // Where each branch of each part writes it.
  Owner owner;
};

// A label that one list has twice.
struct DoubledLabel {
  std::string label;
  Span first;
  Span second;
  Span caller;  // The line of the BUILD file, if the second is written elsewhere.
  Owner owner;
};

// A select that stands where Bazel wants a plain value.
struct MisplacedSelect {
  Span site;
  Span outer;               // The select in whose branch it stands, if any.
  bool is_element = false;  // Of a list or a dict. Else its attribute takes no select.
  Span attribute;
  Span caller;  // The line of the BUILD file, if the attribute is written elsewhere.
  Owner owner;
};

// A select in `defines`, `copts` or the like, whose branches define C macros.
struct MacroSelect {
  struct Definition {
    size_t branch = 0;
    std::string text;  // NAME or NAME=VALUE.
    Span at;
  };

  Select select;
  std::vector<Definition> definitions;
};

// One mention of a label in an attribute.
struct Reference {
  static constexpr int kAlways = -1;

  size_t label_hash = 0;
  int use = kAlways;  // Or which of the package's selects holds it, and in which branch.
  int branch = 0;
};

struct Target {
  enum class Kind {
    kUnknown,  // Made by a macro that cannot be read, or from unknown values.
    kOtherRule,
    kConfigSetting,
    kAlias,
    kAnyGroup,
    kAllGroup,
    kConstraintSetting,
    kConstraintValue,
    kPlatform,
    kBuildSetting,
  };
  using Pairs = std::vector<std::pair<std::string, std::string>>;

  Kind kind = Kind::kUnknown;
  std::string rule;
  Span at;
  Span caller;

  // The constraint values of a config_setting or a platform, the members of a group, the setting of
  // a constraint value, or the default of a constraint setting.
  std::vector<std::string> labels;
  Pairs values;  // Of a config_setting, with each of its define_values as a "define".
  Pairs flag_values;
  std::optional<std::vector<std::string>> visibility;  // Of a setting or a flag that states it.
  Select actual;                                       // Of an alias, with labels.
  std::string parent;                                  // Of a platform.

  std::string setting_type;   // Of a build setting: "bool", "int" or "string".
  std::string default_value;  // Also of a label_flag.
  std::vector<std::string> allowed_values;
  bool is_flag = false;  // Whether the command line can set it.
};

struct Package {
  std::string repository;
  std::string name;
  const SourceFile* file = nullptr;
  // Whether `targets` has every target, so that a name that is not there is a fault.
  bool is_complete = true;
  absl::flat_hash_map<std::string, std::unique_ptr<Target>> targets;
  std::vector<std::string> names;  // Of the targets, in order.

  // Those that differ in more than their values' content, each with its first owner.
  std::vector<SelectUse> selects;
  std::vector<RepeatedLabel> repeated_labels;
  std::vector<DoubledLabel> doubled_labels;
  std::vector<MisplacedSelect> misplaced_selects;
  std::vector<Reference> references;
  std::vector<MacroSelect> macro_selects;

  std::string LabelOf(string_view target) const {
    return absl::StrCat(repository.empty() ? "" : "@", repository, "//", name, ":", target);
  }
};

// Why a file, or a statement of it, could not be loaded.
struct LoadFault : Remark {
  enum class Kind {
    kSyntax,
    kUnreadable,
    kUnknownSymbol,
    kLoadCycle,
    kCap,
    kSelectMisuse,
    kRepeatedKey,
    kStatementFailed,  // In the evaluator, which does not prove that Bazel fails.
  };

  Kind kind = Kind::kSyntax;
  std::vector<Remark> notes;
  std::string cause;  // The path of another file, a change to which may have brought it about.
  bool is_unused_file = false;  // Nothing in the workspace loads the file.
};

}  // namespace tfconfig::bazel
