// The conditions of if() and its like.
#pragma once

#include "engine/builds/cmake/machine.h"

namespace tfconfig::cmake {

// Answers tests such as EXISTS and COMMAND. Empty if the answer is not known.
using Inquiry =
    absl::FunctionRef<std::optional<Fact>(string_view test, const std::string& operand)>;

struct ConditionContext {
  Variables& variables;
  const Machine& machine;
  Diagram& diagram;
  Budget& budget;
};

Fact EvaluateCondition(std::span<const Argument> arguments, const ConditionContext& context,
                       Inquiry inquire);

// What a test such as STREQUAL gives for two texts, if that is known.
std::optional<bool> Compare(const std::string& left, string_view test, const std::string& right,
                            Budget& budget);

// When a test such as STREQUAL holds for two texts.
Fact Compared(const std::string& left, string_view test, const std::string& right,
              const ConditionContext& context);

}  // namespace tfconfig::cmake
