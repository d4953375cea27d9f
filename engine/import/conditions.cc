#include "engine/import/conditions.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/version_text.h"
#include "engine/base/words.h"

namespace tfconfig::importer {
namespace {

// By CMake's ID for them.
const std::vector<std::string> kFamilies[] = {
    {"gcc"}, {"clang", "clang_cl"}, {"apple_clang"}, {"msvc"}};

std::set<int> UnknownsIn(Fact fact, const Diagram& diagram) {
  std::set<int> variables = fact.Variables();
  std::erase_if(variables, [&](int variable) { return !diagram.IsUnknown(variable); });
  return variables;
}

cmake::Lookup LookupOfVariable(const std::string& name) { return {name, {.variable = name}}; }

bool IsSameTest(const Probe& first, const Probe& second) {
  return first.TestsIn(BuildSystem::kCmake) == second.TestsIn(BuildSystem::kCmake);
}

// An entry for a system that the catalogue names already would change what its conditions mean.
bool MayDefine(const Catalogue* catalogue, const std::string& name) {
  if (catalogue == nullptr) return true;
  const auto system = FindPart(catalogue->platforms.systems, name);
  if (!system) return false;
  const PlatformPart& part = catalogue->platforms.systems[*system];
  return part.config_setting.empty() && part.cmake_names.size() == 1 &&
         std::ranges::none_of(std::array{BuildSystem::kBazel, BuildSystem::kCmake},
                              [&](BuildSystem build) {
                                const NamedPlatforms named = PlatformsNamedIn(*catalogue, build);
                                return named.systems.contains(*system) || !named.rows.empty();
                              });
}

}  // namespace

ConditionWriter::ConditionWriter(options::Survey& survey, const Intake& intake, FeatureNamer& namer,
                                 Draft& draft)
    : survey_(survey),
      diagram_(survey.diagram),
      intake_(intake),
      namer_(namer),
      draft_(draft),
      in_bazel_(diagram_.Unknown(kInBazel, kInBazel)) {
  Probe only_bazel;
  only_bazel.can_hold.cmake = false;
  AddSign(kInBazel, {.meaning = in_bazel_, .probe = {{kInBazel, only_bazel}}});
  const cmake::Machine& machine = survey.project.machine;
  AddSign("top", {.text = std::string(kTopLevelProbe), .meaning = !machine.is_subproject});
  if (machine.compilers.empty()) return;
  for (const string_view family : kCompilerFamilies)
    AddSign(std::string(family),
            {.text = std::string(family), .meaning = machine.IsOfFamily(family)});
  for (const auto& [name, holds] : machine.by_variable)
    AddSign(name, {.meaning = holds.With(machine.is_kin.variable(), false),
                   .probe = LookupOfVariable(name)});
  for (const auto& [name, holds] : survey.cmake.stand_ins)
    AddSign(name, {.meaning = holds, .reach = Reach::kVariables, .probe = LookupOfVariable(name)});
}

ConditionWriter::Sign& ConditionWriter::AddSign(const std::string& key, const Sign& sign) {
  return signs_.try_emplace(key, sign).first->second;
}

void ConditionWriter::AddFeature(const std::string& name, const options::Option* cmake,
                                 const options::Option* bazel, bool is_opposite) {
  const Fact self = (cmake != nullptr ? cmake : bazel)->self;
  features_[self.variable()] = name;
  if (cmake != nullptr && bazel != nullptr)
    unified_[bazel->self.variable()] = is_opposite ? !self : self;
}

void ConditionWriter::AddChoices(const std::string& setting, const options::TextOption& value,
                                 const std::vector<DraftSetting::Choice>& choices) {
  const Fact is_given = diagram_.Unknown(value.name, value.name);
  for (const DraftSetting::Choice& choice : choices) {
    const std::string& word = choice.spellings.cmake;
    Fact by_default;
    for (const cmake::Item& item : value.defaults) {
      if (item.text == word)
        by_default = value.defaults.size() == 1 ? value.entry->declared : item.when;
    }
    const Fact is_word = diagram_.Unknown(
        cmake::QuestionOf(cmake::UnknownText(value.name), "STREQUAL", word), value.name);
    const std::string text = absl::StrCat(setting, " == ", choice.name);
    AddSign(text, {text, setting, Unified(is_given.Choose(is_word, by_default))});
  }
}

const std::string* ConditionWriter::FeatureOf(int variable) const {
  const auto found = features_.find(variable);
  return found == features_.end() ? nullptr : &found->second;
}

Fact ConditionWriter::VariableProbe(const std::string& variable) {
  return AddSign(variable, {.meaning = diagram_.Unknown(cmake::UnknownText(variable), variable),
                            .reach = Reach::kVariables,
                            .probe = LookupOfVariable(variable)})
      .meaning;
}

Fact ConditionWriter::Unified(Fact fact) {
  return fact.Substituted([&](int variable) {
    if (unified_.contains(variable)) return unified_.at(variable);
    // A system that is not even a Unix is rare enough for a draft to pass over.
    if (!intake_.is_exact && diagram_.KeyOf(variable) == cmake::kIsBare) return Fact();
    if (diagram_.IsUnknown(variable) || features_.contains(variable))
      return diagram_.Variable(variable);
    // An option that stays hand-written.
    const std::string name = diagram_.NameOf(variable);
    const auto is_it = [&](const cmake::CacheEntry& entry) {
      return entry.chosen.variable() == variable;
    };
    return std::ranges::any_of(survey_.project.options, is_it) ? VariableProbe(name) : Fact();
  });
}

void ConditionWriter::AddSignsOf(int unknown) {
  const std::string key = diagram_.KeyOf(unknown);
  const std::string source = cmake::Readable(key);
  const Fact holds = diagram_.Variable(unknown);
  string_view rest = key;
  if (absl::ConsumePrefix(&rest, cmake::QuestionOf(cmake::UnknownText(cmake::kCompilerVersion),
                                                   "VERSION_LESS", "")) &&
      IsVersion(rest)) {
    for (const std::vector<std::string>& families : kFamilies) {
      cmake::Lookup lookup{absl::StrCat(families[0], "_at_least_", rest)};
      for (const std::string& family : families)
        lookup.probe.oldest_compilers.emplace_back(family, rest);
      const Fact meaning =
          survey_.project.machine.IsAtLeast(lookup.probe.oldest_compilers, diagram_);
      AddSign(lookup.subject, {.meaning = meaning, .probe = lookup});
    }
  } else if (const auto lookup = survey_.project.lookups.find(key);
             lookup != survey_.project.lookups.end() && !intake_.is_exact) {
    AddSign(key, {.meaning = holds, .reach = Reach::kLookups, .probe = lookup->second});
  } else if (source.starts_with("$ENV{") && key == cmake::UnknownText(source) &&
             IsIdentifier(absl::StripSuffix(source.substr(5), "}"))) {
    AddSign(key, {.meaning = holds, .probe = LookupOfVariable(source.substr(1))});
  } else if (IsIdentifier(source) && !cmake::IsKnown(key) &&
             source == cmake::SourceOfUnknown(key) &&
             (key == cmake::UnknownText(source) || intake_.is_exact)) {
    // The project's own search stays, and the probe reads its result.
    AddSign(key, {.meaning = holds, .reach = Reach::kVariables, .probe = LookupOfVariable(source)});
  }
}

// Those that a reader would miss least come last.
std::vector<ConditionWriter::Sign*> ConditionWriter::SignsFor(const Request& request) {
  const std::set<int> unknowns = UnknownsIn(request.fact, diagram_);
  if (unknowns.empty()) return {};
  for (const int unknown : unknowns) AddSignsOf(unknown);
  std::vector<Sign*> signs;
  for (auto& [key, sign] : signs_) {
    if (sign.reach > request.reach ||
        (!sign.probe && !sign.owner.empty() && !request.owner.empty() &&
         draft_.LeadsTo(sign.owner, request.owner)))
      continue;
    // What it adds to the built-in ones must be something that the fact asks about.
    const std::set<int> own = UnknownsIn(sign.meaning, diagram_);
    const bool is_asked = sign.probe ? !own.empty() && unknowns.contains(*own.rbegin())
                                     : std::ranges::find_first_of(own, unknowns) != own.end();
    if (!is_asked) continue;
    if (sign.variable.is_false()) sign.variable = diagram_.NewOption(key);
    signs.push_back(&sign);
  }
  std::ranges::stable_sort(signs, {}, [](const Sign* sign) { return sign->probe.has_value(); });
  return signs;
}

std::optional<std::pair<Fact, Fact>> ConditionWriter::InSigns(Fact fact, Fact care,
                                                              const std::vector<Sign*>& signs,
                                                              const Diagram& diagram) {
  for (const Sign* sign : signs) care &= !(sign->variable ^ sign->meaning);
  std::set<int> hidden = UnknownsIn(fact, diagram);
  hidden.merge(UnknownsIn(care, diagram));
  const Fact holds = (care & fact).Without(hidden);
  const Fact fails = (care & !fact).Without(hidden);
  if (!(holds & fails).is_false()) return std::nullopt;
  return std::pair(holds, holds | fails);
}

ConditionWriter::Plan ConditionWriter::Approximate(const Request& request) {
  constexpr size_t kMostSigns = 24;
  Plan plan{request.fact};
  const auto leave_out = [&](const std::set<int>& variables, Otherwise otherwise) {
    for (const int variable : variables) {
      const std::string* feature = FeatureOf(variable);
      AddOnce(plan.unknowns, feature != nullptr ? *feature + ", which would make a cycle"
                                                : diagram_.NameOf(variable));
      if (otherwise == Otherwise::kUsually) plan.fact = plan.fact.With(variable, false);
    }
    plan.fact = plan.fact.Without(variables);
  };
  std::set<int> cycles = plan.fact.Variables();
  std::erase_if(cycles, [&](int variable) {
    return FeatureOf(variable) == nullptr || !draft_.LeadsTo(*FeatureOf(variable), request.owner);
  });
  leave_out(cycles, Otherwise::kPerhaps);
  // Whether the systems' kin count is settled for the whole catalogue, in Finish.
  const int kin = survey_.project.machine.is_kin.variable();
  const auto usual = [&] {
    return kin == Fact::kNoVariable ? plan.fact : plan.fact.With(kin, false);
  };
  std::vector<Sign*> signs = SignsFor({request.owner, usual(), request.care, request.reach});
  if (signs.size() > kMostSigns) signs.clear();
  for (const bool keeps_named : {true, false}) {
    if (InSigns(usual(), request.care, signs, diagram_)) break;
    std::set<int> unknowns = UnknownsIn(usual(), diagram_);
    unknowns.erase(in_bazel_.variable());
    for (const Sign* sign : keeps_named ? signs : std::vector<Sign*>()) {
      for (const int variable : sign->meaning.Variables()) unknowns.erase(variable);
    }
    leave_out(unknowns, request.otherwise);
  }
  return plan;
}

DraftProbe& ConditionWriter::ProbeFor(const cmake::Lookup& lookup) {
  const auto known = std::ranges::find_if(
      draft_.probes, [&](const DraftProbe& one) { return IsSameTest(one.tests, lookup.probe); });
  if (known != draft_.probes.end()) return *known;
  const Probe& tests = lookup.probe;
  const std::string words = absl::StrJoin(WordsOf(lookup.subject), "_");
  const bool is_found = tests.is_costly();
  const bool is_usual =
      tests.variable.empty() || tests.variable.ends_with("_FOUND") || tests.variable == "UNIX";
  return draft_.probes.emplace_back(DraftProbe{
      namer_.Take({is_found ? "has_" + words : words, "cmake_" + words}), tests, is_usual});
}

std::string ConditionWriter::NameOf(int variable, const std::string& owner) {
  if (const std::string* feature = FeatureOf(variable)) {
    draft_.named_by[owner].insert(*feature);
    return *feature;
  }
  Sign& sign = signs_.at(diagram_.NameOf(variable));
  if (sign.text.empty() && intake_.catalogue != nullptr) {
    for (const Probe& probe : intake_.catalogue->probes) {
      if (IsSameTest(probe, sign.probe->probe) && probe.bazel_condition.empty() &&
          !probe.is_top_level && probe.can_hold.bazel)
        sign.text = sign.owner = intake_.catalogue->atom(probe.atom).name;
    }
  }
  if (sign.text.empty()) sign.text = sign.owner = ProbeFor(*sign.probe).name;
  draft_.named_by[owner].insert(sign.owner.empty() ? sign.text : sign.owner);
  if (Contains(kCompilerFamilies, sign.text) ||
      (sign.probe && !sign.probe->probe.oldest_compilers.empty()))
    draft_.named_by[owner].insert(kNamesMachine);
  return sign.text;
}

std::optional<std::string> ConditionWriter::Write(const Request& request) {
  const int kin = survey_.project.machine.is_kin.variable();
  const Fact fact = kin == Fact::kNoVariable ? request.fact : request.fact.With(kin, false);
  std::vector<Sign*> signs = SignsFor({request.owner, fact, request.care, request.reach});
  for (size_t i = signs.size(); i-- > 0;) {
    std::vector<Sign*> fewer = signs;
    fewer.erase(fewer.begin() + static_cast<int>(i));
    if (InSigns(fact, request.care, fewer, diagram_)) signs = std::move(fewer);
  }
  const std::optional<std::pair<Fact, Fact>> named = InSigns(fact, request.care, signs, diagram_);
  if (!named) return std::nullopt;
  std::set<std::string> favourites;
  for (const auto& entry : survey_.bazel.platform_settings) favourites.insert(entry.first);
  // The phraser tries words that it does not use, so the first text has only their numbers.
  const Phraser phraser(diagram_, survey_.table, favourites,
                        [](int variable) { return absl::StrCat("\n", variable, "\n"); });
  const std::optional<std::string> numbered = phraser.Phrase(named->first, named->second);
  if (!numbered) return std::nullopt;
  std::string text;
  bool is_number = true;
  for (const string_view part : absl::StrSplit(*numbered, '\n')) {
    is_number = !is_number;
    absl::StrAppend(&text, is_number ? NameOf(std::stoi(std::string(part)), request.owner) : part);
    ForEachIdentifier(part, [&](string_view word) {
      if (PlatformsNamed(survey_.table, word) == 0) return;
      draft_.named_by[request.owner].insert(kNamesMachine);
      named_platforms_.emplace(word);
      if (fact == request.fact) named_with_kin_.emplace(word);
    });
  }
  return text;
}

void ConditionWriter::Finish() {
  for (const auto& [name, setting] : survey_.bazel.platform_settings) {
    if (named_platforms_.contains(name) && MayDefine(intake_.catalogue, name))
      draft_.platforms[name].setting = setting;
  }
  for (const auto& [system, kin] : cmake::kKin) {
    const std::string name(system);
    if (!intake_.is_exact || !intake_.builds.cmake || !named_with_kin_.contains(name) ||
        !MayDefine(intake_.catalogue, name))
      continue;
    std::vector<std::string>& names = draft_.platforms[name].cmake_names;
    names = survey_.table.systems[*FindPart(survey_.table.systems, name)].cmake_names;
    for (const string_view other : absl::StrSplit(kin, ' ')) names.emplace_back(other);
  }
}

}  // namespace tfconfig::importer
