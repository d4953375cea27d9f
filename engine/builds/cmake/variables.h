// CMake's variables in all configurations at once. Each element of a value says when it is there.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "engine/base/budget.h"
#include "engine/builds/platform_sets.h"
#include "engine/syntax/cmake/parser.h"

namespace tfconfig::cmake {

// A step is about the time and the memory of copying one short element of a list.
inline size_t StepsToCopy(string_view text) { return 1 + text.size() / 32; }
inline size_t StepsToScan(string_view text) { return 1 + text.size() / 8; }
// Ends the run at a cap: "the CMake files VERB more than CAP REST".
[[noreturn]] void StopAtCap(string_view verb, int64_t cap, string_view rest);

struct Item {
  Fact when;
  std::string text;
};

// The elements of a list, or the alternatives of a string.
using Items = std::vector<Item>;

inline Items Plain(std::string text) { return {{Fact::Constant(true), std::move(text)}}; }

// Stands, inside a text, for a part that only a real run of CMake would know.
std::string UnknownText(string_view source);
bool IsKnown(string_view text);
// What the first unknown part comes from, such as the name of a variable.
std::string SourceOfUnknown(string_view text);
// The text before the first unknown part.
string_view KnownStart(string_view text);

// Whether if() takes the text as a constant, and which.
std::optional<bool> AsConstant(string_view text);

// A value that passes a cap becomes unknown. This names the cap, if the text holds such a part.
std::optional<std::string> CapIn(string_view text);

Items TooManyItems();

struct Argument {
  Items value;
  bool is_quoted = false;

  // Its one text. Unknown if it has several.
  std::string text() const;
};

class Variables {
 public:
  Variables(Diagram& diagram, Budget& budget) : diagram_(diagram), budget_(budget) {}

  // The configurations in which the running command is reached. Nothing changes outside them.
  Fact guard = Fact::Constant(true);

  // The cache is the outermost scope.
  enum class Scope { kCurrent, kParent, kCache };
  void Set(const std::string& name, const Items& value, Scope scope = Scope::kCurrent);
  void Append(const std::string& name, const Items& value);
  void PushScope() { scopes_.emplace_back(); }
  void PopScope() { scopes_.pop_back(); }

  // Null if no command has set it. This does not count as reading it.
  const Items* Find(const std::string& name) const;
  // A variable that no command has set is unknown: a toolchain, a module or the user may set it.
  Items Read(const std::string& name);
  bool WasRead(const std::string& name) const;

  std::vector<Argument> Expand(const std::vector<Word>& words);

  // The elements of a list, without the empty ones.
  Items Split(const Items& value) const;
  // The value as one string in each configuration.
  Items AsString(const Items& value) const;
  Items Concatenated(const Items& first, const Items& second) const;
  Fact TruthOf(const Items& value);

 private:
  void Assign(const std::string& name, const Items& value, size_t level);
  Items& Own(const std::string& name);
  void PayFor(const Items& value) const;
  Items ExpandText(string_view& text, int depth);
  Items ExpandReference(string_view& text, int depth);

  Diagram& diagram_;
  Budget& budget_;
  std::vector<absl::flat_hash_map<std::string, Items>> scopes_ = {{}, {}};
  absl::flat_hash_set<std::string> read_;
  std::set<std::string> read_prefixes_;  // Of names that end in something unknown.
};

// What CMake tells a project of the platform and the compiler.
void SetPlatformVariables(const PlatformTable& table, Diagram& diagram, Variables& variables);

// Answers tests such as EXISTS and COMMAND. Empty if the answer is not known.
using Inquiry =
    absl::FunctionRef<std::optional<bool>(string_view test, const std::string& operand)>;

Fact EvaluateCondition(std::span<const Argument> arguments, Variables& variables, Diagram& diagram,
                       Budget& budget, Inquiry inquire);

}  // namespace tfconfig::cmake
