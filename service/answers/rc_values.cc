#include "service/answers/rc_values.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/quoting.h"
#include "service/workspace/tree_state.h"

namespace tfconfig {

RcValues RcValues::OfOwnFiles(const Project& project, const Configuration& solution) {
  RcValues values(project);
  if (!project.is_checkout()) return values;
  // A config of a feature may set a value again that stands on a `common` line.
  std::string switches;
  for (FeatureId id = 0; id < project.catalogue.size(); ++id) {
    const std::string& config = project.catalogue.features[id].names.on.config;
    if (solution.enabled[id] && project.own_rc->Defines(config))
      absl::StrAppend(&switches, "build --config=", config, "\n");
  }
  if (!switches.empty()) values.with_switches_ = ReadOwnRc(project, switches);
  values.Read(switches.empty() ? *project.own_rc : *values.with_switches_, solution.platform);
  return values;
}

RcValues RcValues::WithForeignFile(const Project& project, Platform platform) {
  RcValues values(project);
  values.Read(*project.foreign_rc, platform);
  return values;
}

void RcValues::Read(const OwnRc& rc, Platform platform) {
  rc_ = &rc;
  command_ = CommandFor(*project_, rc, platform);
  options_ = rc.OptionsOf(command_);
}

// A path in the committed file, or in one of its configs, is that of another machine.
std::optional<Location> RcValues::PlaceThatCounts(const Setting& setting,
                                                  const std::string& option) const {
  const SourceFile* committed = rc_->top_file();
  const bool is_detected_value = setting.detector != nullptr && !NamesPlaces(setting.type);
  const std::vector<RcLine>& lines = rc_->files().lines();
  for (auto line = lines.rbegin(); line != lines.rend(); ++line) {
    if (line->command == "query" || !Contains(OptionsOn(*line), option)) continue;
    const Location place = line->at.location();
    if (place.file != committed || (line->config.empty() && is_detected_value)) return place;
  }
  const Location place = rc_->PlaceOf(option, command_);
  const bool is_local = place.line > 0 && place.file->name() == project_->catalogue.local_bazelrc;
  const bool counts = is_local
                          ? with_switches_ == nullptr
                          : place.line > 0 && place.file != committed && !NamesPlaces(setting.type);
  return counts ? std::optional(place) : std::nullopt;
}

// A value outlives the files that were read with the switches. The project has them too.
Location RcValues::Lasting(Location place) const {
  if (with_switches_ == nullptr) return place;
  const std::vector<const SourceFile*>& files = project_->own_rc->files().files();
  const auto same = std::ranges::find(files, place.file->name(), &SourceFile::name);
  return same == files.end() ? Location() : Location{*same, place.line, place.column};
}

// Flags add up, so only those of the local file are the setting's.
std::optional<Given> RcValues::FlagsOf(const std::string& config, const std::string& start) const {
  const std::string& local_file = project_->catalogue.local_bazelrc;
  std::vector<std::string> flags;
  Location place;
  for (const RcLine* line : rc_->files().LinesNamed(config)) {
    if (line->at.location().file->name() != local_file) continue;
    for (const std::string& option : OptionsOn(*line)) {
      if (!absl::StartsWith(option, start)) continue;
      if (flags.empty()) place = line->at.location();
      flags.push_back(ShellWord(option.substr(start.size())));
    }
  }
  if (flags.empty()) return std::nullopt;
  return Given{Printable(absl::StrJoin(flags, " ")), Source::kSaved, start, Lasting(place)};
}

std::optional<Given> RcValues::Of(SettingId id) const {
  const Setting& setting = project_->catalogue.settings.all[id];
  if (rc_ == nullptr || rc_->top_file() == nullptr || project_->is_for_guest) return std::nullopt;
  for (const RcTemplate& words : setting.writes.bazel) {
    for (const Template& word : words) {
      const auto& [start, reference] = word.parts[0];
      if (!reference || reference->setting != id) continue;
      if (!reference->fact.empty() && reference->fact != kDottedFact) continue;
      if (setting.type == SettingType::kFlags)
        return FlagsOf(RcLineOf({{words[0].parts[0].text}}).config, start);
      if (SubjectOfOption(start).empty()) continue;
      const std::optional<std::string> option = options_->InPlaceOf(start);
      // Without a value, Bazel takes the variable from the shell.
      if (!option || *option == SubjectOfOption(*option)) continue;
      if (const std::optional<Location> place = PlaceThatCounts(setting, *option)) {
        return Given{Printable(ValueOfOption(*option)), Source::kSaved, SubjectOfOption(*option),
                     Lasting(*place)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace tfconfig
