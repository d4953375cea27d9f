// What is kept of a BUILD file once it has run: its targets, their edges and their selects.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "engine/builds/bazel/target.h"
#include "engine/builds/compiler_flags.h"

namespace tfconfig::bazel {

inline constexpr string_view kCompatibleWith = "target_compatible_with";

// The target and the attribute that a select is given to.
struct Owner {
  std::string target;  // Empty if the select is not known to reach one.
  std::string attribute;
  // It, and the others of its package that have the same select and are built alike.
  std::vector<const Target*> targets;

  // Whether it is a target that a wildcard builds.
  bool IsOrdinary() const {
    return !targets.empty() && targets[0]->role == Target::Role::kOrdinary;
  }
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

// A value in an attribute that is wrong, or is so for some toolchains.
struct OddValue {
  enum class Kind {
    kLimitedFlag,
    kFlagAsDefine,  // -DNAME in `defines`.
    kDefineAsFlag,  // NAME=VALUE in `copts`.
    kTextForList,   // A branch.
    kListForText,
  };

  Kind kind;
  std::string text;
  Span at;
  Owner owner;
  int use = Edge::kAlways;
  int branch = 0;
  const FlagLimit* limit = nullptr;
};

// A pattern of glob() that matches nothing, in a call without allow_empty = True.
struct EmptyGlob {
  std::string pattern;
  Span at;
  Span caller;
  bool is_refused = false;  // The call says allow_empty = False.
};

// A rule that fills in a template.
struct Substitutions {
  std::string source;  // The label of the template.
  std::vector<std::string> keys;
  Span at;
};

struct PlaceholderUse {
  std::vector<size_t> statements;  // Of the BUILD file, ascending.
  size_t all_from = SIZE_MAX;      // The first of them that binds a name, which any later may use.
};

struct Package {
  std::string repository;
  std::string name;
  const SourceFile* file = nullptr;
  // Whether `targets` has every target, so that a name that is not there is a fault.
  bool is_complete = true;
  // It may have targets or outputs of any name. Else it may lack only those that `opaque` suggests.
  bool has_unknown_targets = false;
  bool has_unknown_outputs = false;
  // Calls that may declare further targets and files, named after themselves or their arguments.
  std::vector<std::pair<std::string, const Target*>> opaque;
  std::optional<std::string> folder;  // Of its sources, if they are in the workspace.
  bool is_in_download = false;        // Its BUILD file is meant for another repository.
  // The placeholders of templates that it tests, and the one that was taken as true, if any. With
  // that, it has only the targets that depend on it.
  std::map<std::string, PlaceholderUse> placeholders;
  std::string filled;
  absl::flat_hash_map<std::string, std::unique_ptr<Target>> targets;
  std::vector<std::string> names;         // Of the targets, in order.
  std::vector<std::string> config_names;  // Of the few that may be part of a condition or platform.
  std::vector<std::unique_ptr<Target>> unnamed;

  // Those that differ in more than their values' content, each with its first owner.
  std::vector<SelectUse> selects;
  std::vector<RepeatedLabel> repeated_labels;
  std::vector<DoubledLabel> doubled_labels;
  std::vector<MisplacedSelect> misplaced_selects;
  std::vector<MacroSelect> macro_selects;
  std::vector<OddValue> odd_values;
  std::vector<Substitutions> substitutions;
  std::vector<EmptyGlob> empty_globs;
  std::vector<std::pair<std::string, Span>>
      foreign_loads;  // From repositories that are not declared.

  std::vector<Edge> edges;
  std::vector<EdgeAttribute> attributes;
  std::vector<std::pair<size_t, const Target*>> outputs;  // By the hash of their labels.

  // What edges and targets point to.
  std::deque<std::string> computed_labels;
  std::deque<std::vector<std::string>> audiences;

  std::span<const Edge> EdgesOf(const Target& target) const {
    return std::span(edges).subspan(target.first_edge, target.edge_count);
  }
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
    kMissingFile,  // It is the cause.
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
