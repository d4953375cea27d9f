#include "engine/adopt/cmake_takeover.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/adopt/include_place.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/base/words.h"
#include "engine/builds/options/names.h"
#include "engine/catalogue/old_names.h"
#include "engine/catalogue/reserved_names.h"
#include "engine/host/overlay_host.h"

namespace tfconfig::adopt {
namespace {

using cmake::Event;
using importer::Depth;
using importer::Draft;
using importer::DraftOption;

const DraftOption* FindOption(const Draft& draft, const std::string& variable) {
  for (const importer::DraftFeature& feature : draft.features) {
    if (feature.cmake_option == variable || feature.former_option == variable) return &feature;
  }
  const auto setting = std::ranges::find(draft.settings, variable, &DraftOption::cmake_option);
  return setting == draft.settings.end() ? nullptr : &*setting;
}

std::pair<std::string, int> KeyOfPlace(const Location& at) { return {at.file->name(), at.line}; }

}  // namespace

CmakeTakeover::CmakeTakeover(Plan& plan, const Draft& whole)
    : plan_(plan), survey_(*plan.project->survey) {
  if (survey_.project.was_cut_short) {
    LeaveAll(survey_.project.gaps.back());
    return;
  }
  ReadOtherFiles();
  MakeRequests(whole);
  // Both sides of the comparison must take the same shortcuts, from their start.
  shortcuts_ = survey_.project.shortcuts;
  before_ = Trace(plan.host, plan.intake.catalogue, true);
  if (!std::ranges::includes(shortcuts_, before_.shortcuts)) {
    shortcuts_.merge(before_.shortcuts);
    before_ = Trace(plan.host, plan.intake.catalogue, false);
  }
  if (before_.was_cut_short) {
    LeaveAll(before_.gaps.back());
    return;
  }
  FindInstalledFiles();
  for (const cmake::CacheEntry& entry : survey_.project.options) {
    if (entry.is_generated) continue;
    if (std::string why = Obstacle(entry); !why.empty())
      plan_.Leave({entry.name, BuildSystem::kCmake, {entry.at, std::move(why)}});
  }
}

void CmakeTakeover::LeaveAll(const Remark& reason) {
  for (const cmake::CacheEntry& entry : survey_.project.options) {
    if (!entry.is_generated) plan_.Leave({entry.name, BuildSystem::kCmake, reason});
  }
}

void CmakeTakeover::MakeRequests(const Draft& whole) {
  requests_.is_subproject = diagram_.NewOption("subproject");
  requests_.by_variable = requests_.is_subproject & diagram_.NewOption("by variable");
  for (const string_view policy : {kPolicyOfOption, kPolicyOfSet})
    requests_.new_policies[policy] = diagram_.Basic(absl::StrCat("the policy ", policy, " is NEW"));
  const auto add = [&](const std::string& name, bool is_text, bool is_usually_on) {
    if (requests_.by_name.contains(name)) return;
    cmake::Request& request = requests_.by_name[name];
    request.is_text = is_text;
    request.is_given = diagram_.NewOption(name);
    request.is_shared =
        !survey_.HasOwnPrefix(name) && (options::IsGeneric(name) || mentions_.contains(name));
    if (is_text) return;
    // While a default is a constant, the value is then one variable, whether it is given or not.
    const Fact is_flipped = diagram_.NewOption(name);
    request.is_given |= is_flipped;
    request.is_on = is_usually_on ? !is_flipped : is_flipped;
  };
  for (const cmake::CacheEntry& entry : survey_.project.options) {
    if (entry.is_path || entry.name.starts_with("CMAKE_")) continue;
    const Fact usual = entry.default_on.Substituted([](int) { return Fact(); });
    add(entry.name, !entry.is_boolean, (usual.Possible() & 1) != 0);
    const auto feature = std::ranges::find(whole.features, entry.name, &DraftOption::cmake_option);
    if (feature != whole.features.end() && !feature->former_option.empty())
      add(feature->former_option, false, false);
  }
  if (plan_.intake.catalogue == nullptr) return;
  for (const Feature& feature : plan_.intake.catalogue->features) {
    for (const std::string& name : OldSpellings(feature, &FeatureNames::cmake))
      add(name, false, false);
  }
}

cmake::Project CmakeTakeover::Trace(const Host& host, const Catalogue* catalogue,
                                    bool finds_shortcuts) {
  return cmake::TraceProject(host, plan_.workspace, *plan_.project->cmake_folder, survey_.table,
                             catalogue, {requests_, shortcuts_, finds_shortcuts}, diagram_);
}

void CmakeTakeover::ReadOtherFiles() {
  const auto may_mention = [](string_view name) {
    return options::IsCmakeFile(name) || absl::EndsWith(name, ".in");
  };
  std::set<std::string> paths;
  for (std::string& path : options::OwnFiles(plan_.project->model->loaded.tree(), may_mention))
    paths.insert(std::move(path));
  for (const auto& [path, file] : survey_.project.files) paths.insert(path);
  for (const std::string& path : paths) {
    if (survey_.project.scripts.contains(path)) continue;
    const SourceFile file(path, plan_.host.Read(JoinPath(plan_.workspace, path)).value_or(""));
    ForEachIdentifier(file.text(), [&](string_view word) {
      mentions_.emplace(word);
      mentions_.insert(absl::AsciiStrToLower(word));
    });
    if (!options::IsCmakeFile(BaseName(path))) continue;
    const cmake::Script script = cmake::Parse(file);
    cmake::ForEachCommand(script.commands, [&](const cmake::Command& command) {
      if (command.name != "include" || command.words.empty()) return;
      const std::string name = BaseName(command.words[0].text);
      shared_files_.insert(name.ends_with(".cmake") ? name : name + ".cmake");
    });
  }
}

void CmakeTakeover::FindInstalledFiles() {
  for (const Event& event : before_.trace.events) {
    if (event.kind != Event::Kind::kAct || event.name != "install") continue;
    for (size_t i = 1; i < event.value.size() && event.value[i].text != "DESTINATION"; ++i) {
      const std::string name = BaseName(absl::StripSuffix(event.value[i].text, "/"));
      shared_files_.insert(event.value[0].text == "DIRECTORY" ? name + "/" : name);
    }
  }
}

bool CmakeTakeover::IsShared(const std::string& path) const {
  return BaseName(path) != "CMakeLists.txt" &&
         (shared_files_.contains(BaseName(path)) ||
          shared_files_.contains(BaseName(ParentPath(path)) + "/"));
}

// Those of shared files, and those that run in a folder which can be built by itself.
std::set<const cmake::Command*> CmakeTakeover::SharedCommands() const {
  std::set<const cmake::Command*> shared;
  for (const auto& [path, script] : before_.scripts) {
    if (!IsShared(path)) continue;
    cmake::ForEachCommand(script.commands,
                          [&](const cmake::Command& command) { shared.insert(&command); });
  }
  const std::vector<cmake::Step>& steps = before_.trace.steps;
  std::vector<bool> stands_alone(steps.size());
  for (const cmake::Step& step : steps) {
    if (step.command->name != "project") continue;
    bool names_release = false;
    cmake::ForEachCommand(before_.scripts.at(step.command->at.file->name()).commands,
                          [&](const cmake::Command& other) {
                            names_release |= other.name == "cmake_minimum_required";
                          });
    int folder = step.parent;
    while (folder != cmake::Step::kNone && steps[folder].command->name != "add_subdirectory")
      folder = steps[folder].parent;
    if (names_release && folder != cmake::Step::kNone) stands_alone[folder] = true;
  }
  for (size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].parent == cmake::Step::kNone || !stands_alone[steps[i].parent]) continue;
    stands_alone[i] = true;
    shared.insert(steps[i].command);
  }
  return shared;
}

// Empty if there is none.
std::string CmakeTakeover::Obstacle(const cmake::CacheEntry& entry) const {
  const auto traced = std::ranges::find(before_.options, entry.name, &cmake::CacheEntry::name);
  const std::string& path = entry.at.file->name();
  const bool is_offered = Contains(survey_.cmake.options, entry.name, &options::Option::name) ||
                          Contains(survey_.cmake.values, entry.name, &options::TextOption::name);
  if (!is_offered && cmake::IsReadByCmakeItself(entry.name)) return "it belongs to CMake itself";
  if (entry.is_path) return "it is a path, which belongs to one machine";
  if (!is_offered || (entry.is_cache_entry && !entry.is_read && !survey_.HasOwnPrefix(entry.name)))
    return "nothing here reads it, so it seems meant for a dependency";
  if (!IsIdentifier(entry.name) || IsReservedOption(entry.name))
    return "a catalogue cannot have that name";
  if (traced == before_.options.end() || traced->declared.is_false() || entry.declared.is_false())
    return "no configuration that could be followed declares it";
  if (!traced->other_project.empty())
    return absl::StrCat("the project ", traced->other_project,
                        " declares it, and can be built by itself");
  for (const cmake::Item& item : entry.is_boolean ? cmake::Items() : entry.initial) {
    if (cmake::IsPortable(item.text)) continue;
    return absl::StrCat("its default depends on ", cmake::IsKnown(item.text)
                                                       ? "where the files lie"
                                                       : cmake::SourceOfUnknown(item.text));
  }
  if (IsShared(path))
    return "this file is installed, or included by a build that does not start at the top";
  const Catalogue* catalogue = plan_.intake.catalogue;
  if (catalogue != nullptr && catalogue->FindOutput(OutputKind::kCmake) == nullptr)
    return "the catalogue's output 'cmake' is turned off: turn it on, and run `tfconfig generate`";
  return "";
}

Taken CmakeTakeover::TakenBy(const Draft& draft) const {
  Taken taken{.shared = SharedCommands()};
  draft.ForEachOption([&](const DraftOption& option) {
    if (!option.cmake_option.empty()) taken.options.insert(option.cmake_option);
  });
  for (const importer::DraftFeature& feature : draft.features) {
    if (feature.has_overrides) taken.overruled[feature.cmake_option] = feature.cmake_option;
    if (feature.former_option.empty()) continue;
    taken.old_names[feature.cmake_option] = feature.former_option;
    if (feature.has_overrides) taken.overruled[feature.former_option] = feature.cmake_option;
  }
  const std::vector<options::Rule>& rules = survey_.cmake.rules;
  for (const size_t index : draft.refusals) taken.refusals.insert(KeyOfPlace(rules[index].at));
  for (size_t index = 0; index < rules.size(); ++index) {
    if (!draft.refusals.contains(index)) taken.refusals.erase(KeyOfPlace(rules[index].at));
  }
  for (const importer::DraftProbe& probe : draft.probes) taken.probed.insert(probe.tests.variable);
  if (plan_.intake.catalogue == nullptr) return taken;
  for (const Probe& probe : plan_.intake.catalogue->probes) taken.probed.insert(probe.variable);
  return taken;
}

// The line that a reader would look for: the outermost call, and not the helper's own.
Place CmakeTakeover::PlaceOf(const Event& event) const {
  const std::vector<cmake::Step>& steps = before_.trace.steps;
  const cmake::Command* site = steps[event.step].command;
  for (int step = event.step; step != cmake::Step::kNone; step = steps[step].parent) {
    const cmake::Command& command = *steps[step].command;
    if (command.name == "include" || command.name == "add_subdirectory") break;
    if (command.body.empty()) site = &command;
  }
  return site->at.location();
}

// Nothing may be said both by hand and by the catalogue.
bool CmakeTakeover::CheckRemoval(const Draft& draft) {
  bool is_sound = true;
  std::set<std::pair<std::string, int>> refusals = taken_.refusals;
  for (const Event& event : before_.trace.events) {
    if (event.step == cmake::Step::kNone || removal_->Removes(event.step)) continue;
    if (event.kind == Event::Kind::kRefuse)
      refusals.erase(KeyOfPlace(before_.trace.steps[event.step].command->at.location()));
    if (event.kind == Event::Kind::kWrite && event.level >= 0 &&
        taken_.overruled.contains(event.name)) {
      Depth& depth = plan_.intake.in_cmake[taken_.overruled.at(event.name)];
      depth = std::max(depth, Depth::kDeclaration);
      is_sound = false;
    }
  }
  for (const size_t index : draft.refusals) {
    if (refusals.contains(KeyOfPlace(survey_.cmake.rules[index].at))) continue;
    plan_.intake.left_refusals.insert(index);
    is_sound = false;
  }
  if (!is_sound) return false;
  for (const Event& event : before_.trace.events) {
    if (event.kind != Event::Kind::kDeclare || !taken_.options.contains(event.name) ||
        removal_->Removes(event.step))
      continue;
    plan_.Leave({event.name,
                 BuildSystem::kCmake,
                 {PlaceOf(event), "this also declares options that stay, or has other effects"}});
    is_sound = false;
  }
  return is_sound;
}

bool CmakeTakeover::PlanEdits(const Draft& draft, const std::string& module) {
  edits_ = {};
  removal_.reset();
  if (before_.scripts.empty() || before_.was_cut_short) return true;
  taken_ = TakenBy(draft);
  removal_.emplace(before_, taken_, mentions_, is_tidy_);
  if (!CheckRemoval(draft)) return false;
  const std::string& folder = *plan_.project->cmake_folder;
  const std::string top = JoinPath(folder, "CMakeLists.txt");
  const bool has_module =
      Contains(survey_.project.options, true, &cmake::CacheEntry::is_generated) ||
      (before_.scripts.contains(module) && IsGenerated(before_.files.at(module)->text()));
  const IncludePlace place =
      PlaceInclude(before_, before_.scripts.at(top), *removal_, draft, has_module);
  for (const auto& [name, variable] : place.too_early) {
    const DraftOption& option = *FindOption(draft, name);
    const Remark reason = {
        option.sources[0],
        absl::StrCat("it depends on ", variable,
                     ", which is not settled until other options have been read")};
    plan_.Leave(reasons_.contains(name) ? reasons_.at(name)
                                        : LeftOption{name, BuildSystem::kCmake, reason});
  }
  if (!place.too_early.empty()) return false;
  std::optional<NewInclude> include;
  if (!has_module && !module.empty()) {
    include = {&before_.scripts.at(top), before_.files.at(top), place.before,
               RelativePath(JoinPath("/", module), JoinPath("/", folder))};
  }
  edits_ = EditCmakeFiles(before_, *removal_, taken_, include, plan_.catalogue_path);
  return true;
}

// Takes less of the option, or else leaves it.
void CmakeTakeover::Narrow(const DraftOption& option, const Difference& difference) {
  const std::string& name = option.cmake_option;
  LeftOption left{name, BuildSystem::kCmake, difference.remark,
                  Witness(difference.when, requests_, survey_.table, diagram_)};
  if (left.reason.place.file.empty()) left.reason.place = option.sources[0];
  const Depth depth = plan_.intake.DepthOf(name);
  const cmake::CacheEntry& entry =
      *std::ranges::find(survey_.project.options, name, &cmake::CacheEntry::name);
  const bool has_more = std::ranges::any_of(before_.trace.events, [&](const Event& event) {
    return event.kind == Event::Kind::kWrite && taken_.overruled.contains(event.name) &&
           taken_.overruled.at(event.name) == name;
  });
  if (depth == Depth::kWhole && has_more) {
    plan_.intake.in_cmake[name] = Depth::kDeclaration;
  } else if (depth != Depth::kVariable && entry.is_boolean &&
             !entry.default_variable.value_or("").empty()) {
    reasons_[name] = std::move(left);
    plan_.intake.in_cmake[name] = Depth::kVariable;
  } else {
    plan_.Leave(reasons_.contains(name) ? reasons_.at(name) : std::move(left));
  }
}

bool CmakeTakeover::BlameValues(const Draft& draft, const CmakeDifferences& found) {
  std::map<size_t, std::pair<const DraftOption*, const Difference*>> suspects;  // In order.
  std::set<std::string> names;
  for (const auto& [name, difference] : found.values) {
    const DraftOption* option = FindOption(draft, name);
    if (option != nullptr && names.insert(option->name).second)
      suspects[difference.order] = {option, &difference};
  }
  // One may differ only because another does, which it names or which is read before it.
  std::erase_if(suspects, [&](const auto& suspect) {
    const std::string& name = suspect.second.first->name;
    return std::ranges::any_of(names, [&](const std::string& other) {
      return draft.LeadsTo(name, other) && !draft.LeadsTo(other, name);
    });
  });
  std::vector<Fact> earlier;
  for (const auto& [order, suspect] : suspects) {
    const Fact own = suspect.second->anywhere;
    if (std::ranges::none_of(earlier,
                             [&](Fact other) { return own != other && own.Implies(other); }))
      Narrow(*suspect.first, *suspect.second);
    earlier.push_back(own);
  }
  return !suspects.empty();
}

bool CmakeTakeover::BlameRefusals(const Draft& draft, Fact where) {
  if (where.is_false()) return false;
  std::set<std::pair<std::string, int>> suspects;
  const std::set<int> variables = where.Variables();
  for (const Event& event : before_.trace.events) {
    if (event.kind != Event::Kind::kRefuse || !removal_->Removes(event.step)) continue;
    const std::set<int> own = event.when.Variables();
    if (std::ranges::find_first_of(own, variables) != own.end())
      suspects.insert(KeyOfPlace(before_.trace.steps[event.step].command->at.location()));
  }
  for (const size_t index : draft.refusals) {
    if (suspects.empty() || suspects.contains(KeyOfPlace(survey_.cmake.rules[index].at)))
      plan_.intake.left_refusals.insert(index);
  }
  if (!draft.refusals.empty()) return true;
  // The module stops if it is asked about the machine before project().
  bool is_blamed = false;
  draft.ForEachOption([&](const DraftOption& option) {
    if (option.cmake_option.empty() || !draft.LeadsTo(option.name, importer::kNamesMachine)) return;
    Narrow(
        option,
        {where,
         {{}, "the platform or the compiler is not known yet where the options are first read"}});
    is_blamed = true;
  });
  return is_blamed;
}

// The last read before a command that does something else is the likeliest cause.
bool CmakeTakeover::BlameSpelling(const Draft& draft, const CmakeDifferences& found) {
  const DraftOption* suspect = nullptr;
  const Difference* last = nullptr;
  for (const auto& [name, difference] : found.spellings) {
    const DraftOption* option = FindOption(draft, name);
    if (option == nullptr || difference.order > found.effect->order ||
        (difference.when & found.effect->when).is_false() ||
        (last != nullptr && last->order > difference.order))
      continue;
    suspect = option;
    last = &difference;
  }
  if (suspect != nullptr) Narrow(*suspect, {last->when & found.effect->when, last->remark});
  return suspect != nullptr;
}

bool CmakeTakeover::Verify(const Draft& draft, const Catalogue& catalogue) {
  const Output* module = catalogue.FindOutput(OutputKind::kCmake);
  if (!plan_.compares || !removal_ || module == nullptr || taken_.options.empty()) return true;
  OverlayHost host(plan_.host);
  for (auto& [path, text] : edits_.Texts())
    host.Put(JoinPath(plan_.workspace, path), std::move(text));
  // What the module does is not read from its text.
  const std::string path = JoinPath(plan_.workspace, module->path);
  if (host.KindOf(path) == FileKind::kMissing)
    host.Put(path,
             absl::StrCat("# ", Stamp(plan_.catalogue_path, module->path), "\ninclude_guard()\n"));
  const cmake::Project after = Trace(host, &catalogue, false);
  if (after.was_cut_short || !after.errors.empty()) {
    LeaveAll({{}, after.was_cut_short ? after.gaps.back().message : after.errors[0].message});
    return false;
  }
  const CmakeDifferences found = CompareCmakeRuns(before_, *removal_, edits_, after, requests_);
  if (found.is_empty()) return true;
  if (BlameValues(draft, found) || BlameRefusals(draft, found.refusals) ||
      (found.effect && BlameSpelling(draft, found)) || std::exchange(is_tidy_, false))
    return false;
  Difference cause =
      found.effect.value_or(Difference{found.refusals, {{}, "the module would stop the build"}});
  if (!found.values.empty()) {
    cause = found.values.begin()->second;
    cause.remark.message =
        absl::StrCat(found.values.begin()->first, " would change: ", cause.remark.message);
  }
  // The options that the catalogue's probes read are no longer declared when those run.
  const bool is_probed = std::ranges::any_of(
      taken_.options, [&](const std::string& name) { return taken_.probed.contains(name); });
  draft.ForEachOption([&](const DraftOption& option) {
    if (!option.cmake_option.empty() && (!is_probed || taken_.probed.contains(option.cmake_option)))
      Narrow(option, cause);
  });
  return false;
}

std::map<std::string, Place> CmakeTakeover::Overrides() const {
  std::map<std::string, Place> places;
  if (!removal_) return places;
  for (const Event& event : before_.trace.events) {
    if (event.kind == Event::Kind::kWrite && event.level >= 0 &&
        taken_.options.contains(event.name) && !removal_->Removes(event.step))
      places.try_emplace(event.name, before_.trace.steps[event.step].command->at.location());
  }
  return places;
}

}  // namespace tfconfig::adopt
