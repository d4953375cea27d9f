// tfconfig.local.yaml. It holds what the user asked for and, apart from that, what `configure`
// found. It never holds what the solver added.
#pragma once

#include <optional>
#include <string>

#include "engine/solver/request.h"
#include "engine/syntax/yaml/edit.h"
#include "service/workspace/workspace.h"

namespace tfconfig {

class SavedRequests {
 public:
  // A missing file holds no requests. Empty after an error.
  static std::optional<SavedRequests> Read(const Workspace& workspace, Diagnostics& diagnostics);

  bool exists() const { return revision_.before.has_value(); }

  // These tell what was read, whatever has been set since.
  const YamlNode& platform() const { return root_["platform"]; }
  bool Names(string_view feature) const { return root_["requests"].Has(feature); }
  const YamlNode& settings() const { return root_["settings"]; }
  const YamlNode& assumptions() const { return root_["assume"]; }
  bool WasConfigured() const { return root_.Has("found"); }
  const YamlNode& found() const { return root_["found"]; }

  // For features, committed settings and probes. A value that is faulty is left out.
  Requests OwnRequests(const Catalogue& catalogue) const;

  // With those that `configure` took from the environment or a profile, which beat the others.
  Requests For(const Catalogue& catalogue) const;

  // A request for a feature that is gone stays in the file, for the day the feature is back.
  void WarnOfUnknown(const Catalogue& catalogue, const std::vector<std::string>& except,
                     Diagnostics& diagnostics) const;

  // Takes every value of a setting out of what was read. It must not be saved after that.
  void ForgetSettings();
  bool has_forgotten_settings() const { return has_forgotten_settings_; }

  // These only note an edit. An empty value removes the entry.
  void SetRequest(const std::string& feature, std::optional<bool> enable);
  void SetPlatform(std::optional<std::string> platform);
  void SetSetting(const std::string& name, std::optional<std::string> value);
  void SetAssumption(const std::string& name, std::optional<bool> holds);
  // It also takes the place of any other compiler.
  void Assume(const Catalogue& catalogue, const Request& request);
  // `auto` asks for nothing, but tells `configure` that the question was answered.
  void SetAuto(const std::string& feature);
  void SetFound(YamlNode found) { new_found_ = std::move(found); }

  // Makes the edits in the revision's text. Comments stay.
  bool ApplyEdits(Diagnostics& diagnostics);

  // The file as it now is, with the same text before.
  SavedRequests Edited() const;

  const Revision& revision() const { return revision_; }

 private:
  void Parse(const std::string& text, Diagnostics& diagnostics);
  bool Take(std::optional<std::string> edited, const std::string& what, const YamlNode& entry,
            Diagnostics& diagnostics);

  SourceSet sources_;
  YamlNode root_;
  Revision revision_;
  YamlEdits top_edits_;
  YamlEdits request_edits_;
  YamlEdits setting_edits_;
  YamlEdits assumption_edits_;
  std::optional<YamlNode> new_found_;
  bool has_forgotten_settings_ = false;
};

}  // namespace tfconfig
