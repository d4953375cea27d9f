#include "engine/adopt/adopt.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/adopt/bazel_takeover.h"
#include "engine/adopt/cmake_takeover.h"
#include "engine/base/suggestions.h"

namespace tfconfig::adopt {
namespace {

using importer::Draft;
using importer::DraftOption;

bool IsNamed(const std::string& pattern, const std::string& name) {
  const auto flat = [](const std::string& text) { return absl::StrReplaceAll(text, {{"/", "|"}}); };
  return !name.empty() && bazel::MatchesGlob(flat(pattern), flat(name));
}

// What the files declare, by any name that a user may know it by.
std::vector<std::string> KnownNames(const Plan& plan, const Draft& whole) {
  std::vector<std::string> names =
      Mapped(plan.project->survey->project.options, &cmake::CacheEntry::name);
  Append(names, Mapped(plan.project->survey->bazel.options, &options::Option::name));
  whole.ForEachOption([&](const DraftOption& option) {
    Append(names, std::vector{option.name, option.bazel_option});
  });
  if (const Catalogue* catalogue = plan.intake.catalogue) {
    Append(names, catalogue->FeatureNameList());
    for (const Feature& feature : catalogue->features)
      Append(names,
             std::vector{feature.names.on.define, feature.names.off.define, feature.names.flag});
    for (const Selection* one : catalogue->CommittedSettings())
      Append(names, std::vector{one->name, one->define, one->flag});
  }
  std::erase(names, "");
  return names;
}

// An option takes along those that its conditions name, since a later run could not add them.
bool TakeOnly(const std::vector<std::string>& patterns, const Draft& whole, Plan& plan,
              Diagnostics& diagnostics) {
  const std::vector<std::string> known = KnownNames(plan, whole);
  for (const std::string& pattern : patterns) {
    if (std::ranges::any_of(known, [&](const std::string& name) { return IsNamed(pattern, name); }))
      continue;
    diagnostics.Error(
        "unknown-option", {}, absl::StrCat("neither build has an option '", pattern, "'"),
        DidYouMean(pattern, known, "`tfconfig adopt --dry-run` shows those that they have"));
  }
  const auto is_named = [&](const std::string& name) {
    return std::ranges::any_of(patterns,
                               [&](const std::string& pattern) { return IsNamed(pattern, name); });
  };
  std::vector<std::string> named;
  whole.ForEachOption([&](const DraftOption& option) {
    if (is_named(option.name) || is_named(option.cmake_option) || is_named(option.bazel_option))
      named.push_back(option.name);
  });
  std::set<std::string> wanted;
  whole.ForEachOption([&](const DraftOption& option) {
    if (std::ranges::any_of(
            named, [&](const std::string& name) { return whole.LeadsTo(name, option.name); }))
      wanted.insert({option.cmake_option, option.bazel_option});
  });
  const auto pass_over = [&](const std::string& name, BuildSystem build) {
    if (wanted.contains(name) || is_named(name)) return;
    if (build == BuildSystem::kCmake) plan.intake.in_cmake[name] = importer::Depth::kNone;
    if (build == BuildSystem::kBazel) plan.intake.left_in_bazel.insert(name);
  };
  const options::Survey& survey = *plan.project->survey;
  for (const cmake::CacheEntry& entry : survey.project.options)
    pass_over(entry.name, BuildSystem::kCmake);
  for (const options::Option& option : survey.bazel.options)
    pass_over(option.name, BuildSystem::kBazel);
  for (const options::TextOption& value : survey.bazel.values)
    pass_over(value.name, BuildSystem::kBazel);
  return diagnostics.error_count() == 0;
}

// Its targets may test an option, or use a name that the generated ones would take.
void ReportUnparsedBazelFiles(const bazel::Model& model, Diagnostics& diagnostics) {
  for (const bazel::LoadedFile* file : model.loaded.files()) {
    for (const bazel::LoadFault& fault : file->faults) {
      if (fault.kind == bazel::LoadFault::Kind::kSyntax && !file->is_template &&
          !fault.is_unused_file)
        diagnostics.Error("syntax-error", fault);
    }
  }
}

void WarnOfUnreadCmake(const importer::Inspection& project, Diagnostics& diagnostics) {
  const std::set<std::string> folders = project.UnreadCmakeFolders();
  if (folders.empty()) return;
  const std::string more =
      folders.size() > 1 ? " and " + Counted(folders.size() - 1, "other folder") : "";
  diagnostics.Warning("cmake-not-read", {},
                      absl::StrCat("the top has no CMakeLists.txt, so the CMake files in ",
                                   *folders.begin(), more, " were not read"),
                      "if the project builds with CMake, name its top folder with --cmake");
}

// The catalogue has one side of it already, and a second entry would switch only the other.
void LeaveTwins(Plan& plan) {
  const Catalogue* catalogue = plan.intake.catalogue;
  if (catalogue == nullptr) return;
  const options::Survey& survey = *plan.project->survey;
  for (const cmake::CacheEntry& entry : survey.project.options) {
    const auto has_it = [&](const Feature& feature) {
      return feature.builds.cmake && feature.names.cmake == entry.name;
    };
    const auto is_it = [&](const Selection* one) {
      return one->builds.cmake && one->cmake == entry.name;
    };
    if (!entry.is_generated && (std::ranges::any_of(catalogue->features, has_it) ||
                                std::ranges::any_of(catalogue->CommittedSettings(), is_it)))
      plan.Leave({entry.name,
                  BuildSystem::kCmake,
                  {entry.at, "the catalogue has it too: remove one of the two"}});
  }
  for (const options::Pair& pair : survey.pairs) {
    const options::Option& in_bazel = survey.bazel.options[pair.bazel];
    const options::Option& in_cmake = survey.cmake.options[pair.cmake];
    if (in_bazel.is_generated == in_cmake.is_generated) continue;
    const options::Option& own = in_bazel.is_generated ? in_cmake : in_bazel;
    plan.Leave(
        {own.name,
         in_bazel.is_generated ? BuildSystem::kCmake : BuildSystem::kBazel,
         {own.at, absl::StrCat("it goes with ", (in_bazel.is_generated ? in_bazel : in_cmake).name,
                               ", which the catalogue has: add it to that feature by hand")}});
  }
}

// Half of an option in the catalogue would be one more way for the builds to drift.
void KeepPairsTogether(const Draft& whole, Plan& plan) {
  whole.ForEachOption([&](const DraftOption& option) {
    if (option.paired_by.empty()) return;
    const auto leave = [&](const std::string& name, BuildSystem build, const Place& place,
                           const std::string& twin) {
      plan.Leave({name, build, {place, absl::StrCat("it goes with ", twin, ", which stays")}});
    };
    if (plan.intake.DepthOf(option.cmake_option) == importer::Depth::kNone) {
      leave(option.bazel_option, BuildSystem::kBazel, option.sources[1], option.cmake_option);
    } else if (plan.intake.left_in_bazel.contains(option.bazel_option)) {
      leave(option.cmake_option, BuildSystem::kCmake, option.sources[0], option.bazel_option);
    }
  });
}

// False if no option is to blame.
bool LeaveRejected(const Draft& draft, const Trial& trial, Plan& plan) {
  bool is_blamed = false;
  draft.ForEachOption([&](const DraftOption& option) {
    if (option.name != trial.fault) return;
    is_blamed = true;
    const Remark reason = {option.sources.back(), "a catalogue cannot hold it: " + trial.message};
    plan.Leave(option.bazel_option.empty()
                   ? LeftOption{option.cmake_option, BuildSystem::kCmake, reason}
                   : LeftOption{option.bazel_option, BuildSystem::kBazel, reason});
  });
  for (const size_t index : is_blamed ? std::set<size_t>() : draft.refusals)
    is_blamed |= plan.intake.left_refusals.insert(index).second;
  return is_blamed;
}

// Guesses have been found right by now. What is left to say is where the files still decide.
void NoteWhatStays(const std::map<std::string, Place>& overrides,
                   const std::set<std::string>& unbound, Draft& draft) {
  draft.ForEachOption([&](DraftOption& option) {
    std::erase_if(option.doubts, [](const Remark& doubt) {
      return doubt.message.starts_with("its default was guessed");
    });
    if (const auto found = overrides.find(option.cmake_option); found != overrides.end())
      option.doubts.push_back(
          {found->second,
           absl::StrCat("code in ", found->second.file, " still overrules ", option.cmake_option)});
    if (unbound.contains(option.name))
      option.doubts.push_back(
          {option.sources.back(),
           "in Bazel, hand-written conditions still decide what its switch means"});
  });
}

}  // namespace

std::optional<Adoption> Adopt(const Host& host, const AdoptInput& input,
                              absl::FunctionRef<Trial(const Draft&)> load,
                              Diagnostics& diagnostics) {
  Plan plan{host,
            input.project.workspace,
            input.catalogue_path,
            input.compares,
            {.is_exact = true, .catalogue = input.catalogue}};
  plan.project = importer::Inspection::Make(host, input.project, plan.intake, diagnostics);
  if (plan.project == nullptr) return std::nullopt;
  ReportUnparsedBazelFiles(*plan.project->model, diagnostics);
  if (diagnostics.error_count() > 0) return std::nullopt;
  if (input.catalogue == nullptr) WarnOfUnreadCmake(*plan.project, diagnostics);
  plan.intake.builds.bazel &= plan.project->version.major_number >= 5;
  const Draft whole = importer::MakeDraft(*plan.project, plan.intake);
  if (!input.names.empty() && !TakeOnly(input.names, whole, plan, diagnostics)) return std::nullopt;
  LeaveTwins(plan);
  BazelTakeover bazel(plan);
  std::optional<CmakeTakeover> cmake;
  if (plan.project->cmake_folder) cmake.emplace(plan, whole);

  Adoption adoption;
  const size_t left_for_good = plan.left.size();
  // Each round that fails narrows the plan, so they end.
  for (bool is_done = false; !is_done;) {
    KeepPairsTogether(whole, plan);
    adoption.draft = importer::MakeDraft(*plan.project, plan.intake);
    const Draft& draft = adoption.draft;
    if (draft.is_empty()) break;
    const Trial trial = load(draft);
    if (!trial.catalogue) {
      if (LeaveRejected(draft, trial, plan)) continue;
      diagnostics.Error("catalogue", Place(input.catalogue_path),
                        "the options cannot be added: " + trial.message, "name those that can");
      return std::nullopt;
    }
    const Output* module = trial.catalogue->FindOutput(OutputKind::kCmake);
    is_done = (!cmake || (cmake->PlanEdits(draft, module != nullptr ? module->path : "") &&
                          cmake->Verify(draft, *trial.catalogue))) &&
              bazel.PlanEdits(draft, *trial.catalogue);
  }
  FileEdits edits;
  if (!adoption.draft.is_empty()) {
    edits.Add(bazel.edits());
    if (cmake) edits.Add(cmake->edits());
    NoteWhatStays(cmake ? cmake->Overrides() : std::map<std::string, Place>(), bazel.unbound(),
                  adoption.draft);
  }
  adoption.texts = edits.Texts();
  adoption.may_move_more = plan.left.size() > left_for_good;
  adoption.left = std::move(plan.left);
  const auto follow_edits = [&](Place& place) {
    if (!input.is_dry_run) place.line = edits.NewLine(place.file, place.line);
  };
  for (LeftOption& option : adoption.left) follow_edits(option.reason.place);
  std::ranges::stable_sort(adoption.left, {}, [](const LeftOption& option) {
    return std::pair(option.witness.empty(), cmake::IsReadByCmakeItself(option.name));
  });
  adoption.gaps = plan.project->survey->project.gaps;
  for (Remark& gap : adoption.gaps) follow_edits(gap.place);
  adoption.oldest_cmake = plan.project->survey->project.oldest_cmake;
  return adoption;
}

}  // namespace tfconfig::adopt
