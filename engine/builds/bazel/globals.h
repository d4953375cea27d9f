// The names that Bazel adds to Starlark, and the well-known symbols of other repositories.
#pragma once

#include <optional>

#include "engine/builds/bazel/file_tree.h"
#include "engine/builds/bazel/package_builder.h"
#include "engine/builds/bazel/repositories.h"
#include "engine/syntax/starlark/evaluator.h"

namespace tfconfig::bazel {

// What those functions act on. A part is null where the file being run has no use for it.
class BazelEnvironment : public starlark::Environment {
 public:
  void CallUnknown(const starlark::Call& call) override;

  // Told of each rule that is used without a load.
  virtual void UseNativeRule(string_view name, const Span& at) = 0;

  const RepositoryAliases* aliases = nullptr;
  Repositories* repositories = nullptr;  // For WORKSPACE and MODULE.bazel.
  PackageBuilder* builder = nullptr;     // For BUILD.
  const FileTree* tree = nullptr;        // For a BUILD file that lies among its sources.
  std::string folder;

  // What MODULE.bazel names: the labels of files, and extensions by their file's label and name.
  std::vector<std::pair<std::string, Span>> included_files;
  Pairs used_extensions;
};

inline BazelEnvironment& EnvironmentOf(const starlark::Call& call) {
  return static_cast<BazelEnvironment&>(call.evaluator.environment());
}

std::optional<starlark::Value> FindBazelGlobal(starlark::Heap& heap, string_view name);

// A symbol of skylib, rules_cc and their like whose meaning is built in.
std::optional<starlark::Value> FindKnownSymbol(starlark::Heap& heap, const LabelParts& file,
                                               string_view name);

// In selects.cc.
starlark::Value MakeSelect(const starlark::Call& call);
starlark::Value SelectOfOneValue(const starlark::Call& call, starlark::Value value);
starlark::Value WithOr(const starlark::Call& call);
starlark::Value WithOrDict(const starlark::Call& call);

// In workspace_globals.cc: the functions that declare repositories.
std::optional<starlark::Value> FindWorkspaceGlobal(string_view name);

}  // namespace tfconfig::bazel
