// The names of each feature in Bazel, CMake, C and the environment: conventional unless the
// catalogue overrides them, valid where they are used, and never shared.
#include <algorithm>
#include <array>
#include <span>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/catalogue/loader.h"

namespace tfconfig {
namespace {

// What `if()` reads as a constant or an operator, in any letter case or in capitals.
constexpr std::array<string_view, 28> kCmakeWords = {
    "ON",      "OFF",    "YES",      "NO",      "Y",          "N",       "TRUE",
    "FALSE",   "IGNORE", "NOTFOUND", "NOT",     "AND",        "OR",      "COMMAND",
    "POLICY",  "TARGET", "TEST",     "EXISTS",  "DEFINED",    "MATCHES", "LESS",
    "GREATER", "EQUAL",  "STREQUAL", "STRLESS", "STRGREATER", "IN_LIST", "TFCONFIG_DEFINES"};
constexpr std::array<string_view, 21> kStarlarkWords = {
    "and",    "break",  "continue", "def",  "elif", "else", "for",
    "if",     "in",     "lambda",   "load", "not",  "or",   "pass",
    "return", "select", "Label",    "str",  "fail", "rule", "config"};

// A set of names that must not repeat.
struct Namespace {
  string_view what;
  string_view other_characters;  // Beyond letters, digits and '_'. None for an identifier.
  std::span<const string_view> reserved;

  struct Owner {
    string_view name;  // Empty for tfconfig itself.
    Location location;
  };
  absl::flat_hash_map<string_view, Owner> owners;
};

class NameLoader {
 public:
  explicit NameLoader(Loader& loader) : loader_(loader), catalogue_(loader.catalogue) {
    for (Namespace* space : {&macros_, &options_, &c_macros_, &variables_}) {
      space->owners.reserve(catalogue_.size());
    }
    for (Namespace* space : {&configs_, &defines_, &targets_}) {
      space->owners.reserve(catalogue_.size() * 3);
    }
    targets_.owners[kCheckTarget] = {};
    macros_.owners[kDefinesMacro] = {};
    macros_.owners[kSwitchRule] = {};
  }

  void Load(Feature& feature, const YamlNode& node) {
    feature_ = &feature;
    has_failed_ = false;
    FeatureNames& names = feature.names;
    const std::string word = absl::StrReplaceAll(feature.name, {{"-", "_"}});
    const std::string capitals = absl::AsciiStrToUpper(word);
    const YamlNode& bazel = node["bazel"];

    LoadSwitch(names.on, bazel["enable"], feature.name, absl::StrCat("with_", word, "_support"));
    LoadSwitch(names.off, bazel["disable"], "no" + feature.name,
               absl::StrCat("no_", word, "_support"));
    Take(targets_, names.condition, bazel["condition"], feature.name, "bazel: condition");
    Take(macros_, names.macro, bazel["macro"], "if_" + word, "bazel: macro");
    if (catalogue_.style == SwitchStyle::kFlag) {
      Take(targets_, names.flag, bazel["flag"], word + "_switch", "bazel: flag");
    }
    Take(options_, names.cmake, node["cmake"], catalogue_.cmake_prefix + capitals, "cmake");
    Take(c_macros_, names.c_macro, node["c_macro"], names.cmake, "c_macro");
    Take(variables_, names.env, node["env"], catalogue_.env_prefix + capitals, "env");
  }

  // A profile's name is kept free as a config.
  void Reserve(const Profile& profile) {
    configs_.owners[profile.name] = {"a profile", profile.location};
  }

 private:
  void LoadSwitch(BazelSwitch& side, const YamlNode& node, std::string config, std::string define) {
    const bool is_on = &side == &feature_->names.on;
    const string_view key = is_on ? "bazel: enable" : "bazel: disable";
    Take(configs_, side.config, node["config"], std::move(config), key);

    side.value = "true";
    Location location = feature_->location;
    if (const YamlNode& given = node["define"];
        given.is_scalar() && loader_.CheckPrintable(given)) {
      const size_t equals = given.text.find('=');
      define = given.text.substr(0, equals);
      if (equals != std::string::npos) side.value = given.text.substr(equals + 1);
      location = given.location;
    }
    side.define = std::move(define);
    // One define may serve both sides, with a value for each.
    const BazelSwitch& on = feature_->names.on;
    if (is_on || side.define != on.define || side.value == on.value) {
      Check(defines_, side.define, location, key);
    }
    std::string setting = side.define;
    if (side.value != "true") {
      absl::StrAppend(&setting, "_", IsWord(side.value) ? side.value : is_on ? "on" : "off");
    }
    Take(targets_, side.setting, node["setting"], std::move(setting), key);
    LoadOptions(side, node["options"]);
  }

  void LoadOptions(BazelSwitch& side, const YamlNode& list) {
    for (const YamlNode* option : list.Scalars()) {
      if (!loader_.CheckPrintable(*option)) continue;
      const string_view flag = string_view(option->text).substr(0, option->text.find('='));
      // Inside a config, Bazel rejects `--config x` and takes any stray word as a target.
      if (!absl::StartsWith(flag, "--") || absl::StrContains(flag, ' ') ||
          option->text == "--config") {
        loader_.BadValue(option->location,
                         absl::StrCat("'", option->text, "' is not one Bazel option"),
                         "write --name=value; inside [], put an option with commas in quotes");
      }
      side.options.push_back(option->text);
    }
  }

  void Take(Namespace& space, std::string& name, const YamlNode& given, std::string conventional,
            string_view key) {
    name = given.is_scalar() ? given.text : std::move(conventional);
    Check(space, name, given.is_scalar() ? given.location : feature_->location, key);
  }

  void Check(Namespace& space, const std::string& name, const Location& at, string_view key) {
    const bool is_identifier = space.other_characters.empty();
    const bool is_reserved = std::ranges::any_of(
        space.reserved, [&](string_view word) { return absl::EqualsIgnoreCase(word, name); });
    const bool starts_well =
        is_identifier ? absl::ascii_isalpha(name[0]) || (name[0] == '_' && &space != &macros_)
                      : name[0] != '-' && name[0] != '.';
    if (IsWord(name, space.other_characters) && starts_well && !is_reserved) {
      Claim(space, name, {feature_->name, at}, key);
    } else if (!has_failed_) {
      has_failed_ = true;
      loader_.BadValue(at, absl::StrCat("'", name, "' cannot name a ", space.what),
                       absl::StrCat("under '", key, "', give ",
                                    is_reserved ? "a name that is not a reserved word"
                                                : "a name of ASCII letters, digits and '_'"));
    }
  }

  void Claim(Namespace& space, const std::string& name, Namespace::Owner owner, string_view key) {
    const auto [first, is_new] = space.owners.try_emplace(name, owner);
    // Features that differ only in spelling collide in most of their names: say so once.
    if (is_new || has_failed_) return;
    has_failed_ = true;
    const Namespace::Owner& other = first->second;
    Diagnostic& diagnostic = loader_.diagnostics.Error(
        "name-collision", owner.location,
        other.name == owner.name
            ? absl::StrCat(owner.name, " uses the ", space.what, " '", name, "' for two things")
            : absl::StrCat(owner.name, " and ", other.name.empty() ? "tfconfig itself" : other.name,
                           " would share the ", space.what, " '", name, "'"),
        absl::StrCat("rename one, or give it another name under '", key, "'"));
    if (!other.name.empty()) diagnostic.related.push_back({PlaceOf(other.location), "also here"});
  }

  Loader& loader_;
  const Catalogue& catalogue_;
  Feature* feature_ = nullptr;
  bool has_failed_ = false;
  Namespace configs_{"Bazel config", "-.+"};
  Namespace defines_{"Bazel define", "-."};
  Namespace targets_{"Bazel target", "-.+"};
  Namespace macros_{"Starlark macro", "", kStarlarkWords};
  Namespace options_{"CMake option", "", kCmakeWords};
  Namespace c_macros_{"C macro"};
  Namespace variables_{"variable of the environment"};
};

}  // namespace

void LoadNames(Loader& loader, const std::vector<const YamlNode*>& nodes) {
  NameLoader names(loader);
  for (const Profile& profile : loader.catalogue.profiles) names.Reserve(profile);
  for (size_t i = 0; i < nodes.size(); ++i) names.Load(loader.catalogue.features[i], *nodes[i]);
}

}  // namespace tfconfig
