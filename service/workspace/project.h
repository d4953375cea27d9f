// What most operations start from: a workspace, its catalogue and the user's saved requests.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/catalogue/catalogue.h"
#include "engine/catalogue/load/load.h"
#include "engine/checkout/checkout.h"
#include "engine/checkout/own_rc.h"
#include "service/api/operations.pb.h"
#include "service/workspace/saved_requests.h"
#include "service/workspace/workspace.h"

namespace tfconfig {

enum class Access {
  kRead,
  kGuest,    // Reads as if no setting had been given or found a value on this machine.
  kCompare,  // With what kWrite would write.
  kWrite,
};

struct Project {
  Workspace workspace;
  Catalogue catalogue;
  std::optional<BuiltIn> built_in;
  std::string catalogue_name;  // The same on every machine.

  // OpenWithRequests sets these where the builds follow the workspace's own files, and not
  // generated ones: its rc files without the local one; and with it, if another program wrote that.
  std::shared_ptr<const OwnRc> own_rc;
  std::shared_ptr<const OwnRc> foreign_rc;
  bool is_for_guest = false;  // Then those files give no setting a value.

  bool is_built_in() const { return built_in.has_value(); }
  // A built-in catalogue, in a workspace whose builds follow its own files.
  bool is_checkout() const { return is_built_in() && own_rc != nullptr; }

  // The catalogue's, else that of .bazelversion, else the newest.
  BazelVersion TargetBazel() const;

  std::optional<BazelVersion> NamedBazel() const;  // By either of those.

  Platform HostPlatform() const;

  // These report a name that is unknown, with a suggestion.
  std::optional<FeatureId> FindFeature(const std::string& name, Diagnostics& diagnostics) const;
  // The same for a request. One that does not enable a retired feature is only warned of.
  std::optional<FeatureId> FindRequested(const std::string& name, bool enable,
                                         Diagnostics& diagnostics) const;
  // From NAME or NAME=false.
  std::optional<Request> FindAssumption(const std::string& word, Diagnostics& diagnostics) const;
  std::optional<Platform> FindPlatform(const std::string& name, const Location& at,
                                       Diagnostics& diagnostics) const;

  // The saved platform, else the host.
  std::optional<Platform> DefaultPlatform(const SavedRequests& saved,
                                          Diagnostics& diagnostics) const;
};

// Reads what --platform takes, and reports a name that is unknown.
std::optional<Platform> FindPlatform(const PlatformTable& table, Platform host,
                                     const std::string& name, const Location& at,
                                     Diagnostics& diagnostics);

// With all detectors and outputs.
std::optional<Catalogue> LoadCatalogue(const CatalogueSource& source, Diagnostics& diagnostics);

// Labels that are generated below the top of Bazel's workspace lead nowhere, and Bazel reads no rc
// file there. True after that error, which opening with kCompare or kWrite reports by itself.
bool RefuseBelowBazelTop(const Project& project, Diagnostics& diagnostics);

// These are empty after an error. With kWrite the workspace is locked before anything is read.
std::optional<Workspace> OpenWorkspace(Host& host, const api::Context& context, Access access,
                                       Diagnostics& diagnostics);
std::optional<Project> OpenProject(Host& host, const api::Context& context, Access access,
                                   Diagnostics& diagnostics);

// The same, and the saved requests. Faults in both files are reported in one run.
struct ProjectWithRequests {
  Project project;
  SavedRequests saved;
};
std::optional<ProjectWithRequests> OpenWithRequests(Host& host, const api::Context& context,
                                                    Access access, Diagnostics& diagnostics);

bool IsAllPlatforms(const std::string& name);

}  // namespace tfconfig
