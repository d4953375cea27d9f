// Whether the builds could decide a setting for themselves, as far as its own entry tells.
#pragma once

#include <optional>
#include <vector>

#include "engine/catalogue/load/names.h"

namespace tfconfig {

struct SettingShape {
  // What its key for one build says.
  enum class Form {
    kAbsent,
    kSwitch,
    kOwnFlag,  // A line that sets a flag of the project's, which the generated targets may not see.
    kLocal,    // Something that only tfconfig can write, into a local file.
  };

  std::optional<Remark> obstacle;  // Why no build can. Its message goes on from "it".
  bool lacks_default = false;      // That is all that stands in the way.
  bool is_declared = false;        // It has a key that only a committed setting can use.
  std::optional<BuildSet> builds;  // As it says.
  PerBuild<Form> forms = {Form::kAbsent, Form::kAbsent};
  Selection selection;  // With its names, and without atoms.
};

// `earlier` has the shapes of the settings before it.
SettingShape ShapeOf(Loader& loader, const YamlNode& node,
                     const std::vector<SettingShape>& earlier);

// Why no build can make this comparison. Empty if they can.
std::optional<Remark> ObstacleTo(const Settings& settings, const Comparison& comparison,
                                 const std::vector<SettingShape>& shapes, const Location& at);

std::vector<Claim> ClaimsOf(const Selection& selection, const YamlNode& node);

}  // namespace tfconfig
