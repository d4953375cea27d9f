#include "engine/catalogue/load/condition_parser.h"

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/suggestions.h"
#include "engine/catalogue/load/selections.h"
#include "engine/catalogue/old_names.h"

namespace tfconfig {
namespace {

constexpr std::array<string_view, 6> kOperators = {"not",     "and",         "or",
                                                   "implies", "at_most_one", "exactly_one"};

bool IsNameCharacter(char c) { return absl::ascii_isalnum(c) || c == '_' || c == '-' || c & 0x80; }

bool IsOperator(string_view word) { return Contains(kOperators, word); }

class Parser {
 public:
  Parser(const YamlNode& scalar, NamesAllowed allowed, Loader& loader,
         const OperandReader& operands)
      : scalar_(scalar),
        allowed_(allowed),
        catalogue_(loader.catalogue),
        logic_(loader.catalogue.logic),
        loader_(loader),
        operands_(operands) {
    Advance();
  }

  Formula Parse() {
    Formula condition = ParseImplication();
    if (!token_.empty()) Unexpected("'and', 'or' or 'implies'");
    return condition;
  }

 private:
  void Advance() {
    const string_view text = scalar_.text;
    offset_ += token_.size();
    while (offset_ < text.size() && absl::ascii_isspace(text[offset_])) ++offset_;
    size_t end = offset_;
    while (end < text.size() && IsNameCharacter(text[end])) ++end;
    token_ = text.substr(offset_, std::max<size_t>(end - offset_, 1));
  }

  bool Accept(string_view token) {
    if (failed_ || token_ != token) return false;
    Advance();
    return true;
  }

  Formula ParseImplication() {
    Formula premise = ParseChain("or");
    if (!Accept("implies")) return premise;
    return logic_.Make(Formula::Kind::kImplies,
                       std::array{premise, Nested(&Parser::ParseImplication)});
  }

  Formula ParseChain(string_view word) {
    const auto operand = [&] { return word == "or" ? ParseChain("and") : ParseOperand(); };
    Formula first = operand();
    if (token_ != word) return first;
    std::vector<Formula> operands = {first};
    while (Accept(word)) operands.push_back(operand());
    return word == "or" ? logic_.AnyOf(operands) : logic_.AllOf(operands);
  }

  Formula ParseOperand() {
    if (Accept("not")) return logic_.Not(Nested(&Parser::ParseOperand));
    if (Accept("at_most_one")) return ParseCount(Formula::Kind::kAtMostOne);
    if (Accept("exactly_one")) return ParseCount(Formula::Kind::kExactlyOne);
    if (Accept("(")) {
      Formula inner = Nested(&Parser::ParseImplication);
      if (!Accept(")")) Unexpected("')'");
      return inner;
    }
    if (failed_ || token_.empty() || !IsNameCharacter(token_[0]) || IsOperator(token_)) {
      Unexpected("a name");
      return Logic::kTrue;
    }
    if (nested_counts_ > 0 && ++counted_names_ > caps::kCountedNames) {
      Fail(absl::StrCat("at_most_one and exactly_one take at most ", InFigures(caps::kCountedNames),
                        " names"),
           "use a setting with choices");
    }
    std::optional<Formula> name;
    if (operands_ != nullptr) name = operands_(scalar_, offset_);
    if (name) {
      token_ = {};
    } else {
      name = ResolveName();
    }
    Advance();
    return *name;
  }

  Formula ParseCount(Formula::Kind kind) {
    if (++nested_counts_ > caps::kNestedCounts) {
      Fail(absl::StrCat("at_most_one and exactly_one are nested ", MoreThan(caps::kNestedCounts),
                        " deep"),
           "split it into several rules");
    }
    if (!Accept("(")) Unexpected("'('");
    std::vector<Formula> counted;
    do {
      counted.push_back(Nested(&Parser::ParseImplication));
    } while (Accept(","));
    if (!Accept(")")) Unexpected("',' or ')'");
    if (--nested_counts_ == 0) counted_names_ = 0;
    return logic_.Make(kind, counted);
  }

  Formula Nested(Formula (Parser::*parse)()) {
    if (nesting_ == caps::kNesting)
      Fail(absl::StrCat("the condition is nested ", MoreThan(caps::kNesting), " deep"),
           "simplify it");
    if (failed_) return Logic::kTrue;
    ++nesting_;
    Formula inner = (this->*parse)();
    --nesting_;
    return inner;
  }

  Formula Named(Term::Kind kind, int id) { return logic_.Is(Term{kind, id}.test()); }

  Formula ResolveName() {
    const std::optional<FeatureId> feature = catalogue_.Find(token_);
    if (feature && allowed_ == NamesAllowed::kAll) {
      return Named(Term::Kind::kAtom, *feature);
    }
    if (const std::optional<bool> value = ParseBoolean(token_)) return Constant(*value);
    const PlatformTable& table = catalogue_.platforms;
    if (const auto os = FindPart(table.systems, token_)) return Named(Term::Kind::kOs, *os);
    if (const auto cpu = FindPart(table.cpus, token_)) return Named(Term::Kind::kCpu, *cpu);
    const std::optional<Platform> pair = table.FindPair(token_);
    for (int row = 0; row < std::ssize(table.rows); ++row) {
      if (table.rows[row].platform == pair) return Named(Term::Kind::kRow, row);
    }
    if (allowed_ == NamesAllowed::kAll &&
        ReportOldName(catalogue_, token_, scalar_.LocationAt(offset_), loader_.diagnostics)) {
      const std::optional<FeatureId> renamed = catalogue_.FindByAnyName(token_);
      return renamed ? Named(Term::Kind::kAtom, *renamed) : Logic::kTrue;
    }
    if (allowed_ == NamesAllowed::kAll) {
      if (const std::optional<Formula> other = ResolveSettingOrProbe()) return *other;
    }
    ReportUnknownName();
    return Logic::kTrue;
  }

  std::optional<Formula> ResolveSettingOrProbe() {
    if (const auto probe = catalogue_.probe_ids.find(token_); probe != catalogue_.probe_ids.end())
      return loader_.Named(probe->second);
    if (loader_.selections != nullptr && catalogue_.settings.Find(token_)) {
      token_ = {};
      return loader_.selections->ReadComparison(scalar_, offset_);
    }
    const std::optional<AtomId> probe = BuiltInProbe(loader_, token_, scalar_.LocationAt(offset_));
    return probe ? std::optional(loader_.Named(*probe)) : std::nullopt;
  }

  // Empty for a name that no condition takes.
  string_view KindOfName() const {
    if (catalogue_.FindByAnyName(token_)) return "a feature";
    if (catalogue_.settings.Find(token_)) return "a setting";
    const bool is_probe = catalogue_.probe_ids.contains(token_) || token_ == kTopLevelProbe ||
                          Contains(kCompilerFamilies, token_);
    return is_probe ? "a probe" : "";
  }

  void ReportUnknownName() {
    const Location location = scalar_.LocationAt(offset_);
    if (const string_view kind = KindOfName(); !kind.empty()) {
      loader_.UnknownName(location,
                          absl::StrCat("'", token_, "' is ", kind, ", and only platforms go here"),
                          "name it under 'requires'");
      return;
    }
    if (absl::StrContains(token_, "\u00A0")) {
      loader_.UnknownName(location, absl::StrCat("'", token_, "' has a no-break space"),
                          "type an ordinary space");
      return;
    }
    std::vector<std::string> names;
    if (allowed_ == NamesAllowed::kAll) {
      names = catalogue_.FeatureNameList();
      Append(names, catalogue_.settings.Names());
      for (const Probe& probe : catalogue_.probes)
        names.push_back(catalogue_.atom(probe.atom).name);
      names.emplace_back(kTopLevelProbe);
      for (const string_view family : kCompilerFamilies) names.emplace_back(family);
    }
    for (std::string& name : catalogue_.platforms.Names()) names.push_back(std::move(name));
    for (const string_view word : kOperators) names.emplace_back(word);
    names.insert(names.end(), {"true", "false"});
    loader_.UnknownName(location, absl::StrCat("unknown name '", token_, "'"),
                        DidYouMean(token_, names,
                                   allowed_ == NamesAllowed::kPlatforms
                                       ? "name an OS, a CPU or OS_CPU, or add one under 'platforms'"
                                       : "name a feature, an OS, a CPU or OS_CPU"));
  }

  void Unexpected(string_view wanted) {
    if (token_.empty()) {
      return Fail(absl::StrCat("the condition ends where ", wanted, " should follow"),
                  "complete it; inside {} or [], put a condition with commas in quotes");
    }
    std::string help = "a condition joins names with not, and, or, implies and parentheses";
    if (token_ == "&") help = "write 'and'";
    if (token_ == "|") help = "write 'or'";
    if (token_ == "!") help = "write 'not'";
    if (token_ == "=") help = "compare a setting with '==', as in blas == mkl";
    if (token_ == ",") help = "write 'and' or 'or'";
    const std::string lower = absl::AsciiStrToLower(token_);
    if (lower != token_ && IsOperator(lower)) help = absl::StrCat("write '", lower, "'");
    Fail(absl::StrCat("expected ", wanted, ", found '", token_, "'"), help);
  }

  // Only the first syntax error in a condition is reported: the rest would follow from it.
  void Fail(std::string message, std::string help) {
    if (!failed_) {
      loader_.diagnostics.Error("condition", scalar_.LocationAt(offset_), std::move(message),
                                std::move(help));
    }
    failed_ = true;
  }

  const YamlNode& scalar_;
  NamesAllowed allowed_;
  const Catalogue& catalogue_;
  Logic& logic_;
  Loader& loader_;
  const OperandReader& operands_;
  string_view token_;  // Empty at the end.
  size_t offset_ = 0;
  size_t nesting_ = 0;
  int nested_counts_ = 0;
  int counted_names_ = 0;
  bool failed_ = false;
};

// A list means any of its items, but whoever lists what to leave out means all of them.
void CheckNegations(const YamlNode& list, const std::vector<Formula>& items, Loader& loader) {
  Catalogue& catalogue = loader.catalogue;
  const auto is_negation = [](Formula item) { return item.kind() == Formula::Kind::kNot; };
  if (items.size() < 2 || std::ranges::none_of(items, is_negation)) return;
  const auto leaves_out_platforms = [&](Formula item) {
    return is_negation(item) && AtomsIn(item).empty();
  };
  const bool is_mistake = std::ranges::count_if(items, leaves_out_platforms) > 1;
  loader.diagnostics.Add({is_mistake ? Severity::kError : Severity::kWarning, "condition",
                          list.location,
                          absl::StrCat("a list means any of its items, so this is '",
                                       catalogue.TextOf(catalogue.logic.AnyOf(items)),
                                       is_mistake ? "', which leaves out none of them" : "'"),
                          absl::StrCat("write '", catalogue.TextOf(catalogue.logic.AllOf(items)),
                                       "', or join the items with 'or' if you mean that")});
}

}  // namespace

Clause ParseCondition(const YamlNode& node, NamesAllowed allowed, Loader& loader,
                      const OperandReader& operands) {
  if (node.is_scalar()) {
    return {Parser(node, allowed, loader, operands).Parse(), node.location};
  }
  std::vector<Formula> alternatives = Mapped(node.Scalars(), [&](const YamlNode* item) {
    return Parser(*item, allowed, loader, operands).Parse();
  });
  if (operands == nullptr) CheckNegations(node, alternatives, loader);
  return {loader.catalogue.logic.AnyOf(alternatives), node.key_location};
}

bool IsConditionKeyword(string_view word) {
  return IsOperator(word) || ParseBoolean(word).has_value();
}

}  // namespace tfconfig
