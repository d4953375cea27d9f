// Which commands of the CMake files a catalogue makes needless.
#pragma once

#include "engine/builds/cmake/project.h"

namespace tfconfig::adopt {

// What the catalogue does from now on.
struct Taken {
  std::set<std::string> options;
  // Those of them, and the old names of any, that the project's code no longer has to set.
  std::map<std::string, std::string> overruled;    // Each leads to its option.
  std::map<std::string, std::string> old_names;    // By option.
  std::set<std::pair<std::string, int>> refusals;  // By file and line.
  std::set<std::string> probed;                    // The variables that its probes read.
  // Builds that do not include the module run these too, so they must stay.
  std::set<const cmake::Command*> shared;
};

// The words of the workspace's CMake files and templates that did not run as commands.
using OtherMentions = std::set<std::string, std::less<>>;

class CmakeRemoval {
 public:
  // The project must have a trace. Helpers and variables that only the removed code used go too if
  // `is_tidy`.
  CmakeRemoval(const cmake::Project& project, const Taken& taken, const OtherMentions& mentions,
               bool is_tidy);

  // A block goes when all in it does, and so does a last clause of an if().
  bool Removes(const cmake::Command& command) const { return gone_.contains(&command); }
  bool Removes(int step) const { return step != cmake::Step::kNone && is_gone_[step]; }

  // The options that a removed command declared or overruled.
  std::vector<std::string> OptionsOf(const cmake::Command& command) const;

 private:
  struct Range {
    size_t begin = SIZE_MAX;
    size_t end = 0;
  };

  bool IsTaken(const cmake::Event& event) const;
  bool IsScratch(size_t index, int step);
  bool CanGo(int step);
  void RemoveWhatIsTaken();
  bool Collapse(const cmake::Command& command);
  bool CollapseBody(const std::vector<cmake::Command>& body);
  bool RemoveOrphans();
  void MarkSteps();

  const cmake::Project& project_;
  const cmake::Trace& trace_;
  const Taken& taken_;
  const OtherMentions& mentions_;
  std::vector<Range> events_of_;                         // By step, with those inside it.
  std::map<std::string, std::vector<size_t>> accesses_;  // By variable.
  std::set<const cmake::Command*> gone_;
  std::set<const cmake::Command*> overrides_;
  std::map<const cmake::Command*, std::vector<std::string>> options_;
  std::vector<bool> is_gone_;
};

}  // namespace tfconfig::adopt
