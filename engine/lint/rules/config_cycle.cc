// Configs that expand to each other, and rc files that import each other.
#include "absl/strings/str_cat.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

constexpr size_t kMostShown = 10;

struct Step {
  std::string config;
  std::vector<RcWord> uses;  // The configs that it names.
  size_t next = 0;
};

void ReportCycle(Context& context, std::span<const Step> cycle) {
  std::string message = "these configs expand to each other: ";
  for (const Step& step : cycle.first(std::min(cycle.size(), kMostShown)))
    absl::StrAppend(&message, step.config, " -> ");
  if (cycle.size() > kMostShown) absl::StrAppend(&message, cycle.size() - kMostShown, " more -> ");
  const auto use_in = [](const Step& step) { return step.uses[step.next - 1].at; };
  Finding& finding =
      context.Report(Severity::kError, use_in(cycle.back()), message + cycle[0].config,
                     "move what they share into a config that names neither");
  finding.diagnostic.flags = {absl::StrCat("--config=", cycle[0].config)};
  for (const Step& step : cycle.first(std::min(cycle.size() - 1, kMostShown))) {
    finding.diagnostic.related.push_back({use_in(step), "the cycle passes here"});
  }
}

// `test` inherits all of `build`, so it sees every cycle that either has.
void FindCycles(Context& context, const std::string& start,
                absl::flat_hash_set<std::string>& seen) {
  std::vector<Step> path;
  absl::flat_hash_map<std::string, size_t> index_in_path;
  const auto enter = [&](const std::string& config) {
    if (!seen.insert(config).second) return;
    index_in_path[config] = path.size();
    Step& step = path.emplace_back(Step{config});
    for (const RcLine* line : context.configs.LinesOf(config, "test")) {
      std::ranges::copy(ConfigsNamedIn(line->arguments), std::back_inserter(step.uses));
    }
  };
  for (enter(start); !path.empty();) {
    Step& step = path.back();
    if (step.next == step.uses.size()) {
      index_in_path.erase(step.config);
      path.pop_back();
      continue;
    }
    const std::string name = step.uses[step.next++].text;
    if (const auto again = index_in_path.find(name); again != index_in_path.end()) {
      ReportCycle(context, std::span(path).subspan(again->second));
    } else if (!name.empty()) {
      enter(name);
    }
  }
}

void CheckConfigCycle(Context& context) {
  absl::flat_hash_set<std::string> seen;
  for (const RcLine& line : context.rc.lines()) {
    if (!line.config.empty()) FindCycles(context, line.config, seen);
  }
  for (const WorkspaceRc::BadImport& import : context.rc.bad_imports()) {
    if (!import.is_loop) continue;
    context.Report(Severity::kError, import.path.at,
                   absl::StrCat(import.path.text, " is imported while it is being read"),
                   "remove this import");
  }
}

}  // namespace

extern const LintRule kConfigCycle{"config-cycle", "Configs or rc files include each other",
                                   "Remove one of the lines that close the cycle.",
                                   CheckConfigCycle};

}  // namespace tfconfig::lint
