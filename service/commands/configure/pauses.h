// Lets `configure` wait for a person without holding the workspace's lock.
//
// Others may write meanwhile. If they change what the run started from, the run is cut short and
// made again, and the answers that were typed are given again without being asked for.
#pragma once

#include <map>
#include <utility>

#include "service/commands/configure/ask.h"
#include "service/workspace/project.h"

namespace tfconfig {

class Pauses {
 public:
  // `ask` may be empty.
  Pauses(const Ask& ask, Access access) : ask_(ask), access_(access) {}

  // What one run asks through. It refers to the project and to this object.
  Ask StartRun(Project& project, Diagnostics& diagnostics);

  // Whether the last run was cut short for such a change.
  bool TakeRestart() { return std::exchange(must_run_again_, false); }

 private:
  using Answers = std::map<std::string, std::string>;  // By question.

  const Ask& ask_;
  Access access_;
  Answers answers_;
  Answers to_repeat_;
  bool must_run_again_ = false;
};

}  // namespace tfconfig
