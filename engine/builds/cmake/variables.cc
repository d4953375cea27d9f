#include "engine/builds/cmake/variables.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/caps.h"

namespace tfconfig::cmake {
namespace {

constexpr char kUnknownStart = '\1';
constexpr char kUnknownEnd = '\2';
const std::string kManyAlternatives =
    absl::StrCat("a text with ", MoreThan(caps::kCmakeVariants), " variants");
const std::string kLongText =
    absl::StrCat("a text of ", MoreThan(caps::kCmakeTextBytes >> 10), " KiB");
const std::string kManyItems = absl::StrCat("a list of ", MoreThan(caps::kCmakeItems), " items");

void AddAlternative(Items& value, Fact when, std::string text) {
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

void StopAtCap(string_view verb, int64_t cap, string_view rest) {
  throw PastCap{{{}, absl::StrCat("the CMake files ", verb, " ", MoreThan(cap), " ", rest)}};
}

std::optional<std::string> CapIn(string_view text) {
  if (IsKnown(text)) return std::nullopt;
  for (const std::string& cap : {kManyAlternatives, kLongText, kManyItems}) {
    if (absl::StrContains(text, UnknownText(cap))) return cap;
  }
  return std::nullopt;
}

Items TooManyItems() { return Plain(UnknownText(kManyItems)); }

std::optional<bool> AsConstant(string_view text) {
  constexpr string_view kTrue[] = {"ON", "YES", "TRUE", "Y"};
  constexpr string_view kFalse[] = {"", "OFF", "NO", "FALSE", "N", "IGNORE", "NOTFOUND"};
  const std::string upper = absl::AsciiStrToUpper(text);
  if (Contains(kTrue, upper)) return true;
  if (Contains(kFalse, upper) || absl::EndsWith(text, "-NOTFOUND")) return false;
  double number = 0;
  return absl::SimpleAtod(text, &number) ? std::optional(number != 0) : std::nullopt;
}

std::string Argument::text() const {
  if (value.size() > 1) return UnknownText("a value that varies");
  return value.empty() ? "" : value[0].text;
}

void Variables::PayFor(const Items& value) const {
  for (const Item& item : value) budget_.Spend(StepsToCopy(item.text));
}

const Items* Variables::Find(const std::string& name) const {
  budget_.Spend(StepsToCopy(name) * (1 + scopes_.size() / 4));
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    if (const auto found = scope->find(name); found != scope->end()) return &found->second;
  }
  return nullptr;
}

// The running scope's own copy.
Items& Variables::Own(const std::string& name) {
  const Items* visible = Find(name);
  if (const auto own = scopes_.back().find(name); own != scopes_.back().end()) return own->second;
  Items copy = visible != nullptr ? *visible : Items();
  PayFor(copy);
  return scopes_.back()[name] = std::move(copy);
}

void Variables::Assign(const std::string& name, const Items& value, size_t level) {
  Items next;
  // After `if(NOT X) set(X ...) endif()`, it is still whatever the user gave.
  if (Find(name) == nullptr && read_.contains(name) && !guard.is_true())
    next.push_back({!guard, UnknownText(name)});
  for (size_t below = level + 1; below-- > 0 && !guard.is_true();) {
    const auto old = scopes_[below].find(name);
    if (old == scopes_[below].end()) continue;
    PayFor(old->second);
    for (const Item& item : old->second) {
      if (const Fact rest = item.when & !guard; !rest.is_false()) next.push_back({rest, item.text});
    }
    break;
  }
  // Elements that agree become one, or `set(L ${L} x)` would double a list with each if().
  absl::flat_hash_map<std::string, size_t> kept;
  for (size_t i = 0; i < next.size(); ++i) kept.try_emplace(next[i].text, i);
  PayFor(value);
  for (const Item& item : value) {
    const Fact when = item.when & guard;
    if (when.is_false()) continue;
    const auto same = kept.find(item.text);
    if (same != kept.end() && (next[same->second].when & when).is_false()) {
      next[same->second].when |= when;
    } else {
      next.push_back({when, item.text});
    }
    if (next.size() > caps::kCmakeItems) break;
  }
  for (Item& item : next) item.when = diagram_.Blurred(item.when);
  constexpr size_t kStepsOfAnEntry = 3;
  budget_.Spend(kStepsOfAnEntry);
  scopes_[level][name] = next.size() > caps::kCmakeItems ? TooManyItems() : std::move(next);
}

void Variables::Set(const std::string& name, const Items& value, Scope scope) {
  const size_t current = scopes_.size() - 1;
  if (scope == Scope::kCurrent) return Assign(name, value, current);
  if (scope == Scope::kParent) {
    Own(name);
    if (current > 1) Assign(name, value, current - 1);
    return;
  }
  Assign(name, value, 0);
  for (size_t level = 1; level <= current; ++level) {
    if (scopes_[level].contains(name)) Assign(name, value, level);
  }
}

void Variables::Append(const std::string& name, const Items& value) {
  Items& list = Own(name);
  if (list.size() + value.size() > caps::kCmakeItems) {
    list = TooManyItems();
    return;
  }
  for (const Item& item : value) list.push_back({item.when & guard, item.text});
}

Items Variables::Read(const std::string& name) {
  if (!IsKnown(name)) {
    if (!KnownStart(name).empty()) read_prefixes_.emplace(KnownStart(name));
    return Plain(name);
  }
  read_.insert(name);
  const Items* stored = Find(name);
  if (stored == nullptr) return Plain(UnknownText(name));
  Items value;
  for (const Item& item : *stored) {
    budget_.Spend(StepsToCopy(item.text));
    if (!(item.when & guard).is_false()) value.push_back(item);
  }
  return value;
}

bool Variables::WasRead(const std::string& name) const {
  if (read_.contains(name)) return true;
  // A start of the name is also one of the nearest entry that sorts before it.
  for (std::string start = name; !start.empty();) {
    auto nearest = read_prefixes_.upper_bound(start);
    if (nearest == read_prefixes_.begin()) break;
    if (start.starts_with(*--nearest)) return true;
    start.erase(std::ranges::mismatch(start, *nearest).in1, start.end());
  }
  return false;
}

Items Variables::Split(const Items& value) const {
  Items elements;
  for (const Item& item : value) {
    for (const string_view text : absl::StrSplit(item.text, ';')) {
      budget_.Spend(StepsToCopy(text));
      if (!text.empty()) elements.push_back({item.when, std::string(text)});
      if (elements.size() > caps::kCmakeItems) return TooManyItems();
    }
  }
  return elements;
}

Items Variables::AsString(const Items& value) const {
  Items strings = {{guard, ""}};
  for (const Item& item : value) {
    const bool is_certain = guard.Implies(item.when);
    Items next;
    for (Item& start : strings) {
      if (start.text.size() > caps::kCmakeTextBytes) return Plain(UnknownText(kLongText));
      const string_view separator = start.text.empty() ? "" : ";";
      budget_.Spend(StepsToCopy(item.text));
      if (is_certain) {
        absl::StrAppend(&start.text, separator, item.text);
        continue;
      }
      budget_.Spend(2 * StepsToCopy(start.text));
      AddAlternative(next, start.when & item.when, absl::StrCat(start.text, separator, item.text));
      AddAlternative(next, start.when & !item.when, start.text);
    }
    if (next.size() > caps::kCmakeVariants) return Plain(UnknownText(kManyAlternatives));
    if (!is_certain) strings = std::move(next);
  }
  return strings;
}

Items Variables::Concatenated(const Items& first, const Items& second) const {
  Items joined;
  const Items ends = AsString(second);
  for (const Item& start : AsString(first)) {
    for (const Item& end : ends) {
      if (joined.size() > caps::kCmakeVariants) return Plain(UnknownText(kManyAlternatives));
      if (start.text.size() + end.text.size() > caps::kCmakeTextBytes)
        return Plain(UnknownText(kLongText));
      std::string text = start.text + end.text;
      budget_.Spend(StepsToCopy(text));
      AddAlternative(joined, start.when & end.when, std::move(text));
    }
  }
  return joined;
}

Fact Variables::TruthOf(const Items& value) {
  PayFor(value);
  Fact truth;
  for (const Item& item : value) {
    if (IsKnown(item.text)) {
      if (AsConstant(item.text).value_or(true)) truth |= item.when;
    } else {
      // A long list of paths below an unknown folder must not become as long a condition.
      truth = diagram_.Blurred(truth) |
              (item.when & diagram_.Unknown(item.text, SourceOfUnknown(item.text)));
    }
  }
  return truth;
}

}  // namespace tfconfig::cmake
