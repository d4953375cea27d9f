#include "engine/builds/options/survey.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/builds/options/names.h"
#include "engine/builds/phrase.h"

namespace tfconfig::options {
namespace {

std::string SwitchOf(const FeatureNames& names, bool on) {
  const BazelSide& side = names.Side(on);
  return names.flag.empty() ? absl::StrCat(side.define, "=", side.value)
                            : absl::StrCat(names.flag, "=", side.flag_value);
}

class Pairer {
 public:
  explicit Pairer(Survey& survey) : survey_(survey) {}

  // Hand-written options go first: until they are removed, they are what the selects follow.
  void ByCatalogue(const Catalogue& catalogue) {
    std::map<std::string, size_t> in_cmake;
    for (size_t i = 0; i < survey_.cmake.options.size(); ++i)
      in_cmake[survey_.cmake.options[i].name] = i;
    // By an argument that a side's config passes: its CMake option, and whether that side is on.
    std::map<std::string, std::pair<size_t, bool>> sides;
    for (const Feature& feature : catalogue.features) {
      if (!in_cmake.contains(feature.names.cmake)) continue;
      for (const bool on : {true, false}) {
        const std::pair side(in_cmake[feature.names.cmake], on);
        sides[SwitchOf(feature.names, on)] = side;
        for (const std::string& option : feature.names.Side(on).options) {
          if (!option.starts_with("--define")) sides.try_emplace(option.substr(2), side);
        }
      }
    }
    for (const bool is_generated : {false, true}) {
      for (size_t i = 0; i < survey_.bazel.options.size(); ++i) {
        const Option& option = survey_.bazel.options[i];
        for (const bool on : {true, false}) {
          const auto side = sides.find(SwitchOf(option.names, on));
          if (side != sides.end() && option.is_generated == is_generated)
            Add({i, side->second.first, Pair::Evidence::kCatalogue, "", side->second.second != on});
        }
      }
    }
  }

  // An option may set several macros, so those whose names are most alike go first.
  void ByMacro() {
    std::map<std::string, std::pair<size_t, bool>> owners;
    for (size_t i = 0; i < survey_.bazel.options.size(); ++i) {
      for (const ControlledMacro& macro : survey_.bazel.options[i].macros)
        owners[macro.name] = {i, macro.is_inverted};
    }
    std::vector<Pair> candidates;
    for (size_t i = 0; i < survey_.cmake.options.size(); ++i) {
      for (const ControlledMacro& macro : survey_.cmake.options[i].macros) {
        const auto owner = owners.find(macro.name);
        if (owner == owners.end()) continue;
        candidates.push_back({owner->second.first, i, Pair::Evidence::kMacro, macro.name,
                              owner->second.second != macro.is_inverted});
      }
    }
    std::multimap<std::pair<int, int>, const Pair*, std::greater<>> by_likeness;
    for (const Pair& pair : candidates) {
      const std::string& name = survey_.cmake.options[pair.cmake].name;
      by_likeness.emplace(std::pair(Likeness(name, survey_.bazel.options[pair.bazel].name),
                                    Likeness(name, pair.macro)),
                          &pair);
    }
    for (const auto& [likeness, pair] : by_likeness) Add(*pair);
  }

  void ByDefinition() {
    std::map<std::string, size_t> owners;
    for (size_t i = 0; i < survey_.bazel.options.size(); ++i) {
      for (const std::string& definition : survey_.bazel.options[i].definitions)
        owners[definition] = i;
    }
    for (size_t i = 0; i < survey_.cmake.options.size(); ++i) {
      for (const std::string& definition : survey_.cmake.options[i].definitions) {
        if (owners.contains(definition))
          Add({owners[definition], i, Pair::Evidence::kMacro, definition});
      }
    }
  }

  // Only where no other option of either build has that subject.
  void ByName(absl::FunctionRef<std::string(const Option&)> subject_of) {
    std::map<std::string, std::pair<std::vector<size_t>, std::vector<size_t>>> groups;
    for (size_t i = 0; i < survey_.bazel.options.size(); ++i) {
      if (!paired_in_bazel_.contains(i))
        groups[subject_of(survey_.bazel.options[i])].first.push_back(i);
    }
    for (size_t i = 0; i < survey_.cmake.options.size(); ++i) {
      if (!paired_in_cmake_.contains(i))
        groups[subject_of(survey_.cmake.options[i])].second.push_back(i);
    }
    for (const auto& [subject, group] : groups) {
      if (group.first.size() != 1 || group.second.size() != 1) continue;
      const Option& in_cmake = survey_.cmake.options[group.second[0]];
      if (in_cmake.is_generated || survey_.bazel.options[group.first[0]].is_generated) continue;
      Add({group.first[0], group.second[0], Pair::Evidence::kName, "", IsNegated(in_cmake.name)});
    }
  }

 private:
  void Add(const Pair& pair) {
    if (paired_in_bazel_.contains(pair.bazel) || !paired_in_cmake_.insert(pair.cmake).second)
      return;
    paired_in_bazel_.insert(pair.bazel);
    survey_.pairs.push_back(pair);
  }

  Survey& survey_;
  std::set<size_t> paired_in_bazel_;
  std::set<size_t> paired_in_cmake_;
};

}  // namespace

bool DependsOnCpu(const PlatformTable& table, PlatformSet set) {
  return std::ranges::any_of(table.systems, [&](const PlatformPart& os) {
    const PlatformSet rows = PlatformsNamed(table, os.name);
    return (set & rows) != 0 && (set & rows) != rows;
  });
}

Survey::Survey(const Host& host, const std::string& workspace,
               const std::optional<std::string>& cmake_folder, const BazelInput& input,
               const Catalogue* catalogue)
    : table(input.table), diagram(own_diagram.emplace()), project(own_project) {
  bazel = BazelBuildOf(input, catalogue, diagram);
  bazel_defaults = DefaultStates(bazel.options, diagram);
  diagram.WorkOn({});  // The interpreter knows the place.
  if (cmake_folder)
    own_project = cmake::ReadProject(host, workspace, *cmake_folder, table, catalogue, diagram);
  PairOptions(catalogue);
}

Survey::Survey(const cmake::Project& read, Diagram& its_diagram, const BazelInput& input,
               const Catalogue* catalogue)
    : table(input.table), diagram(its_diagram), project(read) {
  bazel = BazelBuildOf(input, catalogue, diagram);
  bazel_defaults = DefaultStates(bazel.options, diagram);
  PairOptions(catalogue);
}

void Survey::PairOptions(const Catalogue* catalogue) {
  cmake = CmakeBuildOf(project, diagram);
  cmake_defaults = DefaultStates(cmake.options, diagram);
  prefixes = PrefixesOf(Mapped(bazel.options, &Option::name), project.name);
  prefixes.merge(PrefixesOf(Mapped(cmake.options, &Option::name), project.name));

  Pairer pairer(*this);
  if (catalogue != nullptr) pairer.ByCatalogue(*catalogue);
  pairer.ByMacro();
  pairer.ByDefinition();
  pairer.ByName(
      [](const Option& option) { return SubjectOf(option.name + "_" + option.value_word); });
  pairer.ByName([&](const Option& option) {
    return SubjectOf(option.name + "_" + option.value_word, prefixes);
  });
  pairer.ByName([&](const Option& option) {
    if (!option.names.on.config.empty()) return SubjectOf(option.names.on.config);
    const std::string subject = SubjectOf(option.name, prefixes);
    return subject != SubjectOf(option.name) ? subject : ShortSubjectOf(option.name);
  });
  std::ranges::sort(pairs, {}, &Pair::cmake);
}

bool Survey::HasOwnPrefix(const std::string& name) const {
  const std::string lower = absl::AsciiStrToLower(name);
  return std::ranges::any_of(
      prefixes, [&](const std::string& prefix) { return lower.starts_with(prefix + "_"); });
}

std::string Survey::DefaultsInWords(const Pair& pair, PlatformSet platforms) {
  const Fact in_bazel = pair.is_opposite ? !bazel_defaults[pair.bazel] : bazel_defaults[pair.bazel];
  const Fact in_cmake = cmake_defaults[pair.cmake];
  const PlatformSet bazel_may = in_bazel.Possible();
  const PlatformSet cmake_may = in_cmake.Possible();
  // One build often leaves it to the sources to pass over the code for another CPU.
  const auto is_for_some_cpus = [&](PlatformSet set) {
    return DependsOnCpu(table, set) ||
           set == PlatformsWhere(table, [](Platform row) { return row == Platform(); });
  };
  if ((cmake_may == kEveryPlatform && is_for_some_cpus(bazel_may)) ||
      (bazel_may == kEveryPlatform && is_for_some_cpus(cmake_may)))
    return "";
  // Where Bazel lists CPUs, a platform that it has no setting for is none of the project's.
  const PlatformSet known = is_for_some_cpus(bazel_may) ? bazel.tested_platforms : kEveryPlatform;
  std::vector<std::string> parts;
  for (const bool is_on : {true, false}) {
    const Fact on = is_on ? in_cmake : in_bazel;
    const PlatformSet where = known & ~(!on).Possible() & ~(is_on ? bazel_may : cmake_may);
    if ((where & platforms) == 0) continue;
    // Where it depends on the compiler, say, it is not known to agree either.
    const PlatformSet doubtful = on.Possible() & ~(is_on ? bazel_may : cmake_may) & ~where;
    const Phraser phraser(diagram, table, {}, nullptr);
    const std::string words =
        phraser.Phrase(diagram.On(where), diagram.On(~doubtful)).value_or("true");
    parts.push_back(absl::StrCat(is_on ? "on" : "off", " by default in CMake but ",
                                 is_on ? "off" : "on", " in Bazel",
                                 words == "true" ? "" : absl::StrCat(" (platforms: ", words, ")")));
  }
  return ListInWords(parts);
}

}  // namespace tfconfig::options
