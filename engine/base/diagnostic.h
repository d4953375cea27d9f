// The one way to report a fault in the user's input. Diagnostics are collected, never printed:
//
//   diagnostics.Error("unknown-key", key.location, "unknown key 'hepl'", "did you mean 'help'?");
#pragma once

#include <string>
#include <vector>

#include "engine/base/place.h"

namespace tfconfig {

enum class Severity { kError, kWarning, kNote };

// What a diagnostic is to the code that handles it. That never goes by the name of its rule.
enum class Role {
  kPlain,
  // These four reach a report, whose numbers they have.
  kPreamble,  // It says what the answer is based on, and is shown before it.
  kRefusal,   // It repeats the report's refusal, for programs that read only diagnostics.
  kDoubt,     // It marks a guess.
  kLeftOut,   // It says that the answer is incomplete.

  kBadValue,     // A value that the user can correct...
  kNotFound,     // ...or one that this machine lacks.
  kOtherFormat,  // The file is for another release of tfconfig.
};

struct Diagnostic {
  Severity severity = Severity::kError;
  std::string rule;  // The kind of fault: a stable name such as "unknown-key".
  Place place;
  std::string message;
  std::string help;
  std::vector<Remark> related;     // Other places that take part in it.
  std::vector<std::string> flags;  // Bazel flags that reproduce the fault.
  std::string platform;            // Where they do so, if that matters.
  std::vector<Edit> edits;         // Together they do what `help` suggests.
  Role role = Role::kPlain;
  std::string subject;  // Whose value is at fault, for a form that shows this beside it.
};

class Diagnostics {
 public:
  // The reference that these return is good until the next one is added.
  Diagnostic& Add(Diagnostic diagnostic);
  Diagnostic& Error(string_view rule, Place at, std::string message, std::string help);
  Diagnostic& Error(string_view rule, const Remark& fault) {
    return Error(rule, fault.place, fault.message, fault.help);
  }
  Diagnostic& Warning(string_view rule, Place at, std::string message, std::string help);
  Diagnostic& Note(string_view rule, Place at, std::string message, std::string help);

  int error_count() const { return error_count_; }

  // By file and position, without repeats.
  std::vector<Diagnostic> Sorted() const;

 private:
  std::vector<Diagnostic> all_;
  int error_count_ = 0;
};

}  // namespace tfconfig
