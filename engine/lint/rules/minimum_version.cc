// A CMake command that the release in cmake_minimum_required() does not have.
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/builds/cmake/condition.h"
#include "engine/builds/cmake/vocabulary.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

bool IsOlder(const std::string& release, string_view other) {
  Budget budget;
  return cmake::Compare(release, "VERSION_LESS", std::string(other), budget).value_or(false);
}

struct Novelty {
  string_view release;
  std::string name;
  Span at;
};

std::optional<Novelty> NewestIn(const cmake::Command& command) {
  const string_view name = command.name == "elseif" ? "if" : string_view(command.name);
  Novelty newest{cmake::ReleaseThatBrought(name), absl::StrCat(name, "()"), command.at};
  for (size_t i = 0; i < command.words.size(); ++i) {
    const cmake::Word& word = command.words[i];
    const bool is_action = name == "list" || name == "string" || name == "file";
    if (word.kind != cmake::Word::Kind::kUnquoted || (is_action && i > 0)) continue;
    const string_view release = cmake::ReleaseThatBrought(name, word.text);
    if (!release.empty()) newest = {release, absl::StrCat(name, "(", word.text, ")"), word.at};
  }
  return newest.release.empty() ? std::nullopt : std::optional(newest);
}

// The interpreter takes every policy as known, and a part of the version as unknown. A file may
// also ask for a later release itself.
bool MayGuardItself(const CmakeBuild& build, const cmake::Site& site) {
  const auto has_guard = [&](const cmake::Command* command) {
    if (command == nullptr) return false;
    bool has_it = false;
    cmake::ForEachCommand(
        build.project.scripts.at(command->at.file->name()).commands,
        [&](const cmake::Command& other) {
          const bool encloses =
              !other.body.empty() && other.at.begin <= command->at.begin &&
              command->at.end <= std::max(other.body.back().at.end, other.body.back().closing.end);
          has_it |= (encloses && (Mentions(TextOf(other.at), "POLICY") ||
                                  Mentions(TextOf(other.at), "CMAKE_MINOR_VERSION"))) ||
                    (other.name == "cmake_minimum_required" && other.words.size() > 1 &&
                     IsOlder(build.project.oldest_cmake,
                             other.words[1].text.substr(0, other.words[1].text.find("..."))));
        });
    return has_it;
  };
  return has_guard(site.command) || has_guard(site.caller);
}

// One finding for a project, as one edit of the minimum mends them all.
void CheckRelease(Context& context, CmakeBuild& build) {
  const std::string& oldest = build.project.oldest_cmake;
  std::optional<Novelty> newest;
  const cmake::Site* newest_site = nullptr;
  Witness newest_witness;
  build.ForEachRun([&](const cmake::Command& command, const cmake::Site& site) {
    const std::optional<Novelty> novelty = NewestIn(command);
    if (!novelty || !IsOlder(newest ? std::string(newest->release) : oldest, novelty->release) ||
        MayGuardItself(build, site))
      return;
    const auto own = build.inventory.commands.find(command.name);
    const bool is_asked_for =
        own != build.inventory.commands.end() &&
        (!own->second.is_found.is_false() ||
         (own->second.first.command != nullptr && own->second.first.command->name != "include"));
    std::optional<Witness> witness =
        is_asked_for ? std::nullopt
                     : build.witnesses->Find(site.when & build.witnesses->is_oldest());
    // A platform or a compiler of its own may need a later release anyway.
    if (!witness || witness->circumstances.size() > 1) return;
    newest = novelty;
    newest_site = &site;
    newest_witness = *std::move(witness);
  });
  if (!newest) return;
  Finding& finding =
      ReportInCmake(context, Severity::kWarning, newest->at, *newest_site, newest_witness,
                    absl::StrCat(newest->name, " needs CMake ", newest->release, ", and is used"),
                    absl::StrCat("ask for ", newest->release,
                                 " in cmake_minimum_required(), or test CMAKE_VERSION here"));
  finding.subject = absl::StrCat("CMake ", newest->release);
}

void CheckMinimumVersion(Context& context) {
  ForEachCmakeBuild(context, [&](CmakeBuild& build) {
    if (!build.project.oldest_cmake.empty()) CheckRelease(context, build);
  });
}

}  // namespace

extern const LintRule kMinimumVersion{
    "minimum-version", "A command is newer than the CMake that the project asks for",
    "Ask for the later release, or test CMAKE_VERSION before the command.", CheckMinimumVersion};

}  // namespace tfconfig::lint
