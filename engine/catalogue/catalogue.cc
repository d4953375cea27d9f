#include "engine/catalogue/catalogue.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace tfconfig {

std::optional<FeatureId> Catalogue::Find(string_view name) const {
  const auto found = feature_ids.find(name);
  return found == feature_ids.end() ? std::nullopt : std::optional(found->second);
}

std::optional<FeatureId> Catalogue::FindByAnyName(string_view name) const {
  const auto found = former_ids.find(name);
  return found == former_ids.end() ? Find(name) : found->second;
}

const Retired* Catalogue::FindRetired(string_view name) const {
  const auto found = std::ranges::find(retired, name, &Retired::name);
  return found == retired.end() ? nullptr : &*found;
}

std::vector<std::string> Catalogue::FeatureNameList() const {
  std::vector<std::string> names;
  std::ranges::transform(features, std::back_inserter(names), &Feature::name);
  return names;
}

const Output* Catalogue::FindOutput(OutputKind kind) const {
  const auto found = std::ranges::find(outputs, kind, &Output::kind);
  return found == outputs.end() ? nullptr : &*found;
}

std::string Catalogue::LabelOf(string_view target) const {
  return absl::StrCat("//", package, ":", target);
}

std::string Catalogue::TextOf(const Condition& condition) const {
  using Kind = Condition::Kind;
  const auto join = [&](string_view separator) {
    return absl::StrJoin(condition.operands, separator, [&](std::string* out, const Condition& c) {
      const bool is_infix = c.kind == Kind::kAnd || c.kind == Kind::kOr || c.kind == Kind::kImplies;
      const bool bracket = is_infix && separator != ", ";
      absl::StrAppend(out, bracket ? "(" : "", TextOf(c), bracket ? ")" : "");
    });
  };
  switch (condition.kind) {
    case Kind::kTrue: return "true";
    case Kind::kFalse: return "false";
    case Kind::kFeature: return features[condition.id].name;
    case Kind::kSwitchedOn: return absl::StrCat(features[condition.id].name, ":on");
    case Kind::kOs: return platforms.systems[condition.id].name;
    case Kind::kCpu: return platforms.cpus[condition.id].name;
    case Kind::kRow: return platforms.rows[condition.id].name;
    case Kind::kNot: return absl::StrCat("not ", join(""));
    case Kind::kAnd: return join(" and ");
    case Kind::kOr: return join(" or ");
    case Kind::kImplies: return join(" implies ");
    case Kind::kAtMostOne: return absl::StrCat("at_most_one(", join(", "), ")");
    case Kind::kExactlyOne: return absl::StrCat("exactly_one(", join(", "), ")");
  }
  return "";
}

NamedPlatforms PlatformsNamedIn(const Catalogue& catalogue) {
  NamedPlatforms named;
  const auto add = [&](const auto& clause) {
    clause.condition.ForEachName([&](const Condition& name) {
      if (name.kind == Condition::Kind::kOs) named.systems.insert(name.id);
      if (name.kind == Condition::Kind::kCpu) named.cpus.insert(name.id);
      if (name.kind == Condition::Kind::kRow) named.rows.insert(name.id);
    });
  };
  for (const Feature& feature : catalogue.features) {
    add(feature.default_on);
    std::ranges::for_each(feature.platforms, add);
    std::ranges::for_each(feature.requirements, add);
  }
  std::ranges::for_each(catalogue.rules, add);
  return named;
}

Condition Joined(const std::vector<Clause>& clauses) {
  std::vector<Condition> conditions;
  std::ranges::transform(clauses, std::back_inserter(conditions), &Clause::condition);
  return AllOf(std::move(conditions));
}

}  // namespace tfconfig
