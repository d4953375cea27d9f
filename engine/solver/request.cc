#include "engine/solver/request.h"

#include "engine/catalogue/setting_value.h"

namespace tfconfig {

Requests RequestsOf(const Profile& profile) {
  return Mapped(profile.items, [](const Profile::Item& item) {
    return Request{item.atom, item.enable, Request::Origin::kProfile, item.location, "", item.text};
  });
}

std::optional<Request> RequestForValue(const Catalogue& catalogue, SettingId id, string_view text) {
  const Selection* selection = catalogue.SelectionOfSetting(id);
  if (selection == nullptr || text.empty()) return std::nullopt;
  ValueOrFault read = ReadCommittedValue(catalogue.settings.all[id], text);
  if (read.fault) return std::nullopt;
  return Request{
      .atom = selection->Find(read.value)->atom, .enable = true, .text = std::move(read.value)};
}

std::optional<Request> RequestToAssume(const Catalogue& catalogue, string_view name, bool holds) {
  std::optional<AtomId> id;
  if (const auto found = catalogue.probe_ids.find(name); found != catalogue.probe_ids.end()) {
    id = found->second;
  } else if (Contains(kCompilerFamilies, name) || name == kOtherCompiler) {
    for (const Selection& selection : catalogue.selections) {
      if (!selection.setting) id = selection.values.back().atom;
    }
  }
  if (!id || (!holds && catalogue.atom(*id).is_value())) return std::nullopt;
  return Request{*id, holds};
}

std::vector<int> RequestsInEffect(const Catalogue& catalogue, const Requests& requests) {
  std::vector<int> in_effect(catalogue.atom_count(), kNoRequest);
  for (int i = 0; i < std::ssize(requests); ++i) {
    if (const Selection* selection = catalogue.SelectionOf(requests[i].atom)) {
      for (const Selection::Value& value : selection->values) in_effect[value.atom] = kNoRequest;
    }
    in_effect[requests[i].atom] = i;
  }
  return in_effect;
}

bool HaveSameSubject(const Catalogue& catalogue, AtomId a, AtomId b) {
  const Selection* selection = catalogue.SelectionOf(a);
  return a == b || (selection != nullptr && selection == catalogue.SelectionOf(b));
}

const std::string& RequestedText(const Catalogue& catalogue, const Request& request) {
  if (!request.text.empty()) return request.text;
  return catalogue.SelectionOf(request.atom)->ValueOf(request.atom).text;
}

std::vector<Switch> RequestedSwitches(const Catalogue& catalogue, const Requests& requests) {
  return Mapped(RequestsInEffect(catalogue, requests), [&](int index) {
    return index == kNoRequest ? Switch::kAuto : SwitchTo(requests[index].enable);
  });
}

Configuration EvaluateRequests(const Catalogue& catalogue, Platform platform,
                               const Requests& requests) {
  Configuration result = Evaluate(catalogue, platform, RequestedSwitches(catalogue, requests));
  for (const Request& request : requests) {
    if (catalogue.atom(request.atom).is_value() && result.switches[request.atom] == Switch::kOn)
      result.texts[request.atom] = RequestedText(catalogue, request);
  }
  return result;
}

}  // namespace tfconfig
