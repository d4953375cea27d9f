// The syntax tree of a Starlark file.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/base/arena.h"
#include "engine/base/budget.h"

namespace tfconfig::starlark {

// clang-format off
enum class Token : uint8_t {
  kEnd, kNewline, kIndent, kOutdent, kName, kInt, kString, kOpaque,
  kAnd, kBreak, kContinue, kDef, kElif, kElse, kFor, kIf, kIn, kLambda, kLoad, kNot, kOr, kPass,
  kReturn,
  kOpenParen, kCloseParen, kOpenBracket, kCloseBracket, kOpenBrace, kCloseBrace,
  kComma, kColon, kSemicolon, kDot, kArrow, kAssign, kUpdate,
  kPlus, kMinus, kStar, kStarStar, kSlash, kSlashSlash, kPercent, kTilde, kAmpersand, kPipe, kCaret,
  kShiftLeft, kShiftRight, kEqual, kNotEqual, kLess, kLessEqual, kGreater, kGreaterEqual, kNotIn,
};
// clang-format on

// Each comment lists the children. One in brackets may be null.
enum class Syntax : uint8_t {
  kName,
  kInt,
  kString,
  kOpaque,         // A float, a huge integer, a type, or a placeholder in a template.
  kList,           // item...
  kTuple,          // item...
  kDict,           // key, value, key, value...
  kComprehension,  // a kList or kDict with one entry, then kForClause or a condition...
  kForClause,      // target, sequence
  kUnary,          // operand
  kBinary,         // left, right
  kConditional,    // condition, if true, if false
  kDot,            // object; the field is the text
  kIndex,          // object, index
  kSlice,          // object, [start], [stop], [step]
  kCall,           // function, argument...
  kNamed,          // [value]; an argument or a parameter, with op kStar or kStarStar if starred
  kFunction,       // body, kNamed...
  kBlock,          // statement...
  kAssign,         // target, value; op is kAssign, or the operator of `+=` and its like
  kIf,             // condition, block, [block or kIf]
  kFor,            // target, sequence, block
  kReturn,         // [value]
  kBreak,
  kContinue,
  kPass,
  kLoad,  // the label, then kNamed... whose text is the symbol and whose child the local name
};

struct Node {
  static constexpr int16_t kGlobal = -1;

  Syntax kind = Syntax::kPass;
  Token op = Token::kEnd;
  // kName: how many functions outwards its variable lives, or kGlobal.
  // kFunction: 1 if it holds another function, whose frame may then outlive the call.
  int16_t depth = 0;
  int32_t slot = 0;  // kName: its variable. kFunction: how many variables it has.
  Span at;
  string_view text;
  int64_t number = 0;
  std::span<Node*> children;

  const Node& operator[](size_t index) const { return *children[index]; }
};

// Keeps each walk of a tree within a thread's stack. Throws PastCap past that depth.
void CheckNesting(int depth, const Span& at);

// The string in a call such as `rule(name = "x")`. Null for any other node.
const Node* WrittenName(const Node& call);

struct Global {
  enum class Origin { kUndeclared, kLoaded, kAssigned };
  string_view name;
  Origin origin = Origin::kUndeclared;
  Span first_use;
};

// A `select(` or `.with_or(` in the source.
struct SelectSite {
  const Node* call = nullptr;
  const Node* function = nullptr;  // The outermost one around it, if any.
};

// A parsed file with its names resolved. It points into the SourceFile and the Arena.
struct Program {
  const SourceFile* file = nullptr;
  std::optional<Remark> error;  // If set, the rest is empty.
  bool is_too_large = false;    // The error is a cap, and the file may be valid.
  std::span<Node*> statements;
  std::vector<Global> globals;
  int local_count = 0;  // The variables of comprehensions outside any function.
  std::vector<SelectSite> sites;
};

}  // namespace tfconfig::starlark
