#include "engine/cmake/variables.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace tfconfig::cmake {
namespace {

constexpr char kUnknownStart = '\1';
constexpr char kUnknownEnd = '\2';
constexpr size_t kMaxAlternatives = 32;
constexpr size_t kMaxItems = 100'000;
constexpr size_t kMaxText = 1 << 16;

Value TooMuch() { return Plain(UnknownText("a value with too many variants")); }

void AddAlternative(Value& value, Fact when, std::string text) {
  if (when.is_false()) return;
  const auto same = std::ranges::find(value, text, &Item::text);
  if (same == value.end()) {
    value.push_back({when, std::move(text)});
  } else {
    same->when |= when;
  }
}

}  // namespace

std::string UnknownText(string_view source) {
  return kUnknownStart + std::string(source) + kUnknownEnd;
}

bool IsKnown(string_view text) { return !absl::StrContains(text, kUnknownStart); }

string_view KnownStart(string_view text) { return text.substr(0, text.find(kUnknownStart)); }

std::string SourceOfUnknown(string_view text) {
  text = text.substr(0, text.find(kUnknownEnd));
  return std::string(text.substr(text.rfind(kUnknownStart) + 1));
}

std::optional<bool> AsConstant(string_view text) {
  constexpr string_view kTrue[] = {"ON", "YES", "TRUE", "Y"};
  constexpr string_view kFalse[] = {"", "OFF", "NO", "FALSE", "N", "IGNORE", "NOTFOUND"};
  const std::string upper = absl::AsciiStrToUpper(text);
  if (std::ranges::count(kTrue, upper) > 0) return true;
  if (std::ranges::count(kFalse, upper) > 0 || absl::EndsWith(text, "-NOTFOUND")) return false;
  double number = 0;
  return absl::SimpleAtod(text, &number) ? std::optional(number != 0) : std::nullopt;
}

Value Split(const Value& value) {
  Value elements;
  for (const Item& item : value) {
    for (const string_view text : absl::StrSplit(item.text, ';', absl::SkipEmpty()))
      elements.push_back({item.when, std::string(text)});
  }
  return elements;
}

std::string Argument::text() const {
  if (value.size() > 1) return UnknownText("a value that varies");
  return value.empty() ? "" : value[0].text;
}

const Value* Variables::Find(const std::string& name) const {
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    if (const auto found = scope->find(name); found != scope->end()) return &found->second;
  }
  return nullptr;
}

void Variables::Set(const std::string& name, const Value& value, Scope scope) {
  const auto assign = [&](size_t level) {
    Value next;
    // After `if(NOT X) set(X ...) endif()`, it is still whatever the user gave.
    if (Find(name) == nullptr && read_.contains(name) && !guard.is_true())
      next.push_back({!guard, UnknownText(name)});
    for (size_t below = level + 1; below-- > 0;) {
      const auto old = scopes_[below].find(name);
      if (old == scopes_[below].end()) continue;
      for (const Item& item : old->second) {
        if (const Fact rest = item.when & !guard; !rest.is_false())
          next.push_back({rest, item.text});
      }
      break;
    }
    // Elements that agree become one, or `set(L ${L} x)` would double a list with each if().
    absl::flat_hash_map<std::string, size_t> kept;
    for (size_t i = 0; i < next.size(); ++i) kept.try_emplace(next[i].text, i);
    for (const Item& item : value) {
      const Fact when = item.when & guard;
      if (when.is_false()) continue;
      const auto same = kept.find(item.text);
      if (same != kept.end() && (next[same->second].when & when).is_false()) {
        next[same->second].when |= when;
      } else {
        next.push_back({when, item.text});
      }
    }
    for (Item& item : next) item.when = diagram_.Blurred(item.when);
    work_ += next.size();
    scopes_[level][name] = next.size() > kMaxItems ? TooMuch() : std::move(next);
  };
  const size_t current = scopes_.size() - 1;
  if (scope == Scope::kCurrent) return assign(current);
  if (scope == Scope::kParent) {
    const Value* visible = Find(name);
    scopes_[current].try_emplace(name, visible != nullptr ? Value(*visible) : Value());
    if (current > 1) assign(current - 1);
    return;
  }
  for (size_t level = 0; level <= current; ++level) {
    if (level == 0 || scopes_[level].contains(name)) assign(level);
  }
}

void Variables::Append(const std::string& name, const Value& value) {
  if (!scopes_.back().contains(name)) {
    const Value* inherited = Find(name);
    scopes_.back().emplace(name, inherited != nullptr ? Value(*inherited) : Value());
  }
  Value& list = scopes_.back()[name];
  for (const Item& item : value) list.push_back({item.when & guard, item.text});
  if (list.size() > kMaxItems) list = TooMuch();
}

Value Variables::Read(const std::string& name) {
  if (!IsKnown(name)) {
    if (!KnownStart(name).empty()) read_prefixes_.emplace(KnownStart(name));
    return Plain(name);
  }
  read_.insert(name);
  const Value* stored = Find(name);
  if (stored == nullptr) return Plain(UnknownText(name));
  Value value;
  for (const Item& item : *stored) {
    work_ += 1 + item.text.size() / 64;
    if (!(item.when & guard).is_false()) value.push_back(item);
  }
  return value;
}

bool Variables::WasRead(const std::string& name) const {
  return read_.contains(name) || std::ranges::any_of(read_prefixes_, [&](const std::string& start) {
           return name.starts_with(start);
         });
}

Value Variables::AsString(const Value& value) const {
  Value strings = {{guard, ""}};
  for (const Item& item : value) {
    Value next;
    for (const Item& start : strings) {
      if (start.text.size() > kMaxText) return TooMuch();
      AddAlternative(next, start.when & item.when,
                     absl::StrCat(start.text, start.text.empty() ? "" : ";", item.text));
      AddAlternative(next, start.when & !item.when, start.text);
    }
    if (next.size() > kMaxAlternatives) return TooMuch();
    strings = std::move(next);
  }
  return strings;
}

Value Variables::Concatenated(const Value& first, const Value& second) const {
  Value joined;
  const Value ends = AsString(second);
  for (const Item& start : AsString(first)) {
    for (const Item& end : ends) {
      if (joined.size() > kMaxAlternatives || start.text.size() + end.text.size() > kMaxText)
        return TooMuch();
      AddAlternative(joined, start.when & end.when, start.text + end.text);
    }
  }
  return joined;
}

Fact Variables::TruthOf(const Value& value) {
  Fact truth;
  for (const Item& item : value) {
    if (IsKnown(item.text)) {
      if (AsConstant(item.text).value_or(true)) truth |= item.when;
    } else {
      truth |= item.when & diagram_.Unknown(item.text, SourceOfUnknown(item.text));
    }
  }
  return truth;
}

}  // namespace tfconfig::cmake
