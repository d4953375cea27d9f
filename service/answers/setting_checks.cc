#include "service/answers/setting_checks.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "service/answers/refusal.h"

namespace tfconfig {
namespace {

std::optional<Diagnostic> BreachOf(const SettingLimit& limit, const SettingValues& values) {
  if (!values.Holds(limit.when) || values.Holds(limit.requirement)) return std::nullopt;
  std::string message = values.ExpandMessage(limit.message);
  // With a message of its own, a limit reads better without the catalogue's line.
  const Place place = message.empty() ? limit.requirement.location : Place();
  if (message.empty()) message = "this does not hold: " + limit.requirement.text;
  std::string hint = values.ExpandMessage(limit.hint);
  if (hint.empty()) hint = values.ExplainComparisons(limit.requirement);
  return Diagnostic{limit.severity, "setting-limit", place, std::move(message), std::move(hint)};
}

std::vector<Reference> ReferencesIn(const SettingLimit& limit, const Settings& settings) {
  std::vector<Reference> references;
  for (const Guard* guard : {&limit.when, &limit.requirement}) {
    for (const int id : IdsIn(guard->condition, Term::Kind::kComparison))
      references.push_back(settings.comparisons[id].subject);
  }
  return references;
}

}  // namespace

void CheckLimits(const SettingValues& values, Diagnostics& diagnostics) {
  for (const SettingLimit& limit : values.catalogue().settings.limits) {
    if (auto breach = BreachOf(limit, values)) diagnostics.Add(*std::move(breach));
  }
}

void PreviewChecks(const SettingValues& values, SettingId id, const api::Context& context,
                   Diagnostics& diagnostics) {
  const Settings& settings = values.catalogue().settings;
  const auto is_unknown = [&](const Reference& reference) {
    return reference.setting != Reference::kHost && values[reference.setting].is_pending &&
           !values.Lookup(reference);
  };
  for (const SettingLimit& limit : settings.limits) {
    const std::vector<Reference> references = ReferencesIn(limit, settings);
    if (!Contains(references, id, &Reference::setting) ||
        std::ranges::any_of(references, is_unknown))
      continue;
    if (std::optional<Diagnostic> breach = BreachOf(limit, values)) {
      breach->severity = std::max(breach->severity, Severity::kWarning);
      breach->subject = settings.all[id].name;
      diagnostics.Add(*std::move(breach));
    }
  }
  if (!values[id].applies) {
    diagnostics
        .Warning(
            "ignored-value", {},
            absl::StrCat(settings.all[id].name, " applies only when ", settings.all[id].when.text),
            "until then, its value is kept and has no effect")
        .subject = settings.all[id].name;
  }
  if (!values[id].is_pending) return;
  diagnostics
      .Note(
          "needs-configure", {},
          absl::StrCat(settings.all[id].name, " is well formed, but not yet tried on this machine"),
          absl::StrCat("once it is saved, `", CommandLine(context, "configure", {}), "` does that"))
      .subject = settings.all[id].name;
}

}  // namespace tfconfig
