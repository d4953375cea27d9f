#include "engine/syntax/starlark/call.h"

#include "absl/strings/str_cat.h"
#include "engine/syntax/starlark/operators.h"

namespace tfconfig::starlark {

Value Call::Optional(size_t index, string_view name, Value otherwise) const {
  if (index < positional.size()) return positional[index].Settled();
  for (const Entry& argument : named) {
    if (argument.key.text() == name) return argument.value.Settled();
  }
  return has_unknown_rest ? Value() : otherwise;
}

Value Call::Required(size_t index, string_view name) const {
  const Value value = Optional(index, name, Value::Unset());
  if (value.is(Type::kUnset)) Fail(absl::StrCat("the argument '", Excerpt(name), "' is missing"));
  return value;
}

string_view Call::Text(size_t index, string_view name) const {
  const Value value = Required(index, name);
  if (!value.is(Type::kString)) FailOnType(absl::StrCat("'", name, "'"), value);
  return value.text();
}

int64_t Call::Number(size_t index, string_view name, int64_t otherwise) const {
  const Value value = Optional(index, name);
  if (value.is(Type::kNone)) return otherwise;
  if (!value.is(Type::kInt)) FailOnType(absl::StrCat("'", name, "'"), value);
  return value.number();
}

bool Call::HasUnknownArgument() const {
  const auto is_unknown = [](Value value) { return value.Settled().is_unknown(); };
  return has_unknown_rest || std::ranges::any_of(positional, is_unknown) ||
         std::ranges::any_of(named, is_unknown, &Entry::value);
}

}  // namespace tfconfig::starlark
