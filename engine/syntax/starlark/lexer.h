// Splits Starlark into tokens, one at a time. Faults are thrown as a Remark.
#pragma once

#include <vector>

#include "engine/syntax/starlark/syntax.h"

namespace tfconfig::starlark {

class Lexer {
 public:
  // In a template, `%{name}` and any string that holds one become kOpaque.
  Lexer(const SourceFile& file, Arena& arena, bool is_template);

  void Advance();

  Token token() const { return token_; }
  Span span() const { return {&file_, start_, next_}; }
  // From the start of `first` to the end of the last token that was passed.
  Span Since(const Span& first) const { return {&file_, first.begin, passed_end_}; }
  string_view text() const { return text_; }  // A name, or the value of a string.
  int64_t number() const { return number_; }
  Token updated_operator() const { return updated_; }  // kPlus for `+=`.

  // The token as a message shows it.
  std::string Describe() const;

 private:
  char Peek(size_t ahead = 0) const;
  bool Consume(string_view expected);
  [[noreturn]] void Fail(size_t offset, std::string message) const;

  Token Scan();
  void SkipBlanks();
  void MeasureIndentation();
  Token ScanEnd();
  Token ScanWord();
  Token ScanNumber();
  Token ScanString(bool raw);
  string_view Unescape(string_view body, bool raw);
  Token ScanPunctuation();
  Token ScanOperator();

  const SourceFile& file_;
  string_view source_;
  Arena& arena_;
  bool is_template_;

  size_t next_ = 0;
  std::vector<size_t> indents_ = {0};
  std::vector<size_t> open_brackets_;
  int pending_indents_ = 0;  // Negative for outdents.
  bool at_line_start_ = true;

  Token token_ = Token::kNewline;
  size_t start_ = 0;
  size_t passed_end_ = 0;
  string_view text_;
  int64_t number_ = 0;
  Token updated_ = Token::kEnd;
};

}  // namespace tfconfig::starlark
