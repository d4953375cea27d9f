// Settles the features and the settings of one run of `configure`, asking where it may.
#pragma once

#include <optional>
#include <string>

#include "service/answers/question.h"
#include "service/answers/settings.h"
#include "service/commands/configure/answers.h"
#include "service/commands/configure/ask.h"

namespace tfconfig {

class Interview {
 public:
  // `ask` is empty if there is nobody to ask.
  Interview(Question& question, std::string profile, const Ask& ask, Diagnostics& diagnostics)
      : question_(question),
        project_(question.project),
        profile_(std::move(profile)),
        ask_(ask),
        diagnostics_(diagnostics) {}

  // Adds the answers to the question's requests, whose solution `now` is before and after. It also
  // asks for the settings that can change the solution.
  void SettleFeatures(Configuration& now);

  // It can be called again for another solution, and then asks nothing twice.
  SettingValues SettleSettings(const Configuration& solution, const Assignments& assignments);
  const Diagnostics& faults() const { return faults_; }  // Of the last such call.

  const Answers& answers() const { return answers_; }
  bool was_cut_short() const { return was_cut_short_; }

 private:
  bool IsOpen(FeatureId id, const Configuration& now) const;
  void AskForDecisive(const Selection& selection, Configuration& now);
  std::optional<Given> RequestedValue(const Selection& selection) const;
  std::optional<std::string> Put(const Prompt& prompt);
  std::optional<Given> GivenFor(SettingId id, const Assignments& assignments, const RcValues& in_rc,
                                Diagnostics& faults);
  Diagnostics AskFor(SettingId id, const std::optional<Given>& blank, Diagnostics faults,
                     SettingValues& values);
  bool CanAsk() const {
    return ask_ && !was_cut_short_ && diagnostics_.error_count() + faults_.error_count() == 0;
  }

  Question& question_;
  const Project& project_;
  std::string profile_;
  const Ask& ask_;
  Diagnostics& diagnostics_;
  Diagnostics faults_;
  Answers answers_;
  bool was_cut_short_ = false;
};

}  // namespace tfconfig
