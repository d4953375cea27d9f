// The values that a workspace's own rc files give to settings.
#pragma once

#include <memory>
#include <optional>

#include "engine/configure/values.h"
#include "service/workspace/project.h"

namespace tfconfig {

class RcValues {
 public:
  // In a checkout, those of the lines that a user or a fork has added. They beat what would be
  // found or taken by default, which would else override them unseen.
  static RcValues OfOwnFiles(const Project& project, const Configuration& solution);

  // The same, and those of a local bazelrc that another program wrote.
  static RcValues WithForeignFile(const Project& project, Platform platform);

  // As it is written there.
  std::optional<Given> Of(SettingId id) const;

 private:
  explicit RcValues(const Project& project) : project_(&project) {}
  void Read(const OwnRc& rc, Platform platform);
  std::optional<Location> PlaceThatCounts(const Setting& setting, const std::string& option) const;
  Location Lasting(Location place) const;
  std::optional<Given> FlagsOf(const std::string& config, const std::string& start) const;

  const Project* project_;
  std::unique_ptr<const OwnRc> with_switches_;
  const OwnRc* rc_ = nullptr;
  BazelCommand command_;
  std::optional<OptionsInEffect> options_;
};

}  // namespace tfconfig
