// The table of features by platform, for a README.
#include "absl/strings/str_cat.h"
#include "emitters/emitters.h"
#include "engine/base/quoting.h"
#include "engine/solver/feature_table.h"
#include "engine/solver/solve.h"

namespace tfconfig {
namespace {

std::string SettingsTable(const Catalogue& catalogue) {
  std::string rows;
  for (const Selection* selection : catalogue.CommittedSettings()) {
    const Setting& setting = catalogue.settings.all[*selection->setting];
    const std::string takes = selection->is_choice() ? ListInWords(setting.choices, "or")
                              : selection->type == SettingType::kNumber
                                  ? NumbersInWords(setting.range)
                              : selection->type == SettingType::kLabel ? "a label"
                                                                       : "text";
    absl::StrAppend(&rows, "| `", setting.name, "` | ", MarkdownText(setting.help), " | ",
                    MarkdownText(takes), " | ",
                    MarkdownText(TextOf(catalogue.settings, setting.defaults)), " |\n");
  }
  return rows.empty()
             ? ""
             : "\n| Setting | Description | Values | Default |\n|---|---|---|---|\n" + rows;
}

}  // namespace

std::string EmitMarkdown(const EmitContext& context) {
  const Catalogue& catalogue = context.catalogue;
  const std::vector<Platform> platforms = SupportedPlatforms(catalogue);
  std::vector<std::optional<Configuration>> defaults =
      Mapped(platforms, [&](const Platform platform) { return Solve(catalogue, platform, {}); });
  Survey survey(catalogue);
  const std::vector<FeatureColumn> columns = FeatureTable(catalogue, survey, platforms, defaults);

  std::string text = "| Feature | Description | Requires |";
  std::string rule = "|---|---|---|";
  for (const FeatureColumn& column : columns) {
    absl::StrAppend(&text, " ", column.title, " |");
    rule += ":-:|";
  }
  absl::StrAppend(&text, "\n", rule, "\n");
  const std::vector<AtomId> rows = TableRows(catalogue);
  for (size_t row = 0; row < rows.size(); ++row) {
    const Atom& feature = catalogue.atom(rows[row]);
    const std::string requirements =
        feature.requirements.empty()
            ? ""
            : "`" + catalogue.TextOf(feature.meaning.has_requirements) + "`";
    absl::StrAppend(&text, "| `", feature.name, "` | ", MarkdownText(feature.help), " | ",
                    requirements, " |");
    for (const FeatureColumn& column : columns) {
      const Cell cell = column.cells[row];
      text += cell == Cell::kOn ? " **on** |" : cell == Cell::kOff ? " off |" : " – |";
    }
    text += "\n";
  }
  return text + "\n**on** and off are the defaults; – means that it cannot be enabled there.\n" +
         SettingsTable(catalogue);
}

extern const Emitter kMarkdownEmitter{"markdown", OutputKind::kDocument, EmitMarkdown,
                                      "The table of features by platform. Default: false.", true};

}  // namespace tfconfig
