#include "engine/solver/wording.h"

#include "absl/strings/str_cat.h"

namespace tfconfig {
namespace {

std::string UnavailableText(const Catalogue& catalogue, Formula allowed,
                            std::optional<Platform> platform) {
  if (allowed.kind() == Formula::Kind::kNot && allowed.operands()[0].kind() == Formula::Kind::kIs) {
    return absl::StrCat("not available on ", catalogue.TextOf(allowed.operands()[0]));
  }
  if (allowed.is_false()) return "not available on any platform";
  bool names_cpu = false;
  allowed.ForEachTest([&](Binding test) { names_cpu |= Term::Of(test).kind != Term::Kind::kOs; });
  std::string here = "this platform";
  if (platform) {
    here =
        names_cpu ? catalogue.platforms.NameOf(*platform) : catalogue.platforms.OsName(*platform);
  }
  return absl::StrCat("not available on ", here, " (needs ", catalogue.TextOf(allowed), ")");
}

}  // namespace

std::string AuthorOf(const Request& request) {
  if (!request.author.empty()) return request.author;
  return request.origin == Request::Origin::kProfile ? "the profile" : "you";
}

std::string LimitText(const Catalogue& catalogue, const Demand& limit,
                      std::optional<Platform> platform) {
  if (limit.kind == Demand::Kind::kConflict) {
    const FeatureId rival = catalogue.features[limit.feature].conflicts[limit.index].rival;
    return absl::StrCat("conflicts with ", catalogue.features[rival].name);
  }
  const Formula condition = ConditionOf(catalogue, limit);
  if (limit.kind == Demand::Kind::kPlatform) return UnavailableText(catalogue, condition, platform);
  return absl::StrCat("requires ", catalogue.TextOf(condition));
}

std::string DemandText(const Catalogue& catalogue, const Demand& demand,
                       std::optional<Platform> platform, const Requests& requests) {
  if (demand.kind == Demand::Kind::kRule) return catalogue.rules[demand.index].message;
  const std::string& name = catalogue.features[demand.feature].name;
  if (demand.kind == Demand::Kind::kManual) {
    return absl::StrCat(name, " is manual: only you can switch it");
  }
  if (demand.kind == Demand::Kind::kRequest) {
    const Request& request = requests[demand.index];
    const std::string who = AuthorOf(request);
    return request.enable ? absl::StrCat(who, " asked for ", name)
                          : absl::StrCat(who, " turned ", name, " off");
  }
  return absl::StrCat(name, demand.kind == Demand::Kind::kPlatform ? " is " : " ",
                      LimitText(catalogue, demand, platform));
}

std::string BuildErrorText(const Catalogue& catalogue, const Demand& broken) {
  std::string reason = DemandText(catalogue, broken, std::nullopt);
  if (broken.kind == Demand::Kind::kRule) return reason;
  return absl::StrCat(catalogue.features[broken.feature].name, " cannot be enabled: ", reason);
}

Location LocationOf(const Catalogue& catalogue, const Demand& demand, const Requests& requests) {
  if (demand.kind == Demand::Kind::kRule) return catalogue.rules[demand.index].location;
  const Feature& feature = catalogue.features[demand.feature];
  switch (demand.kind) {
    case Demand::Kind::kRequest: return requests[demand.index].location;
    case Demand::Kind::kPlatform: return feature.platforms[demand.index].location;
    case Demand::Kind::kRequirement: return feature.requirements[demand.index].location;
    case Demand::Kind::kConflict: return feature.conflicts[demand.index].location;
    default: return feature.manual_location;
  }
}

std::string DefaultText(const Catalogue& catalogue, FeatureId feature) {
  Formula condition = catalogue.features[feature].default_on.condition;
  if (condition.is_true()) return "on by default";
  if (condition.is_false()) return "off by default";
  return absl::StrCat("on by default if ", catalogue.TextOf(condition));
}

}  // namespace tfconfig
