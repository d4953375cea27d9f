// The functions of WORKSPACE and MODULE.bazel that say where a repository is.
#include "engine/base/path.h"
#include "engine/builds/bazel/globals.h"

namespace tfconfig::bazel {
namespace {

using starlark::Builtin;
using starlark::Call;
using starlark::Type;
using starlark::Value;

std::string TextOf(const Call& call, string_view name) {
  const Value value = call.Named(name);
  if (!value.is(Type::kString)) return "";
  call.heap.SpendOnCopy(sizeof(std::string) + value.text().size());
  return std::string(value.text());
}

// `self` is the path of the file that defines the rule, if that is known.
Value DeclareRepository(const Call& call) {
  Repositories* repositories = EnvironmentOf(call).repositories;
  const std::string name = TextOf(call, "name") + TextOf(call, "module_name");
  if (repositories == nullptr || name.empty()) return Value::None();
  constexpr int kStepsPerRepository = 1000;  // It looks at the disk.
  call.heap.Spend(kStepsPerRepository);
  Repository repository;
  for (const string_view attribute : {"path", "relpath"}) {
    if (!TextOf(call, attribute).empty()) repository.folder = TextOf(call, attribute);
  }
  if (const Value file = call.Named("build_file"); file.is_text()) {
    repository.build_file = FullLabel(file.text(), {&repositories->aliases()});
  } else if (!call.Named("build_file_content").is(Type::kNone)) {
    repository.folder.reset();
  }
  const bool is_download =
      !call.Named("urls").is(Type::kNone) || !call.Named("url").is(Type::kNone);
  if (call.self.is(Type::kString) && !is_download)
    repository.rule_folder = ParentPath(call.self.text());
  repositories->Declare(name, std::move(repository));
  return Value::None();
}

Value RepositoryRule(const Call& call) {
  return call.heap.NewBuiltin(
      {"repository_rule", DeclareRepository, Value::String(call.at.file->name())});
}

Value UseRepoRule(const Call& call) {
  return call.heap.NewBuiltin({"repository_rule", DeclareRepository});
}

Value NameWorkspace(const Call& call) {
  Repositories* repositories = EnvironmentOf(call).repositories;
  if (repositories == nullptr) return {};
  for (const string_view attribute : {"name", "repo_name"})
    repositories->Alias(TextOf(call, attribute), "");
  return Value::None();
}

Value BazelDep(const Call& call) {
  Repositories* repositories = EnvironmentOf(call).repositories;
  if (repositories != nullptr && !TextOf(call, "repo_name").empty()) {
    repositories->Alias(TextOf(call, "repo_name"), TextOf(call, "name"));
  }
  return Value::None();
}

constexpr Builtin kWorkspaceFunctions[] = {
    {"repository_rule", RepositoryRule},
    {"use_repo_rule", UseRepoRule},
    {"local_repository", DeclareRepository},
    {"new_local_repository", DeclareRepository},
    {"local_path_override", DeclareRepository},
    {"workspace", NameWorkspace},
    {"module", NameWorkspace},
    {"bazel_dep", BazelDep},
};

}  // namespace

std::optional<Value> FindWorkspaceGlobal(string_view name) {
  const Builtin* found = std::ranges::find(kWorkspaceFunctions, name, &Builtin::name);
  if (found == std::end(kWorkspaceFunctions)) return std::nullopt;
  return Value::Of(Type::kBuiltin, found);
}

void BazelEnvironment::CallUnknown(const Call& call) {
  const bool has_name = !call.Named("name").is(Type::kNone);
  if (builder != nullptr && (has_name || call.is_statement)) builder->AddRule({}, call);
  // Such as http_archive and maybe. What an unknown rule does with a path is not known.
  if (repositories != nullptr && has_name &&
      (call.Named("build_file").is_text() || !call.positional.empty())) {
    DeclareRepository(call);
  }
}

}  // namespace tfconfig::bazel
