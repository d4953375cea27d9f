// The CMake projects of a workspace, each with all that it makes and uses.
#pragma once

#include <future>

#include "engine/builds/bazel/file_tree.h"
#include "engine/lint/cmake_witness.h"
#include "engine/lint/lint.h"

namespace tfconfig::lint {

struct Context;

// A project can run while the workspace is still being listed.
using Listing = std::shared_future<std::shared_ptr<const bazel::FileTree>>;

struct CmakeBuild {
  CmakeBuild(const Host& host, const LintInput& input, const Listing& listing,
             std::string top_folder);

  // Whether every file was read and run to its end, so that what is not there is missing.
  bool IsWhole() const { return project.errors.empty() && !project.was_cut_short; }

  bool Makes(const std::string& target) const {
    const auto found = inventory.targets.find(target);
    return found != inventory.targets.end() && found->second.first.command != nullptr;
  }

  // Null if the project declares no such option, or for the second, none that is on or off.
  const cmake::CacheEntry* OptionNamed(string_view name) const;
  const cmake::CacheEntry* SwitchNamed(string_view name) const;

  // Relative to the workspace. Empty if it lies outside, as the folder of the build does.
  std::optional<std::string> PathOf(const cmake::NamedFile& file) const;

  // The word that writes this name: in the command, in its caller, or in a list elsewhere. Else
  // the command, or its caller.
  Span WhereWritten(string_view name, const cmake::Site& site) const;

  // For a variable that no command was seen to set: whether one that did not run, or that was not
  // followed, may do so.
  bool MayBeSetElsewhere(const std::string& variable);

  // The commands that ran, in the order of their files, each with its first run.
  void ForEachRun(absl::FunctionRef<void(const cmake::Command&, const cmake::Site&)> visit) const;

  const std::string workspace;
  const std::string folder;
  const PlatformTable& table;
  Diagram diagram;
  const cmake::Project project;
  const cmake::Inventory& inventory = project.inventory;
  MentionIndex text;        // Of the files that ran.
  MentionIndex other_text;  // Of those that did not, such as toolchain files and scripts.
  std::optional<CmakeWitnessFinder> witnesses;

 private:
  SourceSet other_sources_;
  std::optional<absl::flat_hash_set<string_view>> passed_words_;
};

struct CmakeBuilds {
  std::vector<std::unique_ptr<CmakeBuild>> all;
  std::vector<Remark> gaps;
};

// The folder that the input names, or the top of the workspace if it has a CMakeLists.txt.
std::optional<std::string> MainCmakeFolder(const Host& host, const LintInput& input);

// The main one, or else those whose CMakeLists.txt has none above it. They are read in a thread.
std::shared_future<CmakeBuilds> StartReadingCmake(const Host& host, const LintInput& input,
                                                  const Listing& listing);

// Runs part of a rule on each build. If a cap stops it, that is reported as not checked.
void ForEachCmakeBuild(Context& context, absl::FunctionRef<void(CmakeBuild&)> check);

// A finding at `at`, whose message ends with the witness, and which shows the command and its
// caller.
Finding& ReportInCmake(Context& context, Severity severity, const Span& at, const cmake::Site& site,
                       const Witness& witness, const std::string& message, std::string help);

}  // namespace tfconfig::lint
