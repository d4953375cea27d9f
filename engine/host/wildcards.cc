#include "engine/host/wildcards.h"

#include <re2/re2.h>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace tfconfig {
namespace {

constexpr RE2::CannedOptions kBytes = RE2::Latin1;

std::string Quoted(re2::StringPiece text) { return RE2::QuoteMeta(text); }

// What stands between the brackets of a set.
std::string AsClass(re2::StringPiece members) {
  static const RE2 kMember(R"((?s)(\[:[a-z]+:\]|-)|\\?(.))", kBytes);
  std::string expression;
  for (std::string kept, plain; RE2::Consume(&members, kMember, &kept, &plain);) {
    absl::StrAppend(&expression, kept, Quoted(plain));
  }
  return expression;
}

}  // namespace

bool MatchesWildcards(string_view pattern, string_view name) {
  if (absl::StartsWith(name, ".") && !absl::StartsWith(pattern, ".")) return false;
  static const RE2 kSet(
      R"((?s)\[([!^]?)(\](?:\[:[a-z]+:\]|\\.|[^\]])*|(?:\[:[a-z]+:\]|\\.|[^\]])+)\])", kBytes);
  static const RE2 kOne(R"((?s)([*?])|\\?(.))", kBytes);
  std::string expression = "(?s)";
  for (re2::StringPiece rest(pattern.data(), pattern.size()); !rest.empty();) {
    std::string sign;
    std::string text;
    if (RE2::Consume(&rest, kSet, &sign, &text)) {
      absl::StrAppend(&expression, sign.empty() ? "[" : "[^", AsClass(text), "]");
    } else if (RE2::Consume(&rest, kOne, &sign, &text)) {
      absl::StrAppend(&expression, sign.empty() ? Quoted(text) : sign == "*" ? ".*" : ".");
    }
  }
  RE2::Options options(kBytes);
  options.set_log_errors(false);
  return RE2::FullMatch(re2::StringPiece(name.data(), name.size()), RE2(expression, options));
}

}  // namespace tfconfig
