// Runs one file for the Loader, and turns what goes wrong into that file's faults.
#pragma once

#include "engine/base/suggestions.h"
#include "engine/builds/bazel/loader.h"

namespace tfconfig::bazel {

class Loader::FileEnvironment : public BazelEnvironment {
 public:
  FileEnvironment(Loader& loader, LoadedFile& file, starlark::Module& module, starlark::Heap& heap);

  // Whether every statement ran to its end.
  bool Run();

  starlark::Value Predeclared(const starlark::Global& name) override;
  std::vector<starlark::Value> Load(const starlark::Node& statement) override;
  void UseNativeRule(string_view name, const Span& at) override;
  bool Wants(size_t statement) override;
  void HasRun(size_t statement, bool binds_names) override;

  const PlaceholderUse* rerun = nullptr;  // The statements to run, if not all.

 private:
  starlark::Value LoadSymbol(const Extension& extension, const starlark::Node& symbol);
  bool IsQueryFormatter() const;
  void Record(const starlark::Failure& failure);
  LoadFault& AddUnknownSymbol(Remark fault);
  std::string Suggest(string_view name, const starlark::Program& program, string_view otherwise);

  Loader& loader_;
  LoadedFile& file_;
  starlark::Module& module_;
  starlark::Heap& heap_;
  Suggester suggester_;
  absl::flat_hash_set<std::pair<const SourceFile*, string_view>> missing_rules_;
  std::map<const starlark::Program*, std::vector<std::string>> defined_names_;
};

}  // namespace tfconfig::bazel
