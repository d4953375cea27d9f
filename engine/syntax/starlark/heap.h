// Makes and changes values for one file, and keeps the account of its work. A file that takes too
// many steps or too much memory is stopped, so no input can hang the program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/syntax/starlark/value.h"

namespace tfconfig::starlark {

// Thrown inside the evaluator, and caught at each top-level statement.
struct Failure {
  enum class Kind {
    kError,         // Any other error, and fail().
    kCap,           // From a PastCap, which ends the whole file.
    kSelectMisuse,  // A select where its value is needed at once.
    kRepeatedKey,
    kRecursion,
  };
  Kind kind = Kind::kError;
  std::string message;
  Span at;
  Span caller;  // The outermost call that led there.
};

[[noreturn]] void Fail(std::string message, Failure::Kind kind = Failure::Kind::kError);

// As much of a computed text as a message shows.
string_view Excerpt(string_view text);

[[noreturn]] void FailAtCap(std::string message);

class Heap {
 public:
  // A step is about the work of evaluating one expression.
  Budget budget{caps::kStarlarkSteps, "it takes"};
  size_t most_bytes = caps::kStarlarkBytes;
  // Leaves it only what nearly all real files need.
  void Restrict();

  // What str() puts before a label of the main repository, which differs between Bazel's releases.
  string_view main_label_prefix = "@";

  void Spend(uint64_t steps) { budget.Spend(steps); }
  // For a walk over text.
  void SpendOn(string_view text) { Spend(1 + text.size() / 16); }
  // For what is copied out of the heap, so that steps bound that memory too.
  void SpendOnCopy(size_t bytes) { Spend(1 + bytes / 4); }
  // Call before making something of a size that the input chooses.
  void CheckRoom(uint64_t bytes);
  static void CheckDepth(int depth);

  // Whether the steps or the memory have run out.
  bool is_spent() const { return is_full_ || budget.left() < 0; }

  Arena& arena() { return arena_; }

  Value NewString(string_view text);
  Value NewString(string_view first, string_view second);
  Value NewList(std::span<const Value> items = {}, Type type = Type::kList, size_t room = 0);
  Value NewDict(size_t room = 0, Type type = Type::kDict);
  Value NewBuiltin(const Builtin& builtin);
  Value NewSum(Type type, std::span<const Value> first, std::span<const Value> second = {});

  // Call before changing a container that the program may have seen. False if the change must
  // not be made, as the container is lost.
  bool BeginChange(Value container);
  void Lose(Value container);

  void Append(List& list, std::span<const Value> items);
  void Append(List& list, Value item) { Append(list, {&item, 1}); }

  Entry* Find(const Dict& dict, Value key);
  // Whether the key is new. An unknown key makes the dict lost.
  bool Put(Dict& dict, const Entry& entry);
  void Erase(Dict& dict, Entry* entry);

  // The truth of a condition. Once `filled` is set, a placeholder of a template is true if it is
  // that one, and false if it is another.
  Truth Test(Value condition);
  std::optional<string_view> filled;
  std::vector<string_view> tested_placeholders;  // By the statement that is running.

  Truth Equal(Value left, Value right, int depth = 0);

  // Code that may or may not run, since its condition is unknown, runs as a guess. Each guess has
  // a higher number than those before; 0 is none. Changing an older container loses it.
  uint32_t guess() const { return guess_; }
  void BeginGuess() { guess_ = ++guesses_; }
  void ReturnToGuess(uint32_t guess) { guess_ = guess; }

 private:
  template <typename T>
  void Grow(Container& container, T*& data, size_t size);
  size_t Hash(Value key, int depth = 0);
  void AddToIndex(Dict& dict, uint32_t number);
  void Reindex(Dict& dict);

  Arena arena_;
  bool is_full_ = false;
  uint32_t guess_ = 0;
  uint32_t guesses_ = 0;
};

}  // namespace tfconfig::starlark
