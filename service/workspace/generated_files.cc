#include "service/workspace/generated_files.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "emitters/region.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/builds/options/cmake_build.h"

namespace tfconfig {
namespace {

constexpr size_t kBytesOfStamp = 1024;

bool IsCommitted(string_view name) { return !IsLocalBazelrc(name) && name != kLocalCmakeFile; }

// To read every source file of a large project to its end would take seconds.
bool MayHoldRegion(string_view name) {
  constexpr string_view kEndings[] = {".bazel", ".bzl", ".cmake", ".in", ".md",
                                      ".py",    ".sh",  ".txt",   "rc",  ".BUILD"};
  return !absl::StrContains(name, '.') ||
         std::ranges::any_of(kEndings, [&](string_view end) { return absl::EndsWith(name, end); });
}

std::vector<GeneratedPiece> PiecesIn(const std::string& path, std::string text) {
  if (!absl::StrContains(text, "tfconfig")) return {};
  const SourceFile file(path, std::move(text));
  const auto first_line = [](string_view piece) {
    return std::string(piece.substr(0, piece.find('\n')));
  };
  Diagnostics ignored;
  const std::vector<Region> regions = FindRegions(file, ignored);
  std::vector<GeneratedPiece> pieces;
  for (const Region& region : regions) {
    if (!region.text().empty())
      pieces.push_back({region.marker, region.emitter, first_line(region.text())});
  }
  if (regions.empty() && IsGenerated(file.text()))
    pieces.push_back({{&file, 1, 1}, nullptr, first_line(file.text())});
  return pieces;
}

// Release 0.1 did not say whose a file is, so only its usual places count.
bool IsUnstampedOutput(const Project& project, const GeneratedPiece& piece) {
  const std::string& path = piece.place.file;
  const std::string name = BaseName(path);
  const std::string folder = ParentPath(path);
  return project.catalogue_name == kCatalogueFile && !piece.region &&
         StampedRelease(piece.first_line).empty() &&
         (folder == kUsualOutputFolder || folder == project.catalogue.package) &&
         (name.starts_with("features.") || name == "BUILD.bazel");
}

}  // namespace

std::vector<GeneratedPiece> FindGeneratedPieces(const Workspace& workspace) {
  const Host& host = workspace.host();
  std::vector<GeneratedPiece> pieces;
  for (const std::string& path :
       options::OwnFiles(bazel::FileTree(host, workspace.root()), IsCommitted)) {
    const std::string absolute = JoinPath(workspace.root(), path);
    if (MayHoldRegion(BaseName(path)) || IsGenerated(host.ReadStart(absolute, kBytesOfStamp))) {
      std::ranges::move(PiecesIn(path, host.Read(absolute).value_or("")),
                        std::back_inserter(pieces));
    }
  }
  return pieces;
}

std::vector<GeneratedPiece> FindLeftovers(const Project& project) {
  const auto real = [&](const std::string& path) {
    return project.workspace.host().RealPath(JoinPath(project.workspace.root(), path));
  };
  std::vector<GeneratedPiece> pieces = FindGeneratedPieces(project.workspace);
  std::erase_if(pieces, [&](const GeneratedPiece& piece) {
    const std::string& path = piece.place.file;
    const auto is_its_output = [&](const Output& output) {
      return real(output.path) == real(path) && (!piece.region || piece.region == output.emitter);
    };
    const bool is_ours = HasStamp(piece.first_line, project.catalogue_name, path) ||
                         IsUnstampedOutput(project, piece);
    return !is_ours || std::ranges::any_of(project.catalogue.outputs, is_its_output);
  });
  return pieces;
}

void ReportLeftover(const GeneratedPiece& piece, Diagnostics& diagnostics) {
  diagnostics.Add(
      {Severity::kError, "stale-output", piece.place,
       absl::StrCat(piece.region ? "this region" : piece.place.file,
                    " is no longer an output, and a build that reads it gets old features"),
       piece.region ? "remove it with its markers, or name this file under 'outputs'"
                    : "run `tfconfig generate`, which deletes it"});
}

}  // namespace tfconfig
