// select(), and skylib's selects.with_or.
#include "absl/strings/str_cat.h"
#include "engine/builds/bazel/globals.h"
#include "engine/syntax/starlark/operators.h"

namespace tfconfig::bazel {
namespace {

using starlark::Call;
using starlark::Dict;
using starlark::Entry;
using starlark::Type;
using starlark::Value;

Value SelectOver(const Call& call, Value branches) {
  static constexpr Entry kUnknownBranch{};
  starlark::Selector selector{call.at, call.evaluator.outermost_call(call)};
  if (const starlark::Node* function = call.evaluator.frame().function)
    selector.macro = function->text;
  selector.has_no_match_error =
      TruthOf(call.Optional(1, "no_match_error")) != starlark::Truth::kFalse;
  if (branches.is_unknown()) {
    selector.branches = {&kUnknownBranch, 1};
  } else {
    if (!branches.is(Type::kDict)) FailOnType("select()", branches);
    call.heap.CheckRoom(sizeof(selector) + branches.as<Dict>().entries().size_bytes());
    selector.branches = call.heap.arena().Copy<Entry>(branches.as<Dict>().entries());
  }
  const starlark::Selector* kept = call.heap.arena().New(selector);
  if (PackageBuilder* builder = EnvironmentOf(call).builder) builder->NoteSelector(*kept);
  return call.heap.NewSum(Type::kSelect, {{Value::Of(Type::kSelector, kept)}});
}

}  // namespace

Value MakeSelect(const Call& call) { return SelectOver(call, call.Required(0, "x")); }

Value SelectOfOneValue(const Call& call, Value value) {
  const Value branches = call.heap.NewDict();
  call.heap.Put(branches.as<Dict>(), {Value::String(kDefaultCondition), value});
  return SelectOver(call, branches);
}

Value WithOr(const Call& call) { return SelectOver(call, WithOrDict(call).Settled()); }

Value WithOrDict(const Call& call) {
  const Value input = call.Required(0, "input_dict");
  if (input.is_unknown()) return {};
  if (!input.is(Type::kDict)) FailOnType("with_or()", input);
  const Value output = call.heap.NewDict();
  for (const Entry& entry : input.as<Dict>().entries()) {
    const auto keys = entry.key.is(Type::kTuple) ? entry.key.items() : std::span(&entry.key, 1);
    const bool is_written_out = entry.origin != nullptr &&
                                entry.origin->kind == starlark::Syntax::kTuple &&
                                entry.origin->children.size() == keys.size();
    for (size_t i = 0; i < keys.size(); ++i) {
      const starlark::Node* origin = is_written_out ? entry.origin->children[i] : entry.origin;
      if (call.heap.Put(output.as<Dict>(), {keys[i], entry.value, origin})) continue;
      throw starlark::Failure{
          starlark::Failure::Kind::kRepeatedKey,
          absl::StrCat("the key '", keys[i].is_text() ? starlark::Excerpt(keys[i].text()) : "",
                       "' is in this with_or() twice"),
          origin != nullptr ? origin->at : call.at};
    }
  }
  return output;
}

}  // namespace tfconfig::bazel
