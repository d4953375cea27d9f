// Turns the facts about each option into a feature's default, platforms, requires and conflicts.
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/builds/phrase.h"
#include "engine/import/features.h"

namespace tfconfig::importer {
namespace {

using options::Option;

std::set<std::string> NamesWithSettings(const options::Survey& survey) {
  std::set<std::string> names;
  for (const auto& entry : survey.bazel.platform_settings) names.insert(entry.first);
  return names;
}

class ConditionWriter {
 public:
  ConditionWriter(options::Survey& survey, const std::vector<Origin>& origins, Draft& draft)
      : survey_(survey),
        diagram_(survey.diagram),
        draft_(draft),
        phraser_(diagram_, survey.table, NamesWithSettings(survey),
                 [this](int variable) { return FeatureOf(variable).name; }),
        named_by_(draft.features.size()),
        is_written_(draft.features.size()) {
    for (const Origin& origin : origins) {
      for (const Option* option : {origin.bazel, origin.cmake}) {
        if (option != nullptr) origins_[option->self.variable()] = &origin;
      }
    }
  }

  void Write(const Origin& origin) {
    origin_ = &origin;
    is_written_[origin.feature] = true;
    dependents_.reset();
    const Option& leader = origin.leader();
    diagram_.WorkOn(leader.at);
    const Fact exactly_available = Unified(leader.available);
    const bool leads_in_cmake = &leader == origin.cmake;
    if (leads_in_cmake) NoteUnknowns(exactly_available, "CMake also limits it by ");
    Fact available = exactly_available.Perhaps();
    if (available.is_false()) {
      Doubt(leader,
            "CMake never has it on for a platform of the table, so its default and limits are not "
            "known");
      return;
    }
    if (!leads_in_cmake && origin.cmake != nullptr) available &= LimitsFromCmake();
    if (origin.pair != nullptr) {
      if (const std::string difference = survey_.DefaultsInWords(*origin.pair);
          !difference.empty()) {
        Doubt(*origin.cmake,
              absl::StrCat("it is ", difference, "; ", leads_in_cmake ? "CMake" : "Bazel",
                           "'s default was taken"));
      }
    }
    if (origin.is_opposite() && !origin.bazel->available.is_true())
      Doubt(*origin.bazel, "Bazel limits its opposite, which the catalogue does not say");
    WriteLimits(available);

    const Fact forced =
        origin.cmake != nullptr ? Unified(origin.cmake->forced_on).Surely() : Fact();
    Fact wanted = Unified(leader.default_on) | (leads_in_cmake ? forced : Fact());
    const Fact may_be_on = (wanted & exactly_available).Perhaps();
    const Fact is_in_doubt = may_be_on & ((!wanted) & exactly_available).Perhaps();
    NoteUnknowns(wanted & is_in_doubt, "its default was guessed, as it depends on ");
    wanted = WithoutCycles(is_in_doubt.Choose(wanted.Usually(), may_be_on), "default");
    const std::string text = Phrase(wanted, available, "default");
    feature().default_on = text == "false" ? "" : text;
    if (!forced.is_false()) WriteForcing(forced, leads_in_cmake);
  }

  void WriteRule(const options::Rule& rule) {
    diagram_.WorkOn(rule.at);
    if (const std::optional<std::string> text = phraser_.Phrase(Unified(rule.holds).Perhaps())) {
      if (*text != "true") draft_.rules.push_back({*text, rule.message});
    } else {
      draft_.left_out.push_back(
          {rule.at, "the condition of this error is too long to write as a rule"});
    }
  }

 private:
  DraftFeature& feature() { return draft_.features[origin_->feature]; }
  DraftFeature& FeatureOf(int variable) { return draft_.features[origins_.at(variable)->feature]; }

  void Doubt(const Option& option, std::string text) {
    feature().doubts.push_back({option.at, std::move(text)});
  }

  // With one variable for both options of a pair.
  Fact Unified(Fact fact) const {
    return fact.Substituted([&](int variable) {
      if (diagram_.IsUnknown(variable)) return diagram_.Variable(variable);
      const auto origin = origins_.find(variable);
      if (origin == origins_.end()) return Fact();
      const Fact self = origin->second->leader().self;
      return origin->second->is_opposite() && variable != self.variable() ? !self : self;
    });
  }

  Fact DefaultOf(int variable) const {
    const Origin& origin = *origins_.at(variable);
    const Option* leader = &origin.leader();
    const Fact state = leader == origin.bazel
                           ? survey_.bazel_defaults[leader - survey_.bazel.options.data()]
                           : survey_.cmake_defaults[leader - survey_.cmake.options.data()];
    return state.Usually();
  }

  void NoteUnknowns(Fact fact, string_view start) {
    constexpr size_t kMost = 4;
    std::vector<std::string> names;
    for (const int variable : fact.Variables()) {
      const std::string& name = diagram_.NameOf(variable);
      if (diagram_.IsUnknown(variable) && !name.empty() && names.size() < kMost &&
          !Contains(names, name))
        names.push_back(name);
    }
    if (!names.empty()) Doubt(origin_->leader(), absl::StrCat(start, ListInWords(names)));
  }

  // As much of them as leaves Bazel's default builds as they are.
  Fact LimitsFromCmake() {
    const Option& cmake = *origin_->cmake;
    const Fact all = Unified(cmake.available).With(origin_->bazel->self.variable(), true);
    const Fact limits = all.Perhaps();
    NoteUnknowns(all, "CMake also limits it by ");
    const Fact is_on = DefaultOf(origin_->bazel->self.variable());
    const auto is_harmless = [&](Fact limit) {
      return !limit.is_false() &&
             is_on.Implies(limit.Substituted([&](int other) { return DefaultOf(other); }));
    };
    if (is_harmless(limits)) return limits;
    const Fact platforms = diagram_.On(limits.Possible());
    const Fact kept = is_harmless(platforms) ? platforms : Fact::Constant(true);
    Doubt(cmake, limits.is_false()
                     ? "CMake has it on no platform of the table"
                     : absl::StrCat("only CMake limits it to: ",
                                    phraser_.Phrase(limits, kept).value_or("(too long to write)")));
    return kept;
  }

  // The features whose conditions lead to the one being written.
  std::vector<bool> Dependents() const {
    std::vector<bool> found(named_by_.size());
    for (std::vector<size_t> pending = {origin_->feature}; !pending.empty();) {
      const size_t next = pending.back();
      pending.pop_back();
      for (const size_t other : named_by_[next]) {
        if (!found[other]) pending.push_back(other);
        found[other] = true;
      }
    }
    return found;
  }

  bool WouldBeCycle(int variable) {
    const size_t other = origins_.at(variable)->feature;
    if (other == origin_->feature) return true;
    // One that is written later names nothing yet.
    if (!is_written_[other]) return false;
    if (!dependents_) dependents_ = Dependents();
    return (*dependents_)[other];
  }

  Fact WithoutCycles(Fact fact, string_view key) {
    for (const int variable : fact.Variables()) {
      if (!WouldBeCycle(variable)) {
        named_by_[origins_.at(variable)->feature].push_back(origin_->feature);
        continue;
      }
      fact = fact.With(variable, true) | fact.With(variable, false);
      Doubt(origin_->leader(),
            absl::StrCat("its '", key, "' should also name ", FeatureOf(variable).name,
                         ", but that would be a cycle"));
    }
    return fact;
  }

  std::string Phrase(Fact fact, Fact care, string_view key) {
    const std::optional<std::string> text = phraser_.Phrase(fact, care);
    if (!text)
      Doubt(origin_->leader(),
            absl::StrCat("its '", key, "' is too long to write, and was left out"));
    return text.value_or("");
  }

  // Narrows `available` to what was written under platforms and requires.
  void WriteLimits(Fact& available) {
    const Fact own_default = DefaultOf(origin_->leader().self.variable());
    for (const int variable : available.Variables()) {
      if (!available.Implies(!diagram_.Variable(variable))) continue;
      // Between two defaults, `requires: not` says which gives way.
      const bool both_are_wanted =
          !origin_->leader().default_on.is_false() && !DefaultOf(variable).is_false();
      if (both_are_wanted && !WouldBeCycle(variable) && own_default.Implies(!DefaultOf(variable)))
        continue;
      if (!Contains(FeatureOf(variable).conflicts, feature().name))
        feature().conflicts.push_back(FeatureOf(variable).name);
      available = available.With(variable, false);
    }
    available = WithoutCycles(available, "requires");
    const Fact platforms = diagram_.On(available.Possible());
    if (!platforms.is_true())
      feature().platforms = Phrase(platforms, Fact::Constant(true), "platforms");
    if (available != platforms) feature().requirement = Phrase(available, platforms, "requires");
  }

  void WriteForcing(Fact forced, bool leads_in_cmake) {
    const std::string when = phraser_.Phrase(forced).value_or("");
    if (!leads_in_cmake || when.empty() || when == "true") {
      return Doubt(*origin_->cmake,
                   absl::StrCat("CMake turns it on whatever it is set to",
                                when.empty() || when == "true" ? "" : ", if: " + when));
    }
    const bool is_one_word = when.find(' ') == std::string::npos;
    draft_.rules.push_back(
        {absl::StrCat(is_one_word ? when : "(" + when + ")", " implies ", feature().name)});
  }

  options::Survey& survey_;
  Diagram& diagram_;
  Draft& draft_;
  Phraser phraser_;
  std::map<int, const Origin*> origins_;       // By the variable of either option.
  std::vector<std::vector<size_t>> named_by_;  // For each feature, those whose conditions name it.
  std::vector<bool> is_written_;
  const Origin* origin_ = nullptr;  // The one being written.
  std::optional<std::vector<bool>> dependents_;
};

// The generated files are to follow the settings that the project's selects do.
void AddPlatformSettings(const options::Survey& survey, const DraftFeature& feature, Draft& draft) {
  for (const std::string* condition :
       {&feature.default_on, &feature.platforms, &feature.requirement}) {
    ForEachIdentifier(*condition, [&](string_view name) {
      const auto setting = survey.bazel.platform_settings.find(std::string(name));
      if (setting != survey.bazel.platform_settings.end()) draft.platform_settings.insert(*setting);
    });
  }
}

}  // namespace

void AddConditions(options::Survey& survey, const std::vector<Origin>& origins, Draft& draft) {
  ConditionWriter writer(survey, origins, draft);
  for (const Origin& origin : origins) {
    writer.Write(origin);
    AddPlatformSettings(survey, draft.features[origin.feature], draft);
  }
  for (const options::Rule& rule : survey.cmake.rules) writer.WriteRule(rule);
}

}  // namespace tfconfig::importer
