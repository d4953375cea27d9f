#include "engine/configure/values.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/path.h"
#include "engine/base/quoting.h"
#include "engine/base/version_text.h"

namespace tfconfig {
namespace {

using Relation = Comparison::Relation;

bool IsOnDisk(SettingType type) {
  return type == SettingType::kFolder || type == SettingType::kProgram;
}

std::string TextOf(const Query& query) {
  std::vector<std::string> parts = {query.detector == nullptr ? "look" : query.detector->name};
  const auto add = [&](string_view name, const std::string& value) {
    if (!value.empty()) parts.push_back(absl::StrCat(name, "=", value));
  };
  add("named", query.named);
  add("default", query.preferred);
  add("in", query.basis ? query.basis->value : "");
  for (const auto& [name, value] : query.inputs) add(name, value);
  return absl::StrJoin(parts, " ");
}

}  // namespace

SettingValues::SettingValues(const Catalogue& catalogue, Configuration solution, Platform host,
                             PathRules rules)
    : catalogue_(&catalogue),
      solution_(std::move(solution)),
      host_(host),
      rules_(std::move(rules)),
      values_(catalogue.settings.size()) {}

std::optional<Query> SettingValues::Begin(SettingId id, std::optional<Given> given,
                                          Diagnostics& diagnostics) {
  const Setting& setting = catalogue_->settings.all[id];
  SettingValue& value = values_[id] = {.applies = Holds(setting.when)};
  if (!value.applies) return std::nullopt;
  value.given = std::move(given);
  if (const Selection* selection = catalogue_->SelectionOfSetting(id);
      selection != nullptr && !value.given) {
    const std::optional<std::string> text = ValueOf(*catalogue_, *selection, solution_);
    value.default_location = tfconfig::DefaultOf(*catalogue_, *selection, solution_).when.location;
    const bool is_solved = SwitchedValue(*selection, solution_) != nullptr;
    Settle(id, text, !text ? Source::kNone : is_solved ? Source::kSolved : Source::kDefault);
    return std::nullopt;
  }
  const bool is_given = value.given && !(value.given->value.empty() && setting.keeps_empty);
  Query query{.named = is_given ? value.given->value : "",
              .preferred = is_given ? "" : DefaultOf(id, diagnostics),
              .setting = setting.name};
  if (!query.preferred.empty()) {
    Settle(id, query.preferred, Source::kDefault);
  } else {
    Settle(id, value.given ? std::optional(value.given->value) : std::nullopt,
           value.given ? value.given->source : Source::kNone);
  }

  if (setting.detector != nullptr && Holds(setting.detect_when)) {
    query.detector = setting.detector;
    for (const auto& [name, input] : setting.inputs)
      query.inputs[name] = Expand(input).value_or("");
    if (const auto basis = BasisOf(id)) query.basis = values_[*basis].detection;
  } else if (!IsOnDisk(setting.type) ||
             (is_given ? IsAbsolutePath(query.named) : query.preferred.empty())) {
    return std::nullopt;
  }
  value.query = TextOf(query);
  value.is_pending = true;
  if (!is_given) Settle(id, std::nullopt, Source::kNone);
  return query;
}

void SettingValues::Finish(SettingId id, std::optional<Detection> detection) {
  SettingValue& value = values_[id];
  value.is_pending = false;
  value.detection = std::move(detection);
  if (!value.detection) return;
  Source source = value.detection->how.empty() ? Source::kDefault : Source::kDetected;
  if (value.given && !value.given->value.empty()) source = value.given->source;
  Settle(id, value.detection->value, source);
}

std::string SettingValues::DefaultOf(SettingId id, Diagnostics& diagnostics) {
  const Setting& setting = catalogue_->settings.all[id];
  for (const Case& candidate : setting.defaults) {
    const std::optional<std::string> text = Expand(candidate.value);
    if (!text || !Holds(candidate.when)) continue;
    if (text->empty()) return "";
    values_[id].default_location = candidate.value.location;
    ValueOrFault read = ReadSettingValue(setting, *text, rules_);
    if (read.fault) {
      diagnostics
          .Error("bad-value", candidate.value.location,
                 absl::StrCat("the default of ", setting.name, ": ", read.fault->message),
                 read.fault->hint)
          .role = Role::kBadValue;
    }
    return std::move(read.value);
  }
  return "";
}

void SettingValues::Settle(SettingId id, std::optional<std::string> text, Source source) {
  const Setting& setting = catalogue_->settings.all[id];
  for (const Case& addition : setting.additions) {
    if (!Holds(addition.when)) continue;
    const std::string items =
        absl::StrCat(text.value_or(""), ",", Expand(addition.value).value_or(""));
    text = ReadSettingValue(setting, items, rules_).value;
    if (source == Source::kNone) source = Source::kDefault;
  }
  values_[id].text = std::move(text);
  values_[id].source = source;
}

std::optional<SettingId> SettingValues::BasisOf(SettingId id) const {
  const std::vector<Setting>& settings = catalogue_->settings.all;
  if (settings[id].detector == nullptr) return std::nullopt;
  for (SettingId earlier = id - 1; earlier >= 0; --earlier) {
    const Detector* detector = settings[earlier].detector;
    const SettingValue& value = values_[earlier];
    // A default is the catalogue's word, and no detector may run what a catalogue names.
    if (detector != nullptr && detector->name == settings[id].detector->basis &&
        !value.query.empty() && value.source != Source::kDefault) {
      return earlier;
    }
  }
  return std::nullopt;
}

bool SettingValues::Holds(const Guard& guard) const {
  return guard.condition.Holds([&](Binding test) {
    const Term term = Term::Of(test);
    return term.kind == Term::Kind::kComparison ? Compare(catalogue_->settings.comparisons[term.id])
                                                : tfconfig::Holds(*catalogue_, term, solution_);
  });
}

std::optional<SettingId> SettingValues::GivenIn(const Guard& guard) const {
  for (const int id : IdsIn(guard.condition, Term::Kind::kComparison)) {
    const SettingId setting = catalogue_->settings.comparisons[id].subject.setting;
    if (setting != Reference::kHost && values_[setting].given) return setting;
  }
  return std::nullopt;
}

std::vector<const Effect*> SettingValues::Effects() const {
  std::vector<const Effect*> effects;
  for (const Effect& effect : catalogue_->settings.effects) {
    if (Holds(effect.when)) effects.push_back(&effect);
  }
  return effects;
}

SettingType SettingValues::TypeOf(const Reference& reference) const {
  if (reference.setting == Reference::kHost ||
      !(reference.fact.empty() || reference.fact == kGivenFact)) {
    return SettingType::kText;
  }
  return catalogue_->settings.all[reference.setting].type;
}

std::optional<std::string> SettingValues::Lookup(const Reference& reference) const {
  if (reference.setting == Reference::kHost) {
    const PlatformTable& table = catalogue_->platforms;
    if (reference.fact == "os") return table.OsName(host_);
    return host_.cpu == Platform::kOther ? "other" : table.cpus[host_.cpu].name;
  }
  const SettingValue& value = values_[reference.setting];
  if (!value.text || reference.fact.empty()) return value.text;
  if (reference.fact == kGivenFact) {
    return value.source < Source::kDetected ? value.text : std::nullopt;
  }
  Facts facts = FactsOfValue(catalogue_->settings.all[reference.setting].type, *value.text);
  if (value.detection) facts.insert(value.detection->facts.begin(), value.detection->facts.end());
  const std::string& fact = facts[reference.fact];
  return fact.empty() ? std::nullopt : std::optional(fact);
}

bool SettingValues::Compare(const Comparison& comparison) const {
  const std::optional<std::string> text = Lookup(comparison.subject);
  const std::string& operand = comparison.operand;
  const SettingType type = TypeOf(comparison.subject);
  if (!text || (text->empty() && type != SettingType::kFlags)) {
    return comparison.relation == Relation::kUnequal;
  }
  const Relation relation = comparison.relation;
  if (relation == Relation::kIsSet)
    return !IsOnOrOff(type) || !comparison.subject.fact.empty() || *text == "1";
  if (relation == Relation::kHas)
    return Contains(ItemsOf(type == SettingType::kFlags ? type : SettingType::kList, *text),
                    operand);
  if (const auto a = ParseNumber(*text), b = ParseNumber(operand); a && b)
    return Satisfies(static_cast<int>(*a > *b) - static_cast<int>(*a < *b), relation);
  if (IsVersion(*text) && IsVersion(operand))
    return Satisfies(CompareVersions(*text, operand), relation);
  return relation == (*text == operand ? Relation::kEqual : Relation::kUnequal);
}

std::optional<std::string> SettingValues::Expand(const Template& text, Reader reader) const {
  std::string expanded;
  for (const auto& [literal, reference] : text.parts) {
    expanded += literal;
    if (!reference) continue;
    const std::optional<std::string> value = Lookup(*reference);
    if (!value) return std::nullopt;
    const SettingType type = TypeOf(*reference);
    if (type != SettingType::kFlags) {
      expanded += absl::StrJoin(ItemsOf(type, *value), reader == Reader::kCmake ? ";" : ",");
    } else if (reader == Reader::kCmake && rules_.is_windows) {
      // CMake puts flags on a command line as they are, and there a single quote is a letter.
      expanded += absl::StrJoin(Mapped(ItemsOf(type, *value), WindowsWord), " ");
    } else {
      expanded += *value;
    }
  }
  return expanded;
}

std::optional<std::vector<std::string>> SettingValues::ExpandWord(const Template& word) const {
  std::vector<std::string> words = {""};
  bool has_repeated = false;
  for (const auto& [literal, reference] : word.parts) {
    const std::optional<std::string> value = reference ? Lookup(*reference) : "";
    if (!value) return std::nullopt;
    const bool repeats = reference && TypeOf(*reference) == SettingType::kFlags &&
                         !std::exchange(has_repeated, true);
    std::vector<std::string> longer;
    for (const std::string& start : words) {
      for (const std::string& item :
           ItemsOf(repeats ? SettingType::kFlags : SettingType::kText, *value)) {
        longer.push_back(absl::StrCat(start, literal, item));
      }
    }
    words = std::move(longer);
  }
  return words;
}

std::string SettingValues::ExpandMessage(const Template& text) const {
  std::string message;
  for (const auto& [literal, reference] : text.parts) {
    absl::StrAppend(&message, literal, reference ? Lookup(*reference).value_or("nothing") : "");
  }
  return message;
}

std::string SettingValues::ExplainComparisons(const Guard& guard) const {
  const Settings& settings = catalogue_->settings;
  std::vector<std::string> parts;
  for (const int id : IdsIn(guard.condition, Term::Kind::kComparison)) {
    const Reference& subject = settings.comparisons[id].subject;
    AddOnce(parts,
            absl::StrCat(settings.NameOf(subject), " is ", Lookup(subject).value_or("not set")));
  }
  return ListInWords(parts);
}

}  // namespace tfconfig
