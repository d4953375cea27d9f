// CMake's variables in all configurations at once. Each element of a value says when it is there.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "engine/base/budget.h"
#include "engine/builds/cmake/inventory.h"
#include "engine/syntax/cmake/parser.h"

namespace tfconfig::cmake {

// A variable, which may be set and yet empty.
struct Slot {
  Fact is_set;
  Items items;
};

inline Slot SetTo(Items value) { return {Fact::Constant(true), std::move(value)}; }

class Variables {
 public:
  Variables(Diagram& diagram, Budget& budget) : diagram_(diagram), budget_(budget) {}

  // The configurations in which the running command is reached. Nothing changes outside them.
  Fact guard = Fact::Constant(true);
  std::function<void(const std::string& name)> on_read;
  Inventory* inventory = nullptr;  // If given, it learns which are set and asked for.

  // The cache is level 0, and shows where no normal variable hides it. The top folder is level 1.
  static constexpr int kCache = 0;
  int level() const { return static_cast<int>(scopes_.size()) - 1; }
  void PushScope() { scopes_.emplace_back(); }
  void PopScope() { scopes_.pop_back(); }

  void Set(const std::string& name, const Items& value) { Assign(name, SetTo(value), level()); }
  // The same at any level, and only in some of the configurations that are running.
  void Assign(const std::string& name, const Slot& value, int level,
              Fact where = Fact::Constant(true));
  void Append(const std::string& name, const Items& value);
  // Swaps the normal variable in every configuration. For what lasts only as long as one command.
  Slot Exchange(const std::string& name, Slot value);
  // An option: it is empty until it is declared, though the user may have defined it.
  void Expect(const std::string& name);

  // These do not count as reading it.
  bool Knows(const std::string& name) const;
  Slot Normal(const std::string& name) const;
  Slot Cached(const std::string& name) const;
  Slot Peek(const std::string& name) const;

  // A variable that no command has set is unknown: a toolchain, a module or the user may set it.
  Items Read(const std::string& name);
  Fact IsDefined(const std::string& name);
  // The unknown that says whether someone outside the project has set it.
  Fact IsGiven(const std::string& name);
  bool WasRead(const std::string& name) const;

  std::vector<Argument> Expand(const std::vector<Word>& words);

  // The elements of a list, without the empty ones.
  Items Split(const Items& value) const;
  // The value as one string in each configuration.
  Items AsString(const Items& value) const;
  Items Concatenated(const Items& first, const Items& second) const;
  Fact TruthOf(const Items& value);

 private:
  const Slot* FindNormal(const std::string& name, int level) const;
  Slot& Own(const std::string& name, int level);
  void NoteRead(const std::string& name);
  void AddAlternative(Items& value, Fact when, std::string text) const;
  void PayFor(const Items& value) const;
  Items ExpandText(string_view& text, int depth);
  Items ExpandReference(string_view& text, int depth);

  Diagram& diagram_;
  Budget& budget_;
  std::vector<absl::flat_hash_map<std::string, Slot>> scopes_ = {{}, {}};
  absl::flat_hash_set<std::string> read_;
  std::set<std::string> read_prefixes_;  // Of names that end in something unknown.
  // Those that were read before any command set them, and so are the user's where none has.
  absl::flat_hash_set<std::string> from_outside_;
  absl::flat_hash_set<std::string> expected_;
};

}  // namespace tfconfig::cmake
