#pragma once

#include <string>
#include <vector>

#include "engine/solver/configuration.h"

namespace tfconfig {

// The user's wish for one switch. In a list, a later request for a feature hides an earlier one.
struct Request {
  enum class Origin { kSaved, kProfile, kEnvironment, kCommandLine };

  FeatureId feature;
  bool enable;
  Origin origin = Origin::kCommandLine;
  Location location;
  std::string author;  // What made the request, if not the user or a profile: "TF_NEED_CUDA=1".
};

using Requests = std::vector<Request>;

inline Requests RequestsOf(const Profile& profile) {
  Requests requests;
  for (const Profile::Item& item : profile.items) {
    requests.push_back({item.feature, item.enable, Request::Origin::kProfile, item.location});
  }
  return requests;
}

inline constexpr int kNoRequest = -1;

// By feature, the index of the request that counts.
inline std::vector<int> RequestsInEffect(const Catalogue& catalogue, const Requests& requests) {
  std::vector<int> in_effect(catalogue.size(), kNoRequest);
  for (int i = 0; i < std::ssize(requests); ++i) in_effect[requests[i].feature] = i;
  return in_effect;
}

inline std::vector<Switch> RequestedSwitches(const Catalogue& catalogue, const Requests& requests) {
  std::vector<Switch> switches(catalogue.size(), Switch::kAuto);
  for (const Request& request : requests) switches[request.feature] = SwitchTo(request.enable);
  return switches;
}

}  // namespace tfconfig
