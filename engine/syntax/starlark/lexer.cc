#include "engine/syntax/starlark/lexer.h"

#include <utf8.h>

#include <charconv>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "engine/base/encoding.h"

namespace tfconfig::starlark {
namespace {

bool IsWordCharacter(char c) { return absl::ascii_isalnum(c) || c == '_'; }

// kEnd marks the words of Python that Starlark reserves.
const absl::flat_hash_map<string_view, Token>& Keywords() {
  using enum Token;
  static const absl::flat_hash_map<string_view, Token> keywords = {
      {"and", kAnd},    {"break", kBreak},   {"continue", kContinue}, {"def", kDef},
      {"elif", kElif},  {"else", kElse},     {"for", kFor},           {"if", kIf},
      {"in", kIn},      {"lambda", kLambda}, {"load", kLoad},         {"not", kNot},
      {"or", kOr},      {"pass", kPass},     {"return", kReturn},     {"while", kEnd},
      {"import", kEnd}, {"class", kEnd},     {"try", kEnd},           {"is", kEnd},
      {"del", kEnd},    {"raise", kEnd},     {"with", kEnd},          {"from", kEnd}};
  return keywords;
}

// Appends the meaning of the escape that `rest` starts with, less its backslash. Returns its
// length. Like old Bazel, it keeps an unknown escape as it is.
size_t AppendEscape(string_view rest, std::string& out) {
  constexpr string_view kLetters = "abfnrtv\\'\"";
  if (const size_t index = kLetters.find(rest[0]); index != string_view::npos) {
    out += "\a\b\f\n\r\t\v\\'\""[index];
    return 1;
  }
  if (rest[0] == '\n') return 1;
  if (absl::StartsWith(rest, "\r\n")) return 2;
  unsigned code = 0;
  const string_view digits = rest.substr(0, 3);
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), code, 8);
  out += error == std::errc() ? static_cast<char>(code) : '\\';
  return end - digits.begin();
}

}  // namespace

Lexer::Lexer(const SourceFile& file, Arena& arena, bool is_template)
    : file_(file), source_(file.text()), arena_(arena), is_template_(is_template) {
  next_ = source_.size() - WithoutBom(source_).size();
  if (const std::optional<std::string> fault = EncodingFault(source_))
    Fail(0, absl::StrCat(*fault, ": ", kEncodingAdvice));
}

char Lexer::Peek(size_t ahead) const {
  return next_ + ahead < source_.size() ? source_[next_ + ahead] : '\0';
}

bool Lexer::Consume(string_view expected) {
  if (!absl::StartsWith(source_.substr(next_), expected)) return false;
  next_ += expected.size();
  return true;
}

void Lexer::Fail(size_t offset, std::string message) const {
  throw Remark{file_.LocationOf(offset), std::move(message)};
}

std::string Lexer::Describe() const {
  switch (token_) {
    case Token::kEnd: return "the end of the file";
    case Token::kNewline: return "the end of the line";
    case Token::kIndent: return "an indented line";
    case Token::kOutdent: return "the end of the block";
    case Token::kString: return "a string";
    default: return absl::StrCat("'", source_.substr(start_, next_ - start_), "'");
  }
}

void Lexer::Advance() {
  if (token_ != Token::kNewline && token_ != Token::kIndent && token_ != Token::kOutdent)
    passed_end_ = next_;
  token_ = Scan();
}

Token Lexer::Scan() {
  if (at_line_start_) MeasureIndentation();
  SkipBlanks();
  start_ = next_;
  if (pending_indents_ != 0) {
    const bool deeper = pending_indents_ > 0;
    pending_indents_ += deeper ? -1 : 1;
    return deeper ? Token::kIndent : Token::kOutdent;
  }
  if (next_ == source_.size()) return ScanEnd();
  const char c = source_[next_];
  if (c == '"' || c == '\'') return ScanString(false);
  if (absl::ascii_isdigit(c) || (c == '.' && absl::ascii_isdigit(Peek(1)))) return ScanNumber();
  return IsWordCharacter(c) ? ScanWord() : ScanPunctuation();
}

void Lexer::SkipBlanks() {
  for (;;) {
    const string_view rest = source_.substr(next_);
    next_ += std::ranges::find_if(rest, [](char c) { return c != ' '; }) - rest.begin();
    const char c = Peek();
    if (c == '\t' || c == '\r' || (c == '\n' && !open_brackets_.empty())) {
      ++next_;
    } else if (c == '#') {
      next_ = std::min(source_.find('\n', next_), source_.size());
    } else if (c != '\\' || !(Consume("\\\n") || Consume("\\\r\n"))) {
      return;
    }
  }
}

void Lexer::MeasureIndentation() {
  at_line_start_ = false;
  size_t line = 0;
  do {
    line = next_;
    SkipBlanks();
  } while (Consume("\n"));
  const string_view margin = source_.substr(line, next_ < source_.size() ? next_ - line : 0);
  if (absl::StrContains(margin, '\t')) Fail(line, "Starlark does not allow tabs in indentation");
  const size_t width = std::min(margin.size(), margin.find_first_not_of(' '));
  if (width > indents_.back()) {
    indents_.push_back(width);
    pending_indents_ = 1;
  }
  for (; width < indents_.back(); indents_.pop_back()) --pending_indents_;
  if (width != indents_.back()) Fail(next_, "this indentation matches no enclosing block");
}

Token Lexer::ScanEnd() {
  if (!open_brackets_.empty()) {
    const size_t open = open_brackets_.back();
    Fail(open, absl::StrCat("this '", source_.substr(open, 1), "' is never closed"));
  }
  if (token_ == Token::kNewline || token_ == Token::kOutdent || token_ == Token::kEnd) {
    return Token::kEnd;
  }
  at_line_start_ = true;
  return Token::kNewline;
}

Token Lexer::ScanWord() {
  while (IsWordCharacter(Peek())) ++next_;
  text_ = source_.substr(start_, next_ - start_);
  if (text_ == "r" && (Peek() == '"' || Peek() == '\'')) return ScanString(true);
  const auto keyword = Keywords().find(text_);
  if (keyword == Keywords().end()) return Token::kName;
  if (keyword->second == Token::kEnd) Fail(start_, absl::StrCat("Starlark has no '", text_, "'"));
  return keyword->second;
}

Token Lexer::ScanNumber() {
  int base = 10;
  if (Consume("0x") || Consume("0X")) {
    base = 16;
  } else if (Consume("0o") || Consume("0O")) {
    base = 8;
  } else if (Consume("0b") || Consume("0B")) {
    base = 2;
  }
  const char* first = source_.data() + next_;
  const auto whole = std::from_chars(first, source_.end(), number_, base);
  double ignored = 0;
  const char* end = base == 10 ? std::from_chars(first, source_.end(), ignored).ptr : whole.ptr;
  if (end == first) Fail(start_, "this number has no digits");
  next_ = end - source_.data();
  return end == whole.ptr && whole.ec == std::errc() ? Token::kInt : Token::kOpaque;
}

Token Lexer::ScanString(bool raw) {
  const char quote = Peek();
  const size_t quotes = Peek(1) == quote && Peek(2) == quote ? 3 : 1;
  next_ += quotes;
  const size_t first = next_;
  bool plain = true;
  const auto matters = [quote](char c) { return c == quote || c == '\\' || c == '\n'; };
  for (;; ++next_) {
    const string_view rest = source_.substr(std::min(next_, source_.size()));
    next_ += std::ranges::find_if(rest, matters) - rest.begin();
    if (next_ >= source_.size()) Fail(start_, "this string is never closed");
    const char c = source_[next_];
    if (c == quote && (quotes == 1 || (Peek(1) == quote && Peek(2) == quote))) break;
    if (c == '\n' && quotes == 1) Fail(start_, "this string is not closed on its line");
    if (c != '\\') continue;
    next_ += Peek(1) == '\r' && Peek(2) == '\n' ? 2 : 1;
    plain = false;
  }
  text_ = source_.substr(first, next_ - first);
  next_ += quotes;
  if (!plain) text_ = Unescape(text_, raw);
  return is_template_ && absl::StrContains(text_, "%{") ? Token::kOpaque : Token::kString;
}

// As in Bazel, a string keeps the CR of a line end, unless a backslash comes before it.
string_view Lexer::Unescape(string_view body, bool raw) {
  if (raw) return arena_.CopyText(absl::StrReplaceAll(body, {{"\\\r\n", "\\\n"}}));
  std::string value;
  for (size_t i = 0; i < body.size(); ++i) {
    if (body[i] == '\\') {
      i += AppendEscape(body.substr(i + 1), value);
    } else {
      value += body[i];
    }
  }
  return arena_.CopyText(value);
}

Token Lexer::ScanPunctuation() {
  using enum Token;
  const auto open = [&](Token token) {
    open_brackets_.push_back(next_++);
    return token;
  };
  const auto close = [&](Token token) {
    if (!open_brackets_.empty()) open_brackets_.pop_back();
    ++next_;
    return token;
  };
  const auto single = [&](Token token) {
    ++next_;
    return token;
  };
  switch (Peek()) {
    case '(': return open(kOpenParen);
    case '[': return open(kOpenBracket);
    case '{': return open(kOpenBrace);
    case ')': return close(kCloseParen);
    case ']': return close(kCloseBracket);
    case '}': return close(kCloseBrace);
    case ',': return single(kComma);
    case ':': return single(kColon);
    case ';': return single(kSemicolon);
    case '.': return single(kDot);
    case '~': return single(kTilde);
    case '=': ++next_; return Consume("=") ? kEqual : kAssign;
    case '\n': at_line_start_ = true; return single(kNewline);
    default: return ScanOperator();
  }
}

Token Lexer::ScanOperator() {
  using enum Token;
  using Symbol = std::pair<string_view, Token>;
  if (is_template_ && Consume("%{")) {
    while (IsWordCharacter(Peek())) ++next_;
    if (Consume("}")) return kOpaque;
  }
  if (Consume("...")) return kOpaque;  // As in the type tuple[int, ...].
  if (Consume("<<<<<<<") || Consume(">>>>>>>")) Fail(start_, "a merge conflict is left here");
  static constexpr Symbol kPlain[] = {{"**", kStarStar},
                                      {"->", kArrow},
                                      {"!=", kNotEqual},
                                      {"<=", kLessEqual},
                                      {">=", kGreaterEqual}};
  static constexpr Symbol kArithmetic[] = {{"+", kPlus},       {"%", kPercent},     {"-", kMinus},
                                           {"*", kStar},       {"//", kSlashSlash}, {"/", kSlash},
                                           {"&", kAmpersand},  {"|", kPipe},        {"^", kCaret},
                                           {"<<", kShiftLeft}, {">>", kShiftRight}};
  for (const auto& [symbol, token] : kPlain) {
    if (Consume(symbol)) return token;
  }
  for (const auto& [symbol, token] : kArithmetic) {
    if (!Consume(symbol)) continue;
    updated_ = token;
    return Consume("=") ? kUpdate : token;
  }
  if (Consume("<")) return kLess;
  if (Consume(">")) return kGreater;
  const std::string rest = Printable(source_.substr(next_, 4));
  Fail(next_, absl::StrFormat("the character U+%04X cannot stand outside a string or a comment",
                              utf8::peek_next(rest.begin(), rest.end())));
}

}  // namespace tfconfig::starlark
