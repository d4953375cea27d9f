#include "emitters/cmake/conditions.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace tfconfig {
namespace {

using Kind = Formula::Kind;

bool IsThreshold(const Catalogue& catalogue, Formula condition) {
  return IsTerm(condition, Term::Kind::kAtom) &&
         catalogue.atom(Term::Of(condition.test()).id).kind == Atom::Kind::kComparison;
}

std::string TestOf(const Catalogue& catalogue, Formula condition) {
  const Term term = Term::Of(condition.test());
  const PlatformTable& table = catalogue.platforms;
  if (term.kind == Term::Kind::kRow) {
    const Platform platform = table.rows[term.id].platform;
    return absl::StrCat("_tfconfig_on_", table.OsName(platform), " AND _tfconfig_on_",
                        table.cpus[platform.cpu].name);
  }
  if (term.is_platform()) return "_tfconfig_on_" + catalogue.TextOf(condition);
  if (!IsThreshold(catalogue, condition))
    return (term.kind == Term::Kind::kSwitch ? "_tfconfig_asked_" : "") +
           CmakeVariableOf(catalogue, term.id);
  constexpr string_view kOperators[] = {"",        "EQUAL",        "", "LESS", "LESS_EQUAL",
                                        "GREATER", "GREATER_EQUAL"};
  const Selection& selection = *catalogue.SelectionOf(term.id);
  const auto threshold =
      std::ranges::find(selection.thresholds, term.id, &Selection::Threshold::atom);
  return absl::StrCat(selection.cmake, " ", kOperators[static_cast<int>(threshold->relation)], " ",
                      threshold->number);
}

// The plain condition, with each costly probe as whatever brings it nearer to `outcome`.
Formula Hoping(const Catalogue& catalogue, Logic& logic, Formula condition, bool outcome) {
  if (condition.kind() == Kind::kIs)
    return catalogue.CostlyProbesIn(condition).empty() ? condition : Constant(outcome);
  if (condition.operands().empty()) return condition;
  return logic.Make(condition.kind(), Mapped(condition.operands(), [&](Formula part) {
                      return Hoping(catalogue, logic, part,
                                    outcome != (condition.kind() == Kind::kNot));
                    }));
}

}  // namespace

std::string CmakeVariableOf(const Catalogue& catalogue, AtomId id) {
  if (id < catalogue.size()) return catalogue.features[id].names.cmake;
  if (catalogue.IsAssumed(id)) return "_tfconfig_has." + catalogue.atom(id).name;
  const Selection& selection = *catalogue.SelectionOf(id);
  return absl::StrCat("_tfconfig_is.", selection.name, ".", selection.ValueOf(id).text);
}

// AND does not bind tighter than OR in CMake, so all is bracketed.
std::string CmakeCondition(const Catalogue& catalogue, Formula condition) {
  const Formula plain = condition.plain();
  const auto operands = [&](string_view separator) {
    return absl::StrJoin(plain.operands(), separator, [&](std::string* out, Formula part) {
      const bool is_compound = part.operands().size() > 1 || IsTerm(part, Term::Kind::kRow) ||
                               IsThreshold(catalogue, part);
      absl::StrAppend(out, is_compound ? "(" : "", CmakeCondition(catalogue, part),
                      is_compound ? ")" : "");
    });
  };
  switch (plain.kind()) {
    case Kind::kIs: return TestOf(catalogue, plain);
    case Kind::kNot: return absl::StrCat("NOT ", operands(""));
    case Kind::kAnd: return operands(" AND ");
    case Kind::kOr: return operands(" OR ");
    default: return plain.is_true() ? "TRUE" : "FALSE";
  }
}

std::string CmakeLookUps(const Catalogue& catalogue, Formula condition, string_view guard) {
  const std::vector<AtomId> probes = catalogue.CostlyProbesIn(condition);
  if (probes.empty()) return "";
  Logic logic;
  const Formula is_open =
      logic.AllOf({Hoping(catalogue, logic, condition.plain(), true),
                   logic.Not(Hoping(catalogue, logic, condition.plain(), false))});
  std::vector<std::string> tests;
  if (!guard.empty()) tests.emplace_back(guard);
  if (!is_open.is_true())
    tests.push_back(absl::StrCat("(", CmakeCondition(catalogue, is_open), ")"));
  std::string text;
  for (const AtomId id : probes)
    absl::StrAppend(&text, tests.empty() ? "" : "  ", "_tfconfig_look_for(",
                    catalogue.atom(id).name, ")\n");
  return tests.empty()
             ? text
             : absl::StrCat("if(", absl::StrJoin(tests, " AND "), ")\n", text, "endif()\n");
}

}  // namespace tfconfig
