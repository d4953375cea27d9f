#include "engine/syntax/starlark/parser.h"

#include "absl/strings/str_cat.h"
#include "engine/syntax/starlark/expression_parser.h"

namespace tfconfig::starlark {
namespace {

using enum Token;

class StatementParser : ExpressionParser {
 public:
  StatementParser(const SourceFile& file, Dialect dialect, Arena& arena)
      : ExpressionParser(file, dialect, arena) {}

  std::span<Node*> File() {
    while (!At(kEnd)) Statement();
    return Gather(Syntax::kBlock, lexer_.span(), 0)->children;
  }

 private:
  void Require(bool allowed, string_view where) const {
    if (allowed) return;
    throw Remark{lexer_.span(), absl::StrCat(lexer_.Describe(), " is allowed only ", where)};
  }

  void Statement() {
    if (At(kDef)) {
      pending_.push_back(Def());
    } else if (At(kIf) || At(kFor)) {
      Require(functions_ > 0, "in a function, or as part of an expression");
      pending_.push_back(At(kIf) ? If() : For());
    } else {
      SimpleStatements();
    }
  }

  void SimpleStatements() {
    do {
      pending_.push_back(SmallStatement());
    } while (Accept(kSemicolon) && !At(kNewline));
    Expect(kNewline, "the end of the line");
  }

  Node* Block() {
    Nesting nesting(*this);
    nesting.Deepen();
    const Span at = lexer_.span();
    const size_t mark = pending_.size();
    Expect(kColon, "':'");
    if (Accept(kNewline)) {
      Expect(kIndent, "an indented block");
      while (!Accept(kOutdent)) Statement();
    } else {
      SimpleStatements();
    }
    return Gather(Syntax::kBlock, at, mark);
  }

  void SkipTypeParameters() {
    if (!Accept(kOpenBracket)) return;
    do {
      Name();
    } while (Accept(kComma) && !At(kCloseBracket));
    Expect(kCloseBracket, "',' or ']'");
  }

  // After the word `type`. Types are not checked, so the name gets an unknown value.
  Node* TypeAlias(const Span& at) {
    Node* name = Name();
    SkipTypeParameters();
    Expect(kAssign, "'='");
    Test();
    return Assignment(at, name, kAssign, Make(Syntax::kOpaque, at));
  }

  Node* Def() {
    Require(dialect_ != Dialect::kBuild, "in .bzl files");
    const Span at = lexer_.span();
    lexer_.Advance();
    Node* name = Name();
    SkipTypeParameters();
    const size_t mark = pending_.size();
    pending_.push_back(nullptr);
    Expect(kOpenParen, "'('");
    Parameters(kCloseParen);
    Expect(kCloseParen, "',' or ')'");
    if (Accept(kArrow)) Test();
    const int outer_loops = std::exchange(loops_, 0);
    ++functions_;
    Node* body = Block();
    --functions_;
    loops_ = outer_loops;
    pending_[mark] = body;
    Node* function = Gather(Syntax::kFunction, at, mark);
    function->text = name->text;
    return Assignment(at, name, kAssign, function);
  }

  Node* If() {
    Nesting nesting(*this);
    nesting.Deepen();
    const Span at = lexer_.span();
    lexer_.Advance();
    const auto otherwise = [&] { return At(kElif) ? If() : (Accept(kElse) ? Block() : nullptr); };
    return Make(Syntax::kIf, at, {Test(), Block(), otherwise()});
  }

  Node* For() {
    const Span at = lexer_.span();
    lexer_.Advance();
    ++loops_;
    Node* node = Make(Syntax::kFor, at, {LoopTargets(), Expression(), Block()});
    --loops_;
    return node;
  }

  Node* SmallStatement() {
    const Span at = lexer_.span();
    if (At(kLoad)) return Load();
    if (At(kBreak) || At(kContinue)) Require(loops_ > 0, "in a loop");
    if (At(kReturn)) Require(functions_ > 0, "in a function");
    if (Accept(kPass)) return Make(Syntax::kPass, at);
    if (Accept(kBreak)) return Make(Syntax::kBreak, at);
    if (Accept(kContinue)) return Make(Syntax::kContinue, at);
    if (Accept(kReturn)) {
      return Make(Syntax::kReturn, at, {At(kNewline) || At(kSemicolon) ? nullptr : Expression()});
    }
    Node* left = Expression();
    if (left->kind == Syntax::kName && left->text == "type" && At(kName)) return TypeAlias(at);
    if (left->kind == Syntax::kName && Accept(kColon)) {
      Test();  // A type annotation. By itself it only declares the name.
      if (!At(kAssign)) return Assignment(at, left, kAssign, Make(Syntax::kOpaque, at));
    }
    if (!At(kAssign) && !At(kUpdate)) return left;
    CheckTarget(*left);
    const Token op = At(kAssign) ? kAssign : lexer_.updated_operator();
    lexer_.Advance();
    return Assignment(at, left, op, Expression());
  }

  Node* Assignment(const Span& at, Node* target, Token op, Node* value) {
    Node* node = Make(Syntax::kAssign, at, {target, value});
    node->op = op;
    return node;
  }

  Node* Load() {
    Require(functions_ == 0, "outside functions");
    const Span at = lexer_.span();
    lexer_.Advance();
    Expect(kOpenParen, "'('");
    const size_t mark = pending_.size();
    if (!At(kString)) FailExpecting("the label of a .bzl file");
    pending_.push_back(Leaf(Syntax::kString));
    while (Accept(kComma) && !At(kCloseParen)) {
      const Span start = lexer_.span();
      Node* local = At(kName) ? Name() : nullptr;
      if (local != nullptr) Expect(kAssign, "'='");
      if (!At(kString)) FailExpecting("a symbol in quotes");
      Node* quoted = Leaf(Syntax::kName);
      pending_.push_back(Make(Syntax::kNamed, start, {local != nullptr ? local : quoted}));
      pending_.back()->text = quoted->text;
    }
    if (pending_.size() == mark + 1) FailExpecting("a symbol to load");
    Expect(kCloseParen, "',' or ')'");
    return Gather(Syntax::kLoad, at, mark);
  }

  int functions_ = 0;
  int loops_ = 0;
};

}  // namespace

Program Parse(const SourceFile& file, Dialect dialect, Arena& arena) {
  Program program{.file = &file};
  try {
    program.statements = StatementParser(file, dialect, arena).File();
    ResolveNames(program);
  } catch (PastCap& cap) {
    return {.file = &file, .error = std::move(cap), .is_too_large = true};
  } catch (Remark& error) {
    return {.file = &file, .error = std::move(error)};
  }
  return program;
}

}  // namespace tfconfig::starlark
