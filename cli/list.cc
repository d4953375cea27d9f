#include "absl/strings/str_join.h"
#include "cli/command.h"
#include "cli/print.h"
#include "service/commands/operations.h"

namespace tfconfig {
namespace {

constexpr int kPlatformsOnALine = 6;

std::string SideBySide(std::vector<std::string> words) {
  std::erase(words, "");
  return absl::StrJoin(words, "  ");
}

std::string Spelled(const api::Spellings& spellings) {
  return SideBySide({spellings.config(), spellings.bazel(), spellings.cmake(), spellings.env()});
}

void PrintField(string_view label, const std::string& value, Terminal& terminal) {
  if (!value.empty()) terminal.Line("  ", terminal.Paint(Style::kDim, Padded(label, 11)), value);
}

void PrintFeature(const api::Feature& feature, Terminal& terminal) {
  const api::Definition& definition = feature.definition();
  terminal.Line(terminal.Paint(Style::kBold, feature.name()), definition.help().empty() ? "" : ": ",
                definition.help());
  const auto add = [&](string_view label, const std::string& value) {
    PrintField(label, value, terminal);
  };
  add("now", absl::StrCat(feature.enabled() ? "on" : "off", " (", feature.reason(), ")"));
  add("default", definition.default_());
  add("platforms", definition.platforms());
  add("requires", definition.requirement());
  add("conflicts", absl::StrJoin(definition.conflicts(), ", "));
  add("manual", definition.manual() ? "the solver never switches it" : "");
  add("unmet", definition.soft() ? "a request outside its limits is ignored" : "");
  add("builds", definition.builds_size() == 1 ? definition.builds(0) : "");
  add("formerly", absl::StrJoin(definition.formerly(), ", "));
  add("turn on", Spelled(definition.enable()));
  add("turn off", Spelled(definition.disable()));
  const auto around = [](string_view start, const std::string& name, string_view end) {
    return name.empty() ? "" : absl::StrCat(start, name, end);
  };
  add("read", SideBySide({around("", definition.macro(), "()"), definition.condition(),
                          around("if(", definition.cmake_variable(), ")"),
                          around("#if ", definition.c_macro(), "")}));
  add("link", absl::StrJoin(definition.targets(), "  "));
  terminal.Line();
}

void PrintSetting(const api::Setting& setting, Terminal& terminal) {
  const api::SettingDefinition& definition = setting.definition();
  terminal.Line(terminal.Paint(Style::kBold, setting.name() + "=" + definition.type()),
                definition.help().empty() ? "" : ": ", definition.help());
  PrintField("now", SettingRow(setting)[1].text, terminal);
  PrintField("when", setting.applies() ? definition.when() : "", terminal);
  PrintField("variables", absl::StrJoin(definition.env(), "  "), terminal);
  PrintField(
      "detector",
      absl::StrCat(definition.detector(), definition.detector_env().empty() ? "" : ", which reads ",
                   absl::StrJoin(definition.detector_env(), "  ")),
      terminal);
  PrintField("default", definition.default_(), terminal);
  PrintField("choices", absl::StrJoin(definition.choices(), ", "), terminal);
  PrintField("takes", definition.range(), terminal);
  for (const std::string& limit : definition.limits()) PrintField("limit", limit, terminal);
  PrintField("set", SideBySide({definition.bazel_switch(), definition.cmake_switch()}), terminal);
  PrintField("read", absl::StrJoin(definition.reads(), "  "), terminal);
  terminal.Line();
}

void PrintProbe(const api::Probe& probe, Terminal& terminal) {
  terminal.Line(terminal.Paint(Style::kBold, probe.name() + "?"), probe.help().empty() ? "" : " ",
                probe.help());
  PrintField("now", absl::StrCat(probe.holds() ? "yes" : "no", " (", probe.reason(), ")"),
             terminal);
  PrintField("in Bazel", probe.bazel(), terminal);
  PrintField("in CMake", probe.cmake(), terminal);
  terminal.Line();
}

std::string Described(const api::Profile& profile) {
  std::string text = profile.platform().empty() ? "" : "--platform=" + profile.platform();
  const auto add = [&](string_view option, const auto& names) {
    if (names.empty()) return;
    absl::StrAppend(&text, text.empty() ? "" : " ", option, absl::StrJoin(names, ","));
  };
  add("--enable=", profile.enable());
  add("--disable=", profile.disable());
  for (const std::string& assignment : profile.set()) add("--set=", std::vector{assignment});
  return text;
}

void PrintList(const api::Report& report, Terminal& terminal) {
  for (const api::Feature& feature : report.features()) PrintFeature(feature, terminal);
  for (const api::Setting& setting : report.settings()) PrintSetting(setting, terminal);
  for (const api::Probe& probe : report.probes()) PrintProbe(probe, terminal);
  for (const api::RetiredFeature& retired : report.listing().retired()) {
    terminal.Line(terminal.Paint(Style::kBold, retired.name()), " is retired: ", retired.message(),
                  "\n");
  }
  std::vector<std::vector<Styled>> rows;
  for (const std::string& platform : report.listing().platforms()) {
    if (rows.empty() || rows.back().size() == kPlatformsOnALine) rows.emplace_back();
    rows.back().push_back({platform});
  }
  terminal.Line(terminal.Paint(Style::kBold, "Platforms"), " ('now' is for ", report.platform(),
                ")");
  terminal.Table(rows);
  if (report.listing().profiles().empty()) return;
  rows.clear();
  for (const api::Profile& profile : report.listing().profiles()) {
    rows.push_back({{profile.name()}, {Described(profile)}, {profile.help(), Style::kDim}});
  }
  terminal.Line("\n", terminal.Paint(Style::kBold, "Profiles"));
  terminal.Table(rows);
}

api::Report RunList(Host& host, const Arguments& arguments) {
  api::ListRequest request;
  *request.mutable_context() = arguments.context;
  return List(host, request);
}

}  // namespace

Command ListCommand() {
  return {
      .name = "list",
      .summary = "Show all that can be configured, with its spellings in Bazel and CMake",
      .details = R"(Examples:
  tfconfig list
  tfconfig list --format=json)",
      .options = {PlatformOption("The OS or OS_CPU to show each feature's state for")},
      .run = RunList,
      .print = PrintList,
  };
}

}  // namespace tfconfig
