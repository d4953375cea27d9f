// The evaluator's expressions.
#include "absl/strings/str_cat.h"
#include "engine/syntax/starlark/builtins.h"
#include "engine/syntax/starlark/evaluator.h"
#include "engine/syntax/starlark/operators.h"

namespace tfconfig::starlark {

Value Evaluator::Evaluate(const Node& node) {
  heap_.Spend(1);
  switch (node.kind) {
    case Syntax::kString: return Value::String(node.text);
    case Syntax::kName: return Variable(node).Settled();
    case Syntax::kInt: return Value::Int(node.number);
    default: break;
  }
  Deepen();
  const Value value =
      node.kind == Syntax::kCall ? EvaluateCall(node, false) : EvaluateCompound(node);
  --depth_;
  return value.Settled();
}

Value Evaluator::EvaluateCompound(const Node& node) {
  switch (node.kind) {
    case Syntax::kList:
    case Syntax::kTuple: {
      const Type type = node.kind == Syntax::kList ? Type::kList : Type::kTuple;
      const Value list = heap_.NewList({}, type, node.children.size());
      for (const Node* item : node.children) heap_.Append(list.as<List>(), Evaluate(*item));
      return list;
    }
    case Syntax::kDict: return EvaluateDict(node);
    case Syntax::kComprehension: {
      const Value result = node[0].kind == Syntax::kList ? heap_.NewList() : heap_.NewDict();
      Comprehend(node, 1, result);
      return result;
    }
    case Syntax::kOpaque:
      return node.text.substr(0, 2) == "%{" ? Value::UnknownFrom(node) : Value();
    case Syntax::kUnary: {
      const Value operand = Evaluate(node[0]);
      return ApplyUnary(node.op, node.op == Token::kNot ? ValueOf(heap_.Test(operand)) : operand);
    }
    case Syntax::kBinary:
    case Syntax::kIndex: {
      if (node.op == Token::kAnd || node.op == Token::kOr) return EvaluateLogical(node);
      const Value left = Evaluate(node[0]);
      const Value right = Evaluate(node[1]);
      current_ = &node;
      if (node.kind == Syntax::kIndex) return Index(heap_, left, right);
      return ApplyBinary(heap_, node.op, left, right);
    }
    case Syntax::kConditional: return EvaluateConditional(node);
    case Syntax::kDot: {
      const Value object = Evaluate(node[0]);
      current_ = &node;
      return RequiredField(heap_, object, node.text);
    }
    case Syntax::kSlice: {
      Value parts[4];
      for (size_t i = 0; i < 4; ++i) {
        parts[i] = node.children[i] != nullptr ? Evaluate(node[i]) : Value::None();
      }
      current_ = &node;
      return Slice(heap_, parts[0], parts[1], parts[2], parts[3]);
    }
    case Syntax::kFunction: return MakeFunction(node);
    default: return {};
  }
}

Value Evaluator::EvaluateDict(const Node& node) {
  const Value dict = heap_.NewDict(node.children.size() / 2);
  for (size_t i = 0; i < node.children.size(); i += 2) {
    const Entry entry{Evaluate(node[i]), Evaluate(node[i + 1]), &node[i]};
    current_ = &node[i];
    if (heap_.Put(dict.as<Dict>(), entry)) continue;
    const std::string key =
        entry.key.is_text() ? absl::StrCat(" '", Excerpt(entry.key.text()), "'") : "";
    Fail(absl::StrCat("the key", key, " is in this dict twice"), Failure::Kind::kRepeatedKey);
  }
  return dict;
}

Value Evaluator::EvaluateLogical(const Node& node) {
  const Value left = Evaluate(node[0]);
  const Truth truth = heap_.Test(left);
  if (truth != Truth::kUnknown) {
    return (truth == Truth::kTrue) == (node.op == Token::kOr) ? left : Evaluate(node[1]);
  }
  Guess([&] { Evaluate(node[1]); });
  return {};
}

Value Evaluator::EvaluateConditional(const Node& node) {
  const Truth truth = heap_.Test(Evaluate(node[0]));
  if (truth != Truth::kUnknown) return Evaluate(node[truth == Truth::kTrue ? 1 : 2]);
  Guess([&] { Evaluate(node[1]); });
  Guess([&] { Evaluate(node[2]); });
  return {};
}

void Evaluator::Comprehend(const Node& node, size_t clause, Value result) {
  if (clause == node.children.size()) {
    const Node& entry = node[0];
    if (entry.kind == Syntax::kList) return heap_.Append(result.as<List>(), Evaluate(entry[0]));
    heap_.Put(result.as<Dict>(), {Evaluate(entry[0]), Evaluate(entry[1]), &entry[0]});
    return;
  }
  const Node& part = node[clause];
  const auto next = [&] {
    Deepen();
    Comprehend(node, clause + 1, result);
    --depth_;
  };
  if (part.kind == Syntax::kForClause) {
    const Value sequence = Evaluate(part[1]);
    current_ = &part[1];
    if (const std::optional<std::span<const Value>> items = Elements(heap_, sequence)) {
      for (const Value item : *items) {
        Assign(part[0], item);
        next();
      }
      return;
    }
    Assign(part[0], Value());
  } else if (const Truth truth = heap_.Test(Evaluate(part)); truth != Truth::kUnknown) {
    if (truth == Truth::kTrue) next();
    return;
  }
  result.as<Container>().is_lost = true;
  Guess(next);
}

Value Evaluator::MakeFunction(const Node& node) {
  heap_.CheckRoom(sizeof(Function) + node.children.size() * sizeof(Value));
  const std::span<Value> defaults = heap_.arena().NewArray<Value>(node.children.size() - 1);
  for (size_t i = 0; i < defaults.size(); ++i) {
    const Node* written = node[i + 1].children[0];
    defaults[i] = written != nullptr ? Evaluate(*written) : Value::Unset();
  }
  return Value::Of(Type::kFunction,
                   heap_.arena().New(Function{&node, frame_->module, frame_, defaults,
                                              frame_->function == nullptr}));
}

}  // namespace tfconfig::starlark
