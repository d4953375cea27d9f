// Reads the generated BUILD file: names and platform settings, and the conditions too unless the
// CMake module has given them.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/generated_text.h"
#include "engine/base/limit.h"
#include "engine/import/generated.h"
#include "engine/lint/platform_names.h"

namespace tfconfig::importer {
namespace {

using bazel::Target;
using Kind = Condition::Kind;

// In case the file was edited into a cycle, or into aliases that double at each level.
constexpr int kMaxDepth = 300;
constexpr size_t kMaxSteps = 3'000'000;
constexpr size_t kStepsOfABranch = 5;

std::string NameOf(string_view label) { return std::string(bazel::SplitLabel(label).name); }

class BuildReader {
 public:
  BuildReader(const bazel::Package& package, GeneratedReader& reader)
      : package_(package), reader_(reader) {
    for (const std::string& name : package.names) {
      const Target& target = *package.targets.at(name);
      if (generated_.Holds(*target.at.file, target.at.offset))
        targets_[package.LabelOf(name)] = &target;
    }
  }

  void Read() {
    DraftFeature* feature = nullptr;
    for (const std::string& name : package_.names) {
      const Target* target = Find(package_.LabelOf(name));
      if (target == nullptr) continue;
      const string_view above = package_.file->Line(target->at.location().line - 1);
      if (absl::StartsWith(above, "#"))
        feature = IsSwitch(*target) ? reader_.FeatureOfComment(above) : nullptr;
      if (feature != nullptr) ReadName(name, *target, feature->names);
      ReadPlatforms(name, *target);
    }
    if (reader_.has_conditions || reader_.draft.features.empty()) return;
    reader_.has_conditions = true;
    DropRetired();
    catalogue_.platforms = reader_.table;
    for (const DraftFeature& one : reader_.draft.features) {
      leaves_[package_.LabelOf(one.names.condition)] = {Kind::kFeature, catalogue_.size()};
      leaves_[package_.LabelOf(one.names.on.setting)] = Constant(false);
      catalogue_.features.push_back({one.name});
    }
    for (DraftFeature& one : reader_.draft.features) ReadDefault(one);
    ReadGuards();
  }

 private:
  const Target* Find(const std::string& label) const {
    const auto found = targets_.find(label);
    return found == targets_.end() ? nullptr : found->second;
  }

  static bool IsSwitch(const Target& target) {
    return target.kind == Target::Kind::kBuildSetting || !target.flag_values.empty() ||
           (!target.values.empty() && target.values[0].first == "define");
  }

  // An alias is "if any key then A else B", and its branches are in that order.
  static bool IsChoice(const Target* target) {
    return target != nullptr && target->actual.branches.size() > 1 &&
           std::ranges::all_of(target->actual.branches,
                               [](const bazel::Branch& b) { return b.labels.size() == 1; });
  }

  // A renamed feature has more: further flags, and for each side settings named NAME_alone, which
  // an alias under the public name then joins. Today's come first.
  void ReadName(const std::string& name, const Target& target, FeatureNames& names) {
    if (!awaited_alias_.empty()) {
      if (name == awaited_alias_) awaited_alias_.clear();
    } else if (target.kind == Target::Kind::kBuildSetting) {
      if (names.flag.empty()) names.flag = name;
      reader_.draft.style = SwitchStyle::kFlag;
    } else if (IsSwitch(target) && names.off.setting.empty()) {
      BazelSwitch& side = names.on.setting.empty() ? names.on : names.off;
      side.setting = name;
      const std::string public_name(absl::StripSuffix(name, "_alone"));
      if (IsChoice(Find(package_.LabelOf(public_name))))
        side.setting = awaited_alias_ = public_name;
      if (target.values.empty()) return;
      const std::string& define = target.values[0].second;
      side.define = define.substr(0, define.find('='));
      side.value = define.substr(define.find('=') + 1);
    } else if (names.condition.empty() && IsChoice(&target) &&
               NameOf(target.actual.branches[0].key) == names.off.setting) {
      names.condition = name;
    }
  }

  // A retired feature has switches, but nothing that they decide.
  void DropRetired() {
    std::vector<DraftFeature> features = std::exchange(reader_.draft.features, {});
    reader_.indexes.clear();
    for (const DraftFeature& feature : features) {
      if (!feature.names.condition.empty()) reader_.Feature(feature.name) = feature;
    }
  }

  void ReadPlatforms(const std::string& name, const Target& target) {
    if (target.kind == Target::Kind::kConfigSetting && target.labels.size() == 1)
      ReadConstraint(name, target.labels[0]);
    for (const bazel::Branch& branch : target.actual.branches) {
      if (branch.key != bazel::kDefaultCondition) ReadExistingSetting(branch.key);
      for (const std::string& label : branch.labels) ReadExistingSetting(label);
    }
  }

  void ReadConstraint(const std::string& setting, const std::string& constraint) {
    PlatformTable& table = reader_.table;
    const std::string name(absl::StripPrefix(setting, "constraint_"));
    Condition& leaf = leaves_[package_.LabelOf(setting)];
    for (const auto& [parts, kind] :
         {std::pair(&table.systems, Kind::kOs), std::pair(&table.cpus, Kind::kCpu)}) {
      for (int i = 0; i < std::ssize(*parts); ++i) {
        const bool has_it = std::ranges::count((*parts)[i].constraints, constraint) > 0;
        if (!has_it && (*parts)[i].name != name) continue;
        if (!has_it) reader_.draft.platforms[name].constraints.push_back(constraint);
        leaf = {kind, i};
        return;
      }
    }
    const bool is_cpu = absl::StrContains(constraint, "cpu");
    std::vector<PlatformPart>& parts = is_cpu ? table.cpus : table.systems;
    leaf = {is_cpu ? Kind::kCpu : Kind::kOs, static_cast<int>(parts.size())};
    parts.push_back({.name = name, .constraints = {constraint}});
    reader_.draft.platforms[name] = {is_cpu ? "cpu" : "os", "", {constraint}};
  }

  // The file does not say which platform it stands for, but its name usually does.
  void ReadExistingSetting(const std::string& label) {
    if (Find(label) != nullptr || leaves_.contains(label)) return;
    const PlatformTable& table = reader_.table;
    const Platform named = lint::PlatformInWords(table, NameOf(label));
    const bool has_os = named.os != Platform::kOther;
    const bool has_cpu = named.cpu != Platform::kOther;
    leaves_[label] = AllOf({has_os ? Condition{Kind::kOs, named.os} : Constant(has_cpu),
                            has_cpu ? Condition{Kind::kCpu, named.cpu} : Constant(has_os)});
    if (!has_os && !has_cpu) {
      reader_.draft.left_out.push_back(
          {{package_.file->name()},
           absl::StrCat(label, " stands for a platform: name it under 'platforms'")});
      return;
    }
    const std::string name = !has_cpu ? table.OsName(named)
                                      : (has_os ? table.NameOf(named) : table.cpus[named.cpu].name);
    reader_.draft.platforms[name].setting = label;
  }

  void Spend(size_t steps, const Target& target) {
    steps_ += steps;
    if (steps_ <= kMaxSteps) return;
    throw PastLimit{PlaceOf(target.at.location()),
                    "these aliases form a cycle, nest more than 300 deep, or take more than 3 "
                    "million steps to read back",
                    "undo any edits to this generated file, or remove it"};
  }

  Condition Decode(const std::string& label, int depth) {
    if (const auto leaf = leaves_.find(label); leaf != leaves_.end()) return leaf->second;
    if (NameOf(label).starts_with("tfconfig_true")) return Constant(true);
    const Target* target = Find(label);
    if (!IsChoice(target) || NameOf(label).starts_with("tfconfig_false")) return Constant(false);
    const std::vector<bazel::Branch>& branches = target->actual.branches;
    Spend(depth == kMaxDepth ? kMaxSteps + 1 : kStepsOfABranch * branches.size(), *target);
    std::vector<Condition> keys;
    for (size_t i = 0; i + 1 < branches.size(); ++i) {
      Condition key = Decode(branches[i].key, depth + 1);
      Spend(keys.size() / 16, *target);
      if (std::ranges::count(keys, key) == 0) keys.push_back(std::move(key));
    }
    const Condition any = AnyOf(keys);
    const Condition then = Decode(branches[0].labels[0], depth + 1);
    const Condition otherwise = Decode(branches.back().labels[0], depth + 1);
    for (const Condition* part : {&any, &any, &then, &otherwise})
      part->ForEachName([&](const Condition&) { Spend(2, *target); });
    if (then == Constant(true)) return any == otherwise ? any : AnyOf({any, otherwise});
    return AnyOf({AllOf({any, then}), AllOf({Not(any), otherwise})});
  }

  std::string TextOf(const std::string& label, bool is_negated) {
    const Condition condition = Decode(label, 0);
    return catalogue_.TextOf(is_negated ? Not(condition) : condition);
  }

  // A feature's second reason to be off is that it is neither switched on nor wanted by default.
  void ReadDefault(DraftFeature& feature) {
    const Target* condition = Find(package_.LabelOf(feature.names.condition));
    if (!IsChoice(condition)) return;
    // For old releases each reason has an alias of its own.
    const std::vector<bazel::Branch>& branches = condition->actual.branches;
    const Target* rest = Find(branches.back().labels[0]);
    const std::string second = branches.size() > 2
                                   ? branches[1].key
                                   : (IsChoice(rest) ? rest->actual.branches[0].key : "");
    const Target* reason = Find(second);
    const bool has_default =
        IsChoice(reason) && NameOf(reason->actual.branches[0].key) == feature.names.on.setting;
    feature.default_on = has_default ? TextOf(second, true) : "true";
    if (feature.default_on == "false") feature.default_on.clear();
  }

  // Each is select({KEY: []}, no_match_error = MESSAGE).
  void ReadGuards() {
    starlark::Arena arena;
    for (const starlark::SelectSite& site :
         starlark::Parse(*package_.file, starlark::Dialect::kBuild, arena).sites) {
      const starlark::Node& call = *site.call;
      if (!generated_.Holds(*package_.file, call.at.offset) || call.children.size() != 3 ||
          call[2].text != "no_match_error" || call[1].children.size() != 2)
        continue;
      const string_view message = call[2][0].text;
      const bool is_for_retired = absl::StrContains(message, "(leave out --config=");
      if (is_for_retired || reader_.AddLimit(message)) continue;
      const std::string key(call[1][0].text);
      reader_.AddRule(TextOf(key.starts_with(":") ? package_.LabelOf(key.substr(1)) : key, false),
                      message);
    }
  }

  const bazel::Package& package_;
  GeneratedReader& reader_;
  GeneratedText generated_;
  std::map<std::string, const Target*> targets_;  // The generated ones, by label.
  std::map<std::string, Condition> leaves_;       // What a label means.
  Catalogue catalogue_;                           // Has only the names that conditions use.
  std::string awaited_alias_;
  size_t steps_ = 0;
};

}  // namespace

void ReadGeneratedBuild(const bazel::Package& package, GeneratedReader& reader) {
  BuildReader(package, reader).Read();
}

}  // namespace tfconfig::importer
