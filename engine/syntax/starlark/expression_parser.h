// The half of the parser that reads expressions. Faults are thrown as a Remark.
#pragma once

#include <initializer_list>

#include "engine/syntax/starlark/lexer.h"
#include "engine/syntax/starlark/parser.h"

namespace tfconfig::starlark {

class ExpressionParser {
 protected:
  // Counts levels of the tree for as long as it lives.
  class Nesting {
   public:
    explicit Nesting(ExpressionParser& parser) : parser_(parser), outer_(parser.depth_) {}
    Nesting(const Nesting&) = delete;
    ~Nesting() { parser_.depth_ = outer_; }
    void Deepen();

   private:
    ExpressionParser& parser_;
    int outer_;
  };

  ExpressionParser(const SourceFile& file, Dialect dialect, Arena& arena);

  bool At(Token token) const { return lexer_.token() == token; }
  bool Accept(Token token);
  void Expect(Token token, string_view what);
  [[noreturn]] void FailExpecting(string_view what) const;

  // The node reaches from the start of `at` to the last token that was passed.
  Node* Make(Syntax kind, Span at, std::initializer_list<Node*> children = {});
  // A node whose children are those pushed on `pending_` since it had the size `mark`.
  Node* Gather(Syntax kind, Span at, size_t mark);

  Node* Expression();  // May be a tuple without parentheses.
  Node* Test();
  Node* Leaf(Syntax kind);  // Of the next token.
  Node* Name();
  Node* LoopTargets();
  void Parameters(Token end);  // Pushes them on `pending_`.
  static void CheckTarget(const Node& target);

  Lexer lexer_;
  Dialect dialect_;
  Arena& arena_;
  std::vector<Node*> pending_;

 private:
  Node* Lambda();
  Node* Binary(int lowest);
  Node* Unary();
  Node* Primary();
  Node* Operand();
  Node* Call(Node* function, Span at);
  Node* Argument();
  Node* Subscript(Node* object, Span at);
  Node* Display(Syntax kind, Token close, string_view separators);
  Node* Comprehension(Node* entry, Token close);

  int depth_ = 0;
};

}  // namespace tfconfig::starlark
