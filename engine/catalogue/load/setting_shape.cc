#include "engine/catalogue/load/setting_shape.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/caps.h"
#include "engine/base/words.h"

namespace tfconfig {
namespace {

using Form = SettingShape::Form;

bool HasTotalDefault(const Setting& setting) {
  return !setting.defaults.empty() && setting.defaults.back().when.condition.is_true() &&
         std::ranges::none_of(setting.defaults,
                              [](const Case& one) { return LiteralOf(one.value) == ""; });
}

// ENABLE_ and the like suit only what is on or off.
std::string ConventionalVariable(const Catalogue& catalogue, const std::string& word) {
  string_view prefix = catalogue.cmake_prefix;
  for (const string_view verb : {"ENABLE_", "WITH_", "USE_"}) {
    if (prefix == verb || absl::EndsWith(prefix, absl::StrCat("_", verb))) {
      prefix.remove_suffix(verb.size());
      break;
    }
  }
  return absl::StrCat(prefix, absl::AsciiStrToUpper(word));
}

class ShapeReader {
 public:
  ShapeReader(Loader& loader, const YamlNode& node, const std::vector<SettingShape>& earlier)
      : loader_(loader),
        node_(node),
        earlier_(earlier),
        id_(static_cast<SettingId>(earlier.size())),
        setting_(loader.catalogue.settings.all[id_]) {}

  SettingShape Read() {
    selection_.name = setting_.name;
    selection_.location = setting_.location;
    selection_.setting = id_;
    selection_.type = setting_.type;
    selection_.is_advanced = ParseBoolean(node_["advanced"].text).value_or(false);
    selection_.manner = ReadManner(loader_, node_["strict"], node_["policy"]);
    shape_.builds = ReadBuilds(loader_, node_);
    ReadBazelNames();
    ReadCmakeNames();
    shape_.obstacle = FindObstacle();
    if (!shape_.obstacle && selection_.is_choice()) ReadChoices();
    const bool needs_default = selection_.is_choice() || (setting_.type == SettingType::kLabel &&
                                                          !IsAbsoluteLabel(selection_.flag));
    if (!shape_.obstacle && needs_default && !HasTotalDefault(setting_)) {
      shape_.lacks_default = true;
      shape_.obstacle = {setting_.location, "has no default",
                         setting_.defaults.empty()
                             ? "add 'default:' and the value for those who set none"
                             : "add 'default:' and the value for when no case of 'defaults' holds"};
    }
    shape_.is_declared = IsDeclared();
    shape_.selection = std::move(selection_);
    return std::move(shape_);
  }

 private:
  bool IsDeclared() const {
    const auto is_map = [&](string_view key) { return node_[key].kind == YamlNode::Kind::kMap; };
    return is_map("choices") || is_map("bazel") || node_["cmake"].is_scalar() ||
           node_.Has("advanced") || node_.Has("strict") || node_.Has("policy") ||
           !MacroEntries(node_["c_macro"]).empty() ||
           shape_.builds.value_or(kNoBuild) != kNoBuild ||
           (!shape_.builds && (setting_.type == SettingType::kLabel ||
                               (setting_.range && (!shape_.obstacle || shape_.lacks_default))));
  }

  bool NamesOnlyOwnValue(const Template& text) const {
    return std::ranges::all_of(text.parts, [&](const Template::Part& part) {
      return !part.reference || (part.reference->setting == id_ && part.reference->fact.empty());
    });
  }

  // The text before ${value}, if that ends the template and is its only reference.
  std::optional<std::string> TextBeforeValue(const Template& text) const {
    if (text.parts.size() != 2 || !text.parts[1].text.empty() || !NamesOnlyOwnValue(text))
      return std::nullopt;
    return text.parts[0].text;
  }

  void ReadBazelNames() {
    const Catalogue& catalogue = loader_.catalogue;
    const YamlNode& keys = node_["bazel"];
    const std::string word = AsWord(setting_.name);
    const bool is_label = setting_.type == SettingType::kLabel;
    base_ = keys["condition"].is_scalar() ? keys["condition"].text : setting_.name;
    selection_.value_target = is_label ? base_ : base_ + "_value";
    selection_.define = keys["define"].text;
    selection_.flag = keys["flag"].text;
    if (keys.kind == YamlNode::Kind::kMap) shape_.forms.bazel = Form::kSwitch;
    if (IsAbsoluteLabel(selection_.flag)) loader_.CheckLabel(keys["flag"]);
    if (!setting_.writes.bazel.empty()) ReadRcLine();
    if (keys.Has("define") && (is_label || keys.Has("flag"))) {
      loader_.BadValue(keys["define"].key_location,
                       is_label ? "a define cannot hold a label" : "a setting has one switch",
                       "keep 'flag' alone");
    }
    if (!selection_.define.empty() || !selection_.flag.empty()) return;
    if (is_label || catalogue.style == SwitchStyle::kFlag) {
      selection_.flag = is_label ? base_ : setting_.name;
    } else {
      selection_.define = catalogue.define_prefix + word;
    }
  }

  void ReadRcLine() {
    shape_.forms.bazel = Form::kLocal;
    const RcTemplate& words = setting_.writes.bazel[0];
    if (setting_.writes.bazel.size() != 1 || words.size() != 2 || LiteralOf(words[0]) != "build")
      return;
    const std::string start = TextBeforeValue(words[1]).value_or("");
    string_view name = start;
    if (!absl::ConsumePrefix(&name, "--") || !absl::ConsumeSuffix(&name, "=")) return;
    if (IsAbsoluteLabel(name)) {
      shape_.forms.bazel = Form::kOwnFlag;
      selection_.flag = std::string(name);
    } else if (absl::ConsumePrefix(&name, "define=") && setting_.type != SettingType::kLabel) {
      shape_.forms.bazel = Form::kSwitch;
      selection_.define = std::string(name);
    }
    selection_.is_written.bazel = shape_.forms.bazel != Form::kLocal;
  }

  // CMake's own variables are read before the module runs, or by code that knows nothing of it.
  void ReadCmakeNames() {
    selection_.cmake = ConventionalVariable(loader_.catalogue, AsWord(setting_.name));
    if (node_["cmake"].is_scalar()) {
      shape_.forms.cmake = Form::kSwitch;
      selection_.cmake = node_["cmake"].text;
    }
    const std::vector<NamedTemplate>& variables = setting_.writes.cmake;
    if (variables.empty()) return;
    shape_.forms.cmake = Form::kLocal;
    const auto own = std::ranges::find_if(
        variables, [&](const NamedTemplate& one) { return TextBeforeValue(one.value) == ""; });
    if (own == variables.end() || std::ranges::any_of(variables, [&](const NamedTemplate& one) {
          return absl::StartsWith(one.name, "CMAKE_") || !NamesOnlyOwnValue(one.value);
        })) {
      return;
    }
    shape_.forms.cmake = Form::kSwitch;
    selection_.is_written.cmake = true;
    selection_.cmake = own->name;
    for (const NamedTemplate& one : variables) {
      if (&one != &*own) selection_.derived_in_cmake.push_back(one);
    }
  }

  std::optional<Remark> FindObstacle() const {
    constexpr char kLocalOnly[] = "only `tfconfig configure` can settle that";
    const auto at = [&](string_view key) { return node_[key].key_location; };
    constexpr SettingType kTypes[] = {SettingType::kChoice, SettingType::kNumber,
                                      SettingType::kText, SettingType::kLabel};
    if (node_.Has("detect")) return Remark{at("detect"), "has a detector", kLocalOnly};
    if (!Contains(kTypes, setting_.type)) {
      return Remark{at("type"), "has the type " + NameOf(setting_.type),
                    "builds decide a choice, a number, text or a label"};
    }
    if (shape_.builds == kNoBuild) return Remark{at("builds"), "is in no build", "name one"};
    if (setting_.type == SettingType::kChoice && setting_.choices.empty())
      return Remark{setting_.location, "has no choices", "list them under 'choices'"};
    if (node_.Has("choices_from"))
      return Remark{at("choices_from"), "takes choices from a file", kLocalOnly};
    if (setting_.choices.size() > caps::kCommittedChoices) {
      return Remark{at("choices"),
                    absl::StrCat("has ", MoreThan(caps::kCommittedChoices), " choices"),
                    "make it text"};
    }
    if (setting_.defaults.size() > caps::kCommittedDefaults) {
      return Remark{at("defaults"),
                    absl::StrCat("has ", MoreThan(caps::kCommittedDefaults), " defaults"),
                    "join those that give the same value"};
    }
    for (const Case& one : setting_.defaults) {
      if (!LiteralOf(one.value))
        return Remark{one.value.location, "has a default that names another value", kLocalOnly};
      if (auto obstacle = ObstacleIn(one.when)) return obstacle;
    }
    return ObstacleIn(setting_.when);
  }

  std::optional<Remark> ObstacleIn(const Guard& guard) const {
    const Settings& settings = loader_.catalogue.settings;
    for (const int index : IdsIn(guard.condition, Term::Kind::kComparison)) {
      const Comparison& comparison = settings.comparisons[index];
      if (const auto cause = ObstacleTo(settings, comparison, earlier_, guard.location)) {
        return Remark{guard.location,
                      absl::StrCat("depends on ", settings.NameOf(comparison.subject),
                                   ", which builds cannot check"),
                      cause->help};
      }
    }
    return std::nullopt;
  }

  void ReadChoices() {
    const YamlNode& choices = node_["choices"];
    PerBuild<std::set<std::string>> taken;
    for (size_t i = 0; i < setting_.choices.size(); ++i) {
      const std::string& name = setting_.choices[i];
      const YamlNode& entry = choices.is_scalar() ? choices : choices.children[i];
      const Location at =
          entry.key.empty() || choices.is_scalar() ? entry.location : entry.key_location;
      if (!IsWord(name, "-.+")) {
        shape_.obstacle = {at,
                           absl::StrCat("has the choice '", name, "', which cannot name a target"),
                           "use letters, digits and _-.+, and spell it under 'bazel' and 'cmake'"};
        return;
      }
      Selection::Value value{.text = name, .condition = absl::StrCat(base_, "_", name)};
      for (const BuildSystem build : kBuildSystems) {
        std::vector<std::string>& spellings = value.spellings[build];
        spellings = Mapped(entry[KeyOf(build)].Scalars(), &YamlNode::text);
        if (!spellings.empty()) DropWrittenSwitch(build);
        if (spellings.empty()) spellings = {name};
        for (const std::string& spelling : spellings) {
          const bool is_plain = IsWord(spelling, "-.+/:=,@ ");
          if (is_plain && taken[build].insert(spelling).second) continue;
          shape_.obstacle = {at,
                             absl::StrCat("spells ", is_plain ? "two choices" : "a choice", " as '",
                                          spelling, "' in ", NameOf(build)),
                             "give each choice its own spelling, of letters, digits and _-.+/:=,@"};
        }
      }
      selection_.values.push_back(std::move(value));
    }
  }

  // ${value} is the name of the choice, which is not how that build spells it.
  void DropWrittenSwitch(BuildSystem build) {
    if (!std::exchange(selection_.is_written[build], false)) return;
    build == BuildSystem::kBazel ? setting_.writes.bazel.clear() : setting_.writes.cmake.clear();
  }

  Loader& loader_;
  const YamlNode& node_;
  const std::vector<SettingShape>& earlier_;
  SettingId id_;
  Setting& setting_;
  SettingShape shape_;
  Selection selection_;
  std::string base_;
};

}  // namespace

SettingShape ShapeOf(Loader& loader, const YamlNode& node,
                     const std::vector<SettingShape>& earlier) {
  return ShapeReader(loader, node, earlier).Read();
}

std::optional<Remark> ObstacleTo(const Settings& settings, const Comparison& comparison,
                                 const std::vector<SettingShape>& shapes, const Location& at) {
  using enum Comparison::Relation;
  const Reference& subject = comparison.subject;
  const auto because = [&](string_view cause, std::string help) {
    return Remark{at, absl::StrCat("builds cannot check ", settings.NameOf(subject), ": ", cause),
                  std::move(help)};
  };
  constexpr char kAsLimit[] = "a limit on such a value goes under 'configure: limits:'";
  if (subject.setting == Reference::kHost || !subject.fact.empty())
    return because("only `tfconfig configure` knows it", kAsLimit);
  const SettingShape& shape = shapes[subject.setting];
  const Setting& setting = settings.all[subject.setting];
  if (shape.obstacle)
    return because("it " + shape.obstacle->message,
                   shape.lacks_default ? shape.obstacle->help : kAsLimit);
  const Comparison::Relation relation = comparison.relation;
  if (setting.type == SettingType::kChoice) {
    if (relation == kIsSet || relation == kEqual || relation == kUnequal) return std::nullopt;
    return because("choices have no order", "compare it with == or !=");
  }
  if (setting.type != SettingType::kNumber)
    return because("it is neither a choice nor a number", kAsLimit);
  if (!HasTotalDefault(setting)) return because("it has no default", "give it one");
  if (relation == kIsSet || (relation != kHas && ParseNumber(comparison.operand)))
    return std::nullopt;
  return because("it is a number", "compare it with " + NumbersInWords(NumberRange()));
}

std::vector<Claim> ClaimsOf(const Selection& selection, const YamlNode& node) {
  std::vector<Claim> claims;
  const auto add = [&](const Namespace& space, const std::string& text, const YamlNode& given,
                       string_view key) {
    claims.push_back({&space, text, given.is_scalar() ? given.location : selection.location, key});
  };
  if (selection.builds.cmake) {
    add(kOptions, selection.cmake, node["cmake"], "cmake");
    for (const NamedTemplate& one : selection.derived_in_cmake)
      add(kOptions, one.name, node["cmake"][one.name], "cmake");
  }
  if (!selection.builds.bazel) return claims;
  const YamlNode& bazel = node["bazel"];
  if (selection.flag.empty()) {
    add(kDefines, selection.define, bazel["define"], "bazel: define");
  } else if (selection.flag != selection.value_target) {
    add(IsAbsoluteLabel(selection.flag) ? kOwnFlags : kTargets, selection.flag, bazel["flag"],
        "bazel: flag");
  }
  add(kTargets, selection.value_target, bazel["condition"], "bazel: condition");
  for (const Selection::Value& value : selection.values) {
    if (!value.condition.empty())
      add(kTargets, value.condition, bazel["condition"], "bazel: condition");
  }
  return claims;
}

}  // namespace tfconfig
