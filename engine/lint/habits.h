// Which flags a project is known to pass together: in its configs, scripts and documents.
#pragma once

#include "engine/builds/bazel/builds.h"
#include "engine/lint/script_mentions.h"

namespace tfconfig::lint {

class Habits {
 public:
  // All must outlive this.
  Habits(bazel::Flags& options, const bazel::RcConfigs& rc, const bazel::Builds& builds,
         const ScriptMentions& mentions)
      : options_(options), rc_(rc), builds_(builds), mentions_(mentions) {}

  // If not, typing flags is the only way to configure the project.
  bool has_configs() const { return !rc_.names().empty(); }

  // All that each config and each command sets, of those that set one of the flags.
  std::vector<Assignment> ThatSet(const Assignment& flags) const;

 private:
  bazel::Flags& options_;
  const bazel::RcConfigs& rc_;
  const bazel::Builds& builds_;
  const ScriptMentions& mentions_;
};

}  // namespace tfconfig::lint
