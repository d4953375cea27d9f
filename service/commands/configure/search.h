// Settles one setting by looking at the machine.
#pragma once

#include <optional>

#include "engine/configure/values.h"
#include "service/answers/question.h"

namespace tfconfig {

// Runs the setting's detector, and says what went wrong, with each place that was tried.
void Search(const Question& question, SettingId id, const std::optional<Given>& given,
            SettingValues& values, Diagnostics& diagnostics);

}  // namespace tfconfig
