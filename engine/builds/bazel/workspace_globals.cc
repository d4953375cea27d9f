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

void NoteName(const Call& call, Value name) {
  Repositories* repositories = EnvironmentOf(call).repositories;
  if (repositories == nullptr) return;
  repositories->has_other_names |= name.is_unknown() || call.has_unknown_rest;
  if (!name.is(Type::kString)) return;
  call.heap.SpendOnCopy(sizeof(std::string) + name.text().size());
  repositories->module_names.emplace(name.text());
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

Value DeclareInModule(const Call& call) {
  NoteName(call, call.Named("name"));
  return DeclareRepository(call);
}

Value UseRepoRule(const Call& call) {
  return call.heap.NewBuiltin({"repository_rule", DeclareInModule});
}

Value NameWorkspace(const Call& call) {
  Repositories* repositories = EnvironmentOf(call).repositories;
  if (repositories == nullptr) return {};
  for (const string_view attribute : {"name", "repo_name"})
    repositories->Alias(TextOf(call, attribute), "");
  return Value::None();
}

Value BazelDep(const Call& call) {
  NoteName(call, call.Named("name"));
  Repositories* repositories = EnvironmentOf(call).repositories;
  if (repositories != nullptr && !TextOf(call, "repo_name").empty()) {
    repositories->Alias(TextOf(call, "repo_name"), TextOf(call, "name"));
  }
  return Value::None();
}

Value Include(const Call& call) {
  BazelEnvironment& environment = EnvironmentOf(call);
  const Value file = call.Optional(0, "label");
  if (environment.repositories != nullptr && file.is_text()) {
    call.heap.SpendOnCopy(sizeof(std::string) + file.text().size());
    environment.included_files.emplace_back(FullLabel(file.text(), {environment.aliases}), call.at);
  }
  return Value::None();
}

Value UseExtension(const Call& call) {
  BazelEnvironment& environment = EnvironmentOf(call);
  const Value file = call.Optional(0, "extension_bzl_file");
  const Value name = call.Optional(1, "extension_name");
  if (environment.repositories != nullptr && file.is_text() && name.is_text()) {
    call.heap.SpendOnCopy(2 * sizeof(std::string) + file.text().size() + name.text().size());
    environment.used_extensions.emplace_back(file.text(), name.text());
  }
  return {};
}

Value UseRepo(const Call& call) {
  Repositories* repositories = EnvironmentOf(call).repositories;
  for (size_t i = 1; i < call.positional.size(); ++i) NoteName(call, call.positional[i]);
  if (call.has_unknown_rest) NoteName(call, {});
  for (const starlark::Entry& renamed : call.named) {
    NoteName(call, renamed.key);
    NoteName(call, renamed.value);  // Labels are read under that name.
    if (repositories != nullptr && renamed.value.is(Type::kString))
      repositories->Alias(std::string(renamed.key.text()), TextOf(call, renamed.key.text()));
  }
  return Value::None();
}

Value FlagAlias(const Call& call) {
  if (Repositories* repositories = EnvironmentOf(call).repositories)
    repositories->flag_aliases.emplace_back(TextOf(call, "name"), TextOf(call, "starlark_flag"));
  return Value::None();
}

// To the loader it is only its implementation.
Value ModuleExtension(const Call& call) { return call.Optional(0, "implementation"); }

constexpr Builtin kWorkspaceFunctions[] = {
    {"include", Include},
    {"use_extension", UseExtension},
    {"use_repo", UseRepo},
    {"flag_alias", FlagAlias},
    {"module_extension", ModuleExtension},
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
