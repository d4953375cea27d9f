// A macro that a build defines and no source names, beside a near miss of it that the sources do.
#include <mutex>

#include "absl/strings/str_cat.h"
#include "engine/base/parallel.h"
#include "engine/base/path.h"
#include "engine/base/words.h"
#include "engine/builds/options/cmake_build.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

struct Misspelling {
  std::string name;
  std::string meant;
  Span at;
  std::function<std::optional<Witness>()> find_witness;
};

std::string MacroOf(const std::string& definition) {
  return definition.substr(0, definition.find('='));
}

// Those of the names that some C or C++ file has.
std::set<std::string> NamedInSources(const Context& context, std::set<std::string> wanted) {
  const std::vector<std::string> paths = options::OwnFiles(context.loaded.tree(), IsCSource);
  std::set<std::string> found;
  std::mutex mutex;
  ParallelFor(paths.size(), [&](size_t i) {
    std::unique_lock lock(mutex);
    const std::set<std::string> left = wanted;
    lock.unlock();
    if (left.empty()) return;
    const std::string text = context.Read(paths[i]);
    for (const std::string& name : left) {
      if (!Mentions(text, name)) continue;
      const std::lock_guard again(mutex);
      found.insert(name);
      wanted.erase(name);
    }
  });
  return found;
}

class MacroSpeller {
 public:
  explicit MacroSpeller(Context& context) : context_(context) {}

  void Run() {
    for (const bazel::Package* package : context_.loaded.packages()) {
      for (const bazel::MacroSelect& macros : package->macro_selects) {
        for (const auto& definition : macros.definitions)
          in_bazel_.insert(MacroOf(definition.text));
      }
    }
    ForEachCmakeBuild(context_, [&](CmakeBuild& build) { AddSuspects(build); });
    absl::flat_hash_set<Span> seen;
    for (const bazel::Package* package : context_.loaded.packages()) {
      for (const bazel::MacroSelect& macros : package->macro_selects) {
        for (const auto& definition : macros.definitions) {
          if (seen.insert(definition.at).second) AddSuspect(macros, definition);
        }
      }
    }
    if (suspects_.empty()) return;
    std::set<std::string> names;
    for (const Misspelling& suspect : suspects_) names.insert({suspect.name, suspect.meant});
    const std::set<std::string> named = NamedInSources(context_, std::move(names));
    for (const Misspelling& suspect : suspects_) {
      if (!named.contains(suspect.name) && named.contains(suspect.meant)) Report(suspect);
    }
  }

 private:
  // The right name is in another branch of the select, or in the other build alone.
  void AddSuspect(const bazel::MacroSelect& macros,
                  const bazel::MacroSelect::Definition& definition) {
    const std::string name = MacroOf(definition.text);
    if (in_cmake_.contains(name)) return;
    std::set<std::string> others = only_in_cmake_;
    for (const auto& other : macros.definitions) others.insert(MacroOf(other.text));
    for (const auto& other : macros.definitions) {
      if (other.branch == definition.branch) others.erase(MacroOf(other.text));
    }
    const std::optional<std::string> meant = NearMiss(name, {others.begin(), others.end()});
    if (!meant) return;
    suspects_.push_back(
        {name, *meant, definition.at, [&]() -> std::optional<Witness> {
           std::optional<Witness> witness;
           context_.Ask(definition.at, [&] {
             if (const bazel::Matching* matching = context_.conditions.Match(macros.select)) {
               if (const Witness* found =
                       context_.witnesses.Find(matching->chosen[definition.branch], Quest::kSum))
                 witness = *found;
             }
           });
           return witness;
         }});
  }

  // Here it may also be the name of an option.
  void AddSuspects(CmakeBuild& build) {
    const CMacros& macros = build.project.macros;
    std::set<std::string> known = in_bazel_;
    for (const auto& entry : macros) {
      known.insert(entry.first);
      in_cmake_.insert(entry.first);
      if (!in_bazel_.contains(entry.first)) only_in_cmake_.insert(entry.first);
    }
    for (const cmake::CacheEntry& option : build.project.options) known.insert(option.name);
    for (const auto& [name, macro] : macros) {
      if (in_bazel_.contains(name) || macro.is_in_template) continue;
      std::vector<std::string> others(known.begin(), known.end());
      std::erase(others, name);
      const std::optional<std::string> meant = NearMiss(name, others);
      // Two that are defined together are both meant.
      if (!meant ||
          (macros.contains(*meant) && !(macros.at(*meant).is_set & macro.is_set).is_false()))
        continue;
      const size_t start = macro.at.file->OffsetOf(macro.at);
      const size_t at = macro.at.file->text().find(name, start);
      const Fact when = macro.is_set;
      if (at != std::string::npos) {
        suspects_.push_back({name, *meant, {macro.at.file, at, at + name.size()}, [&build, when] {
                               return when.is_false() ? std::nullopt : build.witnesses->Find(when);
                             }});
      }
    }
  }

  void Report(const Misspelling& suspect) {
    const Witness witness = suspect.find_witness().value_or(Witness());
    Finding& finding =
        context_.Report(Severity::kWarning, suspect.at,
                        absl::StrCat("no source names ", suspect.name, ", which is defined",
                                     witness.platform.empty() ? " here" : WhereIt(witness)),
                        absl::StrCat("did you mean '", suspect.meant, "', which they do?"));
    finding.subject = suspect.name;
    finding.diagnostic.flags = witness.flags;
    finding.diagnostic.platform = witness.platform;
    if (IsSureSlip(suspect.name, suspect.meant))
      AddCure(finding, suspect.at, suspect.name, suspect.meant);
  }

  Context& context_;
  std::set<std::string> in_bazel_;
  std::set<std::string> in_cmake_;
  std::set<std::string> only_in_cmake_;
  std::vector<Misspelling> suspects_;
};

void CheckMisspelledMacro(Context& context) { MacroSpeller(context).Run(); }

}  // namespace

extern const LintRule kMisspelledMacro{
    "misspelled-macro", "A build defines a near miss of the macro that the sources test",
    "Mend the macro's name.", CheckMisspelledMacro};

}  // namespace tfconfig::lint
