// What each command of a CMake project did, with each option as a user may give it or leave it.
// Two such runs show whether an edit changes anything.
#pragma once

#include <map>

#include "engine/builds/cmake/texts.h"
#include "engine/syntax/cmake/parser.h"

namespace tfconfig::cmake {

// What a user gives for an option. Text is unknown, and has no `is_on`.
struct Request {
  Fact is_given;
  Fact is_on;
  bool is_text = false;
  bool is_shared = false;  // Other projects may have an option of this name.
};

struct Requests {
  Fact is_subproject;
  Fact by_variable;  // A parent project gives them as normal variables, and not in the cache.
  std::map<string_view, Fact> new_policies;  // Where they are NEW although the project leaves them.
  std::map<std::string, Request> by_name;
};

// One run of a command, or one round of a loop.
struct Step {
  static constexpr int kNone = -1;

  const Command* command = nullptr;
  int parent = kNone;
  int level = 0;     // Of the variables' scope.
  size_t round = 0;  // A hash of the loop's item. Zero for a command.
};

struct Event {
  enum class Kind {
    kRead,      // Of a variable. Only that of a request has a value.
    kWrite,     // Likewise, or with `level` the cache.
    kDeclare,   // An option.
    kAnnotate,  // Its entry becomes advanced, or gets its choices.
    kPrint,
    kRefuse,
    kAct,      // Any other effect. The value is the command's arguments.
    kForeign,  // Code runs that was not followed. Reads of the shared requests come after it.
    kGlimpse,  // One of those reads, which that code may or may not make.
    kLeave,    // What a request's cache entry holds at the end.
  };

  Kind kind;
  int step = Step::kNone;
  Fact when;
  std::string name;
  Items value;
  int level = 0;
};

struct Trace {
  std::vector<Step> steps;  // Each after its parent.
  std::vector<Event> events;
};

}  // namespace tfconfig::cmake
