// Runs a parsed file. It is tolerant: what is unknown stays unknown, and a statement that fails is
// recorded and passed over. It reaches nothing outside its heap, except through the Environment.
//
//   Module module{.program = &program};
//   Evaluator evaluator(heap, environment);
//   evaluator.Run(module);
#pragma once

#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "engine/base/caps.h"
#include "engine/syntax/starlark/call.h"

namespace tfconfig::starlark {

struct Module {
  const Program* program = nullptr;
  string_view repository;  // These two give Label() its meaning.
  string_view package;
  std::vector<Value> globals;
};

// The variables of one call.
struct Frame {
  std::span<Value> slots;
  Frame* enclosing = nullptr;
  Module* module = nullptr;
  const Node* function = nullptr;
  Value result = Value::None();
  bool may_have_returned = false;   // Under an unknown condition.
  bool may_have_left_loop = false;  // Likewise.
};

// What the program that embeds Starlark supplies.
class Environment {
 public:
  virtual ~Environment() = default;

  // The value of a name that the file uses but does not define, and that Starlark does not have.
  virtual Value Predeclared(const Global& name) = 0;

  // A value for each symbol of a load statement.
  virtual std::vector<Value> Load(const Node& statement) = 0;

  // Asked before each statement at the top of the file that binds no name, by its number. Told
  // after each one that ran.
  virtual bool Wants(size_t /*statement*/) { return true; }
  virtual void HasRun(size_t /*statement*/, bool /*binds_names*/) {}

  // Told of each call of an unknown function, which is `call.self`.
  virtual void CallUnknown(const Call& call) = 0;

  // It counts each call that declares something, which therefore has to be made again.
  size_t effect_count = 0;
};

class Evaluator {
 public:
  Evaluator(Heap& heap, Environment& environment) : heap_(heap), environment_(environment) {}

  // Sets the module's globals.
  void Run(Module& module);
  // Call it before that, for a file whose loads have all run.
  void RememberCalls(const Module& module) { top_module_ = &module; }

  // Evaluates a select of a module that has run, with every local variable unknown. May throw
  // PastCap, which uses the evaluator up.
  Value RunAlone(Module& module, const SelectSite& site);

  // `call.self` is ignored.
  Value Invoke(Value function, Call call);
  // For a function that Bazel calls with arguments that can only be imitated. Empty if it fails.
  std::optional<Value> TryInvoke(Value function, const Call& call);

  const std::vector<Failure>& failures() const { return failures_; }

  // For built-in functions.
  Environment& environment() const { return environment_; }
  const Frame& frame() const { return *frame_; }
  Span outermost_call(const Call& call) const {
    return calls_.empty() ? call.at : calls_.front().at;
  }

 private:
  enum class Flow { kNext, kBreak, kContinue, kReturn };
  struct ActiveCall {
    const Node* function;
    Span at;
  };
  struct Arguments {
    absl::InlinedVector<Value, 4> positional;
    absl::InlinedVector<Entry, 8> named;
    bool has_unknown_rest = false;
  };
  using Branch = absl::FunctionRef<Flow()>;

  void Deepen() {
    if (++depth_ > caps::kStarlarkRunDepth) FailOnDepth();
  }

  // In statements.cc.
  [[noreturn]] static void FailOnDepth();
  void Predeclare(Module& module);
  void Unwind(int depth);
  std::optional<Failure> Attempt(absl::FunctionRef<void()> action);
  Flow Execute(const Node& statement);
  Flow ExecuteIf(const Node& statement);
  Flow ExecuteFor(const Node& statement);
  Flow ExecuteRounds(const Node& statement);
  Flow ExecuteEither(Branch first, Branch second);
  void ExecuteLoad(const Node& statement);
  void ExecuteUpdate(const Node& statement);
  void Assign(const Node& target, Value value);
  Value& Variable(const Node& name);
  void Guess(absl::FunctionRef<void()> action);

  // In expressions.cc.
  Value Evaluate(const Node& node);
  Value EvaluateCompound(const Node& node);
  Value EvaluateDict(const Node& node);
  Value EvaluateLogical(const Node& node);
  Value EvaluateConditional(const Node& node);
  void Comprehend(const Node& node, size_t clause, Value result);
  Value MakeFunction(const Node& node);

  // In calls.cc.
  Value EvaluateCall(const Node& node, bool is_statement);
  void AddArgument(const Node& argument, Arguments& arguments);
  Value InvokeFunction(const Function& function, const Call& call);
  void BindParameters(const Function& function, const Call& call, std::span<Value> slots);

  // In remembered_calls.cc.
  struct Remembered {
    Value result;
    std::vector<string_view> placeholders;  // That it tests.
  };
  Value InvokeOrRecall(const Function& function, const Call& call);

  Heap& heap_;
  Environment& environment_;
  Frame* frame_ = nullptr;
  std::vector<ActiveCall> calls_;
  const Node* current_ = nullptr;  // Where a failure is reported.
  int depth_ = 0;
  std::vector<Failure> failures_;
  const Module* top_module_ = nullptr;  // That of the BUILD file, whose calls are remembered.
  absl::flat_hash_map<size_t, Remembered>
      remembered_;  // By a hash of the function and its arguments.
};

}  // namespace tfconfig::starlark
