// Turns the words of a command into its arguments. variables.cc has the rest of the class.
#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "engine/base/caps.h"
#include "engine/builds/cmake/variables.h"

namespace tfconfig::cmake {
namespace {

// Reads a character of a word, which may be an escape.
void TakeCharacter(string_view& text, std::string& out) {
  if (absl::ConsumePrefix(&text, "\\\n") || absl::ConsumePrefix(&text, "\\\r\n")) return;
  const bool is_escape = text[0] == '\\' && text.size() > 1;
  const char c = text[is_escape ? 1 : 0];
  text.remove_prefix(is_escape ? 2 : 1);
  if (c != '\r') out += is_escape && absl::StrContains("nrt", c) ? ' ' : c;
}

}  // namespace

// `text` starts after the "${" or "$CACHE{", and is left after the "}".
Items Variables::ExpandReference(string_view& text, int depth) {
  if (depth == caps::kCmakeReferenceDepth) StopAtCap("nest ${}", depth, "deep");
  Items value;
  for (const Item& name : AsString(ExpandText(text, depth + 1))) {
    Items items = Read(name.text);
    const bool is_one = items.size() == 1;
    for (Item& item : items)
      value.push_back({item.when & name.when, std::move(item.text), item.is_alone || is_one});
  }
  absl::ConsumePrefix(&text, "}");
  return value;
}

Items Variables::ExpandText(string_view& text, int depth) {
  std::optional<Items> result;
  std::string literal;
  const auto add = [&](Items part) {
    result = result ? Concatenated(*result, part) : std::move(part);
  };
  const auto flush = [&] {
    if (!literal.empty()) add(Plain(std::exchange(literal, "")));
  };
  while (!text.empty() && (depth == 0 || text[0] != '}')) {
    const auto is_special = [](char c) { return c == '$' || c == '}' || c == '\\' || c == '\r'; };
    if (const size_t plain = std::ranges::find_if(text, is_special) - text.begin(); plain > 0) {
      literal.append(text.data(), plain);
      text.remove_prefix(plain);
    } else if (absl::ConsumePrefix(&text, "${") || absl::ConsumePrefix(&text, "$CACHE{")) {
      flush();
      add(ExpandReference(text, depth));
    } else if (absl::StartsWith(text, "$ENV{")) {
      const string_view reference = text.substr(0, std::min(text.find('}'), text.size() - 1) + 1);
      literal += UnknownText(reference);
      text.remove_prefix(reference.size());
    } else {
      TakeCharacter(text, literal);
    }
  }
  flush();
  return result.value_or(Items());
}

std::vector<Argument> Variables::Expand(const std::vector<Word>& words) {
  std::vector<Argument> arguments;
  for (const Word& word : words) {
    string_view text = word.text;
    budget_.Spend(StepsToScan(text));
    Items value = word.kind == Word::Kind::kBracket
                      ? Plain(absl::StrReplaceAll(text, {{"\r\n", "\n"}}))
                      : ExpandText(text, 0);
    if (word.kind != Word::Kind::kUnquoted) {
      arguments.push_back({std::move(value), true});
      continue;
    }
    value = Split(value);
    // A list whose length varies stays one argument, as no position after it would be certain.
    if (std::ranges::all_of(value, [&](const Item& item) { return guard.Implies(item.when); })) {
      budget_.Spend(value.size());
      for (Item& item : value) arguments.push_back({Plain(std::move(item.text))});
    } else {
      arguments.push_back({std::move(value)});
    }
  }
  return arguments;
}

}  // namespace tfconfig::cmake
