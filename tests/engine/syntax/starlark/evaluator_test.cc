// What known values do is compared with Bazel in end_to_end/starlark_test.py. This is the rest.
#include "engine/syntax/starlark/evaluator.h"

#include <gmock/gmock.h>

#include "engine/syntax/starlark/formatting.h"
#include "engine/syntax/starlark/parser.h"

namespace tfconfig::starlark {
namespace {

using ::testing::HasSubstr;

class AllUnknown : public Environment {
  Value Predeclared(const Global& /*name*/) override { return {}; }
  std::vector<Value> Load(const Node& statement) override {
    return std::vector<Value>(statement.children.size());
  }
  void CallUnknown(const Call& /*call*/) override {}
};

// What a function with this body returns: its repr, "unknown", or the failure. `U` is unknown.
std::string ResultOf(const std::string& body) {
  const SourceFile file("f.bzl", "def f():\n" + body + "\nresult = f()\n");
  Heap heap;
  const Program program = Parse(file, Dialect::kExtension, heap.arena());
  if (program.error) return program.error->message;
  AllUnknown environment;
  Module module{&program};
  Evaluator evaluator(heap, environment);
  evaluator.Run(module);
  if (!evaluator.failures().empty()) return evaluator.failures()[0].message;
  const Value text = Repr(heap, module.globals[1]);
  return text.is_unknown() ? "unknown" : std::string(text.text());
}

TEST(StarlarkEvaluator, UnknownSurvivesEveryOperation) {
  for (const std::string expression : {"U + 1",
                                       "[1] + U",
                                       "1 in U",
                                       "U in [1]",
                                       "2 in [U]",
                                       "U[1:]",
                                       "U[0]",
                                       "[1][U]",
                                       "U.a.b(1)",
                                       "-U",
                                       "not U",
                                       "U == U",
                                       "U < 1",
                                       "'%s' % U",
                                       "'{}'.format(U)",
                                       "','.join([U])",
                                       "len(U)",
                                       "str(U)",
                                       "type(U)",
                                       "[x for x in U]",
                                       "[x for x in [1] if U]",
                                       "{U: 1}",
                                       "dict(U)",
                                       "dict(**U)",
                                       "1 if U else 2",
                                       "U or 1",
                                       "sorted([U, 1])",
                                       "any([U])",
                                       "{'a': 1}.get(U)",
                                       "hasattr(U, 'a')",
                                       "1 << 70"}) {
    EXPECT_EQ(ResultOf("  return " + expression), "unknown") << expression;
  }
}

TEST(StarlarkEvaluator, WhatIsKnownBesideItStaysKnown) {
  EXPECT_EQ(ResultOf("  return [len([U, U]), 1 in [U, 1], any([U, 1]), [U, 1] == [U, 2], 0 and U]"),
            "[2, True, True, False, 0]");
}

TEST(StarlarkEvaluator, AnUnknownConditionLosesOnlyWhatItTouches) {
  const std::string start =
      "  a, b, c, d = 1, 2, [3], [4]\n  if U:\n    a = 5\n    c.append(6)\n  return ";
  EXPECT_EQ(ResultOf(start + "a"), "unknown");
  EXPECT_EQ(ResultOf(start + "c"), "unknown");
  EXPECT_EQ(ResultOf(start + "b, d"), "(2, [4])");
  EXPECT_EQ(ResultOf("  if U:\n    a = 1\n  else:\n    a = 1\n  return a"), "1");
}

TEST(StarlarkEvaluator, ABranchThatFailsWasNotTaken) {
  EXPECT_EQ(ResultOf("  a = 1\n  if U:\n    a = 2\n    fail('no')\n  return a"), "1");
}

TEST(StarlarkEvaluator, AnUnknownExitMakesTheRestUnknown) {
  EXPECT_EQ(ResultOf("  if U:\n    return 1\n  return 2"), "unknown");
  EXPECT_EQ(ResultOf("  a = 0\n  for i in [1, 2]:\n    if U:\n      break\n    a = i\n  return a"),
            "unknown");
  EXPECT_EQ(ResultOf("  a = []\n  for i in U:\n    a.append(1)\n  return a"), "unknown");
}

TEST(StarlarkEvaluator, AnUnknownChangeIsSeenThroughEveryName) {
  for (const std::string change : {"a.extend(U)", "a += U", "a.remove(U)", "a[U] = 1"}) {
    EXPECT_EQ(ResultOf("  a = [1]\n  b = {'k': a}\n  " + change + "\n  return b['k']"), "unknown")
        << change;
  }
}

TEST(StarlarkEvaluator, UnknownKeywordsMayFillAnyParameter) {
  EXPECT_EQ(ResultOf("  return (lambda a, b = 2: b)(1, **U)"), "unknown");
  EXPECT_EQ(ResultOf("  return (lambda a, b = 2: a)(1, **U)"), "1");
}

TEST(StarlarkEvaluator, StopsWhatWouldNotEnd) {
  EXPECT_THAT(ResultOf("  r = range(9999)\n  for a in r:\n    for b in r:\n      pass"),
              HasSubstr("million steps"));
  EXPECT_THAT(ResultOf("  s = 'ab'\n  for a in range(99):\n    s += s"), HasSubstr("MiB"));
  EXPECT_THAT(ResultOf("  return range(1 << 60)"), HasSubstr("MiB"));
  EXPECT_THAT(ResultOf("  return [1] * (1 << 60)"), HasSubstr("million steps"));
  EXPECT_THAT(ResultOf("  return f()"), HasSubstr("calls itself"));
  EXPECT_THAT(ResultOf("  a = []\n  a.append(a)\n  return str(a)"), HasSubstr("holds itself"));
  EXPECT_THAT(
      ResultOf(
          "  a, b = [], []\n  for i in range(99):\n    a, b = [a, a], [b, b]\n  return a == b"),
      HasSubstr("million steps"));
}

}  // namespace
}  // namespace tfconfig::starlark
