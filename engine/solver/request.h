#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/solver/configuration.h"

namespace tfconfig {

// The user's wish for one switch: a feature, a value of a setting, or what to assume of a probe.
// In a list, a later request for a feature, a setting or a probe hides an earlier one.
struct Request {
  // The first two are nobody's wish, and give way to any: the workspace's own rc files have it so,
  // or the value of a setting calls for it.
  enum class Origin { kTree, kSetting, kSaved, kProfile, kEnvironment, kCommandLine };

  AtomId atom;
  bool enable;  // Always true for a value.
  Origin origin = Origin::kCommandLine;
  Location location;
  std::string author;  // What made the request, if not the user or a profile: "TF_NEED_CUDA=1".
  std::string text;    // The value. Empty for any that the atom stands for.

  bool is_implied() const { return origin <= Origin::kSetting; }
};

using Requests = std::vector<Request>;

Requests RequestsOf(const Profile& profile);

// Empty if the setting is local, or the text is no value of it.
std::optional<Request> RequestForValue(const Catalogue& catalogue, SettingId id, string_view text);

// Empty if the catalogue asks about no such probe. A compiler can only be assumed to be the one.
std::optional<Request> RequestToAssume(const Catalogue& catalogue, string_view name, bool holds);

inline constexpr int kNoRequest = -1;

// By atom, the index of the request that counts.
std::vector<int> RequestsInEffect(const Catalogue& catalogue, const Requests& requests);

// Whether a request for one would hide a request for the other.
bool HaveSameSubject(const Catalogue& catalogue, AtomId a, AtomId b);

// For a request for a value.
const std::string& RequestedText(const Catalogue& catalogue, const Request& request);

std::vector<Switch> RequestedSwitches(const Catalogue& catalogue, const Requests& requests);

// With the switches that are requested, and no others.
Configuration EvaluateRequests(const Catalogue& catalogue, Platform platform,
                               const Requests& requests);

}  // namespace tfconfig
