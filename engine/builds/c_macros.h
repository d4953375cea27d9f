// When a build defines each C macro.
#pragma once

#include <map>

#include "engine/base/source.h"
#include "engine/logic/diagram.h"

namespace tfconfig {

struct CMacro {
  Location at;
  Fact is_set;               // It is defined, and not as 0.
  bool has_text = false;     // It is defined as something that is neither true nor false.
  bool can_be_zero = false;  // Else it is undefined when it is not set.
  bool is_in_template = false;
  Fact has_project;                    // When a CMake project that defines it is part of the build.
  std::map<std::string, Fact> values;  // When it has each.
};

using CMacros = std::map<std::string, CMacro>;

// `definition` is NAME or NAME=VALUE. Anything else is passed over. What a header's template says
// of a macro counts alone: a target that also defines it is an exception, such as a test.
void AddDefinition(CMacros& macros, string_view definition, Fact when, const Location& at,
                   bool is_in_template = false);

// Whether the C preprocessor reads a file of this name, or what is made from it.
bool IsCSource(string_view name);

// The line of a place, or as much of a long one as holds the names nearby.
string_view TextNear(const Location& at);

}  // namespace tfconfig
