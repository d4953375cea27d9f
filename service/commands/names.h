// The names that a user can type, for help and for completion in a shell.
#pragma once

#include <string>
#include <vector>

#include "engine/host/host.h"
#include "service/api/operations.pb.h"

namespace tfconfig {

enum class NameKind {
  kFeature,
  kSetting,
  kProbe,
  kAssignment,  // A setting, and "=".
  kPlatform,
  kProfile,
  kLintRule,
  kOutput,
  kBuiltInCatalogue,
};

struct KnownName {
  std::string name;
  std::string help;  // One line; may be empty.
};

// Those that need no catalogue.
std::vector<KnownName> BuiltInNames(NameKind kind);

// A faulty catalogue gives no names, and no message: the command itself will give that.
std::vector<KnownName> KnownNames(Host& host, const api::Context& context,
                                  const std::vector<NameKind>& kinds);

}  // namespace tfconfig
