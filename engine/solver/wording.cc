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

std::string ManualText(const Catalogue& catalogue, AtomId id, std::optional<Platform> platform) {
  const Atom& atom = catalogue.atom(id);
  if (atom.kind == Atom::Kind::kFeature) return atom.name + " is manual: only you can switch it";
  if (!catalogue.IsAssumed(id)) return "only you can set " + catalogue.SubjectOf(id);
  if (atom.is_value())
    id = DefaultOf(catalogue, *catalogue.SelectionOf(id), {platform.value_or(Platform())}).atom;
  return "tfconfig assumes that " +
         AssumptionText(catalogue, id, atom.default_on.condition.is_true());
}

std::string RequestText(const Catalogue& catalogue, const Request& request) {
  const std::string who = AuthorOf(request);
  const std::string& name = catalogue.SubjectOf(request.atom);
  if (catalogue.IsAssumed(request.atom))
    return absl::StrCat(who, " assumed that ",
                        AssumptionText(catalogue, request.atom, request.enable));
  if (catalogue.atom(request.atom).is_value())
    return absl::StrCat(who, " set ", name, " to ", RequestedText(catalogue, request));
  return request.enable ? absl::StrCat(who, " asked for ", name)
                        : absl::StrCat(who, " turned ", name, " off");
}

}  // namespace

std::string AuthorOf(const Request& request) {
  if (!request.author.empty()) return request.author;
  return request.origin == Request::Origin::kProfile ? "the profile" : "you";
}

std::string LimitText(const Catalogue& catalogue, const Demand& limit,
                      std::optional<Platform> platform) {
  if (limit.kind == Demand::Kind::kConflict) {
    const AtomId rival = catalogue.atom(limit.atom).conflicts[limit.index].rival;
    return absl::StrCat("conflicts with ", catalogue.atom(rival).name);
  }
  const Formula condition = ConditionOf(catalogue, limit);
  if (limit.kind == Demand::Kind::kPlatform) return UnavailableText(catalogue, condition, platform);
  return absl::StrCat("requires ", catalogue.TextOf(condition));
}

std::string AssumptionText(const Catalogue& catalogue, AtomId id, bool holds) {
  const Atom& atom = catalogue.atom(id);
  if (!atom.is_value()) return atom.name + (holds ? " holds" : " does not hold");
  if (atom.name != kOtherCompiler) return "the compiler is " + atom.name;
  std::vector<std::string> named =
      Mapped(catalogue.SelectionOf(id)->values, &Selection::Value::text);
  named.pop_back();
  return "the compiler is not " + ListInWords(named, "or");
}

std::string SwitchText(const Catalogue& catalogue, const Request& request) {
  const Atom& atom = catalogue.atom(request.atom);
  if (atom.kind == Atom::Kind::kFeature)
    return atom.name + (request.enable ? " switched on" : " switched off");
  if (!atom.is_value()) return atom.name + (request.enable ? " true" : " false");
  if (catalogue.IsAssumed(request.atom))
    return atom.name == kOtherCompiler ? "another compiler" : atom.name;
  return absl::StrCat(catalogue.SubjectOf(request.atom), " set to ",
                      RequestedText(catalogue, request));
}

string_view VerbOf(const Catalogue& catalogue, const Request& request) {
  if (catalogue.IsAssumed(request.atom)) return "assume";
  if (catalogue.atom(request.atom).is_value()) return "set";
  return request.enable ? "enable" : "disable";
}

std::string ArgumentOf(const Catalogue& catalogue, const Request& request) {
  const Atom& atom = catalogue.atom(request.atom);
  if (atom.kind == Atom::Kind::kProbe && !request.enable) return atom.name + "=false";
  if (!atom.is_value() || catalogue.IsAssumed(request.atom)) return atom.name;
  return absl::StrCat(catalogue.SubjectOf(request.atom), "=", RequestedText(catalogue, request));
}

std::string ValuesInWords(const Catalogue& catalogue, const Selection& selection,
                          BuildSystem build) {
  if (selection.type == SettingType::kNumber)
    return NumbersInWords(catalogue.settings.all[*selection.setting].range);
  if (!selection.is_choice()) return "one line of text";
  return ListInWords(
      Mapped(selection.values,
             [&](const Selection::Value& value) { return value.spellings[build][0]; }),
      "or");
}

std::string DemandText(const Catalogue& catalogue, const Demand& demand,
                       std::optional<Platform> platform, const Requests& requests) {
  if (demand.kind == Demand::Kind::kRule) return catalogue.rules[demand.index].message;
  if (demand.kind == Demand::Kind::kManual) return ManualText(catalogue, demand.atom, platform);
  if (demand.kind == Demand::Kind::kRequest) return RequestText(catalogue, requests[demand.index]);
  return absl::StrCat(catalogue.atom(demand.atom).name,
                      demand.kind == Demand::Kind::kPlatform ? " is " : " ",
                      LimitText(catalogue, demand, platform));
}

std::string IgnoredValueText(const Catalogue& catalogue, const Selection& selection) {
  return absl::StrCat("the value of ", selection.name, " is ignored: it applies only when ",
                      catalogue.TextOf(selection.applies.condition));
}

std::string BuildErrorText(const Catalogue& catalogue, const Demand& broken) {
  std::string reason = DemandText(catalogue, broken, std::nullopt);
  if (broken.kind == Demand::Kind::kRule) return reason;
  const Selection* selection = catalogue.SelectionOf(broken.atom);
  if (const Atom& atom = catalogue.atom(broken.atom); selection == nullptr)
    return absl::StrCat(atom.name, atom.is_soft ? " stays off: " : " cannot be enabled: ", reason);
  return absl::StrCat(selection->name, " cannot be ", selection->ValueOf(broken.atom).text, ": it ",
                      broken.kind == Demand::Kind::kPlatform ? "is " : "",
                      LimitText(catalogue, broken, std::nullopt));
}

Location LocationOf(const Catalogue& catalogue, const Demand& demand, const Requests& requests) {
  if (demand.kind == Demand::Kind::kRule) return catalogue.rules[demand.index].location;
  const Atom& atom = catalogue.atom(demand.atom);
  switch (demand.kind) {
    case Demand::Kind::kRequest: return requests[demand.index].location;
    case Demand::Kind::kPlatform: return atom.platforms[demand.index].location;
    case Demand::Kind::kRequirement: return atom.requirements[demand.index].location;
    case Demand::Kind::kConflict: return atom.conflicts[demand.index].location;
    default: return atom.manual_location;
  }
}

std::string DefaultText(const Catalogue& catalogue, AtomId feature) {
  Formula condition = catalogue.atom(feature).default_on.condition;
  if (condition.is_true()) return "on by default";
  if (condition.is_false()) return "off by default";
  return absl::StrCat("on by default if ", catalogue.TextOf(condition));
}

}  // namespace tfconfig
