// The evaluator's function calls.
#include "absl/strings/str_cat.h"
#include "engine/syntax/starlark/builtins.h"
#include "engine/syntax/starlark/evaluator.h"
#include "engine/syntax/starlark/operators.h"

namespace tfconfig::starlark {

Value Evaluator::EvaluateCall(const Node& node, bool is_statement) {
  Builtin method;
  Value function;
  if (node[0].kind == Syntax::kDot) {
    const Value object = Evaluate(node[0][0]);
    current_ = &node;
    method = FindMethod(object, node[0].text);
    function = method.run != nullptr ? Value::Of(Type::kBuiltin, &method)
                                     : RequiredField(heap_, object, node[0].text);
  } else {
    function = Evaluate(node[0]);
  }
  Arguments arguments;
  for (const Node* argument : node.children.subspan(1)) AddArgument(*argument, arguments);
  current_ = &node;
  return Invoke(function, {*this, heap_, node.at, Value(), arguments.positional, arguments.named,
                           arguments.has_unknown_rest, is_statement});
}

void Evaluator::AddArgument(const Node& argument, Arguments& arguments) {
  if (argument.kind != Syntax::kNamed) return arguments.positional.push_back(Evaluate(argument));
  const Value value = Evaluate(argument[0]);
  current_ = &argument;
  if (argument.op != Token::kStar && argument.op != Token::kStarStar) {
    arguments.named.push_back({Value::String(argument.text), value, &argument});
  } else if (value.is_unknown()) {
    arguments.has_unknown_rest = true;
  } else if (argument.op == Token::kStar) {
    const std::span<const Value> items = Elements(heap_, value).value_or(std::span<const Value>());
    heap_.SpendOnCopy(items.size_bytes());
    arguments.positional.insert(arguments.positional.end(), items.begin(), items.end());
  } else {
    if (!value.is(Type::kDict)) FailOnType("**", value);
    heap_.SpendOnCopy(value.as<Dict>().entries().size_bytes());
    for (const Entry& entry : value.as<Dict>().entries()) {
      if (!entry.key.is(Type::kString)) FailOnType("the name of an argument", entry.key);
      arguments.named.push_back(entry);
    }
  }
}

Value Evaluator::Invoke(Value function, Call call) {
  switch (function.type()) {
    case Type::kFunction: return InvokeOrRecall(function.as<Function>(), call);
    case Type::kBuiltin:
      call.self = function.as<Builtin>().self;
      return function.as<Builtin>().run(call);
    case Type::kUnknown:
      call.self = function;
      environment_.CallUnknown(call);
      return {};
    default: FailOnType("a call", function);
  }
}

Value Evaluator::InvokeFunction(const Function& function, const Call& call) {
  const Node& syntax = *function.syntax;
  if (Contains(calls_, &syntax, &ActiveCall::function)) {
    Fail(absl::StrCat(syntax.text, "() calls itself, which Starlark forbids"),
         Failure::Kind::kRecursion);
  }
  if (calls_.size() == caps::kChain)
    FailAtCap(absl::StrCat("its calls are nested ", MoreThan(caps::kChain), " deep"));
  heap_.Spend(1 + (syntax.slot + calls_.size()) / 8);

  // A frame that an inner function can see has to outlive the call.
  absl::InlinedVector<Value, 24> own_slots(syntax.slot);
  Frame own_frame{own_slots, function.enclosing, function.module, &syntax};
  Frame* frame = &own_frame;
  if (syntax.depth != 0) {
    heap_.CheckRoom(sizeof(Frame) + own_slots.size() * sizeof(Value));
    frame = heap_.arena().New(own_frame);
    frame->slots = heap_.arena().NewArray<Value>(syntax.slot);
  }
  BindParameters(function, call, frame->slots);

  const uint32_t guess = heap_.guess();
  Frame* const caller = std::exchange(frame_, frame);
  calls_.push_back({&syntax, call.at});
  const size_t call_count = calls_.size();
  const int depth = depth_;
  Flow flow = Flow::kNext;
  try {
    flow = Execute(syntax[0]);
  } catch (const Failure&) {
    // Bazel may have left the function before it came to this.
    if (!frame->may_have_returned && !frame->may_have_left_loop) throw;
    Unwind(depth);
  }
  calls_.resize(call_count - 1);
  frame_ = caller;
  heap_.ReturnToGuess(guess);
  if (frame->may_have_returned || frame->may_have_left_loop) return {};
  return flow == Flow::kReturn ? frame->result : Value::None();
}

void Evaluator::BindParameters(const Function& function, const Call& call, std::span<Value> slots) {
  const std::span<Node*> parameters = function.syntax->children.subspan(1);
  const auto fail = [&](string_view problem, string_view name) {
    Fail(absl::StrCat(function.syntax->text, "() ", problem, Excerpt(name)));
  };
  std::span<const Value> rest = call.positional;
  Dict* keywords = nullptr;
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i]->op == Token::kStarStar) {
      slots[i] = heap_.NewDict(call.named.size());
      keywords = &slots[i].as<Dict>();
      keywords->is_lost = call.has_unknown_rest;
    } else if (parameters[i]->op == Token::kStar) {
      if (parameters[i]->text.empty() && !rest.empty()) break;
      slots[i] = call.has_unknown_rest ? Value() : heap_.NewList(rest, Type::kTuple);
      rest = {};
    } else {
      slots[i] = rest.empty() ? Value::Unset() : rest.front();
      if (!rest.empty()) rest = rest.subspan(1);
    }
  }
  if (!rest.empty()) fail("has too many arguments", "");

  heap_.Spend(call.named.size() * (1 + parameters.size() / 16));
  for (const Entry& argument : call.named) {
    const string_view name = argument.key.text();
    const auto parameter = std::ranges::find_if(parameters, [&](const Node* candidate) {
      return candidate->text == name && candidate->op == Token::kEnd;
    });
    if (parameter != parameters.end()) {
      Value& slot = slots[parameter - parameters.begin()];
      if (!slot.is(Type::kUnset)) fail("has two values for ", name);
      slot = argument.value;
    } else if (keywords == nullptr) {
      fail("has no parameter ", name);
    } else if (!heap_.Put(*keywords, argument)) {
      fail("has two values for ", name);
    }
  }

  for (size_t i = 0; i < parameters.size(); ++i) {
    if (!slots[i].is(Type::kUnset)) continue;
    slots[i] = call.has_unknown_rest ? Value() : function.defaults[i];
    if (slots[i].is(Type::kUnset)) fail("needs a value for ", parameters[i]->text);
  }
}

}  // namespace tfconfig::starlark
