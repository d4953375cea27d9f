#include "engine/builds/cmake/variables.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/caps.h"

namespace tfconfig::cmake {

void Variables::AddAlternative(Items& value, Fact when, std::string text) const {
  if (when.is_false()) return;
  const auto same = std::ranges::find(value, text, &Item::text);
  if (same == value.end()) {
    value.push_back({when, std::move(text), true});
  } else {
    same->when = diagram_.Blurred(same->when) | diagram_.Blurred(when);
  }
}

void Variables::PayFor(const Items& value) const {
  for (const Item& item : value) budget_.Spend(StepsToCopy(item.text));
}

const Slot* Variables::FindNormal(const std::string& name, int level) const {
  budget_.Spend(StepsToCopy(name) * (1 + scopes_.size() / 4));
  for (; level > kCache; --level) {
    if (const auto found = scopes_[level].find(name); found != scopes_[level].end())
      return &found->second;
  }
  return nullptr;
}

bool Variables::Knows(const std::string& name) const {
  return FindNormal(name, level()) != nullptr || scopes_[kCache].contains(name);
}

Slot Variables::Normal(const std::string& name) const {
  const Slot* found = FindNormal(name, level());
  if (found == nullptr) return {};
  PayFor(found->items);
  return {found->is_set, Within(found->items, guard)};
}

Slot Variables::Cached(const std::string& name) const {
  const auto found = scopes_[kCache].find(name);
  if (found == scopes_[kCache].end()) return {};
  PayFor(found->second.items);
  return {found->second.is_set, Within(found->second.items, guard)};
}

Slot Variables::Peek(const std::string& name) const {
  Slot slot = Normal(name);
  if (guard.Implies(slot.is_set)) return slot;
  const Slot cached = Cached(name);
  tfconfig::Append(slot.items, Within(cached.items, !slot.is_set));
  slot.is_set |= cached.is_set;
  if (from_outside_.contains(name) && !guard.Implies(slot.is_set))
    slot.items.push_back({guard & !slot.is_set, UnknownText(name), true});
  return slot;
}

// A scope gets its own copy when it first changes the variable.
Slot& Variables::Own(const std::string& name, int level) {
  if (const auto own = scopes_[level].find(name); own != scopes_[level].end()) return own->second;
  if (inventory != nullptr) {
    inventory->set_variables.insert(name);
    inventory->has_unknown_variables |= !IsKnown(name);
  }
  const Slot* visible = FindNormal(name, level);
  Slot copy = visible != nullptr ? *visible : Slot();
  PayFor(copy.items);
  return scopes_[level][name] = std::move(copy);
}

void Variables::Assign(const std::string& name, const Slot& value, int level, Fact where) {
  where &= guard;
  // The scopes inside keep what they have seen so far.
  if (level > kCache && level < this->level()) Own(name, level + 1);
  Slot& slot = Own(name, level);
  PayFor(slot.items);
  Items next = Within(slot.items, !where);
  // Elements that agree become one, or `set(L ${L} x)` would double a list with each if().
  absl::flat_hash_map<std::string, absl::InlinedVector<size_t, 1>> kept;  // The first is last.
  for (size_t i = next.size(); i-- > 0;) kept[next[i].text].push_back(i);
  PayFor(value.items);
  for (const Item& item : value.items) {
    const Fact when = item.when & where;
    if (when.is_false()) continue;
    const bool is_alone = item.is_alone || value.items.size() == 1;
    const auto same = kept.find(item.text);
    Item* const twin = same != kept.end() ? &next[same->second.back()] : nullptr;
    if (twin != nullptr && (twin->when & when).is_false()) {
      twin->when |= when;
      twin->is_alone &= is_alone;
      if (same->second.size() > 1) same->second.pop_back();
    } else {
      next.push_back({when, item.text, is_alone});
    }
    if (next.size() > caps::kCmakeItems) break;
  }
  for (Item& item : next) item.when = diagram_.Blurred(item.when);
  constexpr size_t kStepsOfAnEntry = 3;
  budget_.Spend(kStepsOfAnEntry);
  slot = {diagram_.Blurred(where.Choose(value.is_set, slot.is_set)),
          next.size() > caps::kCmakeItems ? TooManyItems() : std::move(next)};
}

void Variables::Append(const std::string& name, const Items& value) {
  Slot& list = Own(name, level());
  if (!guard.Implies(list.is_set)) {
    // Its own items come first there. Where is_set is blurred, taking them again would double it.
    Items seen = Peek(name).items;
    seen.erase(seen.begin(), seen.begin() + std::ssize(Normal(name).items));
    tfconfig::Append(list.items, Within(seen, guard & !list.is_set));
    list.is_set = diagram_.Blurred(list.is_set | guard);
  }
  if (list.items.size() + value.size() > caps::kCmakeItems) {
    list.items = TooManyItems();
    return;
  }
  tfconfig::Append(list.items, Within(value, guard));
  // Those that were appended before are not alone already.
  for (size_t i = 0; i < list.items.size() && i < caps::kCmakeVariants; ++i)
    list.items[i].is_alone = false;
}

Slot Variables::Exchange(const std::string& name, Slot value) {
  PayFor(value.items);
  return std::exchange(Own(name, level()), std::move(value));
}

void Variables::Expect(const std::string& name) {
  if (Knows(name)) return;
  scopes_[kCache][name] = {};
  expected_.insert(name);
  if (inventory != nullptr) inventory->set_variables.insert(name);
}

void Variables::NoteRead(const std::string& name) {
  if (read_.insert(name).second && inventory != nullptr) inventory->read_variables.insert(name);
  // Nobody passes what a project marks as its private affair.
  if (!Knows(name) && !name.starts_with("_")) from_outside_.insert(name);
  if (on_read) on_read(name);
}

Items Variables::Read(const std::string& name) {
  if (!IsKnown(name)) {
    if (!KnownStart(name).empty()) read_prefixes_.emplace(KnownStart(name));
    return Plain(name);
  }
  NoteRead(name);
  return Knows(name) ? Peek(name).items : Plain(UnknownText(name));
}

Fact Variables::IsDefined(const std::string& name) {
  NoteRead(name);
  const Fact is_set = Peek(name).is_set;
  if (guard.Implies(is_set) || !(from_outside_.contains(name) || expected_.contains(name)))
    return is_set;
  return is_set | IsGiven(name);
}

Fact Variables::IsGiven(const std::string& name) {
  const std::string question = absl::StrCat("DEFINED ", name);
  const Fact answer = diagram_.Unknown(question, question);
  if (inventory != nullptr)
    inventory->questions.try_emplace(answer.variable(), Question{UnknownText(name), "DEFINED"});
  return answer;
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
      if (!text.empty())
        elements.push_back(
            {item.when, std::string(text), item.is_alone && text.size() == item.text.size()});
      if (elements.size() > caps::kCmakeItems) return TooManyItems();
    }
  }
  return elements;
}

Items Variables::AsString(const Items& value) const {
  if (value.size() > 1 && value.size() <= caps::kCmakeVariants &&
      std::ranges::all_of(value, &Item::is_alone)) {
    PayFor(value);
    Items alternatives;
    Fact is_empty = guard;
    for (const Item& item : value) {
      AddAlternative(alternatives, item.when & guard, item.text);
      is_empty = diagram_.Blurred(is_empty & !item.when);
    }
    AddAlternative(alternatives, is_empty, "");
    return alternatives;
  }
  Items strings = {{guard, ""}};
  for (const Item& item : value) {
    const bool is_certain = guard.Implies(item.when);
    Items next;
    for (Item& start : strings) {
      if (start.text.size() > caps::kCmakeTextBytes) return TooLongText();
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
    if (next.size() > caps::kCmakeVariants) return TooManyVariants();
    if (!is_certain) strings = std::move(next);
  }
  return strings;
}

Items Variables::Concatenated(const Items& first, const Items& second) const {
  Items joined;
  const Items ends = AsString(second);
  for (const Item& start : AsString(first)) {
    for (const Item& end : ends) {
      if (joined.size() > caps::kCmakeVariants) return TooManyVariants();
      if (start.text.size() + end.text.size() > caps::kCmakeTextBytes) return TooLongText();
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
