#include "engine/adopt/include_place.h"

#include "engine/base/generated_text.h"
#include "engine/base/words.h"

namespace tfconfig::adopt {
namespace {

using cmake::Event;

// The statements before which the module can stand.
struct Window {
  size_t first = 0;
  size_t last = SIZE_MAX;
  std::optional<size_t> declared;
  size_t after_foreign = 0;  // Past the last code that was not followed, before it is declared.
  size_t declared_event = 0;
};

class Placer {
 public:
  Placer(const cmake::Project& project, const cmake::Script& top, const CmakeRemoval& removal)
      : trace_(project.trace), top_(top) {
    for (const cmake::Step& step : trace_.steps) {
      statement_of_.push_back(step.parent == cmake::Step::kNone ? step.command - top.commands.data()
                                                                : statement_of_[step.parent]);
    }
    for (const cmake::CacheEntry& entry : project.options) windows_[entry.name];
    GeneratedText generated;
    size_t after_foreign = 0;
    for (size_t i = 0; i < trace_.events.size(); ++i) {
      const Event& event = trace_.events[i];
      if (event.step == cmake::Step::kNone) continue;
      const size_t statement = statement_of_[event.step];
      const cmake::Command& command = *trace_.steps[event.step].command;
      if (event.kind == Event::Kind::kRefuse && generated.Holds(command.at.location()))
        module_ = statement;
      if (event.kind == Event::Kind::kForeign) after_foreign = statement + 1;
      if (command.name == "cmake_minimum_required" && earliest_ == 0) earliest_ = statement + 1;
      if (command.name == "project" && after_project_ == 0) after_project_ = statement + 1;
      const auto window = windows_.find(event.name);
      if (window == windows_.end() || event.kind == Event::Kind::kAct) continue;
      Window& own = window->second;
      if (event.kind == Event::Kind::kDeclare && !own.declared) {
        own = {own.first, own.last, statement, after_foreign, i};
      } else if (event.kind != Event::Kind::kDeclare && !removal.Removes(event.step)) {
        if (own.declared) own.last = std::min(own.last, statement);
        if (!own.declared && command.name != "message") own.first = statement + 1;
      }
    }
  }

  IncludePlace Place(const importer::Draft& draft, bool is_fixed) {
    std::map<std::string, std::pair<size_t, std::string>> probed;
    std::set<std::string> moving;
    std::optional<size_t> natural;
    draft.ForEachOption([&](const importer::DraftOption& option) {
      if (option.cmake_option.empty()) return;
      Window& window = windows_[option.cmake_option];
      moving.insert(option.cmake_option);
      natural = std::min(natural.value_or(SIZE_MAX), window.declared.value_or(0));
      const auto named = draft.named_by.find(option.name);
      if (named == draft.named_by.end()) return;
      if (named->second.contains(importer::kNamesMachine))
        window.first = std::max(window.first, after_project_);
      for (const importer::DraftProbe& probe : draft.probes) {
        if (!named->second.contains(probe.name) || probe.tests.variable.empty()) continue;
        const size_t first = FirstFor(probe.tests.variable, window);
        window.first = std::max(window.first, first);
        if (first > probed[option.cmake_option].first)
          probed[option.cmake_option] = {first, probe.tests.variable};
      }
    });
    IncludePlace place{module_};
    const size_t wished = std::max({natural.value_or(0), after_project_, earliest_});
    std::tuple best(-1, false, 0);
    for (size_t before = earliest_; before <= top_.commands.size() && !is_fixed; ++before) {
      int suited = 0;
      int others = 0;
      for (const auto& [name, window] : windows_) {
        if (window.first > before || before > window.last) continue;
        // Those that are left for a later run count only among equals.
        (moving.contains(name) ? suited : others) += 1;
      }
      const std::tuple score(suited, before >= after_project_,
                             others * static_cast<int>(top_.commands.size() + 1) -
                                 std::abs(static_cast<int>(before) - static_cast<int>(wished)));
      if (score > best) std::tie(best, place.before) = std::pair(score, before);
    }
    for (const auto& [name, need] : probed) {
      if (need.first > place.before) place.too_early[name] = need.second;
    }
    return place;
  }

 private:
  // A variable that no command sets may be one that a package or a module does.
  size_t FirstFor(const std::string& variable, const Window& window) const {
    if (variable.starts_with("ENV{")) return 0;
    if (variable == "UNIX" || !IsIdentifier(variable)) return after_project_;
    for (size_t i = window.declared_event; i-- > 0;) {
      const Event& event = trace_.events[i];
      if (event.name == variable && event.step != cmake::Step::kNone &&
          (event.kind == Event::Kind::kWrite || event.kind == Event::Kind::kDeclare))
        return statement_of_[event.step] + 1;
    }
    return std::max(window.after_foreign, window.declared >= after_project_ ? after_project_ : 0);
  }

  const cmake::Trace& trace_;
  const cmake::Script& top_;
  std::vector<size_t> statement_of_;  // By step.
  std::map<std::string, Window> windows_;
  size_t earliest_ = 0;
  size_t after_project_ = 0;
  size_t module_ = 0;
};

}  // namespace

IncludePlace PlaceInclude(const cmake::Project& project, const cmake::Script& top,
                          const CmakeRemoval& removal, const importer::Draft& draft,
                          bool is_fixed) {
  return Placer(project, top, removal).Place(draft, is_fixed);
}

}  // namespace tfconfig::adopt
