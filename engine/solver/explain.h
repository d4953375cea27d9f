// Why each feature, probe and committed setting has the value that it has.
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

  // In a few words: "you asked for it", "not available on windows". Any atom of a selection stands
  // for the value that it has.
  std::string Summary(AtomId id) const;

  // The same for one choice, which need not be the one that its setting has.
  std::string SummaryOfChoice(AtomId id) const;

  // The chain from an atom's value back to requests, defaults and the platform.
  std::vector<Step> Chain(AtomId start) const;

  // Enabled, and not the subject of an error.
  bool IsOn(AtomId feature) const;

 private:
  struct Cause {
    std::string text;
    Location location;
    std::vector<AtomId> involved;
  };

  Cause CauseOf(AtomId id) const;
  Cause CauseOfFeature(AtomId id) const;
  Cause CauseOfValue(const Selection& selection, AtomId id) const;
  Cause CauseOfAssumption(AtomId id) const;
  std::string StateOf(AtomId id) const;
  AtomId Representative(AtomId id) const;
  Cause CauseOfSolvedSwitch(AtomId id) const;
  Cause CauseOfBeingOff(AtomId id) const;
  Cause CauseFromLimit(const Demand& limit) const;
  std::optional<Demand> FirstBrokenLimit(AtomId id) const;

  const Catalogue& catalogue_;
  const Requests& requests_;
  const Configuration& configuration_;
  Survey* survey_;
  std::vector<int> in_effect_;
  std::vector<bool> has_error_;
  mutable std::optional<SwitchNeeds> needs_;  // Made when the first solved switch is explained.
};

}  // namespace tfconfig
