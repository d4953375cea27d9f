// Whether a command has arguments of a number and an order that CMake takes.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/base/text.h"

namespace tfconfig::cmake {

// An argument after expansion. A quoted one is never a keyword of if().
struct Token {
  std::string text;
  bool is_quoted = false;
};

// Whether ShapeFault knows anything of the command, which is no condition.
bool HasShape(string_view command);

// Why CMake refuses it, if it does.
std::optional<std::string> ShapeFault(string_view command, std::span<const Token> tokens);

}  // namespace tfconfig::cmake
