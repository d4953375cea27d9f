#include "engine/adopt/cmake_comparison.h"

#include <bit>

#include "absl/hash/hash.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/generated_text.h"

namespace tfconfig::adopt {
namespace {

using cmake::Event;
using cmake::Items;
using cmake::Step;

Fact TruthOf(const Items& value) {
  Fact truth;
  for (const cmake::Item& item : value) {
    if (cmake::AsConstant(item.text) != false) truth |= item.when;
  }
  return truth;
}

Fact PresenceOf(const Items& value) { return Diagram::Or(Mapped(value, &cmake::Item::when)); }

// A command takes all ways to write a truth value alike, unless they are part of a longer text.
std::string Normalised(const std::string& text) {
  if (const std::optional<bool> truth = cmake::AsConstant(text);
      truth && !text.empty() && (text.size() == 1 || !absl::ascii_isdigit(text[0])))
    return text.size() == 1 && absl::ascii_isdigit(text[0]) ? text : (*truth ? "1" : "0");
  constexpr string_view kStart = "$<BOOL:";
  std::string plain = text;
  for (size_t at = 0; (at = plain.find(kStart.data(), at)) != std::string::npos;) {
    at += kStart.size();
    const size_t size = plain.find('>', at) - at;
    if (const std::optional<bool> truth = cmake::AsConstant(plain.substr(at, size)))
      plain.replace(at, size, *truth ? "1" : "0");
  }
  return plain;
}

// Where one has a text that the other lacks.
Fact TextsDiffer(const Event& first, const Event& second) {
  const auto is_same = [](const cmake::Item& a, const cmake::Item& b) {
    return a.when == b.when && a.text == b.text;
  };
  if (std::ranges::equal(first.value, second.value, is_same)) return {};
  const bool is_read = first.kind != Event::Kind::kAct && first.kind != Event::Kind::kWrite;
  std::map<std::string, std::pair<Fact, Fact>> texts;
  for (const Event* event : {&first, &second}) {
    for (const cmake::Item& item : event->value) {
      const std::string text = is_read ? item.text : Normalised(item.text);
      // Whether a variable is empty or false shows where it is used.
      if (first.kind == Event::Kind::kWrite && (text.empty() || text == "0")) continue;
      (event == &first ? texts[text].first : texts[text].second) |= item.when;
    }
  }
  Fact differs;
  for (const auto& [text, where] : texts) {
    differs |= (where.first ^ where.second) & first.when & second.when;
    if (!is_read && !differs.is_false()) break;  // A long list could make it huge.
  }
  return differs;
}

// The text that a value has in some of these configurations, to which they are then narrowed.
std::string Shown(const Event& read, Fact& when) {
  for (const cmake::Item& item : read.value) {
    if ((item.when & when).is_false()) continue;
    when &= item.when;
    if (item.text == cmake::UnknownText(read.name)) return "what the user gave";
    return item.text.empty() ? "empty" : cmake::Readable(item.text);
  }
  return "not set";
}

// The word that the conditions demand of a text, which they then need not say.
std::string TakeValueOf(const std::string& name, std::vector<std::string>& conditions) {
  const std::string start = name + " STREQUAL ";
  const auto found = std::ranges::find_if(
      conditions, [&](const std::string& one) { return one.starts_with(start); });
  if (found == conditions.end()) return "VALUE";
  std::string value = found->substr(start.size());
  conditions.erase(found);
  return value;
}

// One run, with each event under a key that the other run has for the same one.
class Run {
 public:
  Run(const cmake::Project& project, const FileEdits* edits) : trace_(project.trace) {
    GeneratedText generated;
    absl::flat_hash_map<const cmake::Command*, std::pair<size_t, bool>> commands;
    for (const Step& step : trace_.steps) {
      const auto [entry, is_new] = commands.try_emplace(step.command);
      const Span& at = step.command->at;
      if (is_new) {
        const std::string& path = at.file->name();
        entry->second = {absl::HashOf(path, edits != nullptr ? edits->OldOffset(path, at.begin)
                                                             : size_t{at.begin}),
                         generated.Holds(*at.file, at.begin)};
      }
      keys_.push_back(absl::HashOf(KeyOfStep(step.parent), entry->second.first, step.round));
      is_generated_.push_back(entry->second.second);
    }
  }

  bool IsInModule(const Event& event) const {
    return event.step != Step::kNone && is_generated_[event.step];
  }
  size_t NextKey(const Event& event) {
    const size_t key = absl::HashOf(KeyOfStep(event.step), event.kind, event.name);
    return absl::HashOf(key, counts_[key]++);
  }
  Place PlaceOf(const Event& event) const {
    return event.step == Step::kNone ? Place()
                                     : Place(trace_.steps[event.step].command->at.location());
  }

 private:
  size_t KeyOfStep(int step) const { return step == Step::kNone ? 0 : keys_[step]; }

  const cmake::Trace& trace_;
  std::vector<size_t> keys_;
  std::vector<bool> is_generated_;
  absl::flat_hash_map<size_t, int> counts_;
};

class Comparer {
 public:
  Comparer(const cmake::Project& before, const FileEdits& edits, const cmake::Project& after,
           const cmake::Requests& requests)
      : before_(before),
        after_(after),
        requests_(requests),
        old_(before, nullptr),
        new_(after, &edits) {}

  CmakeDifferences Compare(const CmakeRemoval& removal) {
    Fact was_refused;
    Fact is_refused;
    absl::flat_hash_map<size_t, const Event*> later;
    for (const Event& event : after_.trace.events) {
      if (!new_.IsInModule(event) && Counts(event)) later[new_.NextKey(event)] = &event;
      if (new_.IsInModule(event) && event.kind == Event::Kind::kRefuse) is_refused |= event.when;
    }
    const auto has_moved = [&](const Event& event) {
      return removal.Removes(event.step) || old_.IsInModule(event);
    };
    for (const Event& event : before_.trace.events) {
      if (event.kind == Event::Kind::kRefuse && has_moved(event)) was_refused |= event.when;
    }
    found_.refusals = was_refused ^ is_refused;
    care_ = !(was_refused | is_refused);
    for (const Event& event : before_.trace.events) {
      ++order_;
      if (has_moved(event) || !Counts(event)) continue;
      const auto other = later.extract(old_.NextKey(event));
      if (IsRead(event) && other) CompareReads(event, *other.mapped());
      if (!IsRead(event)) CompareEffects(event, other ? *other.mapped() : Event{event.kind}, old_);
    }
    for (const Event& event : after_.trace.events) {
      const bool is_new =
          !IsRead(event) && !later.empty() && !found_.effect &&
          std::ranges::any_of(later, [&](const auto& one) { return one.second == &event; });
      if (is_new) CompareEffects(event, Event{event.kind}, new_);
    }
    return std::move(found_);
  }

 private:
  static bool IsRead(const Event& event) {
    return event.kind == Event::Kind::kRead || event.kind == Event::Kind::kGlimpse ||
           event.kind == Event::Kind::kLeave;
  }

  bool Counts(const Event& event) const {
    if (event.kind == Event::Kind::kAnnotate) return false;
    return event.kind != Event::Kind::kRead || requests_.by_name.contains(event.name);
  }

  void CompareReads(const Event& first, const Event& second) {
    const cmake::Request& request = requests_.by_name.at(first.name);
    const cmake::Command* command =
        first.step == Step::kNone ? nullptr : before_.trace.steps[first.step].command;
    const Fact texts = TextsDiffer(first, second);
    if (texts.is_false()) return;
    const Fact both = first.when & second.when & care_;
    Fact values = (TruthOf(first.value) ^ TruthOf(second.value)) & both;
    if (request.is_text && values.is_false()) values = texts & both & TruthOf(first.value);
    const Fact is_added = both & PresenceOf(second.value) & !PresenceOf(first.value);
    // Another project that declares it would now find it there already.
    if (values.is_false() && first.kind == Event::Kind::kGlimpse) values = is_added;
    if (const Fact embedded = requests_.is_subproject & !request.is_given;
        values.is_false() && first.kind == Event::Kind::kLeave && request.is_shared &&
        (PresenceOf(first.value) & embedded).is_false())
      values = is_added & embedded;
    // A message that comes before an option's declaration now shows its default.
    if (command != nullptr && command->name == "message") return;
    Fact when = values.is_false() ? texts & both : values;
    if (when.is_false() || found_.values.contains(first.name)) return;
    const Fact all = when;
    if (first.kind == Event::Kind::kLeave && !(when & requests_.is_subproject).is_false())
      when &= requests_.is_subproject;
    const std::string old = Shown(first, when);
    const std::string change = absl::StrCat(old, ", and would be ", Shown(second, when));
    const string_view where = first.kind == Event::Kind::kLeave ? "for a parent project it is "
                              : first.kind == Event::Kind::kGlimpse
                                  ? "for the other project here it is "
                                  : "here it is ";
    const Remark remark = {old_.PlaceOf(first), absl::StrCat(where, change)};
    if (values.is_false()) {
      found_.spellings.emplace(first.name, Difference{all, remark, order_});
    } else {
      found_.values[first.name] = {when, remark, order_, all};
    }
  }

  void CompareEffects(const Event& first, const Event& second, const Run& run) {
    if (found_.effect) return;
    Fact when = (first.when ^ second.when) & care_;
    if (when.is_false()) when = TextsDiffer(first, second) & care_;
    if (!when.is_false())
      found_.effect = {when, {run.PlaceOf(first), "this would do something else"}, order_};
  }

  const cmake::Project& before_;
  const cmake::Project& after_;
  const cmake::Requests& requests_;
  Run old_;
  Run new_;
  Fact care_;
  size_t order_ = 0;
  CmakeDifferences found_;
};

}  // namespace

CmakeDifferences CompareCmakeRuns(const cmake::Project& before, const CmakeRemoval& removal,
                                  const FileEdits& edits, const cmake::Project& after,
                                  const cmake::Requests& requests) {
  return Comparer(before, edits, after, requests).Compare(removal);
}

std::string Witness(Fact when, const cmake::Requests& requests, const PlatformTable& table,
                    Diagram& diagram) {
  // What a reader can try comes before what depends on the machine.
  const auto avoid = [&](Fact unusual) {
    const bool is_needed = (when & !unusual).is_false();
    when &= is_needed ? unusual : !unusual;
    return is_needed;
  };
  std::vector<std::string> conditions;
  const std::set<int> variables = when.Variables();
  for (auto variable = variables.rbegin(); variable != variables.rend(); ++variable) {
    if (!diagram.IsUnknown(*variable) || !avoid(diagram.Variable(*variable))) continue;
    const std::string& key = diagram.KeyOf(*variable);
    const bool is_variable =
        !cmake::IsKnown(key) && cmake::Readable(key) == cmake::SourceOfUnknown(key);
    AddOnce(conditions, key.empty() ? "some checks of the machine turn out otherwise"
                                    : cmake::Readable(key) + (is_variable ? " is true" : ""));
  }
  std::vector<std::string> parts;
  const int row = std::countr_zero(when.Possible());
  when &= diagram.On(PlatformSet{1} << row);
  const bool by_variable = avoid(requests.by_variable);
  const bool is_subproject = avoid(requests.is_subproject);
  std::vector<std::string> flags;
  for (const auto& [name, request] : requests.by_name) {
    if (!variables.contains(request.is_given.variable()) &&
        !variables.contains(request.is_on.variable()))
      continue;
    if (!avoid(request.is_given)) continue;
    const std::string value =
        request.is_text ? TakeValueOf(name, conditions) : (avoid(request.is_on) ? "ON" : "OFF");
    flags.push_back(by_variable ? absl::StrCat("set(", name, " ", value, ")")
                                : absl::StrCat("-D", name, "=", value));
  }
  if (!flags.empty()) parts.push_back("with " + absl::StrJoin(flags, " "));
  if (is_subproject) parts.emplace_back("as a subproject");
  if (row != 0) {
    const Platform platform = PlatformAt(table, row);
    parts.push_back(platform == Platform() ? "on an unlisted platform"
                                           : "on " + table.NameOf(platform));
  }
  constexpr size_t kMostConditions = 2;
  if (conditions.size() > kMostConditions) conditions = {conditions[0], "more"};
  if (!conditions.empty()) parts.push_back("where " + ListInWords(conditions));
  return parts.empty() ? "with the defaults" : absl::StrJoin(parts, ", ");
}

}  // namespace tfconfig::adopt
