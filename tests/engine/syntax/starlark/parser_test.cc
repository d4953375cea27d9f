#include "engine/syntax/starlark/parser.h"

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"

namespace tfconfig::starlark {
namespace {

using ::testing::HasSubstr;

// "LINE:COLUMN message", or empty.
std::string ErrorIn(const std::string& text, Dialect dialect = Dialect::kExtension) {
  const SourceFile file("f", text);
  Arena arena;
  const Program program = Parse(file, dialect, arena);
  if (!program.error) return "";
  const Place& at = program.error->place;
  return absl::StrCat(at.line, ":", at.column, " ", program.error->message);
}

std::string Repeated(string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) absl::StrAppend(&all, text);
  return all;
}

TEST(StarlarkParser, AcceptsWhatPeopleWrite) {
  for (const char* text :
       {"", "# only a comment", "x = 1; y = 2;", "x = [\r\n  1,\r\n]\r\ny = 1 + \\\r\n  2\r\n",
        "\xEF\xBB\xBFx = 1", "def f(a, b = 1, *, c, **d): return",
        "def f():\n  pass\n\n\t# a comment\n  ", "x = r'\\'' + '''a\n'b'''",
        "def f(a: int) -> list[str]:\n  for x, (y, z) in a: pass",
        "x = 1.5e3 + 0x1F + 99999999999999999999", "load(':a.bzl', 'b', c = 'd',)",
        "x = a[1:][::2][b, c].d if not e in f else lambda g = 1: -g",
        "x = {k: v for k, v in y if k for z in v}", "x = 'caf\xE9 \\d'  # \xFF"}) {
    EXPECT_EQ(ErrorIn(text), "") << text;
  }
}

TEST(StarlarkParser, SaysWhereAndWhat) {
  EXPECT_EQ(ErrorIn("f(\n  a = 1\n  b = 2,\n)"), "3:3 expected ',' or ')', but found 'b'");
  EXPECT_EQ(ErrorIn("x = [\n  'a'\n  'b',\n]"), "3:3 expected ',' or ']', but found a string");
  EXPECT_EQ(ErrorIn("x = 1\nf(a, [1,\n"), "2:6 this '[' is never closed");
  EXPECT_EQ(ErrorIn("x = 'a\ny = 1"), "1:5 this string is not closed on its line");
  EXPECT_EQ(ErrorIn("x = 'a\\"), "1:5 this string is never closed");
  EXPECT_EQ(ErrorIn("def f():\n\treturn"), "2:1 Starlark does not allow tabs in indentation");
  EXPECT_EQ(ErrorIn("def f():\n    a\n  b"), "3:3 this indentation matches no enclosing block");
  EXPECT_EQ(ErrorIn("def f():\n  while x: pass"), "2:3 Starlark has no 'while'");
  EXPECT_THAT(ErrorIn("# a\rb = 1\r"), HasSubstr("bare CR"));
  EXPECT_EQ(ErrorIn("f() = 1"), "1:1 this cannot be assigned to");
  EXPECT_EQ(ErrorIn("def f():\n  break"), "2:3 'break' is allowed only in a loop");
  EXPECT_EQ(ErrorIn("a\n<<<<<<< HEAD\n"), "2:1 a merge conflict is left here");
  EXPECT_THAT(ErrorIn("x = \u201Ca\u201D"), HasSubstr("1:5 the character U+201C"));
  EXPECT_THAT(ErrorIn(std::string("\xFF\xFEx\0=\0", 6)), HasSubstr("UTF-16"));
}

TEST(StarlarkParser, BuildFilesAllowLess) {
  EXPECT_EQ(ErrorIn("def f(): pass", Dialect::kBuild), "1:1 'def' is allowed only in .bzl files");
  EXPECT_THAT(ErrorIn("for x in y: f(x)", Dialect::kBuild), HasSubstr("'for' is allowed only"));
  EXPECT_THAT(ErrorIn("f(**x)", Dialect::kBuild), HasSubstr("1:3 *args and **kwargs"));
}

TEST(StarlarkParser, OnlyTemplatesHavePlaceholders) {
  const std::string text = "x = [%{a} 'b'] + %{c}\n%{rules}\n";
  EXPECT_EQ(ErrorIn(text, Dialect::kTemplate), "");
  EXPECT_NE(ErrorIn(text), "");
}

TEST(StarlarkParser, RefusesAnyDeepNesting) {
  for (const char* step :
       {"(", "[", "{1:", "-", "not ", "f(", "1+", "a.", "lambda:", "a if a else ", "a["}) {
    EXPECT_THAT(ErrorIn("x = " + Repeated(step, 100'000)), HasSubstr("nested")) << step;
  }
  EXPECT_THAT(ErrorIn("def f():\n if a: pass\n" + Repeated(" elif a: pass\n", 100'000)),
              HasSubstr("nested"));
  EXPECT_THAT(ErrorIn("x = " + Repeated("(", 400) + "1" + Repeated(Repeated("+1", 400) + ")", 400)),
              HasSubstr("nested"));
}

}  // namespace
}  // namespace tfconfig::starlark
