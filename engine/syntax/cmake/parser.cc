#include "engine/syntax/cmake/parser.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/caps.h"
#include "engine/base/encoding.h"

namespace tfconfig::cmake {
namespace {

constexpr string_view kBlocks[] = {"if", "foreach", "while", "function", "macro", "block"};

bool IsBlock(string_view name) { return Contains(kBlocks, name); }

class Parser {
 public:
  explicit Parser(const SourceFile& file)
      : file_(file), text_(file.text()), at_(text_.size() - WithoutBom(text_).size()) {}

  Script Run() {
    if (const auto fault = EncodingFault(text_)) Fail(0, *fault, kEncodingAdvice);
    for (SkipSpace(); !error_ && at_ < text_.size();) {
      Place(ReadCommand());
      const size_t end = at_;
      SkipSpace();
      if (at_ < text_.size() && Peek() != ')' &&
          !absl::StrContains(text_.substr(end, at_ - end), '\n'))
        Fail(at_, "nothing but a comment may follow a command on its line",
             "start a new line here");
    }
    if (open_.size() > 1) {
      const Command& block = open_.back();
      Fail(block.at.begin, absl::StrCat("this ", block.name, "() is never closed"),
           absl::StrCat("add end", block.name, "()"));
    }
    if (error_) return {{}, error_, size_};
    return {std::move(open_[0].body), std::nullopt, size_};
  }

 private:
  char Peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

  void Fail(size_t offset, std::string message, std::string help) {
    if (!error_) error_ = {file_.LocationOf(offset), std::move(message), std::move(help)};
    at_ = text_.size();
  }

  void Count() {
    if (++size_ > caps::kCmakeWords)
      Fail(at_,
           absl::StrCat("this file has ", MoreThan(caps::kCmakeWords), " commands and arguments"),
           "split it up");
  }

  // Reads [[...]] or [=[...]=], if one starts here.
  std::optional<string_view> ReadBracket() {
    if (Peek() != '[') return std::nullopt;
    const size_t second = text_.find_first_not_of('=', at_ + 1);
    if (second == string_view::npos || text_[second] != '[') return std::nullopt;
    const std::string closing = absl::StrCat("]", text_.substr(at_ + 1, second - at_ - 1), "]");
    const size_t end = text_.find(closing, second + 1);
    if (end == string_view::npos) {
      Fail(at_, "this bracket is never closed", absl::StrCat("end it with ", closing));
      return "";
    }
    at_ = end + closing.size();
    const string_view text = text_.substr(second + 1, end - second - 1);
    return absl::StripPrefix(text, absl::StartsWith(text, "\r\n") ? "\r\n" : "\n");
  }

  void SkipSpace() {
    while (absl::ascii_isspace(Peek()) || Peek() == '#') {
      if (text_[at_++] == '#' && !ReadBracket())
        at_ = std::min(text_.find('\n', at_), text_.size());
    }
  }

  // The offset of the quote that closes the one here, or npos.
  size_t ClosingQuote() const {
    for (size_t i = at_ + 1; i < text_.size(); i += text_[i] == '\\' ? 2 : 1) {
      if (text_[i] == '"') return i;
    }
    return string_view::npos;
  }

  Word ReadWord() {
    const size_t start = at_;
    if (const std::optional<string_view> text = ReadBracket()) return {Word::Kind::kBracket, *text};
    if (Peek() == '"') {
      const size_t end = ClosingQuote();
      if (end == string_view::npos) {
        Fail(start, "this quote is never closed", "add the closing \"");
        return {};
      }
      at_ = end + 1;
      return {Word::Kind::kQuoted, text_.substr(start + 1, end - start - 1)};
    }
    while (at_ < text_.size() && !absl::ascii_isspace(Peek()) &&
           !absl::StrContains("()#", Peek())) {
      // An unquoted word may hold -DA="b c" and $(MAKE_VARIABLE).
      if (Peek() == '"') {
        const size_t end = ClosingQuote();
        if (end == string_view::npos || absl::StrContains(text_.substr(at_, end - at_), '\n'))
          break;
        at_ = end;
      } else if (text_.substr(at_, 2) == "$(") {
        const size_t end = text_.find_first_of("() \t\n", at_ + 2);
        if (end != string_view::npos && text_[end] == ')') at_ = end;
      }
      at_ = std::min(at_ + (Peek() == '\\' ? 2 : 1), text_.size());
    }
    return {Word::Kind::kUnquoted, text_.substr(start, at_ - start)};
  }

  Command ReadCommand() {
    Command command{.at = {&file_, at_, at_}};
    while (absl::ascii_isalnum(Peek()) || Peek() == '_')
      command.name += absl::ascii_tolower(text_[at_++]);
    if (absl::StartsWith(text_.substr(at_), kNoBreakSpace))
      Fail(at_, "this is a no-break space", "type a plain space in its place");
    if (command.name.empty()) {
      Fail(at_, Peek() == ')' ? "this ) closes nothing" : "a command must start here",
           "a CMake file is a list of name(arguments)");
    }
    while (Peek() == ' ' || Peek() == '\t') ++at_;
    if (Peek() != '(') {
      Fail(command.at.begin, absl::StrCat("'", command.name, "' must be followed by ("),
           "a command is name(arguments), and a comment starts with #");
      return command;
    }
    ++at_;
    for (int depth = 1; Count(), SkipSpace(), at_ < text_.size();) {
      if (Peek() != '(' && Peek() != ')') {
        const size_t start = at_;
        command.words.push_back(ReadWord());
        command.words.back().at = {&file_, start, at_};
        continue;
      }
      depth += text_[at_++] == '(' ? 1 : -1;
      command.at.end = at_;
      if (depth == 0) return command;
      command.words.push_back(
          {Word::Kind::kUnquoted, text_.substr(at_ - 1, 1), {&file_, at_ - 1, at_}});
    }
    Fail(command.at.begin, absl::StrCat("the ( of this ", command.name, " is never closed"),
         "add the missing )");
    return command;
  }

  void Append(Command command) {
    Command& block = open_.back();
    (block.name == "if" ? block.body.back() : block).body.push_back(std::move(command));
  }

  void Place(Command command) {
    const std::string name = command.name;
    const bool is_clause = name == "else" || name == "elseif";
    const bool is_end = name.starts_with("end") && IsBlock(name.substr(3));
    if (IsBlock(name)) {
      if (open_.size() > caps::kCmakeNesting)
        Fail(command.at.begin,
             absl::StrCat("blocks are nested ", MoreThan(caps::kCmakeNesting), " deep"),
             "move some into a function");
      open_.push_back(name == "if" ? Command{name, {}, command.at, {command}} : std::move(command));
    } else if (!is_clause && !is_end) {
      Append(std::move(command));
    } else if (const std::string opener = is_clause ? "if" : name.substr(3);
               open_.back().name != opener) {
      Fail(command.at.begin, absl::StrCat("this ", name, "() belongs to no ", opener, "()"),
           open_.size() == 1 ? "remove it"
                             : absl::StrCat("the ", open_.back().name, "() of line ",
                                            open_.back().at.location().line, " is still open"));
    } else if (is_end) {
      Command block = std::move(open_.back());
      open_.pop_back();
      block.closing = command.at;
      Append(std::move(block));
    } else if (open_.back().body.back().name == "else") {
      Fail(command.at.begin, absl::StrCat("this ", name, "() comes after an else()"), "");
    } else {
      open_.back().body.push_back(std::move(command));
    }
  }

  const SourceFile& file_;
  string_view text_;
  size_t at_;
  size_t size_ = 0;
  std::vector<Command> open_ = {{}};  // The file, and the blocks that are not closed yet.
  std::optional<Remark> error_;
};

}  // namespace

Script Parse(const SourceFile& file) { return Parser(file).Run(); }

}  // namespace tfconfig::cmake
