#include "engine/builds/cmake/condition.h"

#include <compare>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/caps.h"
#include "engine/builds/cmake/pattern.h"

namespace tfconfig::cmake {
namespace {

constexpr string_view kUnaryTests[] = {"DEFINED",      "EXISTS",      "COMMAND",
                                       "POLICY",       "TARGET",      "TEST",
                                       "IS_DIRECTORY", "IS_ABSOLUTE", "IS_SYMLINK"};

std::vector<int> VersionParts(string_view text) {
  std::vector<int> parts;
  for (const string_view part : absl::StrSplit(text, '.')) {
    int number = 0;
    parts.push_back(absl::SimpleAtoi(part, &number) ? number : 0);
  }
  parts.resize(4);
  return parts;
}

Fact Answer(std::optional<bool> known, const std::string& question, Diagram& diagram) {
  if (known) return Fact::Constant(*known);
  return diagram.Unknown(question, IsKnown(question) ? question : SourceOfUnknown(question));
}

class ConditionReader {
 public:
  ConditionReader(std::span<const Argument> arguments, const ConditionContext& context,
                  Inquiry inquire)
      : rest_(arguments),
        context_(context),
        variables_(context.variables),
        diagram_(context.diagram),
        budget_(context.budget),
        inquire_(inquire) {}

  // AND binds no tighter than OR. CMake joins neighbours in pairs, and then the pairs, so that
  // `a OR b AND c` is `(a OR b) AND c` but `a AND b OR c AND d` is `(a AND b) OR (c AND d)`.
  Fact ReadChain(size_t depth) {
    struct Link {
      bool is_and = false;  // The operator before it.
      Fact operand;
    };
    std::vector<Link> chain = {{false, ReadOperand(depth)}};
    while (Next() == "AND" || Next() == "OR")
      chain.push_back({Take().text() == "AND", ReadOperand(depth)});
    while (chain.size() > 1) {
      std::vector<Link> pairs;
      for (size_t i = 0; i < chain.size(); ++i) {
        if (i % 2 == 0) {
          pairs.push_back(chain[i]);
        } else {
          Fact& left = pairs.back().operand;
          left = chain[i].is_and ? left & chain[i].operand : left | chain[i].operand;
        }
      }
      chain = std::move(pairs);
    }
    return chain[0].operand;
  }

 private:
  std::string Next() const { return rest_.empty() || rest_[0].is_quoted ? "" : rest_[0].text(); }

  Argument Take() {
    if (rest_.empty()) return {};
    return std::exchange(rest_, rest_.subspan(1))[0];
  }

  bool IsAtEnd() const {
    return rest_.empty() || Next() == "AND" || Next() == "OR" || Next() == ")";
  }

  // An unquoted word stands for the variable of that name, if there is one.
  Items Dereferenced(const Argument& argument, bool must_be_variable) {
    if (argument.is_quoted) return argument.value;
    Items value;
    for (const Item& item : argument.value) {
      const bool is_variable =
          must_be_variable ? !AsConstant(item.text) : variables_.Knows(item.text);
      if (!is_variable) {
        value.push_back(item);
        continue;
      }
      for (const Item& inner : variables_.Read(item.text))
        value.push_back(
            {inner.when & item.when, inner.text, inner.is_alone && argument.value.size() == 1});
    }
    return value;
  }

  Fact ReadUnary() {
    const std::string test = Take().text();
    Fact result;
    for (const auto& [when, operand, is_alone] : variables_.AsString(Take().value)) {
      string_view name = operand;
      if (test != "DEFINED" || !IsKnown(operand) || operand.starts_with("ENV{")) {
        result = diagram_.Blurred(result);
        const std::optional<Fact> known = inquire_(test, operand);
        result |= when & (known ? *known
                                : Answer(std::nullopt, absl::StrCat(test, " ", operand), diagram_));
      } else if (absl::ConsumePrefix(&name, "CACHE{") && absl::ConsumeSuffix(&name, "}")) {
        const std::string entry(name);
        result |= when & variables_.IsDefined(entry) &
                  (variables_.Cached(entry).is_set | !variables_.Normal(entry).is_set);
      } else {
        result |= when & variables_.IsDefined(operand);
      }
    }
    return result;
  }

  Fact ReadComparison(const Argument& first) {
    const std::string test = Take().text();
    const Argument second = Take();
    // On the left, a name in capitals that nothing has set is a variable of CMake or a module.
    const std::string name = first.text();
    const bool is_name = name == absl::AsciiStrToUpper(name) && name.find('_') != std::string::npos;
    const bool is_list = test == "IN_LIST";
    const Items rights =
        is_list
            ? variables_.Split(Dereferenced(second, true))
            : variables_.AsString(test == "MATCHES" ? second.value : Dereferenced(second, false));
    Fact result;
    for (const Item& left : variables_.AsString(Dereferenced(first, is_name))) {
      if (is_list && !IsKnown(left.text) && rights.size() > caps::kCmakeVariants) {
        result |=
            left.when & Answer(std::nullopt, QuestionOf(left.text, test, second.text()), diagram_);
        continue;
      }
      for (const Item& right : rights) {
        budget_.Spend(1);
        if (is_list && left.text != right.text && IsKnown(left.text) && IsKnown(right.text))
          continue;
        const Fact when = left.when & right.when;
        if (when.is_false()) continue;
        result = diagram_.Blurred(result);
        result |= when & Compared(left.text, is_list ? "STREQUAL" : test, right.text, context_);
      }
    }
    return result;
  }

  Fact ReadOperand(size_t depth) {
    if (depth > caps::kCmakeNesting) StopAtCap("nest a condition", caps::kCmakeNesting, "deep");
    budget_.Spend(2);
    if (IsAtEnd()) return {};
    if (Contains(kUnaryTests, Next())) return ReadUnary();
    const std::string word = Next();
    const Argument first = Take();
    if (word == "NOT") return !ReadOperand(depth + 1);
    if (word == "(") {
      const Fact inner = ReadChain(depth + 1);
      Take();
      return inner;
    }
    if (!IsAtEnd()) return ReadComparison(first);
    Items value = Dereferenced(first, true);
    if (first.is_quoted) {
      std::erase_if(value,
                    [](const Item& item) { return IsKnown(item.text) && !AsConstant(item.text); });
    }
    return variables_.TruthOf(value);
  }

  std::span<const Argument> rest_;
  const ConditionContext& context_;
  Variables& variables_;
  Diagram& diagram_;
  Budget& budget_;
  Inquiry inquire_;
};

}  // namespace

std::optional<bool> Compare(const std::string& left, string_view test, const std::string& right,
                            Budget& budget) {
  if (!IsKnown(left) || !IsKnown(right)) return CompareOther(left, test, right, budget);
  if (test == "MATCHES") return Matches(left, right, budget);
  std::partial_ordering order = std::partial_ordering::unordered;
  if (absl::ConsumePrefix(&test, "STR") || absl::ConsumePrefix(&test, "PATH_")) {
    order = left <=> right;
  } else if (absl::ConsumePrefix(&test, "VERSION_")) {
    order = VersionParts(left) <=> VersionParts(right);
  } else if (double a = 0, b = 0; absl::SimpleAtod(left, &a) && absl::SimpleAtod(right, &b)) {
    order = a <=> b;
  }
  if (test == "EQUAL") return std::is_eq(order);
  if (test == "LESS") return std::is_lt(order);
  if (test == "GREATER") return std::is_gt(order);
  if (test == "LESS_EQUAL") return std::is_lteq(order);
  if (test == "GREATER_EQUAL") return std::is_gteq(order);
  return std::nullopt;
}

Fact Compared(const std::string& left, string_view test, const std::string& right,
              const ConditionContext& context) {
  context.budget.Spend(StepsToScan(left) + StepsToScan(right));
  const bool is_order = test == "VERSION_GREATER_EQUAL" || test == "GREATER_EQUAL";
  if (is_order && left == UnknownText(kCompilerVersion))
    return !Compared(left, "VERSION_LESS", right, context);
  if (!absl::StrContains(left, kTopMark) && !absl::StrContains(right, kTopMark)) {
    const std::optional<bool> known = Compare(left, test, right, context.budget);
    const Fact answer = Answer(known, known ? "" : QuestionOf(left, test, right), context.diagram);
    if (Inventory* inventory = context.variables.inventory; !known && inventory != nullptr)
      inventory->questions.try_emplace(answer.variable(), Question{left, std::string(test), right});
    return answer;
  }
  const auto with = [&](string_view folder) {
    return Compared(absl::StrReplaceAll(left, {{kTopMark, folder}}), test,
                    absl::StrReplaceAll(right, {{kTopMark, folder}}), context);
  };
  return context.machine.is_subproject.Choose(with("/.."), with(""));
}

Fact EvaluateCondition(std::span<const Argument> arguments, const ConditionContext& context,
                       Inquiry inquire) {
  return ConditionReader(arguments, context, inquire).ReadChain(0);
}

}  // namespace tfconfig::cmake
