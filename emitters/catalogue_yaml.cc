#include "emitters/catalogue_yaml.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/syntax/yaml/write.h"

namespace tfconfig {
namespace {

using importer::Draft;
using importer::DraftFeature;

constexpr int kLineWidth = 100;

constexpr char kImportedHeader[] =
    R"(# Written by `tfconfig import`, and yours to edit. A comment that starts with "Check" marks a guess,
# or something that the builds do and this file does not say.
)";

constexpr char kAdoptedHeader[] =
    R"(# The options of this project. After each edit, run `tfconfig generate` and commit the result.
# A comment that starts with "Check" marks something for a maintainer to settle.
)";

constexpr char kLenient[] = R"(
# The builds take any value for an option. Without this line, they refuse a misspelt one.
strict: false
)";

constexpr char kOldPolicy[] =
    "# As with option() and set(CACHE), this policy decides if a parent's variable counts.\n";

constexpr char kStarterHeader[] =
    R"(# The optional features of this project. After each edit, run `tfconfig check` and `tfconfig generate`.
)";

constexpr char kStarterFeatures[] = R"(
features:
  # An example to replace. It gives --config=example, if_example() and -DENABLE_EXAMPLE=ON.
  example:
    help: An optional component
    default: false            # Or true, or a condition such as: linux or macos
    # platforms: not windows  # Where it is available.
    # requires: other         # What must be on for it to be on.
    # conflicts: [rival]      # What cannot be on with it.
)";

// People edit this file, so phrases and labels go without the quotes that YamlWord would give
// them. Inside [] or {} fewer can.
std::string Scalar(string_view raw, bool is_in_flow = false) {
  const std::string text = Printable(raw);
  const bool is_plain = !text.empty() &&
                        (absl::ascii_isalnum(text[0]) || absl::StrContains("_/(", text[0]) ||
                         text.starts_with("--")) &&
                        text.back() != ' ' && text.back() != ':' &&
                        !absl::EqualsIgnoreCase(text, "null") && !absl::StrContains(text, ": ") &&
                        text.find_first_of(is_in_flow ? "#\t,[]{}:?" : "#\t") == std::string::npos;
  return is_plain ? text : YamlWord(text);
}

std::string FlowList(const std::vector<std::string>& items) {
  const auto add = [](std::string* out, const std::string& item) { *out += Scalar(item, true); };
  return absl::StrCat("[", absl::StrJoin(items, ", ", add), "]");
}

// It leaves room to be indented.
std::string Comment(string_view text, string_view hanging = "") {
  std::string lines;
  std::string line = "#";
  const std::string printable = Printable(text);
  for (const string_view word : absl::StrSplit(printable, ' ', absl::SkipEmpty())) {
    if (Width(line) + 1 + Width(word) > kLineWidth - 2 && line.size() > 1 + hanging.size())
      lines += std::exchange(line, absl::StrCat("#", hanging)) + "\n";
    absl::StrAppend(&line, " ", word);
  }
  return absl::StrCat(lines, line, "\n");
}

// The entries of a mapping that is written on one line.
class FlowMap {
 public:
  FlowMap& Add(string_view key, const std::string& value) {
    if (!value.empty()) entries_.push_back(absl::StrCat(key, ": ", Scalar(value, true)));
    return *this;
  }
  FlowMap& Add(string_view key, const std::vector<std::string>& items) {
    if (!items.empty()) entries_.push_back(absl::StrCat(key, ": ", FlowList(items)));
    return *this;
  }
  FlowMap& Add(string_view key, const FlowMap& inner) {
    if (!inner.entries_.empty()) entries_.push_back(absl::StrCat(key, ": ", inner.Text()));
    return *this;
  }
  std::string Text() const { return absl::StrCat("{", absl::StrJoin(entries_, ", "), "}"); }
  std::string Line(string_view key) const {
    return entries_.empty() ? "" : absl::StrCat(key, ": ", Text(), "\n");
  }

 private:
  std::vector<std::string> entries_;
};

std::string Line(string_view key, const std::string& value) {
  return value.empty() ? "" : absl::StrCat(key, ": ", Scalar(value), "\n");
}

std::string Indented(const std::string& lines, string_view indent) {
  std::string text;
  for (const string_view line : absl::StrSplit(lines, '\n'))
    absl::StrAppend(&text, line.empty() ? "" : indent, line, "\n");
  text.pop_back();
  return text;
}

std::string Section(string_view heading, const std::string& body) {
  return body.empty() ? "" : absl::StrCat(heading, ":\n", Indented(body, "  "));
}

std::string SideText(const FeatureNames& names, bool on) {
  const BazelSide& side = names.Side(on);
  const bool is_flag = !names.flag.empty();
  const std::string define = side.value == "true" || side.define.empty()
                                 ? side.define
                                 : absl::StrCat(side.define, "=", side.value);
  const std::pair<string_view, std::string> entries[] = {
      {"config", side.config},
      {"define", is_flag ? "" : define},
      {"value", !is_flag || side.flag_value == (on ? "true" : "false") ? "" : side.flag_value},
      {"setting", side.config_setting}};
  FlowMap flow;
  std::string block;
  for (const auto& [key, value] : entries) {
    flow.Add(key, value);
    block += Line(key, value);
  }
  const string_view key = on ? "enable" : "disable";
  if (side.options.empty() && Width(flow.Text()) <= kLineWidth - 16) return flow.Line(key);
  std::string options;
  for (const std::string& option : side.options)
    absl::StrAppend(&options, "- ", Scalar(option), "\n");
  return Section(key, block + Section("options", options));
}

std::string NamesText(const FeatureNames& names, BuildSet builds) {
  const std::string bazel =
      absl::StrCat(Line("flag", names.flag), SideText(names, true), SideText(names, false),
                   Line("condition", names.condition), Line("condition_off", names.condition_off),
                   Line("macro", names.macro));
  return Line("cmake", names.cmake) + (builds.bazel ? Section("bazel", bazel) : "");
}

std::string FormerText(const DraftFeature& feature, bool has_conventional_macros) {
  if (feature.former_option.empty() && feature.former_define.empty()) return "";
  FeatureNames names = feature.names;
  names.condition_off.clear();
  if (!feature.former_option.empty()) names.cmake = feature.former_option;
  if (!feature.former_define.empty()) {
    const std::pair<std::string, std::string> old = absl::StrSplit(feature.former_define, '=');
    names.on = {names.on.config, old.first, old.second};
    names.off = {names.off.config, old.first, old.second == "false" ? "true" : "false"};
  }
  const std::string macro = has_conventional_macros ? "c_macro: false\n" : "";
  return Section("former_names",
                 Section(Scalar(feature.name), NamesText(names, feature.builds) + macro));
}

std::string ProbeText(const importer::DraftProbe& probe) {
  const Probe& tests = probe.tests;
  if (!tests.can_hold.cmake) {
    return absl::StrCat("# A condition that names this keeps a difference between the builds.\n",
                        Scalar(probe.name), ": {cmake: false}\n");
  }
  FlowMap versions;
  for (const auto& [family, version] : tests.oldest_compilers) versions.Add(family, version);
  FlowMap cmake;
  cmake.Add("package", tests.version.empty() ? tests.package : tests.package + " " + tests.version)
      .Add("components", tests.components)
      .Add("compiler_flag", tests.compiler_flag)
      .Add("header", tests.header)
      .Add("library", tests.library)
      .Add("variable", tests.variable)
      .Add("compiler_at_least", versions);
  return FlowMap()
      .Add("cmake", cmake)
      .Add("assume", probe.is_assumed ? "" : "false")
      .Add("c_macro", probe.c_macro)
      .Line(Scalar(probe.name));
}

std::string HeaderText(const importer::DraftHeader& header) {
  std::string values;
  for (const auto& [name, text] : header.values)
    absl::StrAppend(&values, name, ": ", Scalar(text), "\n");
  return Section(
      "\nheader",
      absl::StrCat(Line("path", header.path), Line("template", header.template_path),
                   header.is_at_only ? "at_only: true\n" : "", Section("values", values)));
}

// Writes each option with the keys in which it differs from the top of its catalogue.
class EntryWriter {
 public:
  EntryWriter(const Draft& draft, const Manner& manner, bool has_conventional_macros)
      : draft_(draft), manner_(manner), has_conventional_macros_(has_conventional_macros) {}

  std::vector<CatalogueSection> Sections() const {
    std::string rules;
    for (const importer::DraftRule& rule : draft_.rules)
      absl::StrAppend(&rules, Line("- require", rule.condition), Line("  message", rule.message));
    std::string profiles;
    for (const importer::DraftProfile& profile : draft_.profiles) {
      profiles += FlowMap()
                      .Add("enable", profile.enable)
                      .Add("disable", profile.disable)
                      .Line(Scalar(profile.name));
    }
    const auto entries = [&](const auto& options) {
      return absl::StrJoin(Mapped(options, [&](const auto& one) { return Entry(one, Keys(one)); }),
                           "\n");
    };
    std::string platforms;
    for (const auto& [name, entry] : draft_.platforms)
      platforms +=
          FlowMap().Add("bazel", entry.setting).Add("cmake", entry.cmake_names).Line(Scalar(name));
    return {{"platforms", platforms},
            {"probes", absl::StrJoin(Mapped(draft_.probes, ProbeText), "")},
            {"features", entries(draft_.features)},
            {"settings", entries(draft_.settings)},
            {"rules", rules},
            {"profiles", profiles}};
  }

 private:
  std::string Entry(const importer::DraftOption& option, const std::string& keys) const {
    const std::vector<std::string> sources = Mapped(option.sources, [&](const Place& place) {
      // Adopting moves the lines, and removes these.
      return draft_.is_strict ? FileAndLine(place.file, place.line) : place.file;
    });
    const string_view ending = option.paired_by.empty()     ? "."
                               : option.paired_by == "name" ? ", paired by name alone."
                                                            : ", which set the same C macro.";
    std::string text;
    if (draft_.is_strict || !option.paired_by.empty())
      text = Comment(absl::StrCat("From ", ListInWords(sources), ending));
    if (!option.differences.empty())
      text += Comment(absl::StrCat("The builds differ in ", ListInWords(option.differences), "."));
    for (const Remark& doubt : option.doubts)
      text += Comment(absl::StrCat("Check: ", doubt.message, "."), "  ");
    const bool is_in_all = (option.builds & draft_.builds) == draft_.builds;
    const std::string policy = option.policy.empty() ? "none" : std::string(option.policy);
    const std::string body = absl::StrCat(
        Line("help", option.help),
        Line("builds", is_in_all ? "" : (option.builds.bazel ? "bazel" : "cmake")), keys,
        option.is_advanced ? "advanced: true\n" : "",
        draft_.is_strict == manner_.is_strict ? "" : "strict: false\n",
        Line("policy", !option.builds.cmake || option.policy == manner_.policy ? "" : policy));
    return absl::StrCat(text, Scalar(option.name), ":\n", Indented(body, "  "));
  }

  std::string Keys(const DraftFeature& feature) const {
    std::string macro = has_conventional_macros_ ? "c_macro: false\n" : "";
    if (const std::optional<importer::DraftMacro>& one = feature.macro) {
      macro = !one->is_inverted && !one->is_undefined_if_off
                  ? Line("c_macro", one->name)
                  : FlowMap()
                        .Add("name", one->name)
                        .Add("inverted", one->is_inverted ? "true" : "")
                        .Add("if_off", one->is_undefined_if_off ? "undefined" : "")
                        .Line("c_macro");
    }
    return absl::StrCat(
        Line("default", feature.default_on), Line("platforms", feature.platforms),
        Line("requires", feature.requirement),
        feature.conflicts.empty() ? "" : "conflicts: " + FlowList(feature.conflicts) + "\n",
        feature.is_soft ? "unmet: ignore\n" : "", macro, NamesText(feature.names, feature.builds),
        FormerText(feature, has_conventional_macros_));
  }

  static std::string ChoicesText(const importer::DraftSetting& setting) {
    std::string entries;
    bool is_respelled = false;
    for (const importer::DraftSetting::Choice& choice : setting.choices) {
      FlowMap spellings;
      for (const BuildSystem build : kBuildSystems) {
        if (!setting.builds[build] || choice.spellings[build] == choice.name) continue;
        spellings.Add(KeyOf(build), choice.spellings[build]);
        is_respelled = true;
      }
      absl::StrAppend(&entries, Scalar(choice.name), ": ", spellings.Text(), "\n");
    }
    if (is_respelled || entries.empty()) return Section("choices", entries);
    return "choices: " + FlowList(Mapped(setting.choices, &importer::DraftSetting::Choice::name)) +
           "\n";
  }

  static std::string Keys(const importer::DraftSetting& setting) {
    std::string cases;
    std::string last;
    for (const auto& [when, value] : setting.defaults) {
      const std::string text = absl::StrReplaceAll(value, {{"$", "$$"}});
      if (when.empty()) last = text;
      if (!when.empty())
        absl::StrAppend(&cases, "- ", FlowMap().Add("when", when).Add("value", text).Text(), "\n");
    }
    const bool is_named =
        setting.type == SettingType::kNumber || setting.type == SettingType::kLabel;
    return absl::StrCat(
        Line("type", is_named ? NameOf(setting.type) : ""), ChoicesText(setting),
        Section("defaults", cases), Line("default", last), Line("cmake", setting.cmake_option),
        FlowMap()
            .Add(IsAbsoluteLabel(setting.bazel_option) ? "flag" : "define", setting.bazel_option)
            .Add("condition", setting.condition)
            .Line("bazel"));
  }

  const Draft& draft_;
  Manner manner_;
  bool has_conventional_macros_;
};

// What most of the options have.
Manner CommonManner(const Draft& draft) {
  std::map<string_view, int> counts = {{"", 0}};
  const auto count = [&](const importer::DraftOption& option) {
    if (option.builds.cmake) ++counts[option.policy];
  };
  std::ranges::for_each(draft.features, count);
  std::ranges::for_each(draft.settings, count);
  return {draft.is_strict, std::ranges::max_element(counts, {}, [](const auto& entry) {
                             return entry.second;
                           })->first};
}

std::string Preamble(const Draft& draft, const Manner& manner) {
  FlowMap outputs;
  if (draft.builds.cmake && !draft.builds.bazel)
    outputs.Add("bazelrc", "false").Add("build", "false").Add("bzl", "false");
  if (draft.builds.bazel && !draft.builds.cmake) outputs.Add("cmake", "false");
  return absl::StrCat(
      "format: 1\n", Line("project", draft.project),
      FlowMap().Add("prefix", draft.define_prefix).Line("bazel"),
      FlowMap().Add("prefix", draft.cmake_prefix).Line("cmake"), outputs.Line("outputs"),
      draft.is_empty() ? "" : "c_macro: false\n", manner.is_strict ? "" : kLenient,
      manner.policy.empty() ? "" : absl::StrCat(kOldPolicy, "policy: ", manner.policy, "\n"),
      draft.header ? HeaderText(*draft.header) : "");
}

}  // namespace

std::string EmitCatalogue(const Draft& draft) {
  const Manner manner = CommonManner(draft);
  const bool is_starter = draft.is_empty() && draft.is_strict;
  std::string text = absl::StrCat(
      is_starter ? kStarterHeader : (draft.is_strict ? kImportedHeader : kAdoptedHeader),
      Preamble(draft, manner), is_starter ? kStarterFeatures : "");
  for (const auto& [key, entries] : EntryWriter(draft, manner, false).Sections())
    text += Section(absl::StrCat("\n", key), entries);
  if (!draft.left_out.empty()) text += "\n# Not imported:\n";
  for (const Remark& item : draft.left_out) {
    const std::string place =
        item.place.file.empty() ? "" : FileAndLine(item.place.file, item.place.line) + ": ";
    text += Comment(absl::StrCat("- ", place, item.message), "  ");
  }
  return text;
}

std::vector<CatalogueSection> EmitAdditions(const Draft& draft, const Catalogue& catalogue) {
  return EntryWriter(draft, catalogue.manner, catalogue.has_conventional_macros).Sections();
}

}  // namespace tfconfig
