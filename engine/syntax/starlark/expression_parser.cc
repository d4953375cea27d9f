#include "engine/syntax/starlark/expression_parser.h"

#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"

namespace tfconfig::starlark {
namespace {

using enum Token;

constexpr int kNotPrecedence = 3;
constexpr int kComparisonPrecedence = 4;

// Zero for a token that is no binary operator.
int Precedence(Token token) {
  switch (token) {
    case kOr: return 1;
    case kAnd: return 2;
    case kEqual:
    case kNotEqual:
    case kLess:
    case kLessEqual:
    case kGreater:
    case kGreaterEqual:
    case kIn:
    case kNot: return kComparisonPrecedence;
    case kPipe: return 5;
    case kCaret: return 6;
    case kAmpersand: return 7;
    case kShiftLeft:
    case kShiftRight: return 8;
    case kPlus:
    case kMinus: return 9;
    case kStar:
    case kSlash:
    case kSlashSlash:
    case kPercent: return 10;
    default: return 0;
  }
}

}  // namespace

void ExpressionParser::Nesting::Deepen() { CheckNesting(++parser_.depth_, parser_.lexer_.span()); }

ExpressionParser::ExpressionParser(const SourceFile& file, Dialect dialect, Arena& arena)
    : lexer_(file, arena, dialect == Dialect::kTemplate), dialect_(dialect), arena_(arena) {
  lexer_.Advance();
}

bool ExpressionParser::Accept(Token token) {
  if (!At(token)) return false;
  lexer_.Advance();
  return true;
}

void ExpressionParser::Expect(Token token, string_view what) {
  if (!Accept(token)) FailExpecting(what);
}

void ExpressionParser::FailExpecting(string_view what) const {
  throw Remark{lexer_.span(), absl::StrCat("expected ", what, ", but found ", lexer_.Describe())};
}

Node* ExpressionParser::Make(Syntax kind, Span at, std::initializer_list<Node*> children) {
  if (arena_.bytes() > caps::kStarlarkTreeBytes) {
    throw PastCap{{at, "its syntax tree needs more than " + InMebibytes(caps::kStarlarkTreeBytes)}};
  }
  Node* node = arena_.New(Node{.kind = kind, .at = lexer_.Since(at)});
  if (children.size() > 0) node->children = arena_.Copy<Node*>(children);
  return node;
}

Node* ExpressionParser::Gather(Syntax kind, Span at, size_t mark) {
  Node* node = Make(kind, at);
  node->children = arena_.Copy<Node*>(std::span(pending_).subspan(mark));
  pending_.resize(mark);
  return node;
}

Node* ExpressionParser::Leaf(Syntax kind) {
  Node* node = Make(kind, lexer_.span());
  node->at = lexer_.span();
  node->text = lexer_.text();
  node->number = lexer_.number();
  lexer_.Advance();
  return node;
}

Node* ExpressionParser::Name() {
  if (!At(kName)) FailExpecting("a name");
  return Leaf(Syntax::kName);
}

Node* ExpressionParser::Expression() {
  const Span at = lexer_.span();
  Node* first = Test();
  if (!At(kComma)) return first;
  const size_t mark = pending_.size();
  pending_.push_back(first);
  while (Accept(kComma) && !At(kCloseParen) && !At(kCloseBracket) && !At(kAssign) &&
         !At(kNewline)) {
    pending_.push_back(Test());
  }
  return Gather(Syntax::kTuple, at, mark);
}

Node* ExpressionParser::Test() {
  Nesting nesting(*this);
  nesting.Deepen();
  if (At(kLambda)) return Lambda();
  const Span at = lexer_.span();
  Node* value = Binary(1);
  if (!Accept(kIf)) return value;
  Node* condition = Binary(1);
  Expect(kElse, "'else'");
  return Make(Syntax::kConditional, at, {condition, value, Test()});
}

Node* ExpressionParser::Lambda() {
  const Span at = lexer_.span();
  lexer_.Advance();
  const size_t mark = pending_.size();
  pending_.push_back(nullptr);
  Parameters(kColon);
  Expect(kColon, "':'");
  Node* body = Make(Syntax::kReturn, at, {Test()});
  pending_[mark] = body;
  Node* function = Gather(Syntax::kFunction, at, mark);
  function->text = "lambda";
  return function;
}

void ExpressionParser::Parameters(Token end) {
  while (!At(end)) {
    Node* parameter = Make(Syntax::kNamed, lexer_.span(), {nullptr});
    if (At(kStar) || At(kStarStar)) {
      parameter->op = lexer_.token();
      lexer_.Advance();
    }
    if (parameter->op != kStar || At(kName)) parameter->text = Name()->text;
    if (end == kCloseParen && Accept(kColon)) Test();  // A type annotation.
    if (Accept(kAssign)) parameter->children[0] = Test();
    parameter->at = lexer_.Since(parameter->at);
    pending_.push_back(parameter);
    if (!Accept(kComma)) break;
  }
}

Node* ExpressionParser::Binary(int lowest) {
  Nesting nesting(*this);
  const Span at = lexer_.span();
  Node* left = nullptr;
  if (At(kNot) && lowest <= kNotPrecedence) {
    nesting.Deepen();
    lexer_.Advance();
    left = Make(Syntax::kUnary, at, {Binary(kNotPrecedence)});
    left->op = kNot;
  } else {
    left = Unary();
  }
  for (int precedence = 0; (precedence = Precedence(lexer_.token())) >= lowest;) {
    nesting.Deepen();
    const Token op = At(kNot) ? kNotIn : lexer_.token();
    lexer_.Advance();
    if (op == kNotIn) Expect(kIn, "'in'");
    left = Make(Syntax::kBinary, at, {left, Binary(precedence + 1)});
    left->op = op;
  }
  return left;
}

Node* ExpressionParser::Unary() {
  if (!At(kMinus) && !At(kPlus) && !At(kTilde)) return Primary();
  Nesting nesting(*this);
  nesting.Deepen();
  const Span at = lexer_.span();
  const Token op = lexer_.token();
  lexer_.Advance();
  Node* node = Make(Syntax::kUnary, at, {Unary()});
  node->op = op;
  return node;
}

Node* ExpressionParser::Primary() {
  Nesting nesting(*this);
  const Span at = lexer_.span();
  for (Node* node = Operand();; nesting.Deepen()) {
    if (Accept(kDot)) {
      const string_view field = Name()->text;
      node = Make(Syntax::kDot, at, {node});
      node->text = field;
    } else if (Accept(kOpenParen)) {
      node = Call(node, at);
    } else if (Accept(kOpenBracket)) {
      node = Subscript(node, at);
    } else {
      return node;
    }
  }
}

Node* ExpressionParser::Operand() {
  switch (lexer_.token()) {
    case kName: return Leaf(Syntax::kName);
    case kInt: return Leaf(Syntax::kInt);
    case kString: return Leaf(Syntax::kString);
    case kOpaque: {
      Node* node = Leaf(Syntax::kOpaque);
      node->text = TextOf(node->at);
      return node;
    }
    case kOpenBracket: return Display(Syntax::kList, kCloseBracket, "',' or ']'");
    case kOpenBrace: return Display(Syntax::kDict, kCloseBrace, "',' or '}'");
    case kOpenParen: break;
    default: FailExpecting("an expression");
  }
  const Span at = lexer_.span();
  lexer_.Advance();
  if (Accept(kCloseParen)) return Make(Syntax::kTuple, at);
  Node* inner = Expression();
  Expect(kCloseParen, "')'");
  if (inner->kind == Syntax::kTuple) inner->at = lexer_.Since(at);
  return inner;
}

Node* ExpressionParser::Call(Node* function, Span at) {
  const size_t mark = pending_.size();
  pending_.push_back(function);
  while (!At(kCloseParen)) {
    pending_.push_back(Argument());
    if (!Accept(kComma)) break;
  }
  Expect(kCloseParen, "',' or ')'");
  return Gather(Syntax::kCall, at, mark);
}

Node* ExpressionParser::Argument() {
  if (At(kStar) || At(kStarStar)) {
    Node* starred = Make(Syntax::kNamed, lexer_.span(), {nullptr});
    starred->op = lexer_.token();
    lexer_.Advance();
    starred->children[0] = Test();
    starred->at = lexer_.Since(starred->at);
    // Newer releases take a dict that is written out.
    if (dialect_ == Dialect::kBuild && (*starred)[0].kind != Syntax::kDict) {
      throw Remark{starred->at, "*args and **kwargs are allowed only in .bzl files"};
    }
    return starred;
  }
  Node* argument = Test();
  if (argument->kind == Syntax::kName && Accept(kAssign)) {
    argument->kind = Syntax::kNamed;
    argument->children = arena_.NewArray<Node*>(1);
    argument->children[0] = Test();
    argument->at = lexer_.Since(argument->at);
  }
  return argument;
}

Node* ExpressionParser::Subscript(Node* object, Span at) {
  const auto optional_part = [&] { return At(kColon) || At(kCloseBracket) ? nullptr : Test(); };
  Node* start = At(kColon) ? nullptr : Expression();
  if (!Accept(kColon)) {
    Expect(kCloseBracket, "']'");
    return Make(Syntax::kIndex, at, {object, start});
  }
  Node* stop = optional_part();
  Node* step = Accept(kColon) ? optional_part() : nullptr;
  Expect(kCloseBracket, "']'");
  return Make(Syntax::kSlice, at, {object, start, stop, step});
}

Node* ExpressionParser::Display(Syntax kind, Token close, string_view separators) {
  const Span at = lexer_.span();
  lexer_.Advance();
  const size_t mark = pending_.size();
  for (bool first = true; !At(close); first = false) {
    pending_.push_back(Test());
    if (kind == Syntax::kDict) {
      Expect(kColon, "':'");
      pending_.push_back(Test());
    }
    if (first && At(kFor)) return Comprehension(Gather(kind, at, mark), close);
    const bool brings_comma =
        dialect_ == Dialect::kTemplate && pending_.back()->kind == Syntax::kOpaque;
    if (!Accept(kComma) && !brings_comma) break;
  }
  Expect(close, separators);
  return Gather(kind, at, mark);
}

Node* ExpressionParser::Comprehension(Node* entry, Token close) {
  Nesting nesting(*this);
  const size_t mark = pending_.size();
  pending_.push_back(entry);
  while (!Accept(close)) {
    nesting.Deepen();
    if (Accept(kIf)) {
      pending_.push_back(Binary(1));
      continue;
    }
    Expect(kFor, "'for', 'if' or a closing bracket");
    Node* target = LoopTargets();
    pending_.push_back(Make(Syntax::kForClause, target->at, {target, Binary(1)}));
  }
  return Gather(Syntax::kComprehension, entry->at, mark);
}

Node* ExpressionParser::LoopTargets() {
  Node* target = Primary();
  if (At(kComma)) {
    const size_t mark = pending_.size();
    pending_.push_back(target);
    while (Accept(kComma) && !At(kIn)) pending_.push_back(Primary());
    target = Gather(Syntax::kTuple, target->at, mark);
  }
  CheckTarget(*target);
  Expect(kIn, "'in'");
  return target;
}

void ExpressionParser::CheckTarget(const Node& target) {
  if (target.kind == Syntax::kTuple || target.kind == Syntax::kList) {
    for (const Node* item : target.children) CheckTarget(*item);
  } else if (target.kind != Syntax::kName && target.kind != Syntax::kIndex &&
             target.kind != Syntax::kDot) {
    throw Remark{target.at, "this cannot be assigned to"};
  }
}

}  // namespace tfconfig::starlark
