// tfconfig.local.yaml. It holds only what the user asked for, never what the solver added.
#pragma once

#include <optional>
#include <string>

#include "engine/solver/request.h"
#include "engine/yaml/yaml.h"
#include "service/workspace.h"

namespace tfconfig {

class SavedRequests {
 public:
  // A missing file holds no requests. Empty after an error.
  static std::optional<SavedRequests> Read(const Workspace& workspace, Diagnostics& diagnostics);

  bool exists() const { return revision_.before.has_value(); }

  // These tell what was read, whatever has been set since.
  const YamlNode& platform() const { return root_["platform"]; }
  bool Names(string_view feature) const { return root_["requests"].Has(feature); }
  Requests For(const Catalogue& catalogue) const;

  // A request for a feature that is gone stays in the file, for the day the feature is back.
  void WarnOfUnknown(const Catalogue& catalogue, const std::vector<std::string>& except,
                     Diagnostics& diagnostics) const;

  // An empty value removes the entry. Comments stay.
  bool SetRequest(const std::string& feature, std::optional<bool> enable, Diagnostics& diagnostics);
  bool SetPlatform(const std::optional<std::string>& platform, Diagnostics& diagnostics);

  const Revision& revision() const { return revision_; }

 private:
  bool Edit(string_view section, const std::string& key, const std::optional<std::string>& value,
            Diagnostics& diagnostics);

  SourceSet sources_;
  YamlNode root_;
  Revision revision_;
};

}  // namespace tfconfig
