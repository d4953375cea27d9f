// Each node of each syntax covers its own text, so that an edit can replace just that.
#include <gmock/gmock.h>

#include "engine/syntax/bazel/rc_file.h"
#include "engine/syntax/cmake/parser.h"
#include "engine/syntax/starlark/parser.h"

namespace tfconfig {
namespace {

using ::testing::ElementsAre;
using ::testing::IsSupersetOf;

std::string Covered(const Span& at) { return at.file->text().substr(at.begin, at.end - at.begin); }

void CollectNested(const starlark::Node& node, std::vector<std::string>& texts) {
  texts.push_back(Covered(node.at));
  for (const starlark::Node* child : node.children) {
    if (child == nullptr) continue;
    EXPECT_TRUE(node.at.begin <= child->at.begin && child->at.end <= node.at.end)
        << Covered(child->at) << " is outside " << Covered(node.at);
    CollectNested(*child, texts);
  }
}

TEST(Spans, OfStarlark) {
  const SourceFile file(
      "defs.bzl",
      "load(':a.bzl', g = 'h')  # é\r\n"
      "(y, z) = 1, (2,)\r\n"
      "w = [(1 + 2) * -3, (x).a, (x)[0], (x)(1), (1) if (2) else (3), lambda q: (q)]\r\n"
      "def f(x = 1):\r\n"
      "    return select({\r\n"
      "        ':a': [n for n in x[1:] if not n],\r\n"
      "    }) + g.h(name = r'y')  # Last.\r\n");
  Arena arena;
  const starlark::Program program = Parse(file, starlark::Dialect::kExtension, arena);
  std::vector<std::string> texts;
  for (const starlark::Node* statement : program.statements) CollectNested(*statement, texts);
  EXPECT_THAT(texts,
              IsSupersetOf({"g = 'h'", "(1 + 2) * -3", "(y, z) = 1, (2,)", "1, (2,)", "(2,)",
                            "(x).a", "(x)[0]", "(x)(1)", "(1) if (2) else (3)", "lambda q: (q)",
                            "x = 1", "':a'", "x[1:]", "not n", "[n for n in x[1:] if not n]", "g.h",
                            "name = r'y'", "g.h(name = r'y')"}));
}

TEST(Spans, OfCmake) {
  const SourceFile file("CMakeLists.txt",
                        "IF (A)  # é\n  option(B \"b\n c\" [=[ON]=] )\nendif(A)\n");
  const cmake::Script script = cmake::Parse(file);
  std::vector<std::string> texts;
  ForEachCommand(script.commands, [&](const cmake::Command& command) {
    texts.push_back(Covered(command.at));
    for (const cmake::Word& word : command.words) texts.push_back(Covered(word.at));
  });
  EXPECT_THAT(texts, ElementsAre("IF (A)", "A", "option(B \"b\n c\" [=[ON]=] )", "B", "\"b\n c\"",
                                 "[=[ON]=]"));
  EXPECT_EQ(Covered(script.commands.at(0).closing), "endif(A)");
}

TEST(Spans, OfAnRcFile) {
  const SourceFile file(".bazelrc", "# é\n  build:a --copt='-D X' \\\n  --config=b  # Why.\r\n");
  const RcLine line = ParseRc(file).at(0);
  EXPECT_EQ(Covered(line.at), "build:a --copt='-D X' \\\n  --config=b");
  EXPECT_EQ(Covered(line.arguments.at(0).at), "--copt='-D X'");
  EXPECT_EQ(Covered(line.arguments.at(1).at), "--config=b");
}

TEST(Spans, APlaceCountsCharactersAndAnEditBytes) {
  const SourceFile file("f", "é = old\nrest\n");
  const Place place(Span(&file, 5, 11));
  EXPECT_THAT((std::vector{place.line, place.column, place.end_line, place.end_column}),
              ElementsAre(1, 5, 2, 3));
  EXPECT_EQ(
      Edited(file.text(), {{{&file, 0, 0}, "# "}, {{&file, 5, 8}, "new"}, {{&file, 9, 14}, ""}}),
      "# é = new\n");
}

}  // namespace
}  // namespace tfconfig
