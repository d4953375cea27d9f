#include "engine/builds/bazel/file_environment.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace tfconfig::bazel {
namespace {

using starlark::Failure;
using starlark::Global;
using starlark::Node;
using starlark::Value;

// Both outlive the heap, and a load looks at the disk.
constexpr int kStepsPerFault = 1000;
constexpr int kStepsPerLoad = 2000;

}  // namespace

Loader::FileEnvironment::FileEnvironment(Loader& loader, LoadedFile& file, starlark::Module& module,
                                         starlark::Heap& heap)
    : loader_(loader), file_(file), module_(module), heap_(heap) {
  aliases = &loader.repositories_.aliases();
  // Another repository loads the workspace's macros under its name, which their labels then carry.
  if (module.repository.empty()) heap.main_label_prefix = loader.options_.version.MainLabelPrefix();
}

bool Loader::FileEnvironment::Run() {
  starlark::Evaluator evaluator(heap_, *this);
  if (builder != nullptr) evaluator.RememberCalls(module_);
  evaluator.Run(module_);
  for (const Failure& failure : evaluator.failures()) Record(failure);
  return evaluator.failures().empty();
}

void Loader::FileEnvironment::Record(const Failure& failure) {
  LoadFault fault{{failure.at, failure.message}, LoadFault::Kind::kStatementFailed};
  if (failure.kind == Failure::Kind::kSelectMisuse) fault.kind = LoadFault::Kind::kSelectMisuse;
  if (failure.kind == Failure::Kind::kRepeatedKey) fault.kind = LoadFault::Kind::kRepeatedKey;
  if (failure.kind == Failure::Kind::kCap || failure.kind == Failure::Kind::kRecursion) {
    fault.kind = LoadFault::Kind::kCap;
    fault.message =
        absl::StrCat(file_.source->name(), " was not checked in full: ", failure.message);
  }
  if (failure.caller.file != nullptr) fault.notes.push_back({failure.caller, "called from here"});
  file_.faults.push_back(std::move(fault));
}

LoadFault& Loader::FileEnvironment::AddUnknownSymbol(Remark fault) {
  heap_.Spend(kStepsPerFault + fault.message.size());
  return file_.faults.emplace_back(LoadFault{std::move(fault), LoadFault::Kind::kUnknownSymbol});
}

std::string Loader::FileEnvironment::Suggest(string_view name, const starlark::Program& program,
                                             string_view otherwise) {
  const auto [entry, is_new] = defined_names_.try_emplace(&program);
  if (is_new) {
    for (const Global& global : program.globals) {
      if (global.origin != Global::Origin::kUndeclared) entry->second.emplace_back(global.name);
    }
  }
  return suggester_.Suggest(name, entry->second, otherwise);
}

bool Loader::FileEnvironment::Wants(size_t statement) {
  return rerun == nullptr || statement >= rerun->all_from ||
         std::ranges::binary_search(rerun->statements, statement);
}

void Loader::FileEnvironment::HasRun(size_t statement, bool binds_names) {
  for (const string_view name : std::exchange(heap_.tested_placeholders, {})) {
    auto& placeholders = builder->package().placeholders;
    if (placeholders.size() == caps::kPlaceholders && !placeholders.contains(std::string(name)))
      continue;
    PlaceholderUse& use = placeholders[std::string(name)];
    use.statements.push_back(statement);
    if (binds_names) use.all_from = std::min(use.all_from, statement);
  }
}

void Loader::FileEnvironment::UseNativeRule(string_view name, const Span& at) {
  if (!loader_.options_.lacks_language_rules || builder == nullptr || RuleSetOf(name).empty() ||
      !missing_rules_.emplace(at.file, name).second)
    return;
  AddUnknownSymbol({at,
                    absl::StrCat("Bazel ", loader_.options_.version.major_number, " has no ", name,
                                 " of its own"),
                    absl::StrCat("load it from @", RuleSetOf(name))})
      .is_unused_file = builder->package().is_in_download;
}

// `cquery --starlark:file` runs such a file, with some names of its own.
bool Loader::FileEnvironment::IsQueryFormatter() const {
  return loader_.is_loading_unused_ &&
         Contains(module_.program->globals, string_view("format"), &Global::name);
}

Value Loader::FileEnvironment::Predeclared(const Global& name) {
  UseNativeRule(name.name, name.first_use);
  if ((name.name == "providers" || name.name == "build_options") && IsQueryFormatter()) return {};
  if (const std::optional<Value> value = FindBazelGlobal(heap_, name.name)) return *value;
  // The functions of WORKSPACE and MODULE.bazel change with every release, and a prelude can give
  // BUILD files any name.
  const bool may_be_defined =
      repositories != nullptr || MayBePredeclared(name.name) ||
      (builder != nullptr && loader_.tree_.HasFile("tools/build_rules", "prelude_bazel"));
  if (!may_be_defined) {
    AddUnknownSymbol(
        {name.first_use, absl::StrCat("'", name.name, "' is not defined"),
         Suggest(name.name, *module_.program, "load it from the file that defines it")});
  }
  return {};
}

std::vector<Value> Loader::FileEnvironment::Load(const Node& statement) {
  const std::string label =
      FullLabel(statement[0].text, {aliases, module_.repository, module_.package});
  heap_.Spend(kStepsPerLoad + label.size() * 10);
  if (builder != nullptr && loader_.repositories_.IsUndeclared(SplitLabel(label).repository))
    builder->package().foreign_loads.emplace_back(label, statement[0].at);
  const Extension* extension = nullptr;
  std::vector<Value> values;
  for (const Node* symbol : statement.children.subspan(1)) {
    heap_.SpendOn(label);
    const std::optional<Value> known = FindKnownSymbol(heap_, SplitLabel(label), symbol->text);
    if (!known && extension == nullptr) extension = &loader_.Import(label, statement[0].at);
    const bool is_absent = !known && extension->found.kind == RepositoryFile::Kind::kUnknown;
    values.push_back(known       ? *known
                     : is_absent ? Value::UnknownFrom(statement[0])
                                 : LoadSymbol(*extension, *symbol));
  }
  if (extension != nullptr && extension->found.kind == RepositoryFile::Kind::kMissing) {
    LoadFault& fault = AddUnknownSymbol(
        {statement[0].at, absl::StrCat("there is no file ", extension->found.path, " to load"),
         "restore the file, or remove the load and its uses"});
    fault.kind = LoadFault::Kind::kMissingFile;
    fault.cause = extension->found.path;
  }
  return values;
}

Value Loader::FileEnvironment::LoadSymbol(const Extension& extension, const Node& symbol) {
  if (!extension.is_usable) return {};
  const auto slot = extension.slots.find(symbol.text);
  const Global* global =
      slot == extension.slots.end() ? nullptr : &extension.program.globals[slot->second];
  const Global::Origin origin = global != nullptr ? global->origin : Global::Origin::kUndeclared;
  const bool is_private = absl::StartsWith(symbol.text, "_");
  if (origin == Global::Origin::kAssigned && !is_private)
    return extension.module.globals[slot->second];
  if (extension.file->is_template) return {};

  LoadFault& fault = AddUnknownSymbol(
      {symbol.at, absl::StrCat(extension.label, " does not export '", symbol.text, "'")});
  fault.cause = extension.found.path;
  if (origin == Global::Origin::kUndeclared) {
    fault.help = Suggest(symbol.text, extension.program,
                         "if it was removed on purpose, remove its uses too");
  } else {
    fault.help = is_private ? "a name that starts with _ is private to its file"
                            : "load it from the file that defines it";
    fault.notes.push_back(
        {global->first_use, is_private ? "it is defined here" : "it is only loaded here"});
  }
  return {};
}

}  // namespace tfconfig::bazel
