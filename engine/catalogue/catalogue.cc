#include "engine/catalogue/catalogue.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace tfconfig {
namespace {

std::string Written(const Catalogue& catalogue, Formula condition, bool has_single_words) {
  using Kind = Formula::Kind;
  const auto join = [&](string_view separator) {
    return absl::StrJoin(condition.operands(), separator, [&](std::string* out, Formula part) {
      const bool is_infix = part.kind() >= Kind::kAnd && part.kind() <= Kind::kImplies;
      const bool bracket = is_infix && separator != ", ";
      absl::StrAppend(out, bracket ? "(" : "", Written(catalogue, part, has_single_words),
                      bracket ? ")" : "");
    });
  };
  switch (condition.kind()) {
    case Kind::kTrue: return "true";
    case Kind::kFalse: return "false";
    case Kind::kIs: break;
    case Kind::kNot: {
      std::string operand = join("");
      const size_t equals =
          condition.operands()[0].operands().empty() ? operand.find(" == ") : std::string::npos;
      return equals == std::string::npos ? "not " + operand : operand.replace(equals, 2, " !");
    }
    case Kind::kAnd: return join(" and ");
    case Kind::kOr: return join(" or ");
    case Kind::kImplies: return join(" implies ");
    case Kind::kAtMostOne: return absl::StrCat("at_most_one(", join(", "), ")");
    case Kind::kExactlyOne: return absl::StrCat("exactly_one(", join(", "), ")");
  }
  const Term term = Term::Of(condition.test());
  switch (term.kind) {
    case Term::Kind::kOs: return catalogue.platforms.systems[term.id].name;
    case Term::Kind::kCpu: return catalogue.platforms.cpus[term.id].name;
    case Term::Kind::kRow: return catalogue.platforms.rows[term.id].name;
    case Term::Kind::kSwitch: return catalogue.atom(term.id).name + ":on";
    default: return has_single_words ? catalogue.WordOf(term.id) : catalogue.atom(term.id).name;
  }
}

}  // namespace

const Selection* Catalogue::SelectionOf(AtomId id) const {
  return id >= size() && atom(id).is_of_selection() ? &selections[atom(id).owner] : nullptr;
}

const Selection* Catalogue::SelectionOfSetting(SettingId id) const {
  const std::optional<int> index = settings.all[id].selection;
  return index ? &selections[*index] : nullptr;
}

std::vector<AtomId> Catalogue::AssumedAtoms() const {
  std::vector<AtomId> assumed;
  for (AtomId id = size(); id < atom_count(); ++id) {
    if (IsAssumed(id)) assumed.push_back(id);
  }
  return assumed;
}

std::vector<const Selection*> Catalogue::CommittedSettings() const {
  std::vector<const Selection*> committed;
  for (const Setting& setting : settings.all) {
    if (setting.selection) committed.push_back(&selections[*setting.selection]);
  }
  return committed;
}

std::vector<FeatureId> Catalogue::FeatureOrder() const {
  std::vector<FeatureId> ids = order;
  std::erase_if(ids, [&](AtomId id) { return id >= size(); });
  return ids;
}

std::vector<AtomId> Catalogue::CostlyProbesIn(Formula condition) const {
  std::vector<AtomId> ids;
  for (const AtomId id : AtomsIn(condition)) {
    if (atom(id).kind == Atom::Kind::kProbe && probes[atom(id).owner].is_costly()) AddOnce(ids, id);
  }
  return ids;
}

bool Catalogue::IsAssumed(AtomId id) const {
  const Selection* selection = SelectionOf(id);
  return selection != nullptr ? !selection->setting : id >= size();
}

bool Catalogue::IsChoice(AtomId id) const {
  const Selection* selection = SelectionOf(id);
  return selection != nullptr && selection->setting && selection->is_choice();
}

const std::string& Catalogue::SubjectOf(AtomId id) const {
  const Selection* selection = SelectionOf(id);
  return selection != nullptr && selection->setting ? selection->name : atom(id).name;
}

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

const std::string& Catalogue::SelectKeyOf(AtomId id) const {
  if (id < size()) return features[id].names.condition;
  const Selection* selection = SelectionOf(id);
  return selection != nullptr ? selection->ValueOf(id).condition : atom(id).name;
}

std::vector<std::string> Catalogue::BundleTargetsOf(string_view owner) const {
  std::vector<std::string> targets;
  const auto bundle = std::ranges::find(bundles, owner, &Bundle::owner);
  if (bundle == bundles.end()) return targets;
  if (bundle->builds.bazel) targets.push_back(LabelOf(bundle->target));
  if (bundle->builds.cmake) targets.push_back(absl::StrCat(cmake_namespace, "::", bundle->target));
  return targets;
}

std::string Catalogue::AutoDefineOf(string_view owner) const {
  return absl::StrCat(define_prefix, "tfconfig_auto_", owner);
}

std::string Catalogue::WithoutDefineOf(AtomId probe) const {
  return absl::StrCat(define_prefix, "tfconfig_without_", atom(probe).name);
}

std::string Catalogue::LabelOf(string_view target) const {
  return IsAbsoluteLabel(target) ? std::string(target) : absl::StrCat("//", package, ":", target);
}

std::string Catalogue::TextOf(Formula condition) const { return Written(*this, condition, false); }

std::string Catalogue::WordsOf(Formula condition) const { return Written(*this, condition, true); }

std::string Catalogue::WordOf(AtomId id) const {
  return absl::StrReplaceAll(atom(id).name, {{" ", ""}});
}

NamedPlatforms PlatformsNamedIn(const Catalogue& catalogue, BuildSystem build) {
  NamedPlatforms named;
  const auto note = [&](Formula condition, const Manner& manner) {
    condition.ForEachTest([&](Binding test) {
      const Term term = Term::Of(test);
      if (term.kind == Term::Kind::kAtom && catalogue.IsAssumed(term.id) &&
          catalogue.atom(term.id).is_value())
        named.compilers.insert(term.id);
      if (!term.is_platform()) return;
      named.by_strict_option |= manner.is_strict;
      (term.kind == Term::Kind::kOs ? named.systems
                                    : (term.kind == Term::Kind::kCpu ? named.cpus : named.rows))
          .insert(term.id);
    });
  };
  for (AtomId id = 0; id < catalogue.atom_count(); ++id) {
    const Atom& atom = catalogue.atom(id);
    if (!atom.builds[build] || catalogue.IsAssumed(id)) continue;
    const Manner& manner =
        id < catalogue.size() ? catalogue.features[id].manner : catalogue.SelectionOf(id)->manner;
    note(atom.default_on.condition, manner);
    for (const Clause& clause : atom.platforms) note(clause.condition, manner);
    for (const Clause& clause : atom.requirements) note(clause.condition, manner);
  }
  for (const Selection* selection : catalogue.CommittedSettings()) {
    if (!selection->builds[build]) continue;
    note(selection->applies.condition, selection->manner);
    for (const Selection::Default& one : selection->defaults)
      note(one.when.condition, selection->manner);
  }
  for (const Rule& rule : catalogue.rules) {
    if (rule.builds[build]) note(rule.condition, catalogue.manner);
  }
  return named;
}

}  // namespace tfconfig
