// Edits of BUILD and .bzl files, in buildifier's layout.
#pragma once

#include "engine/adopt/file_edits.h"
#include "engine/builds/bazel/package.h"

namespace tfconfig::adopt {

// A function that only returns a select() between its first parameter and one other value.
struct ChoosingMacro {
  Span select;
  std::vector<bool> gives_first;  // By branch.
  std::string first;
  std::string other;
};

// The syntax of the files, which the model does not keep.
class StarlarkFiles {
 public:
  // The call that makes just this target, as a statement of its BUILD file. Else null.
  const starlark::Node* OwnCall(const bazel::Target& target, string_view name);

  // Whether the package `user` may depend on it. Empty if that takes an edit that cannot be made.
  std::optional<FileEdits> MakeVisible(const bazel::Target& target, string_view name,
                                       const std::string& user);
  bool IsDeprecated(const bazel::Target& target);

  // Leaves its name and its visibility.
  static void ReplaceByAlias(const starlark::Node& call, const bazel::Target& target,
                             const std::string& actual, FileEdits& edits);

  std::optional<ChoosingMacro> FindMacro(const bazel::Select& select);

  // Loads each macro under its name with a '_' before it.
  void AddLoad(const SourceFile& file, const std::string& label,
               const std::set<std::string>& macros, FileEdits& edits);

  // Removes the load of a symbol that only these replaced calls used.
  void DropUnusedLoads(const std::vector<const starlark::Node*>& replaced, FileEdits& edits);

 private:
  const starlark::Program& Parsed(const SourceFile& file);
  const starlark::Node* CallAt(const Span& at);

  Arena arena_;
  std::map<const SourceFile*, starlark::Program> programs_;
};

// MODULE.bazel with one more bazel_dep().
std::string WithDependency(const std::string& module, string_view name, string_view version);

}  // namespace tfconfig::adopt
