#include "engine/logic/encoder.h"

#include <utility>

namespace tfconfig {

Encoder::Encoder(Sat& sat, std::function<std::optional<Literal>(Binding)> given)
    : sat_(sat), given_(std::move(given)), translate_(sat, [this](Formula part) {
        return part.kind() == Formula::Kind::kIs ? std::optional(LiteralOf(part.test()))
                                                 : std::nullopt;
      }) {}

Literal Encoder::LiteralOf(Binding test) {
  if (const std::optional<Literal> literal = given_(test)) return *literal;
  Encoded& known = variables_[test.variable];
  if (const auto found = known.values.find(test.value); found != known.values.end())
    return found->second;
  const Literal literal = sat_.NewVariable();
  sat_.Add({!literal, !known.has_any});
  known.has_any = sat_.Or({known.has_any, literal});
  known.values.emplace(test.value, literal);
  return literal;
}

std::vector<Literal> Encoder::ClauseOf(Formula formula) {
  if (formula.plain().kind() != Formula::Kind::kOr) return {LiteralOf(formula)};
  return Mapped(formula.plain().operands(),
                [&](const Formula operand) { return LiteralOf(operand); });
}

}  // namespace tfconfig
