// Labels as text. However a label is written, it has one full form: "//package:name" in the main
// repository, and "@repository//package:name" elsewhere.
#pragma once

#include <string>

#include "absl/container/flat_hash_map.h"
#include "engine/base/text.h"

namespace tfconfig::bazel {

inline constexpr string_view kDefaultCondition = "//conditions:default";

inline constexpr string_view kPublic = "//visibility:public";
inline constexpr string_view kPrivate = "//visibility:private";

// Stands for a package that is not known. No folder has this name.
inline constexpr string_view kNoPackage = "/";

// Other names of repositories, such as the workspace's own name, which stands for "".
using RepositoryAliases = absl::flat_hash_map<std::string, std::string>;

// Where a label is written.
struct LabelContext {
  const RepositoryAliases* aliases = nullptr;
  string_view repository;
  string_view package;
};

// `out` is replaced. Text that is no label gives one that names nothing.
void WriteFullLabel(string_view text, const LabelContext& context, std::string& out);
std::string FullLabel(string_view text, const LabelContext& context);

struct LabelParts {
  string_view repository;
  string_view package;
  string_view name;
};

LabelParts SplitLabel(string_view full_label);

// "base/path" without normalising, where either may be empty.
std::string Below(string_view base, string_view path);

}  // namespace tfconfig::bazel
