// Writes facts as the short conditions that a person would put in a catalogue.
#pragma once

#include <functional>
#include <optional>

#include "engine/builds/platform_sets.h"

namespace tfconfig {

class Phraser {
 public:
  // Of two names for the same platforms, one in `favourites` is used.
  Phraser(Diagram& diagram, const PlatformTable& table, const std::set<std::string>& favourites,
          std::function<std::string(int variable)> name_of);

  // A condition that agrees with `fact` wherever `care` holds. Empty if all are too long to read.
  std::optional<std::string> Phrase(Fact fact, Fact care = Fact::Constant(true)) const;

 private:
  struct Name {
    std::string text;
    PlatformSet platforms = 0;
  };
  struct Expression {
    enum class Kind { kAtom, kAnd, kOr };
    std::string text;
    Kind kind = Kind::kAtom;
    int names = 0;
  };
  struct Cover {
    std::vector<Name> names;
    PlatformSet platforms = 0;
  };
  using Term = std::vector<Expression>;

  static Expression Join(const std::vector<Expression>& operands, Expression::Kind kind);
  static Expression Negated(const Expression& operand);
  static Expression AnyOf(const Cover& cover);
  static Cover CoverWith(const std::vector<Name>& names, PlatformSet needed, PlatformSet allowed);
  std::pair<Expression, PlatformSet> PhrasePlatforms(PlatformSet needed, PlatformSet allowed) const;
  Fact AddTerms(Fact needed, Fact allowed, const Term& start, std::vector<Term>& terms) const;
  std::optional<Expression> SumOfTerms(Fact needed, Fact allowed) const;

  Diagram& diagram_;
  std::function<std::string(int)> name_of_;
  std::vector<Name> systems_;
  std::vector<Name> cpus_;
  std::vector<Name> all_;
};

}  // namespace tfconfig
