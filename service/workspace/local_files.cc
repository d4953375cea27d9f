#include "service/workspace/local_files.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "emitters/bazel/switches.h"
#include "emitters/local_files.h"
#include "engine/base/generated_text.h"
#include "engine/base/quoting.h"
#include "engine/configure/build_inputs.h"
#include "service/workspace/git_ignore.h"
#include "service/workspace/outputs.h"

namespace tfconfig {
namespace {

// Reports a config that neither `rc` nor the lines themselves define.
std::vector<RcLine> SettingLines(const SettingValues& values, const WorkspaceRc& rc,
                                 Diagnostics& diagnostics) {
  std::vector<RcLine> lines;
  std::vector<std::pair<Location, std::string>> origins;
  std::set<std::string> own_configs;
  for (const auto& [inputs, author] : Contributions(values)) {
    for (const RcTemplate& words : inputs->bazel) {
      const std::optional<RcLine> line = BazelLine(values, words);
      if (!line || (!lines.empty() && TextOf(lines.back()) == TextOf(*line))) continue;
      lines.push_back(*line);
      origins.emplace_back(words[0].location, author);
      if (line->command == "build") own_configs.insert(line->config);
    }
  }
  for (size_t i = 0; i < lines.size(); ++i) {
    for (const RcWord& named : ConfigsNamedIn(lines[i].arguments)) {
      const std::optional<std::string> undefined = rc.UndefinedConfig(named.text);
      if (!undefined || own_configs.contains(*undefined)) continue;
      diagnostics.Error("cannot-express", origins[i].first,
                        absl::StrCat(origins[i].second, " needs --config=", *undefined,
                                     ", which the workspace does not define"),
                        "define that config in .bazelrc, or do not ask for this");
    }
  }
  return lines;
}

}  // namespace

bool UsesGeneratedTargets(const Project& project) {
  const Output* build = project.catalogue.FindOutput(OutputKind::kBuild);
  Diagnostics ignored;  // A fault in an output is for `check` and `generate` to report.
  return build != nullptr &&
         std::ranges::any_of(ReadOutputFiles(project, ignored), [&](const OutputFile& file) {
           return file.path == build->path && file.WasGenerated();
         });
}

std::vector<Revision> ReviseLocalFiles(const Project& project, const Configuration& solution,
                                       const SettingValues& values, Diagnostics& diagnostics) {
  const Catalogue& catalogue = project.catalogue;
  const Workspace& workspace = project.workspace;
  std::vector<Revision> revisions;
  const auto add = [&](string_view path, const std::string& text) {
    std::optional<std::string> before = workspace.Read(path, diagnostics);
    std::string after = WithLineEndsOf(before.value_or(""), text);
    revisions.push_back({std::string(path), std::move(before), std::move(after)});
  };
  if (catalogue.FindOutput(OutputKind::kBazelrc) != nullptr ||
      catalogue.FindOutput(OutputKind::kBuild) != nullptr) {
    // The file's own definitions go when it is replaced.
    const WorkspaceRc rc(workspace.host(), workspace.root(), {std::string(kLocalBazelrcFile)});
    std::vector<FeatureId> left_out;
    for (const Effect* effect : values.Effects()) {
      Append(left_out, effect->left_out);
    }
    std::vector<RcLine> switches =
        SwitchLines(catalogue, solution, rc, UsesGeneratedTargets(project), diagnostics, left_out);
    const std::vector<RcLine> settings = SettingLines(values, rc, diagnostics);
    for (const Selection* selection : catalogue.CommittedSettings()) {
      const std::optional<std::string>& text = values[*selection->setting].text;
      if (!selection->is_written.bazel || !text) continue;
      // The setting's own line says the same.
      const std::string argument = ValueArgument(catalogue, *selection, *text);
      std::erase_if(switches,
                    [&](const RcLine& line) { return line.arguments[0].text == argument; });
    }
    add(kLocalBazelrcFile, EmitLocalBazelrc(catalogue, solution.platform, switches, settings));
  }
  if (catalogue.FindOutput(OutputKind::kCmake) != nullptr) {
    add(kLocalCmakeFile, EmitLocalCmake(solution, values));
  }
  return revisions;
}

bool HasLocalFiles(const Workspace& workspace) {
  return workspace.HasFile(kLocalBazelrcFile) || workspace.HasFile(kLocalCmakeFile);
}

bool IsForeign(const Revision& local_file) {
  return !local_file.before.value_or("").empty() && !IsGenerated(*local_file.before);
}

void NoteWhatWasSaved(const Project& project, const std::vector<Revision>& written,
                      const std::string& platform, Diagnostics& diagnostics) {
  if (!platform.empty()) {
    diagnostics.Note("saved-platform", {},
                     absl::StrCat("saved ", platform, " as the platform for later commands"),
                     "`tfconfig reset platform` goes back to the host");
  }
  WarnIfGitWouldCommit(project.workspace, written, diagnostics);
  if (Contains(written, kLocalBazelrcFile, &Revision::path)) {
    NoteIfNotImported(project.workspace, "try-import", std::string(kLocalBazelrcFile), diagnostics);
  }
}

void NoteIfNotImported(const Workspace& workspace, string_view directive, const std::string& path,
                       Diagnostics& diagnostics) {
  if (!workspace.IsBazelProject()) return;
  const WorkspaceRc rc(workspace.host(), workspace.root(), {});
  if (rc.Includes(path)) return;
  rc.ReportMisreadFiles(Severity::kWarning, diagnostics);
  diagnostics.Note("not-imported", {}, absl::StrCat("Bazel does not read ", path, " yet"),
                   absl::StrCat("add this line to .bazelrc: ", directive, " ",
                                RcArgument("%workspace%/" + path)));
}

}  // namespace tfconfig
