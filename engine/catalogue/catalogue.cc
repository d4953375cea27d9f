#include "engine/catalogue/catalogue.h"

#include <algorithm>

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
  return Mapped(features, &Feature::name);
}

const Output* Catalogue::FindOutput(OutputKind kind) const {
  const auto found =
      std::ranges::find(outputs, kind, [](const Output& output) { return output.emitter->kind; });
  return found == outputs.end() ? nullptr : &*found;
}

std::string Catalogue::LabelOf(string_view target) const {
  return absl::StrCat("//", package, ":", target);
}

std::string Catalogue::TextOf(Formula condition) const {
  using Kind = Formula::Kind;
  const auto join = [&](string_view separator) {
    return absl::StrJoin(condition.operands(), separator, [&](std::string* out, Formula part) {
      const bool is_infix = part.kind() >= Kind::kAnd && part.kind() <= Kind::kImplies;
      const bool bracket = is_infix && separator != ", ";
      absl::StrAppend(out, bracket ? "(" : "", TextOf(part), bracket ? ")" : "");
    });
  };
  switch (condition.kind()) {
    case Kind::kTrue: return "true";
    case Kind::kFalse: return "false";
    case Kind::kIs: break;
    case Kind::kNot: return absl::StrCat("not ", join(""));
    case Kind::kAnd: return join(" and ");
    case Kind::kOr: return join(" or ");
    case Kind::kImplies: return join(" implies ");
    case Kind::kAtMostOne: return absl::StrCat("at_most_one(", join(", "), ")");
    case Kind::kExactlyOne: return absl::StrCat("exactly_one(", join(", "), ")");
  }
  const Term term = Term::Of(condition.test());
  switch (term.kind) {
    case Term::Kind::kOs: return platforms.systems[term.id].name;
    case Term::Kind::kCpu: return platforms.cpus[term.id].name;
    case Term::Kind::kRow: return platforms.rows[term.id].name;
    default: return features[term.id].name + (term.kind == Term::Kind::kSwitch ? ":on" : "");
  }
}

NamedPlatforms PlatformsNamedIn(const Catalogue& catalogue) {
  NamedPlatforms named;
  for (const Binding test : catalogue.platform_tests) {
    const Term term = Term::Of(test);
    (term.kind == Term::Kind::kOs ? named.systems
                                  : (term.kind == Term::Kind::kCpu ? named.cpus : named.rows))
        .insert(term.id);
  }
  return named;
}

}  // namespace tfconfig
