// Moves a CMake build's options to a catalogue, as far as that changes nothing.
#pragma once

#include "engine/adopt/cmake_comparison.h"
#include "engine/adopt/cmake_edits.h"
#include "engine/adopt/plan.h"

namespace tfconfig::adopt {

class CmakeTakeover {
 public:
  // `whole` is the draft that takes everything. Leaves the options that can never move.
  CmakeTakeover(Plan& plan, const importer::Draft& whole);

  // Each of these two is false if it has narrowed the plan, which then needs a new draft.
  bool PlanEdits(const importer::Draft& draft, const std::string& module);
  bool Verify(const importer::Draft& draft, const Catalogue& catalogue);

  const FileEdits& edits() const { return edits_; }

  // For each option of the draft that the files still overrule, the first place where they do.
  std::map<std::string, Place> Overrides() const;

 private:
  void MakeRequests(const importer::Draft& whole);
  cmake::Project Trace(const Host& host, const Catalogue* catalogue, bool finds_shortcuts);
  void ReadOtherFiles();
  void FindInstalledFiles();
  bool IsShared(const std::string& path) const;
  std::set<const cmake::Command*> SharedCommands() const;
  std::string Obstacle(const cmake::CacheEntry& entry) const;
  void LeaveAll(const Remark& reason);
  Taken TakenBy(const importer::Draft& draft) const;
  bool CheckRemoval(const importer::Draft& draft);
  Place PlaceOf(const cmake::Event& event) const;
  void Narrow(const importer::DraftOption& option, const Difference& difference);
  bool BlameValues(const importer::Draft& draft, const CmakeDifferences& found);
  bool BlameRefusals(const importer::Draft& draft, Fact where);
  bool BlameSpelling(const importer::Draft& draft, const CmakeDifferences& found);

  Plan& plan_;
  const options::Survey& survey_;
  Diagram diagram_;
  cmake::Requests requests_;
  std::set<std::string> shortcuts_;
  cmake::Project before_;
  OtherMentions mentions_;
  std::set<std::string> shared_files_;  // What other builds include, or the project installs.
  bool is_tidy_ = true;
  Taken taken_;
  std::optional<CmakeRemoval> removal_;
  FileEdits edits_;
  std::map<std::string, LeftOption> reasons_;  // Why the plain declaration was not enough.
};

}  // namespace tfconfig::adopt
