// A row of a table whose entries are each defined in a file of their own, as `extern const` objects
// or as functions. The row declares its entry, so no header has to.
#pragma once

#include <type_traits>

// NOLINTBEGIN(bugprone-macro-parentheses): a name is declared.
#define TFCONFIG_ROW(Type, name)            \
  [] {                                      \
    extern std::type_identity_t<Type> name; \
    return &(name);                         \
  }()
// NOLINTEND(bugprone-macro-parentheses)
