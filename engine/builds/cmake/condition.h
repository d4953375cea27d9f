// When the arguments of an if() hold.
#pragma once

#include <span>

#include "engine/builds/cmake/variables.h"

namespace tfconfig::cmake {

// Answers tests such as EXISTS and COMMAND. Empty if the answer is not known.
using Inquiry =
    absl::FunctionRef<std::optional<bool>(string_view test, const std::string& operand)>;

Fact EvaluateCondition(std::span<const Argument> arguments, Variables& variables, Diagram& diagram,
                       Budget& budget, Inquiry inquire);

}  // namespace tfconfig::cmake
