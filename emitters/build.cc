// For each feature: its two switches and its condition. Then the `check` target.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "emitters/bazel_logic.h"
#include "emitters/bazel_switch.h"
#include "emitters/bazel_switch_targets.h"
#include "emitters/bazel_targets.h"
#include "engine/base/path.h"
#include "engine/base/quoting.h"
#include "engine/catalogue/old_names.h"
#include "engine/solver/wording.h"

namespace tfconfig {
namespace {

// Starlark evaluates a long sum by recursion.
constexpr size_t kMaxGuardsInATarget = 200;

// A select without a default: analysis fails with the message unless the key matches.
std::string Guard(const std::string& key, const std::string& message) {
  return absl::StrCat("select(\n        {", StringLiteral(key),
                      ": []},\n        no_match_error = ", StringLiteral(message), ",\n    )");
}

class TargetWriter {
 public:
  explicit TargetWriter(const EmitContext& context)
      : catalogue_(context.catalogue), logic_(context), gives_notices_(GivesNotices(catalogue_)) {}

  BazelTargets Write() {
    EndSection("# The constants true and false, for the conditions below.\n");
    std::vector<std::vector<std::string>> guards_by_rank(catalogue_.size() + 1);
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      const Feature& feature = catalogue_.features[id];
      const std::vector<Notice> notices = DefineSwitches(catalogue_, feature, logic_);
      targets_.reasons_to_be_off.push_back(logic_.ReasonsToBeOff(id));
      logic_.DefineBranch(feature.names.condition, targets_.reasons_to_be_off.back(),
                          logic_.KeyOf(false), logic_.KeyOf(true));
      guards_by_rank[feature.rank] = GuardsOf(id);
      DefineOldTargets(catalogue_, feature, logic_);
      AddNotices(feature, notices, guards_by_rank[feature.rank]);
      EndSection(FeatureComment(feature));
    }
    for (const Retired& retired : catalogue_.retired) DefineRetired(retired, guards_by_rank.back());
    for (const Demand& rule : RulesOf(catalogue_)) {
      const Condition& condition = *ConditionOf(catalogue_, rule);
      guards_by_rank.back().push_back(
          Guard(logic_.Key(condition), BuildErrorText(catalogue_, rule)));
      EndSection(absl::StrCat("# Rule: ", catalogue_.TextOf(condition), "\n"));
    }
    DefineCheck(guards_by_rank);
    EndSection(
        "# Fails in a configuration that the catalogue forbids. List it in the `data` of final\n"
        "# targets, but not of tools: switches also reach a tool that is built for the host.\n");
    return std::move(targets_);
  }

 private:
  void EndSection(string_view comment) {
    const std::string text = logic_.TakeText();
    if (text.empty()) return;
    absl::StrAppend(&targets_.text, targets_.text.empty() ? "" : "\n", comment, text.substr(1));
  }

  void AddNotices(const Feature& feature, const std::vector<Notice>& notices,
                  std::vector<std::string>& terms) {
    if (notices.empty() || !gives_notices_) return;
    terms.push_back(absl::StrCat("[", StringLiteral(DefineNotices(feature, notices, logic_)), "]"));
  }

  // It is never enabled. Switching it on is an error, and switching it off is merely needless.
  void DefineRetired(const Retired& retired, std::vector<std::string>& terms) {
    const Feature feature = AsFeature(retired);
    const FeatureNames& names = feature.names;
    const std::string text = RetiredText(retired);
    DefineSwitches(catalogue_, feature, logic_);
    DefineDeprecated(names.condition, logic_.KeyOf(false), text, logic_);
    AddNotices(feature, {{":" + names.off.setting, text}}, terms);
    terms.push_back(
        Guard(logic_.Branch(feature.name + "_not_on", {":" + names.on.setting}, logic_.KeyOf(false),
                            logic_.KeyOf(true)),
              absl::StrCat(text, " (leave out --config=", names.on.config,
                           ", or run `tfconfig reset ", feature.name, "` if it is saved)")));
    EndSection(FeatureComment(feature));
  }

  std::vector<std::string> GuardsOf(FeatureId id) {
    const Feature& feature = catalogue_.features[id];
    const FeatureNames& names = feature.names;
    const auto if_switched_on = [&](string_view topic, const std::string& key) {
      return logic_.Branch(absl::StrCat(feature.name, "_", topic, "_ok"), {":" + names.on.setting},
                           key, logic_.KeyOf(true));
    };
    std::vector<std::string> guards;
    if ((catalogue_.style == SwitchStyle::kDefine && names.on.define != names.off.define) ||
        !feature.former_names.empty()) {
      const std::string not_off =
          logic_.Branch(feature.name + "_not_off", {":" + names.off.setting}, logic_.KeyOf(false),
                        logic_.KeyOf(true));
      guards.push_back(Guard(
          if_switched_on("switch", not_off),
          absl::StrCat(feature.name, " is switched both on and off: use --config=", names.on.config,
                       " or --config=", names.off.config, ", which each clear the other")));
    }
    for (const Demand& limit : LimitsOf(catalogue_, id)) {
      const string_view topic = limit.kind == Demand::Kind::kPlatform      ? "platform"
                                : limit.kind == Demand::Kind::kRequirement ? "requirement"
                                                                           : "conflict";
      guards.push_back(Guard(if_switched_on(topic, logic_.Key(Not(Broken(catalogue_, limit)))),
                             BuildErrorText(catalogue_, limit)));
    }
    return guards;
  }

  // Bazel reports the first guard that fails. In dependency order that is the cause, and not an
  // error that follows from it.
  void DefineCheck(const std::vector<std::vector<std::string>>& guards_by_rank) {
    std::string name(kCheckTarget);
    std::vector<std::string> terms;
    const auto define = [&] {
      logic_.Define(
          "filegroup", name,
          terms.empty() ? "" : absl::StrCat("    srcs = ", absl::StrJoin(terms, " + "), ",\n"));
    };
    for (const std::vector<std::string>& guards : guards_by_rank) {
      for (const std::string& guard : guards) {
        if (terms.size() == kMaxGuardsInATarget) {
          const std::string next = logic_.FreeName("check_rest");
          terms.push_back(absl::StrCat("[\":", next, "\"]"));
          define();
          name = next;
          terms.clear();
        }
        terms.push_back(guard);
      }
    }
    define();
  }

  const Catalogue& catalogue_;
  BazelLogic logic_;
  bool gives_notices_;
  BazelTargets targets_;
};

std::string LoadOfRules(const EmitContext& context) {
  const Catalogue& catalogue = context.catalogue;
  const Output* bzl = catalogue.FindOutput(OutputKind::kBzl);
  std::vector<std::string> rules;
  if (GivesNotices(catalogue)) rules.push_back(StringLiteral(kNoticeRule));
  if (catalogue.style == SwitchStyle::kFlag &&
      (!catalogue.features.empty() || !catalogue.retired.empty())) {
    rules.push_back(StringLiteral(kSwitchRule));
  }
  // buildifier moves a load() out of a region to the top of the file. There it may stay.
  std::erase_if(rules,
                [&](const auto& rule) { return absl::StrContains(context.text_above, rule); });
  if (rules.empty() || bzl == nullptr) return "";
  const std::string folder = ParentPath(bzl->path);
  const std::string label =
      absl::StrCat(folder == catalogue.package ? "" : "//" + folder, ":", BaseName(bzl->path));
  return absl::StrCat("load(", StringLiteral(label), ", ", absl::StrJoin(rules, ", "), ")\n\n");
}

}  // namespace

BazelTargets MakeBazelTargets(const EmitContext& context) { return TargetWriter(context).Write(); }

std::string EmitBuild(const EmitContext& context) {
  const std::string text = LoadOfRules(context) + MakeBazelTargets(context).text;
  // buildifier wants an empty line between a statement and the comment that ends the region.
  return context.is_region ? absl::StrCat("\n", text, "\n") : text;
}

}  // namespace tfconfig
