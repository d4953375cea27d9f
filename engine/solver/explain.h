// Why each feature has the value that it has.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/solver/request.h"
#include "engine/solver/survey.h"
#include "engine/solver/switch_need.h"

namespace tfconfig {

struct Step {
  int depth;  // A step is explained by the deeper ones that follow it.
  std::string text;
  Location location;
};

class Explainer {
 public:
  // `configuration` comes from the requests. It may have errors. Without a survey, features that
  // cannot be enabled are explained as merely off.
  Explainer(const Catalogue& catalogue, const Requests& requests,
            const Configuration& configuration, Survey* survey = nullptr);

  // In a few words: "you asked for it", "not available on windows".
  std::string Summary(FeatureId feature) const;

  // The chain from a feature's value back to requests, defaults and the platform.
  std::vector<Step> Chain(FeatureId feature) const;

  // Enabled, and not the subject of an error.
  bool IsOn(FeatureId feature) const;

 private:
  struct Cause {
    std::string text;
    Location location;
    std::vector<FeatureId> involved;
  };

  Cause CauseOf(FeatureId id) const;
  Cause CauseOfSolvedSwitch(FeatureId id) const;
  Cause CauseOfBeingOff(FeatureId id) const;
  Cause CauseFromLimit(const Demand& limit) const;
  std::optional<Demand> FirstBrokenLimit(FeatureId id) const;

  const Catalogue& catalogue_;
  const Requests& requests_;
  const Configuration& configuration_;
  Survey* survey_;
  std::vector<int> in_effect_;
  std::vector<bool> has_error_;
  mutable std::optional<SwitchNeeds> needs_;  // Made when the first solved switch is explained.
};

}  // namespace tfconfig
