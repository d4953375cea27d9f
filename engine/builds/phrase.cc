#include "engine/builds/phrase.h"

#include <algorithm>
#include <bit>

#include "absl/strings/str_cat.h"

namespace tfconfig {
namespace {

constexpr size_t kMaxTerms = 8;
constexpr size_t kMaxVariables = 100;  // It bounds the depth of AddTerms.

}  // namespace

Phraser::Phraser(Diagram& diagram, const PlatformTable& table,
                 const std::set<std::string>& favourites,
                 std::function<std::string(int variable)> name_of)
    : diagram_(diagram), name_of_(std::move(name_of)) {
  for (const std::string& text : table.Names()) {
    const Name name{text, PlatformsNamed(table, text)};
    if (FindPart(table.systems, text)) systems_.push_back(name);
    if (FindPart(table.cpus, text)) cpus_.push_back(name);
    const auto same = std::ranges::find(all_, name.platforms, &Name::platforms);
    if (same == all_.end()) {
      all_.push_back(name);
    } else if (favourites.contains(text) && !favourites.contains(same->text)) {
      *same = name;
    }
  }
}

Phraser::Expression Phraser::Join(const std::vector<Expression>& operands, Expression::Kind kind) {
  const bool is_and = kind == Expression::Kind::kAnd;
  if (operands.empty()) return {is_and ? "true" : "false"};
  if (operands.size() == 1) return operands[0];
  Expression joined{"", kind};
  for (const Expression& operand : operands) {
    const bool needs_brackets = operand.kind != Expression::Kind::kAtom && operand.kind != kind;
    if (!joined.text.empty()) joined.text += is_and ? " and " : " or ";
    joined.text += needs_brackets ? absl::StrCat("(", operand.text, ")") : operand.text;
    joined.names += operand.names;
  }
  return joined;
}

Phraser::Expression Phraser::Negated(const Expression& operand) {
  const bool is_atom = operand.kind == Expression::Kind::kAtom;
  if (is_atom && operand.text.starts_with("not "))
    return {absl::StrCat(operand.text.substr(4)), operand.kind, operand.names};
  return {absl::StrCat(is_atom ? "not " : "not (", operand.text, is_atom ? "" : ")"),
          Expression::Kind::kAtom, operand.names};
}

Phraser::Expression Phraser::AnyOf(const Cover& cover) {
  const auto atom = [](const Name& name) {
    return Expression{name.text, Expression::Kind::kAtom, 1};
  };
  return Join(Mapped(cover.names, atom), Expression::Kind::kOr);
}

// Greedy. What it leaves uncovered, no name can cover.
Phraser::Cover Phraser::CoverWith(const std::vector<Name>& names, PlatformSet needed,
                                  PlatformSet allowed) {
  Cover cover;
  const auto gain = [&](const Name& name) {
    if ((name.platforms & ~allowed) != 0) return 0;
    return std::popcount(name.platforms & needed & ~cover.platforms);
  };
  std::set<const Name*> chosen;
  for (auto best = names.begin(); gain(*(best = std::ranges::max_element(names, {}, gain))) > 0;) {
    chosen.insert(&*best);
    cover.platforms |= best->platforms;
  }
  for (const Name* name : chosen) cover.names.push_back(*name);
  return cover;
}

// No name covers an unlisted platform, so a set that has it is written by what it lacks.
std::pair<Phraser::Expression, PlatformSet> Phraser::PhrasePlatforms(PlatformSet needed,
                                                                     PlatformSet allowed) const {
  if ((needed & kUnlistedPlatform) != 0) {
    const auto [rest, platforms] = PhrasePlatforms(~allowed, ~needed);
    return {Negated(rest), ~platforms};
  }
  const Cover plain = CoverWith(all_, needed, allowed);
  std::pair best(AnyOf(plain), plain.platforms);
  for (const std::vector<Name>* parts : {&cpus_, &systems_}) {
    const Cover hull = CoverWith(*parts, needed, kEveryPlatform);
    const Cover exceptions = CoverWith(all_, hull.platforms & ~allowed, ~needed);
    const Expression both = Join({AnyOf(hull), Negated(AnyOf(exceptions))}, Expression::Kind::kAnd);
    if (!exceptions.names.empty() && both.names < best.first.names)
      best = {both, hull.platforms & ~exceptions.platforms};
  }
  return best;
}

// Minato and Morreale's irredundant sum of products. Returns what the new terms cover.
Fact Phraser::AddTerms(Fact needed, Fact allowed, const Term& start,
                       std::vector<Term>& terms) const {
  if (needed.is_false() || terms.size() > kMaxTerms) return {};
  const PlatformSet always_allowed = ~(!allowed).Possible();
  if ((needed.Possible() & ~always_allowed) == 0) {
    terms.push_back(start);
    if (allowed.is_true()) return allowed;
    const auto [where, platforms] = PhrasePlatforms(needed.Possible(), always_allowed);
    terms.back().push_back(where);
    return diagram_.On(platforms);
  }
  const int variable = std::max(needed.variable(), allowed.variable());
  if (variable == Fact::kNoVariable) return {};
  Fact covered;
  Fact rest;
  for (const bool value : {true, false}) {
    const Expression name{name_of_(variable), Expression::Kind::kAtom, 1};
    Term term = start;
    term.insert(term.begin(), value ? name : Negated(name));
    const Fact here = needed.With(variable, value);
    const Fact part = AddTerms(here & !allowed.With(variable, !value),
                               allowed.With(variable, value), term, terms);
    covered |= part & (value ? diagram_.Variable(variable) : !diagram_.Variable(variable));
    rest |= here & !part;
  }
  return covered |
         AddTerms(rest, allowed.With(variable, true) & allowed.With(variable, false), start, terms);
}

std::optional<Phraser::Expression> Phraser::SumOfTerms(Fact needed, Fact allowed) const {
  std::vector<Term> terms;
  AddTerms(needed, allowed, {}, terms);
  if (terms.size() > kMaxTerms) return std::nullopt;
  std::vector<Expression> products;
  for (auto term = terms.rbegin(); term != terms.rend(); ++term)
    products.push_back(Join(*term, Expression::Kind::kAnd));
  return Join(products, Expression::Kind::kOr);
}

std::optional<std::string> Phraser::Phrase(Fact fact, Fact care) const {
  if (fact.Variables().size() + care.Variables().size() > kMaxVariables) return std::nullopt;
  const std::optional<Expression> plain = SumOfTerms(fact & care, fact | !care);
  const std::optional<Expression> opposite = SumOfTerms((!fact) & care, !(fact & care));
  if (opposite && (!plain || opposite->names + 1 < plain->names)) return Negated(*opposite).text;
  return plain ? std::optional(plain->text) : std::nullopt;
}

}  // namespace tfconfig
