// The evaluator's statements, and how it goes on where a condition is unknown.
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/syntax/starlark/builtins.h"
#include "engine/syntax/starlark/evaluator.h"
#include "engine/syntax/starlark/operators.h"

namespace tfconfig::starlark {

void Evaluator::Run(Module& module) {
  const Program& program = *module.program;
  module.globals.assign(program.globals.size(), Value());
  Arena& arena = heap_.arena();
  frame_ = arena.New(Frame{arena.NewArray<Value>(program.local_count), nullptr, &module});
  try {
    for (size_t i = 0; i < program.statements.size(); ++i) {
      const Node* statement = current_ = program.statements[i];
      // A method may change a list.
      const bool binds_names =
          statement->kind == Syntax::kAssign || statement->kind == Syntax::kLoad ||
          (statement->kind == Syntax::kCall && (*statement)[0].kind == Syntax::kDot);
      std::optional<Failure> failure = Attempt([&] {
        if (i == 0) Predeclare(module);
        if (binds_names || environment_.Wants(i)) Execute(*statement);
      });
      environment_.HasRun(i, binds_names);
      if (failure) failures_.push_back(*std::move(failure));
    }
  } catch (const PastCap& cap) {
    failures_.push_back({Failure::Kind::kCap, cap.message, current_->at,
                         calls_.empty() ? Span() : calls_.front().at});
  }
}

void Evaluator::FailOnDepth() {
  FailAtCap(absl::StrCat("its calls, blocks and expressions are nested ",
                         MoreThan(caps::kStarlarkRunDepth), " deep"));
}

void Evaluator::Predeclare(Module& module) {
  for (size_t slot = 0; slot < module.globals.size(); ++slot) {
    const Global& global = module.program->globals[slot];
    if (global.origin != Global::Origin::kUndeclared) continue;
    heap_.Spend(1);
    const std::optional<Value> universal = FindUniversal(global.name);
    module.globals[slot] = universal ? *universal : environment_.Predeclared(global);
  }
}

Value Evaluator::RunAlone(Module& module, const SelectSite& site) {
  // Functions within functions all see this one frame, which is large enough for any of them.
  int slot_count = 0;
  for (std::vector<const Node*> open = {site.call}; !open.empty();) {
    heap_.Spend(1);
    const Node* node = open.back();
    open.pop_back();
    if (node == nullptr) continue;
    if (node->kind == Syntax::kName && node->depth != Node::kGlobal) {
      slot_count = std::max(slot_count, node->slot + 1);
    }
    open.insert(open.end(), node->children.begin(), node->children.end());
  }
  heap_.Spend(slot_count / 8);
  std::vector<Value> slots(slot_count);
  Frame frame{slots, &frame, &module, site.function};
  frame_ = &frame;
  current_ = site.call;
  Value result;
  Attempt([&] { result = Evaluate(*site.call); });
  frame_ = nullptr;
  return result;
}

void Evaluator::Unwind(int depth) {
  constexpr int kStepsPerLevel = 500;
  heap_.Spend(kStepsPerLevel * (1 + depth_ - depth));
  depth_ = depth;
}

std::optional<Value> Evaluator::TryInvoke(Value function, const Call& call) {
  const Node* const current = current_;
  Value result;
  const bool fails = Attempt([&] { result = Invoke(function, call); }).has_value();
  current_ = current;
  return fails ? std::nullopt : std::optional(result.Settled());
}

std::optional<Failure> Evaluator::Attempt(absl::FunctionRef<void()> action) {
  Frame* const frame = frame_;
  const size_t call_count = calls_.size();
  const int depth = depth_;
  const uint32_t guess = heap_.guess();
  try {
    action();
    return std::nullopt;
  } catch (Failure& failure) {
    if (failure.at.file == nullptr && current_ != nullptr) failure.at = current_->at;
    if (failure.caller.file == nullptr && !calls_.empty()) failure.caller = calls_.front().at;
    Unwind(depth);
    frame_ = frame;
    calls_.resize(call_count);
    heap_.ReturnToGuess(guess);
    return std::move(failure);
  }
}

// A failure in code that may never run says nothing about the file.
void Evaluator::Guess(absl::FunctionRef<void()> action) {
  const uint32_t outer = heap_.guess();
  heap_.BeginGuess();
  Attempt(action);
  heap_.ReturnToGuess(outer);
}

Evaluator::Flow Evaluator::Execute(const Node& statement) {
  heap_.Spend(1);
  switch (statement.kind) {
    case Syntax::kBlock: {
      Deepen();
      Flow flow = Flow::kNext;
      for (const Node* inner : statement.children) {
        flow = Execute(*inner);
        if (flow != Flow::kNext) break;
      }
      --depth_;
      return flow;
    }
    case Syntax::kIf: return ExecuteIf(statement);
    case Syntax::kFor: return ExecuteFor(statement);
    case Syntax::kBreak: return Flow::kBreak;
    case Syntax::kContinue: return Flow::kContinue;
    case Syntax::kReturn:
      frame_->result = statement.children[0] != nullptr ? Evaluate(statement[0]) : Value::None();
      return Flow::kReturn;
    case Syntax::kAssign:
      if (statement.op == Token::kAssign) {
        Assign(statement[0], Evaluate(statement[1]));
      } else {
        ExecuteUpdate(statement);
      }
      break;
    case Syntax::kLoad: ExecuteLoad(statement); break;
    case Syntax::kCall: EvaluateCall(statement, true); break;
    case Syntax::kPass: break;
    default: Evaluate(statement);
  }
  return Flow::kNext;
}

Evaluator::Flow Evaluator::ExecuteIf(const Node& statement) {
  const auto then = [&] { return Execute(statement[1]); };
  const auto otherwise = [&] {
    return statement.children[2] != nullptr ? Execute(statement[2]) : Flow::kNext;
  };
  const Truth truth = heap_.Test(Evaluate(statement[0]));
  Deepen();
  const Flow flow = truth == Truth::kUnknown ? ExecuteEither(then, otherwise)
                    : truth == Truth::kTrue  ? then()
                                             : otherwise();
  --depth_;
  return flow;
}

// Runs both branches from the same state, and keeps only what they agree on.
Evaluator::Flow Evaluator::ExecuteEither(Branch first, Branch second) {
  Frame& frame = *frame_;
  heap_.Spend(frame.slots.size());
  const std::vector<Value> before(frame.slots.begin(), frame.slots.end());
  std::optional<Flow> first_flow;
  std::optional<Flow> second_flow;
  Guess([&] { first_flow = first(); });
  const std::vector<Value> after_first(frame.slots.begin(), frame.slots.end());
  std::ranges::copy(before, frame.slots.begin());
  Guess([&] { second_flow = second(); });
  if (!first_flow && !second_flow) Fail("both branches fail");

  const auto goes_on = [](std::optional<Flow> flow) { return flow && flow != Flow::kReturn; };
  for (size_t slot = 0; slot < before.size() && goes_on(first_flow); ++slot) {
    if (!goes_on(second_flow)) {
      frame.slots[slot] = after_first[slot];
    } else if (!frame.slots[slot].IsIdenticalTo(after_first[slot])) {
      frame.slots[slot] = Value();
    }
  }
  if (first_flow == Flow::kReturn || second_flow == Flow::kReturn) frame.may_have_returned = true;
  const Flow one = first_flow ? *first_flow : *second_flow;
  const Flow other = second_flow.value_or(one);
  if (one != other &&
      (std::min(one, other) != Flow::kNext || std::max(one, other) != Flow::kReturn)) {
    frame.may_have_left_loop = true;
  }
  // The rest of the function may not run either.
  if (frame.may_have_returned || frame.may_have_left_loop) heap_.BeginGuess();
  return one == other ? one : Flow::kNext;
}

// However the loop was left, what follows it runs, unless the function may have returned.
Evaluator::Flow Evaluator::ExecuteFor(const Node& statement) {
  const bool may_have_left_outer = frame_->may_have_left_loop;
  const uint32_t guess = heap_.guess();
  const Flow flow = ExecuteRounds(statement);
  frame_->may_have_left_loop = may_have_left_outer;
  if (!frame_->may_have_returned) heap_.ReturnToGuess(guess);
  return flow;
}

Evaluator::Flow Evaluator::ExecuteRounds(const Node& statement) {
  const Value sequence = Evaluate(statement[1]);
  current_ = &statement[1];
  const std::optional<std::span<const Value>> items = Elements(heap_, sequence);
  if (!items) {
    const auto once = [&] {
      Assign(statement[0], Value());
      return Execute(statement[2]) == Flow::kReturn ? Flow::kReturn : Flow::kNext;
    };
    return ExecuteEither(once, [] { return Flow::kNext; });
  }
  for (const Value item : *items) {
    Assign(statement[0], item);
    const Flow flow = Execute(statement[2]);
    if (flow == Flow::kReturn) return flow;
    if (flow == Flow::kBreak) break;
  }
  return Flow::kNext;
}

void Evaluator::ExecuteLoad(const Node& statement) {
  const std::vector<Value> values = environment_.Load(statement);
  for (size_t i = 0; i < values.size(); ++i) Assign(statement[i + 1][0], values[i]);
}

void Evaluator::ExecuteUpdate(const Node& statement) {
  const Node& target = statement[0];
  const bool is_element = target.kind == Syntax::kIndex;
  const Value object = is_element ? Evaluate(target[0]) : Value();
  const Value index = is_element ? Evaluate(target[1]) : Value();
  const Value left = is_element ? Index(heap_, object, index).Settled() : Evaluate(target);
  const Value right = Evaluate(statement[1]);
  current_ = &statement;
  const bool extends = statement.op == Token::kPlus && left.is(Type::kList);
  const bool merges = statement.op == Token::kPipe && left.is(Type::kDict);
  Value result = left;
  if (extends && right.is_sequence()) {
    if (heap_.BeginChange(left)) heap_.Append(left.as<List>(), right.items());
  } else if (merges && right.is(Type::kDict)) {
    for (const Entry& entry : right.as<Dict>().entries()) SetIndex(heap_, left, entry);
  } else if (extends && right.is_unknown()) {
    result = ApplyBinary(heap_, statement.op, heap_.NewList(left.items()), right);
    if (left.as<List>().owner == &heap_) heap_.Lose(left);
  } else {
    result = ApplyBinary(heap_, statement.op, left, right);
  }
  if (is_element) {
    SetIndex(heap_, object, {index, result, &target[1]});
  } else {
    Assign(target, result);
  }
}

Value& Evaluator::Variable(const Node& name) {
  if (name.depth == Node::kGlobal) return frame_->module->globals[name.slot];
  Frame* frame = frame_;
  for (int i = 0; i < name.depth; ++i) {
    heap_.Spend(1);
    frame = frame->enclosing;
  }
  return frame->slots[name.slot];
}

void Evaluator::Assign(const Node& target, Value value) {
  heap_.Spend(1);
  if (frame_->may_have_left_loop) value = Value();
  if (target.kind == Syntax::kName) {
    Variable(target) = value;
  } else if (target.kind == Syntax::kIndex) {
    const Value object = Evaluate(target[0]);
    SetIndex(heap_, object, {Evaluate(target[1]), value, &target[1]});
  } else if (target.kind != Syntax::kDot) {
    const std::optional<std::span<const Value>> items = Elements(heap_, value);
    if (items && items->size() != target.children.size()) Fail("the numbers of values differ");
    for (size_t i = 0; i < target.children.size(); ++i) {
      Assign(target[i], items ? (*items)[i] : Value());
    }
  }
}

}  // namespace tfconfig::starlark
