#include "emitters/catalogue_yaml.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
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

std::string Comment(string_view indent, string_view text, string_view hanging = "") {
  std::string lines;
  std::string line = absl::StrCat(indent, "#");
  const std::string printable = Printable(text);
  for (const string_view word : absl::StrSplit(printable, ' ', absl::SkipEmpty())) {
    if (Width(line) + 1 + Width(word) > kLineWidth &&
        line.size() > indent.size() + 1 + hanging.size())
      lines += std::exchange(line, absl::StrCat(indent, "#", hanging)) + "\n";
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

std::string Section(string_view heading, const std::string& body) {
  return body.empty() ? "" : absl::StrCat(heading, ":\n", body);
}

std::string SideText(string_view key, const BazelSide& side) {
  const std::string define = side.value == "true" || side.define.empty()
                                 ? side.define
                                 : absl::StrCat(side.define, "=", side.value);
  std::string flow = FlowMap()
                         .Add("config", side.config)
                         .Add("define", define)
                         .Add("setting", side.config_setting)
                         .Line(key);
  if (side.options.empty() && Width(flow) <= kLineWidth) return flow;
  std::string options;
  for (const std::string& option : side.options)
    absl::StrAppend(&options, "          - ", Scalar(option), "\n");
  return Section(key,
                 absl::StrCat(Line("        config", side.config), Line("        define", define),
                              Line("        setting", side.config_setting),
                              Section("        options", options)));
}

// The comments above a feature or a setting.
std::string Provenance(const std::vector<Place>& places, string_view ending,
                       const std::vector<Remark>& doubts) {
  std::vector<std::string> sources =
      Mapped(places, [&](const Place& place) { return FileAndLine(place.file, place.line); });
  std::string text =
      sources.empty() ? "" : Comment("  ", absl::StrCat("From ", ListInWords(sources), ending));
  for (const Remark& doubt : doubts)
    text += Comment("  ", absl::StrCat("Check: ", doubt.message, "."), "  ");
  return text;
}

std::string SettingText(const importer::DraftSetting& setting) {
  const std::string& bazel = setting.bazel_option;
  return absl::StrCat(
      Provenance(setting.sources, ".", setting.doubts), "  ", Scalar(setting.name), ":\n",
      Line("    help", setting.help),
      setting.choices.empty() ? "" : "    choices: " + FlowList(setting.choices) + "\n",
      Line("    default", setting.default_text),
      Line("    bazel", bazel.empty() ? "" : "build " + bazel + "=${value}"),
      FlowMap()
          .Add(Scalar(setting.cmake_option, true), setting.cmake_option.empty() ? "" : "${value}")
          .Line("    cmake"));
}

std::string FeatureText(const DraftFeature& feature) {
  const std::string text = Provenance(
      feature.sources, feature.paired_by == "c_macro" ? ", which set the same C macro." : ".",
      feature.doubts);
  const FeatureNames& names = feature.names;
  const std::string bazel =
      absl::StrCat(SideText("      enable", names.on), SideText("      disable", names.off),
                   Line("      condition", names.condition), Line("      macro", names.macro));
  return absl::StrCat(
      text, "  ", Scalar(feature.name), ":\n", Line("    help", feature.help),
      Line("    default", feature.default_on), Line("    platforms", feature.platforms),
      Line("    requires", feature.requirement),
      feature.conflicts.empty() ? "" : "    conflicts: " + FlowList(feature.conflicts) + "\n",
      Line("    cmake", names.cmake), Line("    c_macro", names.c_macro),
      Section("    bazel", bazel));
}

std::string Preamble(const Draft& draft) {
  std::string platforms;
  for (const auto& [name, setting] : draft.platform_settings)
    platforms += FlowMap().Add("bazel", setting).Line("  " + Scalar(name));
  return absl::StrCat("format: 1\n", Line("project", draft.project),
                      FlowMap().Add("prefix", draft.cmake_prefix).Line("cmake"),
                      Section("\nplatforms", platforms));
}

}  // namespace

std::string EmitCatalogue(const Draft& draft) {
  std::string rules;
  for (const importer::DraftRule& rule : draft.rules)
    absl::StrAppend(&rules, Line("  - require", rule.condition), Line("    message", rule.message));
  std::string profiles;
  for (const importer::DraftProfile& profile : draft.profiles) {
    profiles += FlowMap()
                    .Add("enable", profile.enable)
                    .Add("disable", profile.disable)
                    .Line("  " + Scalar(profile.name));
  }
  std::string left_out;
  for (const Remark& item : draft.left_out) {
    const std::string place =
        item.place.file.empty() ? "" : FileAndLine(item.place.file, item.place.line) + ": ";
    left_out += Comment("", absl::StrCat("- ", place, item.message), "  ");
  }
  const bool is_starter = draft.is_empty();
  return absl::StrCat(
      is_starter ? kStarterHeader : kImportedHeader, Preamble(draft),
      is_starter ? kStarterFeatures
                 : "\nfeatures:\n" + absl::StrJoin(Mapped(draft.features, FeatureText), "\n"),
      Section("\nsettings", absl::StrJoin(Mapped(draft.settings, SettingText), "\n")),
      Section("\nrules", rules), Section("\nprofiles", profiles),
      Section("\n# Not imported", left_out));
}

}  // namespace tfconfig
