// A macro such as my_copts() gives the same for each of a package's hundreds of targets, so it runs
// once for each file. calls.cc has the rest of the evaluator's calls.
#include "absl/cleanup/cleanup.h"
#include "absl/hash/hash.h"
#include "engine/syntax/starlark/evaluator.h"

namespace tfconfig::starlark {
namespace {

bool IsScalar(Value value) {
  return value.is(Type::kNone) || value.is(Type::kBool) || value.is(Type::kInt) || value.is_text();
}

size_t HashWith(size_t hash, Value value) {
  return value.is_text()
             ? absl::HashOf(hash, value.type(), value.text())
             : absl::HashOf(hash, value.type(), value.is(Type::kNone) ? 0 : value.number());
}

// Empty unless all its arguments are scalars.
std::optional<size_t> HashOfCall(const Function& function, const Call& call) {
  size_t hash = absl::HashOf(&function);
  for (const Value argument : call.positional) {
    if (!IsScalar(argument)) return std::nullopt;
    hash = HashWith(hash, argument);
  }
  for (const Entry& argument : call.named) {
    if (!IsScalar(argument.value)) return std::nullopt;
    hash = HashWith(HashWith(hash, argument.key), argument.value);
  }
  return hash;
}

// Whether nothing can change it, or a copy of it is as good.
bool CanBeShared(Value value) {
  return IsScalar(value) || value.is(Type::kSelect) || value.is_unknown() ||
         (value.Settled().is(Type::kList) && std::ranges::all_of(value.items(), IsScalar));
}

}  // namespace

// A function of another file reaches only frozen values and its arguments, so it can change nothing
// but the environment.
Value Evaluator::InvokeOrRecall(const Function& function, const Call& call) {
  // The selects of a call from the file itself show that line.
  const bool is_plain = !calls_.empty() && function.module != top_module_ &&
                        top_module_ != nullptr && function.is_top_level && !call.has_unknown_rest &&
                        !call.is_statement;
  const std::optional<size_t> hash = is_plain ? HashOfCall(function, call) : std::nullopt;
  if (!hash) return InvokeFunction(function, call);
  if (const auto known = remembered_.find(*hash); known != remembered_.end()) {
    const auto& [result, placeholders] = known->second;
    for (const string_view name : placeholders) AddOnce(heap_.tested_placeholders, name);
    return result.is(Type::kList) ? heap_.NewList(result.items()) : result;
  }
  const size_t effects = environment_.effect_count;
  std::vector<string_view> outer = std::exchange(heap_.tested_placeholders, {});
  const absl::Cleanup restore = [&] {
    for (const string_view name : outer) AddOnce(heap_.tested_placeholders, name);
  };
  const Value result = InvokeFunction(function, call);
  if (environment_.effect_count != effects || !CanBeShared(result)) return result;
  // Each user of these selects now stands for their caller.
  for (const Value part : result.parts()) {
    if (part.is(Type::kSelector) && part.as<Selector>().caller == calls_.front().at)
      part.as<Selector>().is_shared = true;
  }
  remembered_[*hash] = {result.is(Type::kList) ? heap_.NewList(result.items()) : result,
                        heap_.tested_placeholders};
  return result;
}

}  // namespace tfconfig::starlark
