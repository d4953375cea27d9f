#include "engine/syntax/starlark/operators.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/syntax/starlark/formatting.h"

namespace tfconfig::starlark {
namespace {

using enum Token;

[[noreturn]] void FailOnOperands(Value left, Value right) {
  Fail(absl::StrCat("this operator cannot join ", TypeName(left), " and ", TypeName(right)));
}

// A result beyond 64 bits is unknown.
Value Arithmetic(Token op, int64_t left, int64_t right) {
  int64_t result = 0;
  switch (op) {
    case kPlus: return __builtin_add_overflow(left, right, &result) ? Value() : Value::Int(result);
    case kMinus: return __builtin_sub_overflow(left, right, &result) ? Value() : Value::Int(result);
    case kStar: return __builtin_mul_overflow(left, right, &result) ? Value() : Value::Int(result);
    case kAmpersand: return Value::Int(left & right);
    case kPipe: return Value::Int(left | right);
    case kCaret: return Value::Int(left ^ right);
    case kShiftLeft:
      return right < 0 || right > 62 ? Value() : Arithmetic(kStar, left, int64_t{1} << right);
    case kShiftRight: return right < 0 ? Value() : Value::Int(left >> std::min<int64_t>(right, 63));
    case kSlashSlash:
    case kPercent: break;
    default: return {};
  }
  if (right == 0) Fail("division by zero");
  if (right == -1) return op == kPercent ? Value::Int(0) : Arithmetic(kMinus, 0, left);
  const bool rounds_down = left % right != 0 && (left < 0) != (right < 0);
  if (op == kPercent) return Value::Int(left % right + (rounds_down ? right : 0));
  return Value::Int(left / right - (rounds_down ? 1 : 0));
}

// Keeps what is known of a sum with a select or an unknown value in it.
Value Sum(Heap& heap, Value left, Value right) {
  const auto parts = [&](Value& value) -> std::span<const Value> {
    if (!value.parts().empty()) return value.parts();
    return {&value, 1};
  };
  if (left.is(Type::kSelect) || right.is(Type::kSelect)) {
    return heap.NewSum(Type::kSelect, parts(left), parts(right));
  }
  const auto tells = [](Value value) { return value.is(Type::kList) || !value.parts().empty(); };
  if (!tells(left) && !tells(right)) return {};
  return heap.NewSum(Type::kUnknown, parts(left), parts(right));
}

Value Repeat(Heap& heap, Value sequence, int64_t count) {
  count = std::max<int64_t>(count, 0);
  heap.Spend(std::min<uint64_t>(count, caps::kStarlarkSteps + 1));
  if (sequence.is(Type::kString)) {
    heap.CheckRoom(count * sequence.text().size());
    std::string text;
    for (int64_t i = 0; i < count; ++i) absl::StrAppend(&text, sequence.text());
    return heap.NewString(text);
  }
  if (!sequence.is_sequence() || sequence.is(Type::kRange)) FailOnType("*", sequence);
  const Value result = heap.NewList({}, sequence.type(), count * sequence.items().size());
  for (int64_t i = 0; i < count; ++i) heap.Append(result.as<List>(), sequence.items());
  return result;
}

Truth Contains(Heap& heap, Value whole, Value part) {
  if (whole.is_unknown() || part.is_unknown()) return Truth::kUnknown;
  if (whole.is(Type::kDict)) return TruthOf(heap.Find(whole.as<Dict>(), part) != nullptr);
  if (whole.is(Type::kString) && part.is(Type::kString)) {
    heap.Spend(whole.text().size() * (1 + part.text().size() / 64) / 2);
    return TruthOf(absl::StrContains(whole.text(), part.text()));
  }
  if (!whole.is_sequence()) FailOnType("'in'", whole);
  Truth found = Truth::kFalse;
  for (const Value item : whole.items()) {
    const Truth same = heap.Equal(item, part);
    if (same == Truth::kTrue) return same;
    if (same == Truth::kUnknown) found = same;
  }
  return found;
}

Value Negated(Truth truth) {
  return truth == Truth::kUnknown ? Value() : Value::Bool(truth == Truth::kFalse);
}

Value Ordered(Heap& heap, Token op, Value left, Value right) {
  const std::optional<int> order = Compare(heap, left, right);
  if (!order) return {};
  if (*order == 0) return Value::Bool(op == kLessEqual || op == kGreaterEqual);
  return Value::Bool((*order < 0) == (op == kLess || op == kLessEqual));
}

Value Union(Heap& heap, const Dict& left, const Dict& right) {
  const Value result = heap.NewDict(left.size + right.size);
  for (const Entry& entry : left.entries()) heap.Put(result.as<Dict>(), entry);
  for (const Entry& entry : right.entries()) heap.Put(result.as<Dict>(), entry);
  return result;
}

size_t CheckedIndex(Value index, size_t size) {
  if (!index.is(Type::kInt)) FailOnType("an index", index);
  const int64_t position = index.number() + (index.number() < 0 ? static_cast<int64_t>(size) : 0);
  if (position < 0 || position >= static_cast<int64_t>(size)) Fail("the index is out of range");
  return position;
}

}  // namespace

void FailOnType(string_view operation, Value value) {
  Fail(absl::StrCat(operation, " cannot take a value of type ", TypeName(value)),
       value.is(Type::kSelect) ? Failure::Kind::kSelectMisuse : Failure::Kind::kError);
}

Value ApplyBinary(Heap& heap, Token op, Value left, Value right) {
  switch (op) {
    case kEqual: return ValueOf(heap.Equal(left, right));
    case kNotEqual: return Negated(heap.Equal(left, right));
    case kIn: return ValueOf(Contains(heap, right, left));
    case kNotIn: return Negated(Contains(heap, right, left));
    case kLess:
    case kLessEqual:
    case kGreater:
    case kGreaterEqual: return Ordered(heap, op, left, right);
    default: break;
  }
  const auto either = [&](Type type) { return left.is(type) || right.is(type); };
  const auto both = [&](Type type) { return left.is(type) && right.is(type); };
  if ((op == kPlus || op == kPipe) && (either(Type::kSelect) || either(Type::kUnknown))) {
    return Sum(heap, left, right);
  }
  // `int | None` is a type.
  if (either(Type::kUnknown) || (op == kPipe && either(Type::kBuiltin))) return {};
  if (both(Type::kInt)) return Arithmetic(op, left.number(), right.number());
  if (op == kPlus && both(Type::kString)) return heap.NewString(left.text(), right.text());
  if (op == kPlus && (both(Type::kList) || both(Type::kTuple))) {
    const Value result =
        heap.NewList(left.items(), left.type(), left.items().size() + right.items().size());
    heap.Append(result.as<List>(), right.items());
    return result;
  }
  // Old Bazel joined dicts with +.
  if ((op == kPipe || op == kPlus) && both(Type::kDict)) {
    return Union(heap, left.as<Dict>(), right.as<Dict>());
  }
  if (op == kPlus && either(Type::kDepset)) return {};
  if (op == kPercent && left.is(Type::kString)) return Interpolate(heap, left.text(), right);
  if (op == kStar && right.is(Type::kInt)) return Repeat(heap, left, right.number());
  if (op == kStar && left.is(Type::kInt)) return Repeat(heap, right, left.number());
  FailOnOperands(left, right);
}

Value ApplyUnary(Token op, Value operand) {
  if (op == kNot) return Negated(TruthOf(operand));
  if (operand.is_unknown()) return {};
  if (!operand.is(Type::kInt)) FailOnType("a sign", operand);
  return op == kTilde ? Value::Int(~operand.number()) : Arithmetic(op, 0, operand.number());
}

Value Index(Heap& heap, Value object, Value index) {
  // `list[int]` is a type.
  if (object.is_unknown() || index.is_unknown() || object.is(Type::kBuiltin)) return {};
  if (object.is_sequence()) return object.items()[CheckedIndex(index, object.items().size())];
  if (object.is(Type::kString)) {
    return Value::String(object.text().substr(CheckedIndex(index, object.text().size()), 1));
  }
  if (!object.is(Type::kDict)) FailOnType("indexing", object);
  const Entry* entry = heap.Find(object.as<Dict>(), index);
  if (entry == nullptr) Fail("the dict does not have this key");
  return entry->value;
}

void SetIndex(Heap& heap, Value object, const Entry& entry) {
  if (object.is_unknown()) return;
  if (!object.is(Type::kDict) && !object.is(Type::kList)) FailOnType("assignment", object);
  if (!heap.BeginChange(object)) return;
  if (entry.key.is_unknown()) {
    heap.Lose(object);
  } else if (object.is(Type::kDict)) {
    heap.Put(object.as<Dict>(), entry);
  } else {
    object.as<List>().data[CheckedIndex(entry.key, object.items().size())] = entry.value;
  }
}

Value Slice(Heap& heap, Value object, Value start, Value stop, Value step) {
  if (object.is_unknown()) return {};
  for (const Value bound : {start, stop, step}) {
    if (bound.is_unknown()) return {};
    if (!bound.is(Type::kNone) && !bound.is(Type::kInt)) FailOnType("a slice", bound);
  }
  const bool is_text = object.is(Type::kString);
  if (!is_text && !object.is_sequence()) FailOnType("slicing", object);
  const int64_t size = is_text ? std::ssize(object.text()) : std::ssize(object.items());
  const int64_t stride = step.is(Type::kNone) ? 1 : std::clamp(step.number(), -size - 1, size + 1);
  if (stride == 0) Fail("the step of a slice cannot be zero");
  const int64_t low = stride > 0 ? 0 : -1;
  const int64_t high = size + low;
  const auto clamped = [&](Value bound, int64_t otherwise) {
    if (bound.is(Type::kNone)) return otherwise;
    return std::clamp(bound.number() + (bound.number() < 0 ? size : 0), low, high);
  };
  const int64_t first = clamped(start, stride > 0 ? low : high);
  const int64_t end = clamped(stop, stride > 0 ? high : low);
  if (is_text && stride == 1) {
    return Value::String(object.text().substr(first, std::max<int64_t>(end - first, 0)));
  }
  std::string text;
  const Value list = heap.NewList({}, object.type());
  for (int64_t i = first; stride > 0 ? i < end : i > end; i += stride) {
    if (is_text) {
      text += object.text()[i];
    } else {
      heap.Append(list.as<List>(), object.items()[i]);
    }
  }
  return is_text ? heap.NewString(text) : list;
}

std::optional<std::span<const Value>> Elements(Heap& heap, Value sequence) {
  if (sequence.Settled().is_unknown()) return std::nullopt;
  if (sequence.is_sequence() || sequence.is(Type::kDepset)) return sequence.items();
  if (!sequence.is(Type::kDict)) FailOnType("a loop", sequence);
  const Value keys = heap.NewList({}, Type::kList, sequence.as<Dict>().size);
  for (const Entry& entry : sequence.as<Dict>().entries()) heap.Append(keys.as<List>(), entry.key);
  return keys.items();
}

std::optional<int> Compare(Heap& heap, Value left, Value right, int depth) {
  heap.Spend(1);
  Heap::CheckDepth(depth);
  const auto sign = [](auto a, auto b) { return a < b ? -1 : (a > b ? 1 : 0); };
  if (left.Settled().is_unknown() || right.Settled().is_unknown()) return std::nullopt;
  if (left.type() != right.type()) FailOnOperands(left, right);
  if (left.is_text()) {
    heap.Spend(left.text().size() / 64);
    return left.text().compare(right.text());
  }
  if (left.is(Type::kInt) || left.is(Type::kBool)) return sign(left.number(), right.number());
  if (!left.is_sequence()) FailOnOperands(left, right);
  for (size_t i = 0; i < std::min(left.items().size(), right.items().size()); ++i) {
    const std::optional<int> order = Compare(heap, left.items()[i], right.items()[i], depth + 1);
    if (order != 0) return order;
  }
  return sign(left.items().size(), right.items().size());
}

}  // namespace tfconfig::starlark
