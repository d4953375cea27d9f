// What Bazel makes of a workspace's own rc files, with a given text in place of the local one.
#pragma once

#include <string>
#include <vector>

#include "engine/syntax/bazel/options_in_effect.h"
#include "engine/syntax/bazel/rc_configs.h"

namespace tfconfig {

// `bazel build ARGUMENTS` on a machine with that OS.
struct BazelCommand {
  std::string host_os = "linux";
  std::string config;  // The one that chooses the platform, if it takes one.
  std::vector<std::string> arguments;
};

class OwnRc {
 public:
  // If .bazelrc does not import the local file yet, that counts as its end.
  OwnRc(const Host& host, const std::string& root, const std::string& local_file,
        const std::string& local_text);
  OwnRc(const OwnRc&) = delete;
  OwnRc& operator=(const OwnRc&) = delete;

  const WorkspaceRc& files() const { return files_; }
  // .bazelrc itself. Null if there is none.
  const SourceFile* top_file() const {
    return files_.files().empty() ? nullptr : files_.files()[0];
  }
  bool Defines(const std::string& config) const { return !files_.UndefinedConfig(config); }

  OptionsInEffect OptionsOf(const BazelCommand& command) const;

  // The last line that brings the option into the command, itself or through a config. Without
  // one, it is .bazelrc as a whole.
  Location PlaceOf(const std::string& option, const BazelCommand& command) const;

 private:
  WorkspaceRc files_;
  bazel::RcConfigs configs_;
};

}  // namespace tfconfig
