// What the steps of an adoption share: which options are still to move, and why the others stay.
#pragma once

#include "engine/import/import.h"

namespace tfconfig::adopt {

struct LeftOption {
  std::string name;
  BuildSystem build;
  Remark reason;
  std::string witness;  // A configuration that would change, if that is the reason.
};

struct Plan {
  void Leave(LeftOption option) {
    if (option.build == BuildSystem::kCmake) {
      if (std::exchange(intake.in_cmake[option.name], importer::Depth::kNone) ==
          importer::Depth::kNone)
        return;
    } else if (!intake.left_in_bazel.insert(option.name).second) {
      return;
    }
    left.push_back(std::move(option));
  }

  const Host& host;
  std::string workspace;
  std::string catalogue_path;
  bool compares = true;
  importer::Intake intake;
  std::unique_ptr<importer::Inspection> project;
  std::vector<LeftOption> left;
};

}  // namespace tfconfig::adopt
