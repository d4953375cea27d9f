// The half of the parser that reads expressions. Faults are thrown as SyntaxError.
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

  Node* Make(Syntax kind, Position at, std::initializer_list<Node*> children = {});
  // A node whose children are those pushed on `pending_` since it had the size `mark`.
  Node* Gather(Syntax kind, Position at, size_t mark);

  Node* Expression();  // May be a tuple without parentheses.
  Node* Test();
  Node* Name();
  Node* LoopTargets();
  void Parameters(Token end);  // Pushes them on `pending_`.
  static void CheckTarget(const Node& target);

  Lexer lexer_;
  Dialect dialect_;
  Arena& arena_;
  std::vector<Node*> pending_;

 private:
  Node* Leaf(Syntax kind);
  Node* Lambda();
  Node* Binary(int lowest);
  Node* Unary();
  Node* Primary();
  Node* Operand();
  Node* Call(Node* function);
  Node* Argument();
  Node* Subscript(Node* object);
  Node* Display(Syntax kind, Token close, string_view separators);
  Node* Comprehension(Node* entry, Token close);

  int depth_ = 0;
};

}  // namespace tfconfig::starlark
