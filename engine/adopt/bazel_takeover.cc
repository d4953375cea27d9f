#include "engine/adopt/bazel_takeover.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "engine/base/generated_text.h"
#include "engine/base/path.h"
#include "engine/base/words.h"

namespace tfconfig::adopt {
namespace {

using bazel::Target;

Formula MatchesOf(const bazel::GeneratedKeys::Key& key, Logic& logic) {
  return logic.Or(Mapped(key.ways, &bazel::Conditions::Way::first));
}

// "//a:a" is "//a" to buildifier.
std::string Shortened(const std::string& label) {
  const bazel::LabelParts parts = bazel::SplitLabel(label);
  return BaseName(parts.package) == parts.name ? label.substr(0, label.rfind(':')) : label;
}

}  // namespace

BazelTakeover::BazelTakeover(Plan& plan)
    : plan_(plan),
      model_(*plan.project->model),
      comparison_(model_, plan.compares),
      package_(plan.intake.catalogue != nullptr ? plan.intake.catalogue->package
                                                : Catalogue().package) {
  const options::BazelBuild& build = plan.project->survey->bazel;
  const auto check = [&](const auto& option) {
    if (std::string why = Obstacle(option.name); !why.empty())
      plan_.Leave({option.name, BuildSystem::kBazel, {option.at, std::move(why)}});
  };
  for (const options::Option& option : build.options) {
    if (!option.is_generated) check(option);
  }
  std::ranges::for_each(build.values, check);
}

// Empty if there is none.
std::string BazelTakeover::Obstacle(const std::string& option) {
  const Catalogue* catalogue = plan_.intake.catalogue;
  if (plan_.project->version.major_number < 5) return "the generated targets need Bazel 5 or later";
  if (!plan_.intake.builds.bazel) return "the workspace has no MODULE.bazel or WORKSPACE file";
  if (catalogue != nullptr && catalogue->FindOutput(OutputKind::kBuild) == nullptr)
    return "the catalogue's output 'build' is turned off: turn it on, and run `tfconfig generate`";
  if (!IsAbsoluteLabel(option)) {
    if (catalogue != nullptr && catalogue->style == SwitchStyle::kFlag)
      return "it is a define, and the catalogue's switches are flags";
    return IsPlainName(option, "-.") ? "" : "a catalogue cannot have that name";
  }
  const Target* flag = model_.loaded.Find(option).target;
  if (flag == nullptr || !option.starts_with("//")) return "it belongs to another repository";
  if (flag->rule != "label_flag" && !flag->is_flag) return "the command line cannot set it";
  if (files_.IsDeprecated(*flag)) return "it is deprecated, and every build would say so";
  if (!files_.MakeVisible(*flag, bazel::SplitLabel(option).name, package_))
    return absl::StrCat("it may not be visible to //", package_,
                        ": list that under its 'visibility'");
  return "";
}

void BazelTakeover::FindOwners(const importer::Draft& draft, const Catalogue& catalogue) {
  owners_.clear();
  by_variable_.clear();
  const auto add = [&](Owner& owner, const std::string& target) {
    if (!target.empty()) owner.keys.push_back(model_.options.LabelOf(catalogue.LabelOf(target)));
  };
  for (const importer::DraftFeature& drafted : draft.features) {
    if (drafted.bazel_option.empty()) continue;
    const Feature& feature = catalogue.features[*catalogue.Find(drafted.name)];
    Owner& owner = owners_.emplace_back(Owner{drafted.name, drafted.bazel_option, {}, 0, &feature});
    add(owner, feature.names.condition);
    add(owner, feature.names.condition_off);
    owner.conditions = owner.keys.size();
    by_variable_[drafted.bazel_option] = &owner;
    for (const BazelSide* side : {&feature.names.on, &feature.names.off}) {
      add(owner, side->config_setting);
      if (feature.names.flag.empty()) by_variable_[side->define] = &owner;
    }
  }
  for (const importer::DraftSetting& drafted : draft.settings) {
    if (drafted.bazel_option.empty()) continue;
    Owner& owner = owners_.emplace_back(Owner{drafted.name, drafted.bazel_option});
    for (const Selection::Value& value :
         catalogue.SelectionOfSetting(*catalogue.settings.Find(drafted.name))->values)
      add(owner, value.condition);
    owner.conditions = owner.keys.size();
    by_variable_[drafted.bazel_option] = &owner;
  }
}

std::vector<const BazelTakeover::Owner*> BazelTakeover::OwnersIn(Formula formula) const {
  std::vector<const Owner*> owners;
  const Circuit circuit(model_.logic.budget(), formula);
  for (const VariableId id : circuit.variables()) {
    const auto found = by_variable_.find(model_.logic.variable(id).name);
    if (found != by_variable_.end() && model_.logic.variable(id).is_free())
      AddOnce(owners, found->second);
  }
  return owners;
}

void BazelTakeover::FindReplacements() {
  replacements_.clear();
  GeneratedText generated;
  for (const bazel::Package* package : model_.loaded.packages()) {
    if (!package->repository.empty() || package->file == nullptr) continue;
    for (const std::string& name : package->names) {
      const Target& target = *package->targets.at(name);
      const bool is_key =
          target.kind == Target::Kind::kConfigSetting || target.kind == Target::Kind::kAnyGroup ||
          target.kind == Target::Kind::kAllGroup ||
          (target.kind == Target::Kind::kAlias && target.actual.branches.size() > 1);
      if (!is_key || generated.Holds(target.caller.location())) continue;
      const std::string label = package->LabelOf(name);
      const bazel::Key& key = model_.conditions.Resolve(label);
      if (key.state != bazel::Key::State::kKnown) continue;
      for (const Owner* owner : OwnersIn(key.matches)) {
        Replacement one{&target, files_.OwnCall(target, name), owner};
        for (size_t i = 0; i < owner->keys.size() && one.call != nullptr; ++i) {
          if (comparison_.Agree(key.matches,
                                MatchesOf(keys_.by_label.at(owner->keys[i]), model_.logic)))
            one.equals.push_back(i);
        }
        if (!one.equals.empty()) replacements_.try_emplace(label, std::move(one));
      }
    }
  }
}

// A key that matches alike can still lose to a narrower one no longer. False if it has had to give
// up some replacement for that.
bool BazelTakeover::KeepsEverySelect() {
  bazel::Conditions after(model_.loaded, model_.options, plan_.project->version);
  for (const auto& [label, key] : keys_.by_label) after.Define(label, key.ways, key.has_select);
  for (const auto& [label, one] : replacements_) {
    const bazel::GeneratedKeys::Key& key = keys_.by_label.at(one.owner->keys[one.equals[0]]);
    after.Define(label, key.ways, key.has_select);
  }
  std::set<const Owner*> suspects;
  std::set<const bazel::Matching*> seen;
  const auto compare = [&](bazel::Select select) {
    std::erase_if(select.branches, [&](const bazel::Branch& branch) {
      return branch.key != bazel::kDefaultCondition &&
             model_.conditions.Resolve(branch.key).state != bazel::Key::State::kKnown;
    });
    const bazel::Matching* first = model_.conditions.Match(select);
    if (first == nullptr || !seen.insert(first).second) return;
    const std::vector<const Owner*> owners = OwnersIn(model_.logic.Or(first->survives));
    const bazel::Matching* second = owners.empty() ? first : after.Match(select);
    if (second != first && (second == nullptr || !comparison_.Agree(select, *first, *second)))
      suspects.insert(owners.begin(), owners.end());
  };
  for (const bazel::Package* package : model_.loaded.packages()) {
    for (const bazel::SelectUse& use : package->selects) compare(use.select);
    for (const auto& [name, target] : package->targets) {
      if (target->kind == Target::Kind::kAlias && !replacements_.contains(package->LabelOf(name)))
        compare(target->actual);
    }
  }
  // First they follow only the switch, which Bazel takes as the setting that it was.
  bool has_changed = false;
  for (const bool keeps_switches : {true, false}) {
    if (has_changed) break;
    for (auto& [label, one] : replacements_) {
      if (!suspects.contains(one.owner)) continue;
      const size_t conditions = one.owner->conditions;
      has_changed |= std::erase_if(one.equals,
                                   [&](size_t i) { return i < conditions || !keeps_switches; }) > 0;
    }
  }
  std::erase_if(replacements_, [](const auto& entry) { return entry.second.equals.empty(); });
  return !has_changed;
}

void BazelTakeover::ReplaceMacros(const Catalogue& catalogue) {
  const Output* bzl = catalogue.FindOutput(OutputKind::kBzl);
  if (bzl == nullptr) return;
  std::map<std::string, std::pair<const SourceFile*, std::set<std::string>>> loads;
  absl::flat_hash_set<Span> seen;
  GeneratedText generated;
  for (const bazel::Package* package : model_.loaded.packages()) {
    for (const auto& [select, user] : package->selects) {
      const SourceFile* file = select.site.file;
      if (select.macro.empty() || !model_.loaded.Owns(file) || !file->name().ends_with(".bzl") ||
          !seen.insert(select.site).second || generated.Holds(select.site.location()))
        continue;
      const bazel::Matching* matching = model_.conditions.Match(select);
      const std::optional<ChoosingMacro> macro =
          matching != nullptr ? files_.FindMacro(select) : std::nullopt;
      if (!macro || !matching->unmatched.is_false()) continue;
      Formula gives_first;
      for (size_t i = 0; i < select.branches.size(); ++i) {
        if (macro->gives_first[i])
          gives_first = model_.logic.Or({gives_first, matching->chosen[i]});
      }
      for (const Owner* owner : OwnersIn(gives_first)) {
        if (owner->feature == nullptr || Mentions(file->text(), "_" + owner->feature->names.macro))
          continue;
        const Formula enabled = MatchesOf(keys_.by_label.at(owner->keys[0]), model_.logic);
        const Formula care = model_.logic.Not(matching->ambiguous);
        const bool is_same = comparison_.Agree(gives_first, enabled, care);
        if (!is_same && !comparison_.Agree(gives_first, model_.logic.Not(enabled), care)) continue;
        const std::string& name = owner->feature->names.macro;
        edits_.Replace(macro->select,
                       absl::StrCat("_", name, "(", is_same ? macro->first : macro->other, ", ",
                                    is_same ? macro->other : macro->first, ")"));
        loads.try_emplace(file->name(), file, std::set<std::string>())
            .first->second.second.insert(name);
        unbound_.erase(owner->name);
        break;
      }
    }
  }
  const std::string label = absl::StrCat("//", ParentPath(bzl->path), ":", BaseName(bzl->path));
  for (const auto& [path, load] : loads) files_.AddLoad(*load.first, label, load.second, edits_);
}

// The words of a line that do nothing but set that side.
std::optional<Span> BazelTakeover::SwitchIn(const RcLine& line, const FeatureNames& names,
                                            bool on) {
  const BazelSide& side = names.Side(on);
  const std::optional<Binding> wanted =
      names.flag.empty()
          ? model_.options.Native("define", absl::StrCat(side.define, "=", side.value))
          : model_.options.BuildSetting(model_.options.LabelOf(names.flag), side.flag_value);
  for (size_t i = 0; i < line.arguments.size() && wanted; ++i) {
    const size_t last =
        line.arguments[i].text == "--define" && i + 1 < line.arguments.size() ? i + 1 : i;
    std::vector<std::string> words = {line.arguments[i].text};
    if (last > i) words.push_back(line.arguments[last].text);
    if (model_.options.Read(words).values == Assignment{{wanted->variable, wanted->value}})
      return Span(line.at.file, line.arguments[i].at.begin, line.arguments[last].at.end);
  }
  return std::nullopt;
}

// The generated config of that name sets the switch. Whatever else the config has, it keeps.
void BazelTakeover::RemoveConfigWords() {
  std::map<std::string, std::map<size_t, Cut>> cuts;
  for (const Owner& owner : owners_) {
    for (const bool on : {true, false}) {
      if (owner.feature == nullptr) break;
      for (const RcLine* line : model_.configs.LinesOf(owner.feature->names.Side(on).config)) {
        const std::optional<Span> words = SwitchIn(*line, owner.feature->names, on);
        const SourceFile& file = *line->at.file;
        if (!words || line->command != "build" || IsAbsolutePath(file.name()) ||
            file.name().starts_with(".."))
          continue;
        const std::vector<Span> all = Mapped(line->arguments, &RcWord::at);
        if (words->begin == all[0].begin && words->end == all.back().end) {
          const Span lines(&file, StartOfLine(file, line->at.begin), EndOfLine(file, words->end));
          cuts[file.name()][lines.begin] = {lines, CommentsIn(lines, all), {owner.name}};
        } else if (file.text()[words->begin - 1] == ' ' && words->end == all.back().end) {
          const auto previous = std::ranges::find(all, words->begin, &Span::begin) - 1;
          edits_.Replace({&file, previous->end, words->end}, "");
        } else if (words->end != all.back().end) {
          const auto next = std::ranges::find(all, words->end, &Span::end) + 1;
          edits_.Replace({&file, words->begin, next->begin}, "");
        }
      }
    }
  }
  for (const auto& [path, in_order] : cuts)
    edits_.Remove(Mapped(in_order, [](const auto& entry) { return entry.second; }),
                  plan_.catalogue_path);
}

bool BazelTakeover::PlanEdits(const importer::Draft& draft, const Catalogue& catalogue) {
  edits_ = {};
  unbound_.clear();
  FindOwners(draft, catalogue);
  if (owners_.empty()) return true;
  keys_ = bazel::KeysOf(catalogue, plan_.project->version, model_.options, model_.conditions);
  const Formula was_refused = plan_.intake.catalogue == nullptr
                                  ? Logic::kFalse
                                  : bazel::KeysOf(*plan_.intake.catalogue, plan_.project->version,
                                                  model_.options, model_.conditions)
                                        .is_refused;
  const Formula refusal = model_.logic.And({keys_.is_refused, model_.logic.Not(was_refused)});
  if (const std::optional<std::vector<Binding>> example = comparison_.Example(refusal)) {
    const std::vector<std::string> flags =
        Mapped(*example, [&](Binding one) { return model_.options.FlagFor(one); });
    std::vector<const Owner*> suspects = OwnersIn(refusal);
    if (suspects.empty()) suspects = Mapped(owners_, [](const Owner& owner) { return &owner; });
    for (const Owner* owner : suspects)
      plan_.Leave({owner->option,
                   BuildSystem::kBazel,
                   {{}, "the generated targets would stop a build that now works"},
                   "with " + absl::StrJoin(flags, " ")});
    return false;
  }
  FindReplacements();
  while (!KeepsEverySelect()) continue;
  for (const Owner& owner : owners_) {
    // A flag's own default is the catalogue's, or the build says so.
    if (!IsAbsoluteLabel(owner.option)) unbound_.insert(owner.name);
    if (!IsAbsoluteLabel(owner.option)) continue;
    edits_.Add(*files_.MakeVisible(*model_.loaded.Find(owner.option).target,
                                   bazel::SplitLabel(owner.option).name, package_));
  }
  std::vector<const starlark::Node*> replaced;
  for (const auto& [label, one] : replacements_) {
    StarlarkFiles::ReplaceByAlias(*one.call, *one.target, Shortened(one.owner->keys[one.equals[0]]),
                                  edits_);
    replaced.push_back(one.call);
    if (one.equals[0] < one.owner->conditions) unbound_.erase(one.owner->name);
  }
  files_.DropUnusedLoads(replaced, edits_);
  ReplaceMacros(catalogue);
  if (catalogue.FindOutput(OutputKind::kBazelrc) != nullptr) RemoveConfigWords();
  return true;
}

}  // namespace tfconfig::adopt
