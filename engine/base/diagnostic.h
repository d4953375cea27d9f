// The one way to report a fault in the user's input. Diagnostics are collected, never printed:
//
//   diagnostics.Error("unknown-key", key.location, "unknown key 'hepl'", "did you mean 'help'?");
#pragma once

#include <string>
#include <vector>

#include "engine/base/source.h"

namespace tfconfig {

enum class Severity { kError, kWarning, kNote };

// A copy of all that is shown of a Location, so that it outlives the file.
struct Place {
  std::string file;
  int line = 0;
  int column = 0;  // In characters, from 1.
  std::string source_line;
};

Place PlaceOf(const Location& location);

// A second place that takes part in a fault.
struct Related {
  Place place;
  std::string message;
};

struct Diagnostic {
  Severity severity = Severity::kError;
  std::string rule;  // The kind of fault: a stable name such as "unknown-key".
  Place place;
  std::string message;
  std::string help;
  std::vector<Related> related;
  std::vector<std::string> flags;  // Bazel flags that reproduce the fault.
  std::string platform;            // Where they do so, if that matters.
};

class Diagnostics {
 public:
  // The reference that these return is good until the next one is added.
  Diagnostic& Add(Diagnostic diagnostic);
  Diagnostic& Error(string_view rule, const Location& at, std::string message, std::string help);
  Diagnostic& Warning(string_view rule, const Location& at, std::string message, std::string help);
  Diagnostic& Note(string_view rule, const Location& at, std::string message, std::string help);

  int error_count() const { return error_count_; }

  // By file and position, without repeats.
  std::vector<Diagnostic> Sorted() const;

 private:
  std::vector<Diagnostic> all_;
  int error_count_ = 0;
};

}  // namespace tfconfig
