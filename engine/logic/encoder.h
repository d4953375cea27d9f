// The one way from formulas to the clauses of the SAT solver.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "engine/logic/sat.h"
#include "engine/logic/translation.h"

namespace tfconfig {

class Encoder {
 public:
  // `given` may answer for a test. Any other gets a literal, and a variable at most one value.
  Encoder(Sat& sat, std::function<std::optional<Literal>(Binding)> given);
  Encoder(const Encoder&) = delete;

  Literal LiteralOf(Formula formula) {
    return formula.kind() == Formula::Kind::kIs ? LiteralOf(formula.test()) : translate_(formula);
  }
  Literal LiteralOf(Binding test);
  // The formula holds if one of these does.
  std::vector<Literal> ClauseOf(Formula formula);
  // A variable may have thousands of values, so only those that were asked for have a literal.
  const std::map<int, Literal>& ValuesOf(VariableId variable) {
    return variables_[variable].values;
  }

 private:
  struct Encoded {
    std::map<int, Literal> values;
    Literal has_any = Literal::Constant(false);
  };

  Sat& sat_;
  std::function<std::optional<Literal>(Binding)> given_;
  Translation<Sat, Literal> translate_;
  std::map<VariableId, Encoded> variables_;
};

}  // namespace tfconfig
