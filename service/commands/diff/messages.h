#pragma once

#include <vector>

#include "engine/solver/comparison/comparison.h"
#include "service/api/comparison.pb.h"

namespace tfconfig {

inline std::vector<api::Difference> AsMessages(
    const std::vector<comparison::Difference>& differences) {
  std::vector<api::Difference> messages;
  for (const comparison::Difference& from : differences) {
    api::Difference& to = messages.emplace_back();
    to.set_kind(static_cast<api::Difference::Kind>(from.kind));
    to.set_name(from.name);
    to.set_text(from.text);
    to.set_breaking(from.is_breaking);
    to.set_before(from.before);
    to.set_after(from.after);
    to.mutable_platforms()->Add(from.platforms.begin(), from.platforms.end());
    to.mutable_enable()->Add(from.enable.begin(), from.enable.end());
    to.mutable_disable()->Add(from.disable.begin(), from.disable.end());
    to.mutable_set()->Add(from.set.begin(), from.set.end());
    to.mutable_assume()->Add(from.assume.begin(), from.assume.end());
  }
  return messages;
}

}  // namespace tfconfig
