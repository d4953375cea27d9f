#include "engine/catalogue/load/selections.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "engine/catalogue/load/setting_syntax.h"
#include "engine/catalogue/setting_value.h"

namespace tfconfig {
namespace {

using Form = SettingShape::Form;
using Relation = Comparison::Relation;

std::vector<const Guard*> GuardsOf(const Setting& setting) {
  std::vector<const Guard*> guards = {&setting.when};
  for (const Case& one : setting.defaults) guards.push_back(&one.when);
  return guards;
}

// The first number of each run that the thresholds do not tell apart.
std::set<int64_t> StartsOfRanges(const Selection& selection, NumberRange whole) {
  std::set<int64_t> starts = {whole.low};
  for (const auto& [atom, relation, number] : selection.thresholds) {
    if (Satisfies(-1, relation) != Satisfies(0, relation)) starts.insert(number);
    if (Satisfies(0, relation) != Satisfies(1, relation)) starts.insert(number + 1);
  }
  std::erase_if(starts, [&](int64_t start) { return !whole.Has(start); });
  return starts;
}

}  // namespace

SelectionMaker::SelectionMaker(Loader& loader, const Nodes& nodes)
    : loader_(loader), catalogue_(loader.catalogue), nodes_(nodes) {
  for (const YamlNode* node : nodes) shapes_.push_back(ShapeOf(loader, *node, shapes_));
}

Selection* SelectionMaker::Find(SettingId id) {
  const std::optional<int> index = catalogue_.settings.all[id].selection;
  return index ? &catalogue_.selections[*index] : nullptr;
}

void SelectionMaker::CommitDeclared() {
  for (SettingId id = 0; id < std::ssize(shapes_); ++id) {
    const SettingShape& shape = shapes_[id];
    if (shape.is_declared && !shape.obstacle) Require(id);
    if (!shape.is_declared || !shape.obstacle) continue;
    loader_.refused_settings.insert(id);
    loader_.diagnostics.Error(
        shape.lacks_default ? "missing-key" : "bad-value", shape.obstacle->place,
        absl::StrCat("builds cannot decide ", nodes_[id]->key, ": it ", shape.obstacle->message),
        shape.obstacle->help);
  }
  // A limit may name any setting, so these wait until all are there.
  for (SettingId id = 0; id < std::ssize(shapes_); ++id) {
    const YamlNode& choices = (*nodes_[id])["choices"];
    Selection* selection = Find(id);
    if (selection == nullptr || choices.kind != YamlNode::Kind::kMap) continue;
    for (size_t i = 0; i < selection->values.size(); ++i) {
      const AtomId value = selection->values[i].atom;
      ReadLimits(loader_, choices.children[i], value);
      selection->is_decisive |=
          !catalogue_.atom(value).platforms.empty() || !catalogue_.atom(value).requirements.empty();
    }
  }
}

Selection& SelectionMaker::Require(SettingId id) {
  if (Selection* known = Find(id)) return *known;
  const SettingShape& shape = shapes_[id];
  const BuildSet possible = {shape.forms.bazel != Form::kLocal, shape.forms.cmake != Form::kLocal};
  for (const BuildSystem build : kBuildSystems) {
    const bool is_wanted = shape.builds ? (*shape.builds)[build] : possible == kNoBuild;
    const YamlNode& key = (*nodes_[id])[KeyOf(build)];
    if (is_wanted && !possible[build]) {
      loader_.BadValue(key.key_location,
                       absl::StrCat(NameOf(build), " cannot decide ", nodes_[id]->key,
                                    ", since only tfconfig can write this"),
                       build == BuildSystem::kBazel
                           ? "write {define: NAME} or {flag: LABEL}, and put options under 'brings'"
                           : "write the name of its variable alone");
    }
  }
  return Commit(id, shape.builds.value_or(possible));
}

// A name that the catalogue does not give could be one that the project uses for something else.
void SelectionMaker::CommitIfHarmless(SettingId id, NameClaims& claims) {
  SettingShape& shape = shapes_[id];
  const Setting& setting = catalogue_.settings.all[id];
  const bool has_no_use = shape.forms == PerBuild<Form>{Form::kAbsent, Form::kAbsent} &&
                          !loader_.used_settings.contains(id) &&
                          (!setting.defaults.empty() || shape.lacks_default);
  BuildSet builds = {has_no_use || shape.forms.bazel == Form::kSwitch,
                     has_no_use || shape.forms.cmake == Form::kSwitch};
  if (builds == kNoBuild || shape.is_declared) return;
  if (shape.lacks_default) {
    loader_.diagnostics.Warning(
        "no-default", setting.location,
        absl::StrCat(setting.name, " has no default, so the committed files do not have it"),
        shape.obstacle->help + ", or write 'builds: []' to keep it in the local files");
  }
  if (shape.obstacle) return;
  for (const Guard* guard : GuardsOf(setting)) {
    for (const AtomId named : AtomsIn(guard->condition))
      builds = builds & catalogue_.atom(named).builds;
    for (const int index : IdsIn(guard->condition, Term::Kind::kComparison)) {
      const Selection* named = Find(catalogue_.settings.comparisons[index].subject.setting);
      builds = builds & (named != nullptr ? named->builds : kNoBuild);
    }
  }
  shape.selection.builds = builds;
  const std::vector<Claim> names = ClaimsOf(shape.selection, *nodes_[id]);
  if (builds == kNoBuild || !claims.AreFree(names)) return;
  claims.Take(setting.name, names);
  Commit(id, builds);
}

Selection& SelectionMaker::Commit(SettingId id, BuildSet builds) {
  Setting& setting = catalogue_.settings.all[id];
  setting.selection = static_cast<int>(catalogue_.selections.size());
  Selection& selection = catalogue_.selections.emplace_back(shapes_[id].selection);
  selection.builds = builds;
  selection.is_written = selection.is_written & builds;
  if (selection.is_choice()) AddChoices(selection);
  selection.applies = {InAtoms(setting.when.condition),
                       setting.when.text.empty() ? setting.location : setting.when.location};
  AddDefaults(selection);
  return selection;
}

AtomId SelectionMaker::AddAtom(const Selection& selection, Atom::Kind kind, std::string name,
                               const Location& at) {
  return loader_.AddAtom({.kind = kind,
                          .name = std::move(name),
                          .location = at,
                          .owner = *catalogue_.settings.all[*selection.setting].selection,
                          .builds = selection.builds,
                          .default_on = {Constant(false), at},
                          .manual = kind == Atom::Kind::kValue && !selection.is_choice(),
                          .manual_location = selection.location});
}

void SelectionMaker::AddChoices(Selection& selection) {
  const YamlNode& choices = (*nodes_[*selection.setting])["choices"];
  for (size_t i = 0; i < selection.values.size(); ++i) {
    Selection::Value& value = selection.values[i];
    const bool has_keys = choices.kind == YamlNode::Kind::kMap;
    value.atom =
        AddAtom(selection, Atom::Kind::kValue, absl::StrCat(selection.name, " == ", value.text),
                has_keys ? choices.children[i].key_location : selection.location);
    if (has_keys) catalogue_.atom(value.atom).help = loader_.OneLine(choices.children[i]["help"]);
  }
}

void SelectionMaker::AddDefaults(Selection& selection) {
  const YamlNode& node = *nodes_[*selection.setting];
  Nodes written;
  for (const YamlNode& item : node["defaults"].children) {
    if (item.kind != YamlNode::Kind::kFaulty) written.push_back(&item["value"]);
  }
  written.push_back(&node["default"]);
  const Setting& setting = catalogue_.settings.all[*selection.setting];
  for (size_t i = 0; i < setting.defaults.size(); ++i) {
    const auto& [when, value] = setting.defaults[i];
    const YamlNode& in_cmake = (*written[i])["cmake"];
    loader_.CheckPrintable(in_cmake);
    selection.defaults.push_back(
        {{InAtoms(when.condition), when.text.empty() ? value.location : when.location},
         *LiteralOf(value),
         in_cmake.text});
  }
  if (selection.defaults.empty() || !selection.defaults.back().when.condition.is_true())
    selection.defaults.push_back({{Logic::kTrue, selection.location}});
}

void SelectionMaker::AddRanges(Selection& selection) {
  const NumberRange whole =
      catalogue_.settings.all[*selection.setting].range.value_or(NumberRange());
  const std::set<int64_t> starts = StartsOfRanges(selection, whole);
  const int64_t usual = ParseNumber(selection.defaults.back().text).value_or(0);
  for (auto start = starts.begin(); start != starts.end(); ++start) {
    const NumberRange range{*start,
                            std::next(start) == starts.end() ? whole.high : *std::next(start) - 1};
    const std::string name =
        starts.size() == 1 ? selection.name
                           : absl::StrCat(selection.name, " in ", range.low, "..", range.high);
    selection.values.push_back({AddAtom(selection, Atom::Kind::kValue, name, selection.location),
                                starts.size() == 1
                                    ? selection.defaults.back().text
                                    : absl::StrCat(std::clamp(usual, range.low, range.high)),
                                range});
  }
  for (const auto& [atom, relation, number] : selection.thresholds) {
    std::vector<Formula> passing;
    for (const Selection::Value& value : selection.values) {
      if (Satisfies((value.range.low > number) - (value.range.low < number), relation))
        passing.push_back(loader_.Named(value.atom));
    }
    catalogue_.atom(atom).default_on.condition = catalogue_.logic.AnyOf(passing);
  }
}

Formula SelectionMaker::InAtoms(Formula guard) {
  if (IsTerm(guard, Term::Kind::kComparison))
    return InAtoms(Comparison(catalogue_.settings.comparisons[Term::Of(guard.test()).id]));
  if (guard.operands().empty()) return guard;
  return catalogue_.logic.Make(
      guard.kind(), Mapped(guard.operands(), [&](Formula part) { return InAtoms(part); }));
}

Formula SelectionMaker::InAtoms(const Comparison& comparison) {
  Selection& selection = Require(comparison.subject.setting);
  selection.is_decisive = true;
  if (comparison.relation == Relation::kIsSet) return selection.applies.condition;
  const bool is_negated = comparison.relation == Relation::kUnequal;
  Formula named;
  if (selection.is_choice()) {
    const Selection::Value* value = selection.Find(comparison.operand);
    if (value != nullptr) named = loader_.Named(value->atom);
  } else {
    std::optional<NumberRange>& range = catalogue_.settings.all[*selection.setting].range;
    if (!range) range.emplace();
    const Relation relation = is_negated ? Relation::kEqual : comparison.relation;
    const int64_t number = *ParseNumber(comparison.operand);
    auto known = std::ranges::find_if(selection.thresholds, [&](const Selection::Threshold& one) {
      return one.relation == relation && one.number == number;
    });
    if (known == selection.thresholds.end()) {
      const std::string name = absl::StrCat(selection.name, " ", SymbolOf(relation), " ", number);
      known = selection.thresholds.insert(
          known, {AddAtom(selection, Atom::Kind::kComparison, name, selection.location), relation,
                  number});
    }
    named = loader_.Named(known->atom);
  }
  return is_negated ? catalogue_.logic.Not(named) : named;
}

Formula SelectionMaker::ReadComparison(const YamlNode& scalar, size_t& offset) {
  const Settings& settings = catalogue_.settings;
  const Location at = scalar.LocationAt(offset);
  const int earlier_errors = loader_.diagnostics.error_count();
  if (!SettingSyntax(loader_, settings.size()).Read(scalar, offset)) {
    loader_.diagnostics.Error("condition", at, "this is not a comparison",
                              "write a comparison such as blas == mkl");
    offset = scalar.text.size();
  }
  if (loader_.diagnostics.error_count() > earlier_errors) return Logic::kTrue;
  const Comparison comparison = settings.comparisons.back();
  const std::optional<Remark> obstacle = ObstacleTo(settings, comparison, shapes_, at);
  if (!obstacle && comparison.relation != Relation::kIsSet) return InAtoms(comparison);
  const SettingId id = comparison.subject.setting;
  if (!obstacle) {
    loader_.diagnostics.Error(
        "condition", at, absl::StrCat(settings.all[id].name, " is a setting, and not on or off"),
        absl::StrCat("compare it, as in ", settings.all[id].name,
                     " == ", *LiteralOf(settings.all[id].defaults.back().value)));
  } else if (!loader_.refused_settings.contains(id)) {
    loader_.diagnostics.Error("condition", *obstacle);
  }
  return Logic::kTrue;
}

void SelectionMaker::Finish(NameClaims& claims) {
  for (SettingId id = 0; id < std::ssize(shapes_); ++id) {
    if (const Selection* selection = Find(id))
      claims.Take(selection->name, ClaimsOf(*selection, *nodes_[id]));
  }
  for (SettingId id = 0; id < std::ssize(shapes_); ++id) {
    if (Find(id) == nullptr) CommitIfHarmless(id, claims);
  }
  for (SettingId id = 0; id < std::ssize(shapes_); ++id) {
    Selection* selection = Find(id);
    if (selection == nullptr) continue;
    const Setting& setting = catalogue_.settings.all[id];
    for (size_t i = 0; i < setting.defaults.size(); ++i) {
      std::string& text = selection->defaults[i].text;
      if (text.empty()) continue;
      const ValueOrFault read = ReadSettingValue(setting, text, {});
      if (read.fault)
        loader_.BadValue(setting.defaults[i].value.location, read.fault->message, read.fault->hint);
      text = read.value;
    }
    if (!selection->is_choice()) AddRanges(*selection);
    for (Selection::Default& one : selection->defaults) {
      const Selection::Value* value = selection->Find(one.text);
      one.atom = (value != nullptr ? *value : selection->values[0]).atom;
    }
  }
}

}  // namespace tfconfig
