// Which programs a search may run. The catalogue and the saved requests can both come from a
// stranger's repository, so a path in them is not the user's word. See docs/safety.md.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "engine/host/host.h"

namespace tfconfig {

using Names = std::initializer_list<string_view>;

class Trust {
 public:
  Trust(const Host& host, std::string workspace);

  // The user has named this program or folder in this very run.
  void Vouch(const std::string& path);

  // The catalogue has chosen the detector's input `roots`, and nobody vouches for that.
  void DoubtRoots() { doubts_roots_ = true; }
  bool doubts_roots() const { return doubts_roots_; }

  // Why the program is not to be run; empty if it may be. If there are `names`, a word of its
  // file's name must be one of them.
  std::string Objection(const std::string& program, Names names) const;

  // A file by which the repository could have a launcher, such as Bazelisk or pyenv, start another
  // program: any of `hooks`, or one of `pins` that holds more than a release. Empty if none.
  std::string Redirection(Names hooks, Names pins) const;

 private:
  bool LeadsThroughRepository(const std::string& path) const;

  const Host* host_;
  std::string workspace_;
  std::string repository_;  // The workspace, or the top of the checkout that it is part of.
  std::vector<std::string> vouched_;
  bool doubts_roots_ = false;
};

}  // namespace tfconfig
