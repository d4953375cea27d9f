#include "engine/lint/cmake_witness.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/base/words.h"
#include "engine/builds/cmake/condition.h"
#include "engine/builds/cmake/vocabulary.h"

namespace tfconfig::lint {
namespace {

constexpr int kNoWay = INT32_MAX / 2;

std::string FirstWordOf(string_view name) {
  const std::vector<std::string> words = WordsOf(name);
  return words.empty() ? "" : words[0];
}

// The fewest variables that must be true for the fact to hold.
int CostOf(Fact fact, absl::flat_hash_map<Fact, int>& known) {
  const int variable = fact.variable();
  if (variable == Fact::kNoVariable) return fact.is_false() ? kNoWay : 0;
  if (const auto found = known.find(fact); found != known.end()) return found->second;
  const int cost = std::min(CostOf(fact.With(variable, false), known),
                            1 + CostOf(fact.With(variable, true), known));
  return known[fact] = cost;
}

std::set<int> FewestTrue(Fact fact) {
  absl::flat_hash_map<Fact, int> known;
  std::set<int> chosen;
  for (int variable = 0; (variable = fact.variable()) != Fact::kNoVariable;) {
    const bool is_needed = CostOf(fact.With(variable, false), known) > CostOf(fact, known);
    if (is_needed) chosen.insert(variable);
    fact = fact.With(variable, is_needed);
  }
  return chosen;
}

}  // namespace

CmakeWitnessFinder::CmakeWitnessFinder(const cmake::Project& project, Diagram& diagram,
                                       const PlatformTable& table, const MentionIndex& text,
                                       const MentionIndex& other_text,
                                       const std::vector<Platform>& offered)
    : project_(project),
      diagram_(diagram),
      table_(table),
      other_text_(other_text),
      own_prefixes_{FirstWordOf(project.name)} {
  for (const cmake::CacheEntry& option : project.options) {
    knobs_[option.chosen.variable()] = {option.name, "", option.default_on, true};
    if (!option.is_boolean) text_options_[option.name] = &option;
    own_prefixes_.insert(FirstWordOf(option.name));
  }
  for (const cmake::Supplier& supplier : project.inventory.suppliers) {
    has_foreign_code_ |= supplier.kind != cmake::Supplier::Kind::kTarget;
    for (std::string& word : WordsOf(supplier.name)) foreign_prefixes_.insert(std::move(word));
  }
  AddRows(text, offered);
  if (!project.oldest_cmake.empty())
    is_oldest_ = NewKnob({"", absl::StrCat("under CMake ", project.oldest_cmake)});
  const cmake::Machine& machine = project.machine;
  const Fact on_windows = diagram.On(PlatformsNamed(table, "windows"));
  stand_ins_[machine.is_subproject.variable()] = NewKnob({"", "as a subproject"});
  stand_ins_[machine.has_clang.variable()] = NewKnob({"", "built by Clang"}) & !on_windows;
  if (text.Has("MINGW"))
    stand_ins_[machine.has_gcc.variable()] = NewKnob({"", "built by MinGW"}) & on_windows;
}

// A project shows that it builds for a system or a CPU by testing for it.
void CmakeWitnessFinder::AddRows(const MentionIndex& text, const std::vector<Platform>& offered) {
  const auto is_named = [&](const PlatformPart& part) {
    const auto is_mentioned = [&](const std::string& name) { return text.Has(name); };
    return std::ranges::any_of(part.cmake_names, is_mentioned) ||
           (part.name == "windows" && (text.Has("WIN32") || text.Has("MSVC"))) ||
           (part.name == "macos" && text.Has("APPLE")) ||
           (part.built_on != part.name && text.Has(absl::AsciiStrToUpper(part.name)));
  };
  std::set<int> seen;
  for (const PlatformRow& row : table_.rows) {
    const PlatformPart& system = table_.SystemOf(row.platform);
    const bool is_usual = seen.insert(row.platform.os).second || row.is_usual;
    const bool is_desktop = system.name == "windows" || system.name == "macos";
    std::optional<Severity> weight;
    if (Contains(offered, row.platform) || (is_usual && system.name == "linux")) {
      weight = Severity::kError;
    } else if (is_usual && is_named(system)) {
      weight = is_desktop ? Severity::kError : Severity::kWarning;
    } else if (system.name == "linux" && is_named(table_.cpus[row.platform.cpu])) {
      weight = Severity::kWarning;
    }
    const auto is_it = [&](Platform platform) { return platform == row.platform; };
    if (weight)
      rows_.push_back({row.platform, diagram_.On(PlatformsWhere(table_, is_it)), *weight});
  }
}

bool CmakeWitnessFinder::IsLeftToUser(const std::string& variable) const {
  if (text_options_.contains(variable) || variable == "CMAKE_BUILD_TYPE" ||
      variable == "BUILD_SHARED_LIBS")
    return true;
  // Another project may include(CTest), which declares it.
  if (variable == "BUILD_TESTING")
    return !Contains(project_.inventory.suppliers, cmake::Supplier::Kind::kProject,
                     &cmake::Supplier::kind);
  if (!IsIdentifier(variable) || cmake::MayComeFromOutside(variable) ||
      project_.inventory.foreign_words.contains(variable) ||
      (has_foreign_code_ && other_text_.Has(variable)))
    return false;
  const std::string prefix = FirstWordOf(variable);
  const bool looks_local = !absl::StrContains(variable, '_') && !foreign_prefixes_.contains(prefix);
  return !has_foreign_code_ || looks_local ||
         (own_prefixes_.contains(prefix) &&
          (prefix == FirstWordOf(project_.name) || !foreign_prefixes_.contains(prefix)));
}

Fact CmakeWitnessFinder::NewKnob(Knob knob) {
  const Fact is_on = diagram_.NewOption(knob.variable);
  knobs_[is_on.variable()] = std::move(knob);
  return is_on;
}

const CmakeWitnessFinder::Values& CmakeWitnessFinder::ValuesOf(const std::string& variable) {
  constexpr size_t kMostValues = 12;
  const auto [entry, is_new] = values_.try_emplace(variable);
  if (!is_new) return entry->second;
  const auto option = text_options_.find(variable);
  std::vector<std::string> texts = cmake::ValuesOfVariable(variable);
  if (option != text_options_.end() && texts.empty()) texts = option->second->choices;
  const bool is_offered = !texts.empty() || variable == "BUILD_SHARED_LIBS";
  if (texts.empty()) {
    for (const auto& [unknown, question] : project_.inventory.questions) {
      if (!cmake::IsKnown(question.left) && cmake::Readable(question.left) == variable &&
          question.test == "STREQUAL" && IsWord(question.right, "-.+"))
        AddOnce(texts, question.right);
    }
    if (texts.empty() && (option == text_options_.end() || !option->second->is_path))
      texts.emplace_back("ON");
  }
  texts.resize(std::min(texts.size(), kMostValues));
  Fact is_taken;
  for (const std::string& text : texts) {
    const Fact is_given = NewKnob({variable, text, {}, is_offered});
    entry->second.emplace_back(text, is_given & !is_taken);
    is_taken |= is_given;
  }
  return entry->second;
}

// An unknown that only the user decides is the answer for each value that is worth giving.
Fact CmakeWitnessFinder::StandInFor(int unknown) {
  const Fact itself = diagram_.Variable(unknown);
  if (diagram_.IsBasic(unknown)) return {};
  const auto asked = project_.inventory.questions.find(unknown);
  const cmake::Question* question =
      asked != project_.inventory.questions.end() ? &asked->second : nullptr;
  const std::string name = question != nullptr
                               ? cmake::SourceOfUnknown(question->left + question->right)
                               : diagram_.NameOf(unknown);
  const std::string hole = cmake::UnknownText(name);
  const std::string key = diagram_.KeyOf(unknown);
  const auto answer = [&](const std::string& value) -> Fact {
    if (question == nullptr)
      return Fact::Constant(key == name || cmake::AsConstant(value).value_or(true));
    if (question->test == "DEFINED") return Fact::Constant(true);
    Budget budget;
    const auto filled = [&](const std::string& text) {
      return absl::StrReplaceAll(
          text, {{hole, value},
                 {cmake::UnknownText(name, "TOUPPER"), absl::AsciiStrToUpper(value)},
                 {cmake::UnknownText(name, "TOLOWER"), absl::AsciiStrToLower(value)}});
    };
    const std::optional<bool> result =
        cmake::Compare(filled(question->left), question->test, filled(question->right), budget);
    return result ? Fact::Constant(*result) : itself;
  };
  if (question != nullptr && name == "CMAKE_VERSION")
    return is_oldest_.Choose(answer(project_.oldest_cmake), answer("3.99"));
  if (!IsLeftToUser(name) || (question == nullptr && key != hole && key != name)) return itself;
  // The name of a variable that is not set may stand for itself.
  const bool is_compared = question != nullptr && question->test != "DEFINED";
  Fact result = is_compared ? (answer("") == answer(name) ? answer("") : itself) : Fact();
  for (const auto& [value, is_given] : ValuesOf(name))
    result = is_given.Choose(answer(value), result);
  return result;
}

Fact CmakeWitnessFinder::InKnobs(Fact fact) {
  if (const auto known = in_knobs_.find(fact); known != in_knobs_.end()) return known->second;
  const Fact result = fact.Substituted([&](int variable) {
    if (!diagram_.IsUnknown(variable)) return diagram_.Variable(variable);
    const auto known = stand_ins_.find(variable);
    return known != stand_ins_.end() ? known->second : stand_ins_[variable] = StandInFor(variable);
  });
  return in_knobs_[fact] = result;
}

// In the result, the variable of an option means that it is not at its default.
Fact CmakeWitnessFinder::InChanges(Fact fact) {
  return fact.Substituted([&](int variable) {
    const auto [entry, is_new] = in_changes_.try_emplace(variable, diagram_.Variable(variable));
    if (is_new && knobs_.contains(variable))
      entry->second = entry->second ^ InChanges(InKnobs(knobs_[variable].default_on).Usually());
    return entry->second;
  });
}

Fact CmakeWitnessFinder::Settled(Fact fact, const Row& row, const std::set<int>& changed) {
  return row.is_there & fact.Substituted([&](int variable) {
    if (!knobs_.contains(variable)) return diagram_.Variable(variable);
    Fact value = InChanges(diagram_.Variable(variable));
    while (value.variable() != Fact::kNoVariable)
      value = value.With(value.variable(), changed.contains(value.variable()));
    return Fact::Constant(!(value & row.is_there).is_false());
  });
}

// A project may have hundreds of refusals, so each counts only once a solution has run into it.
std::optional<Witness> CmakeWitnessFinder::Find(Fact is_reached, Fact is_wrong) {
  constexpr int kMostRefusals = 30;
  if ((is_reached & is_wrong).is_false()) return std::nullopt;
  const Fact reached = InKnobs(is_reached);
  const Fact fault = reached & (InKnobs(is_wrong) | !reached).Surely();
  if (const auto known = known_.find(fault); known != known_.end()) return known->second;
  const std::set<int> asked = fault.Variables();
  Fact refused;
  for (int round = 0; round < kMostRefusals; ++round) {
    const std::optional<Solution> solution = Solve(fault, refused);
    if (!solution) break;
    const auto stops_it =
        std::ranges::find_if(project_.refusals, [&](const cmake::Refusal& refusal) {
          return solution->rest.Implies(
              Settled(InKnobs(refusal.when), *solution->row, solution->changed));
        });
    if (stops_it == project_.refusals.end()) return known_[fault] = solution->witness;
    // It holds whatever the machine has of what the fault does not ask for.
    const Fact when = InKnobs(stops_it->when);
    std::set<int> free = when.Variables();
    std::erase_if(free, [&](int one) { return !diagram_.IsUnknown(one) || asked.contains(one); });
    refused |= !(!when).Without(free);
  }
  return known_[fault] = std::nullopt;
}

std::optional<CmakeWitnessFinder::Solution> CmakeWitnessFinder::Solve(Fact fault, Fact refused) {
  const Fact accepted = fault & !refused;
  if (accepted.is_false()) return std::nullopt;
  std::optional<Solution> sure =
      Cheapest((fault | refused).Surely() & accepted.Perhaps(), accepted, Severity::kError);
  if (sure) return sure;
  // Else the unknowns are taken as usual, and then searches of the machine may go either way.
  // Nothing is assumed of what a comparison with their results gives.
  for (const bool finds_things : {false, true}) {
    std::set<int> unassumed;
    const Fact assumed = accepted.Substituted([&](int variable) {
      const auto question = project_.inventory.questions.find(variable);
      const bool is_asked = question != project_.inventory.questions.end();
      const bool is_comparison = is_asked && question->second.test != "DEFINED" &&
                                 diagram_.NameOf(variable) != cmake::kCompilerVersion;
      if (is_comparison || diagram_.IsOpaque(variable) ||
          (finds_things && diagram_.IsBlur(variable)))
        unassumed.insert(variable);
      const bool is_search = finds_things && !is_asked && !cmake::IsKnown(diagram_.KeyOf(variable));
      return !diagram_.IsUnknown(variable) || is_search || unassumed.contains(variable)
                 ? diagram_.Variable(variable)
                 : Fact();
    });
    const Fact likely = !(!assumed).Without(unassumed);
    std::optional<Solution> found = Cheapest(likely.Perhaps(), likely, Severity::kWarning);
    if (found && found->witness.circumstances.empty())
      found->witness.circumstances.emplace_back("if the checks of the machine go as usual");
    if (found) return found;
  }
  return std::nullopt;
}

std::optional<CmakeWitnessFinder::Solution> CmakeWitnessFinder::Cheapest(Fact fault, Fact detailed,
                                                                         Severity least) {
  const Fact changes = InChanges(fault);
  const Fact by_offers = changes.Substituted([&](int variable) {
    return knobs_[variable].is_offered ? diagram_.Variable(variable) : Fact();
  });
  std::optional<Solution> best;
  for (const Fact way : {by_offers, changes}) {
    for (const Row& row : rows_) {
      if ((way.Possible() & row.is_there.Possible()) == 0) continue;
      const std::set<int> changed = FewestTrue(way & row.is_there);
      Witness found = Present(row, changed, detailed);
      found.severity = std::max(found.severity, least);
      if (!best || found.IsSimplerThan(best->witness))
        best = {std::move(found), &row, changed, Settled(detailed, row, changed)};
      if (best->witness.cost == 0 && best->witness.severity == least) return best;
    }
  }
  return best;
}

Witness CmakeWitnessFinder::Present(const Row& row, const std::set<int>& changed, Fact detailed) {
  Witness witness{row.weight, table_.NameOf(row.platform), row.platform};
  const auto settled = [&](Fact fact) { return Settled(fact, row, changed); };
  const auto is_on = [&](int variable) { return !settled(diagram_.Variable(variable)).is_false(); };
  std::set<int> given = changed;
  // A default that depends on the machine cannot be relied on.
  for (const int variable : detailed.Variables()) {
    if (knobs_.contains(variable) &&
        settled(InKnobs(knobs_[variable].default_on)).variable() != Fact::kNoVariable)
      given.insert(variable);
  }
  for (const int variable : given) {
    const Knob& knob = knobs_[variable];
    if (!knob.is_offered) witness.severity = std::max(witness.severity, Severity::kWarning);
    if (knob.variable.empty()) {
      witness.circumstances.push_back(knob.text);
    } else {
      witness.flags.push_back(
          absl::StrCat("-D", knob.variable, "=",
                       knob.text.empty() ? (is_on(variable) ? "ON" : "OFF") : knob.text));
    }
  }
  for (const int unknown : FewestTrue(settled(detailed)))
    AddOnce(witness.circumstances, absl::StrCat("if ", diagram_.NameOf(unknown), " is true"));
  witness.cost = given.size();
  if (witness.cost > 1) witness.severity = std::max(witness.severity, Severity::kWarning);
  const auto switches_off = [&](string_view kind) {
    return std::ranges::any_of(witness.flags, [&](const std::string& flag) {
      return absl::StrContains(flag, kind) && flag.ends_with("=OFF");
    });
  };
  // That asks for no library at all.
  if (switches_off("SHARED") && switches_off("STATIC")) witness.severity = Severity::kNote;
  return witness;
}

}  // namespace tfconfig::lint
