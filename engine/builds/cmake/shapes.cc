#include "engine/builds/cmake/shapes.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace tfconfig::cmake {
namespace {

using Tokens = std::span<const Token>;

struct Arity {
  string_view command;
  string_view action;  // Its first arguments, if it has several forms.
  size_t least;        // With those.
  size_t most = SIZE_MAX;
};

constexpr Arity kArities[] = {
    {"add_dependencies", "", 1},
    {"add_executable", "", 1},
    {"add_library", "", 1},
    {"add_subdirectory", "", 1},
    {"configure_file", "", 2},
    {"file", "READ", 3},
    {"get_filename_component", "", 3},
    {"get_target_property", "", 3, 3},
    {"include", "", 1},
    {"list", "APPEND", 2},
    {"list", "FIND", 4, 4},
    {"list", "GET", 4},
    {"list", "LENGTH", 3, 3},
    {"math", "EXPR", 3},
    {"option", "", 2, 3},
    {"string", "COMPARE", 5},
    {"string", "FIND", 4, 5},
    {"string", "LENGTH", 3, 3},
    {"string", "REGEX MATCH", 5},
    {"string", "REGEX MATCHALL", 5},
    {"string", "REGEX REPLACE", 6},
    {"string", "REPLACE", 5},
    {"string", "STRIP", 3, 3},
    {"string", "SUBSTRING", 5, 5},
    {"string", "TOLOWER", 3},
    {"string", "TOUPPER", 3},
    {"target_link_libraries", "", 1},
};

constexpr string_view kScopedCommands[] = {
    "target_compile_definitions", "target_compile_features", "target_compile_options",
    "target_include_directories", "target_link_directories", "target_link_options",
    "target_precompile_headers",  "target_sources"};

bool IsCondition(string_view command) {
  return command == "if" || command == "elseif" || command == "while";
}

bool IsUnaryTest(string_view word) {
  constexpr string_view kTests[] = {"COMMAND",      "DEFINED",       "EXISTS",      "IS_ABSOLUTE",
                                    "IS_DIRECTORY", "IS_EXECUTABLE", "IS_READABLE", "IS_SYMLINK",
                                    "IS_WRITABLE",  "POLICY",        "TARGET",      "TEST"};
  return Contains(kTests, word);
}

bool IsBinaryTest(string_view word) {
  constexpr string_view kOrders[] = {"EQUAL", "GREATER", "GREATER_EQUAL", "LESS", "LESS_EQUAL"};
  if (word == "MATCHES" || word == "IN_LIST" || word == "IS_NEWER_THAN" || word == "PATH_EQUAL")
    return true;
  if (!absl::ConsumePrefix(&word, "STR")) absl::ConsumePrefix(&word, "VERSION_");
  return Contains(kOrders, word);
}

// CMake replaces each test by its result, level by level, and wants one argument to be left. A
// result, like any quoted argument, is empty here.
bool ComesToOneValue(std::vector<string_view> words) {
  const auto reduce = [&](const auto& length_at) {
    for (size_t before = SIZE_MAX; std::exchange(before, words.size()) != words.size();) {
      std::vector<string_view> left;
      for (size_t i = 0; i < words.size();) {
        const size_t length = length_at(i);
        const bool fits = length > 0 && i + length <= words.size();
        left.push_back(fits ? "" : words[i]);
        i += fits ? length : 1;
      }
      words = std::move(left);
    }
  };
  const auto next = [&](size_t i) { return i + 1 < words.size() ? words[i + 1] : ""; };
  reduce([&](size_t i) { return IsUnaryTest(words[i]) ? 2 : 0; });
  // MATCHES with nothing before it is false, and no error.
  reduce([&](size_t i) { return words[i] == "MATCHES" ? 2 : (IsBinaryTest(next(i)) ? 3 : 0); });
  reduce([&](size_t i) { return words[i] == "NOT" ? 2 : 0; });
  reduce([&](size_t i) { return next(i) == "AND" || next(i) == "OR" ? 3 : 0; });
  return words.size() <= 1;
}

bool IsWellFormed(Tokens condition) {
  std::vector<std::vector<string_view>> open(1);
  for (const Token& token : condition) {
    const string_view word = token.is_quoted ? string_view() : token.text;
    if (word == "(") {
      open.emplace_back();
    } else if (word == ")" && open.size() > 1) {
      if (!ComesToOneValue(std::move(open.back()))) return false;
      open.pop_back();
      open.back().emplace_back();
    } else {
      open.back().push_back(word);
    }
  }
  return open.size() == 1 && ComesToOneValue(std::move(open[0]));
}

std::optional<std::string> ScopeFault(string_view command, Tokens tokens) {
  constexpr string_view kFirstWords[] = {"PUBLIC", "PRIVATE", "INTERFACE", "SYSTEM",
                                         "BEFORE", "AFTER",   "REUSE_FROM"};
  if (tokens.size() > 1 && Contains(kFirstWords, tokens[1].text)) return std::nullopt;
  return absl::StrCat(command, "() needs a target and then PUBLIC, PRIVATE or INTERFACE");
}

std::optional<std::string> PropertiesFault(Tokens tokens) {
  const auto keyword = std::ranges::find(tokens, "PROPERTIES", &Token::text);
  const std::ptrdiff_t after = tokens.end() - keyword - 1;
  if (after >= 0 && after % 2 == 0) return std::nullopt;
  return "set_target_properties() needs PROPERTIES, and then a value for each name";
}

}  // namespace

bool HasShape(string_view command) {
  static const auto commands = [] {
    absl::flat_hash_set<string_view> all(std::begin(kScopedCommands), std::end(kScopedCommands));
    for (const Arity& arity : kArities) all.insert(arity.command);
    all.insert("set_target_properties");
    return all;
  }();
  return commands.contains(command);
}

std::optional<std::string> ShapeFault(string_view command, Tokens tokens) {
  if (IsCondition(command)) {
    if (IsWellFormed(tokens)) return std::nullopt;
    return absl::StrCat("the arguments of this ", command, "() make no condition");
  }
  if (Contains(kScopedCommands, command)) return ScopeFault(command, tokens);
  if (command == "list" && tokens.size() > 1 && tokens[0].text == "APPEND" &&
      tokens[1].text.starts_with("-"))
    return "list(APPEND) takes this flag for the name of the list";
  if (command == "set_target_properties") return PropertiesFault(tokens);
  const auto starts_with = [&](string_view action) {
    return action.empty() || (!tokens.empty() && tokens[0].text == action) ||
           (tokens.size() > 1 && tokens[0].text == "REGEX" &&
            action == absl::StrCat("REGEX ", tokens[1].text));
  };
  for (const Arity& arity : kArities) {
    if (arity.command != command || !starts_with(arity.action)) continue;
    if (tokens.size() >= arity.least && tokens.size() <= arity.most) break;
    return absl::StrCat(command, "(", arity.action, ") has too ",
                        tokens.size() < arity.least ? "few" : "many", " arguments");
  }
  return std::nullopt;
}

}  // namespace tfconfig::cmake
