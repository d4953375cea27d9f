// The methods of strings. As in Bazel, a string is bytes, and letters are those of ASCII.
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/syntax/starlark/builtins.h"
#include "engine/syntax/starlark/formatting.h"
#include "engine/syntax/starlark/operators.h"

namespace tfconfig::starlark {
namespace {

constexpr size_t kNowhere = string_view::npos;

template <Value (*kRun)(const Call&)>
Value Method(const Call& call) {
  const Value first = call.Optional(0, "");
  const size_t needle = first.is(Type::kString) ? first.text().size() : 0;
  call.heap.Spend(call.self.text().size() * (1 + needle / 64) / 2);
  return Strict<kRun>(call);
}

// The part of the string between the optional arguments `start` and `end`.
string_view Window(const Call& call) {
  return Slice(call.heap, call.self, call.Optional(1, "start"), call.Optional(2, "end"),
               Value::None())
      .text();
}

template <bool kAtEnd>
Value HasAffix(const Call& call) {
  const Value wanted = call.Required(0, "sub");
  const string_view text = Window(call);
  for (const Value affix : wanted.is(Type::kTuple) ? wanted.items() : std::span(&wanted, 1)) {
    call.heap.Spend(1);
    if (!affix.is(Type::kString)) return {};
    call.heap.SpendOn(affix.text());
    if (kAtEnd ? absl::EndsWith(text, affix.text()) : absl::StartsWith(text, affix.text())) {
      return Value::Bool(true);
    }
  }
  return Value::Bool(false);
}

template <bool kFromEnd, bool kMustFind>
Value Find(const Call& call) {
  const string_view text = Window(call);
  const size_t at = kFromEnd ? text.rfind(call.Text(0, "sub")) : text.find(call.Text(0, "sub"));
  if (at == kNowhere && kMustFind) Fail("the string does not have this part");
  return Value::Int(at == kNowhere ? -1 : text.data() + at - call.self.text().data());
}

Value Count(const Call& call) {
  const string_view text = Window(call);
  const string_view part = call.Text(0, "sub");
  int64_t count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != kNowhere; ++count) {
    at += std::max<size_t>(part.size(), 1);
  }
  return Value::Int(count);
}

Value Replace(const Call& call) {
  string_view rest = call.self.text();
  const string_view old_part = call.Text(0, "old");
  const string_view new_part = call.Text(1, "new");
  if (old_part.empty()) return {};
  std::string text;
  for (int64_t left = call.Number(2, "count", -1); left != 0; left -= left > 0 ? 1 : 0) {
    const size_t at = rest.find(old_part);
    if (at == kNowhere) break;
    call.heap.CheckRoom(text.size() + new_part.size());
    absl::StrAppend(&text, rest.substr(0, at), new_part);
    rest.remove_prefix(at + old_part.size());
  }
  return rest.size() == call.self.text().size() ? call.self : call.heap.NewString(text, rest);
}

Value Join(const Call& call) {
  std::string text;
  string_view separator;
  const auto items = Elements(call.heap, call.Required(0, "elements"));
  for (const Value item : items.value_or(std::span<const Value>())) {
    call.heap.Spend(1);
    if (item.is_unknown()) return {};
    if (!item.is(Type::kString)) FailOnType("join()", item);
    call.heap.Spend((separator.size() + item.text().size()) / 16);
    call.heap.CheckRoom(text.size() + item.text().size());
    absl::StrAppend(&text, std::exchange(separator, call.self.text()), item.text());
  }
  return call.heap.NewString(text);
}

template <bool kFromEnd>
Value Split(const Call& call) {
  string_view rest = call.self.text();
  if (call.Optional(0, "sep").is(Type::kNone)) return {};
  const string_view separator = call.Text(0, "sep");
  if (separator.empty()) Fail("the separator is empty");
  const Value result = call.heap.NewList();
  List& pieces = result.as<List>();
  for (int64_t left = call.Number(1, "maxsplit", -1); left != 0; left -= left > 0 ? 1 : 0) {
    const size_t at = kFromEnd ? rest.rfind(separator) : rest.find(separator);
    if (at == kNowhere) break;
    const string_view before = rest.substr(0, at);
    const string_view after = rest.substr(at + separator.size());
    call.heap.Append(pieces, Value::String(kFromEnd ? after : before));
    rest = kFromEnd ? before : after;
  }
  call.heap.Append(pieces, Value::String(rest));
  if (kFromEnd) std::reverse(pieces.data, pieces.data + pieces.size);
  return result;
}

Value SplitLines(const Call& call) {
  const bool keeps_ends = TruthOf(call.Optional(0, "keepends")) == Truth::kTrue;
  const Value result = call.heap.NewList();
  for (string_view rest = call.self.text(); !rest.empty();) {
    const size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    const size_t next = std::min(end + (rest.substr(end, 2) == "\r\n" ? 2 : 1), rest.size());
    call.heap.Append(result.as<List>(), Value::String(rest.substr(0, keeps_ends ? next : end)));
    rest.remove_prefix(next);
  }
  return result;
}

template <bool kFromEnd>
Value Partition(const Call& call) {
  const string_view text = call.self.text();
  string_view separator = call.Text(0, "sep");
  size_t at = kFromEnd ? text.rfind(separator) : text.find(separator);
  if (at == kNowhere) {
    at = kFromEnd ? 0 : text.size();
    separator = "";
  }
  return call.heap.NewList({{Value::String(text.substr(0, at)), Value::String(separator),
                             Value::String(text.substr(at + separator.size()))}},
                           Type::kTuple);
}

template <bool kLeft, bool kRight>
Value Strip(const Call& call) {
  string_view text = call.self.text();
  const string_view unwanted =
      call.Optional(0, "chars").is(Type::kNone) ? " \t\n\r\f\v" : call.Text(0, "chars");
  if (kLeft) text.remove_prefix(std::min(text.size(), text.find_first_not_of(unwanted)));
  if (kRight) text = text.substr(0, text.find_last_not_of(unwanted) + 1);
  return Value::String(text);
}

Value RemovePrefix(const Call& call) {
  return Value::String(absl::StripPrefix(call.self.text(), call.Text(0, "prefix")));
}

Value RemoveSuffix(const Call& call) {
  return Value::String(absl::StripSuffix(call.self.text(), call.Text(0, "suffix")));
}

Value Upper(const Call& call) {
  return call.heap.NewString(absl::AsciiStrToUpper(call.self.text()));
}
Value Lower(const Call& call) {
  return call.heap.NewString(absl::AsciiStrToLower(call.self.text()));
}

template <bool kEachWord>
Value Capitalize(const Call& call) {
  std::string text = absl::AsciiStrToLower(call.self.text());
  for (size_t i = 0; i < text.size(); ++i) {
    if (i == 0 || (kEachWord && !absl::ascii_isalpha(text[i - 1]))) {
      text[i] = absl::ascii_toupper(text[i]);
    }
  }
  return call.heap.NewString(text);
}

template <bool (*kTest)(unsigned char)>
Value IsAll(const Call& call) {
  return Value::Bool(!call.self.text().empty() && std::ranges::all_of(call.self.text(), kTest));
}

template <bool (*kWanted)(unsigned char), bool (*kOther)(unsigned char)>
Value IsCase(const Call& call) {
  return Value::Bool(std::ranges::any_of(call.self.text(), kWanted) &&
                     std::ranges::none_of(call.self.text(), kOther));
}

Value IsTitle(const Call& call) {
  return Value::Bool(std::ranges::any_of(call.self.text(), absl::ascii_isalpha) &&
                     Capitalize<true>(call).text() == call.self.text());
}

Value Elems(const Call& call) {
  const string_view text = call.self.text();
  const Value result = call.heap.NewList({}, Type::kList, text.size());
  for (size_t i = 0; i < text.size(); ++i) {
    call.heap.Append(result.as<List>(), Value::String(text.substr(i, 1)));
  }
  return result;
}

// The most used come first.
constexpr Builtin kMethods[] = {
    {"format", Method<Format>},
    {"startswith", Method<HasAffix<false>>},
    {"endswith", Method<HasAffix<true>>},
    {"replace", Method<Replace>},
    {"join", Method<Join>},
    {"split", Method<Split<false>>},
    {"rsplit", Method<Split<true>>},
    {"find", Method<Find<false, false>>},
    {"rfind", Method<Find<true, false>>},
    {"index", Method<Find<false, true>>},
    {"rindex", Method<Find<true, true>>},
    {"count", Method<Count>},
    {"partition", Method<Partition<false>>},
    {"rpartition", Method<Partition<true>>},
    {"strip", Method<Strip<true, true>>},
    {"lstrip", Method<Strip<true, false>>},
    {"rstrip", Method<Strip<false, true>>},
    {"removeprefix", Method<RemovePrefix>},
    {"removesuffix", Method<RemoveSuffix>},
    {"upper", Method<Upper>},
    {"lower", Method<Lower>},
    {"title", Method<Capitalize<true>>},
    {"capitalize", Method<Capitalize<false>>},
    {"splitlines", Method<SplitLines>},
    {"elems", Method<Elems>},
    {"isalnum", Method<IsAll<absl::ascii_isalnum>>},
    {"isalpha", Method<IsAll<absl::ascii_isalpha>>},
    {"isdigit", Method<IsAll<absl::ascii_isdigit>>},
    {"isspace", Method<IsAll<absl::ascii_isspace>>},
    {"islower", Method<IsCase<absl::ascii_islower, absl::ascii_isupper>>},
    {"isupper", Method<IsCase<absl::ascii_isupper, absl::ascii_islower>>},
    {"istitle", Method<IsTitle>},
};

}  // namespace

Builtin FindStringMethod(Value text, string_view name) {
  const Builtin* found = std::ranges::find(kMethods, name, &Builtin::name);
  return found == std::end(kMethods) ? Builtin() : Builtin{name, found->run, text};
}

}  // namespace tfconfig::starlark
