// A feature or a committed setting that one of its builds accepts and reports, and never acts on.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/path.h"
#include "engine/builds/c_macros.h"
#include "engine/builds/options/cmake_build.h"
#include "engine/catalogue/old_names.h"
#include "engine/lint/build_mentions.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

// A setting goes by its first value.
AtomId OptionOf(const Catalogue& catalogue, AtomId id) {
  const Selection* selection = catalogue.SelectionOf(id);
  return selection != nullptr ? selection->values[0].atom : id;
}

class UnreadFinder {
 public:
  explicit UnreadFinder(Context& context)
      : context_(context), catalogue_(*context.input.catalogue) {}

  void Run() {
    const PerBuild<std::vector<bool>> is_read = {ReadInBazel(), ReadInCmake()};
    for (AtomId id = 0; id < catalogue_.atom_count(); ++id) {
      if (catalogue_.IsAssumed(id) || OptionOf(catalogue_, id) != id) continue;
      const BuildSet builds = catalogue_.atom(id).builds;
      const BuildSet unread = builds & BuildSet{!is_read.bazel[id], !is_read.cmake[id]};
      if (unread != kNoBuild) Report(id, unread);
    }
  }

 private:
  void Report(AtomId id, BuildSet unread) {
    const std::string& name = catalogue_.SubjectOf(id);
    const Selection* selection = catalogue_.SelectionOf(id);
    std::vector<std::string> ways;
    if (unread.bazel) {
      ways.push_back(selection == nullptr ? catalogue_.features[id].names.macro + "()"
                                          : catalogue_.LabelOf(selection->is_choice()
                                                                   ? selection->values[0].condition
                                                                   : selection->value_target));
    }
    if (unread.cmake)
      ways.push_back(selection == nullptr ? catalogue_.features[id].names.cmake : selection->cmake);
    const bool is_in_other = unread != catalogue_.atom(id).builds;
    Finding& finding = context_.Report(
        Severity::kWarning,
        selection != nullptr ? selection->location : catalogue_.atom(id).location,
        unread == kBothBuilds
            ? absl::StrCat("neither build reads ", name, ", so setting it changes nothing")
            : absl::StrCat(unread.bazel ? "Bazel" : "CMake", " never reads ", name,
                           ", so setting it there changes nothing"),
        absl::StrCat("use ", ListInWords(ways), ", or a C macro of it; or ",
                     is_in_other
                         ? absl::StrCat("write 'builds: [", unread.bazel ? "cmake" : "bazel", "]'")
                         : "remove it"));
    finding.subject = name;
  }

  const SourceFile& Read(const std::string& path) {
    return sources_.Add(path, context_.Read(path));
  }

  // A build that does not use its generated files at all has not been moved to the catalogue yet.
  std::vector<bool> All() const { return std::vector<bool>(catalogue_.atom_count(), true); }

  std::vector<bool> ReadInBazel() {
    const Output* build = catalogue_.FindOutput(OutputKind::kBuild);
    if (build == nullptr) return All();
    MentionIndex files;
    bool has_generated = false;
    for (const bazel::LoadedFile* file : context_.loaded.files()) {
      files.AddOwnLines(*file->source, context_.generated);
      has_generated |= file->source->name() == build->path;
    }
    // A macro may compute a key.
    absl::flat_hash_set<std::string> keys;
    bool has_own_targets = false;
    for (const bazel::Package* package : context_.loaded.packages()) {
      for (const auto& entry : package->targets)
        has_own_targets |= !context_.IsGenerated(entry.second->caller);
      for (const bazel::SelectUse& use : package->selects) {
        if (context_.IsGenerated(use.select.site)) continue;
        for (const bazel::Branch& branch : use.select.branches) keys.insert(branch.key);
      }
    }
    if (!has_generated || !has_own_targets) return All();
    const auto is_used = [&](const std::string& target) {
      if (IsAbsoluteLabel(target)) return files.Has(target.substr(target.find_last_of(":/")));
      return keys.contains(context_.options.LabelOf(catalogue_.LabelOf(target))) ||
             NamesTarget(catalogue_, BuildSystem::kBazel, files, target);
    };
    const auto is_spelled = [&](const FeatureNames& names) {
      return files.Has(names.macro) || is_used(names.condition) ||
             (!names.condition_off.empty() && is_used(names.condition_off)) ||
             (!names.flag.empty() && is_used(names.flag)) ||
             std::ranges::any_of(std::array{&names.on, &names.off}, [&](const BazelSide* side) {
               return !side->options.empty() || is_used(side->config_setting) ||
                      files.Has(side->define);
             });
    };
    std::vector<bool> is_read(catalogue_.atom_count());
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      const Feature& feature = catalogue_.features[id];
      is_read[id] = is_spelled(feature.names) ||
                    std::ranges::any_of(feature.former_names, is_spelled, &FormerName::names);
    }
    for (const Selection* selection : catalogue_.CommittedSettings()) {
      is_read[selection->values[0].atom] =
          is_used(selection->value_target) ||
          (selection->flag.empty() ? files.Has(selection->define) : is_used(selection->flag)) ||
          (selection->is_choice() &&
           std::ranges::any_of(selection->values, is_used, &Selection::Value::condition));
    }
    Complete(BuildSystem::kBazel, files, is_read);
    return is_read;
  }

  std::vector<bool> ReadInCmake() {
    const Output* module = catalogue_.FindOutput(OutputKind::kCmake);
    std::optional<std::string> folder = context_.input.cmake_folder;
    if (!folder) folder = options::FindCmakeFolder(context_.loaded.tree());
    if (module == nullptr || !folder) return All();
    MentionIndex files;
    const auto may_be_read = [](string_view name) {
      return options::IsCmakeFile(name) || absl::EndsWith(name, ".in");
    };
    for (const std::string& path : options::OwnFiles(context_.loaded.tree(), may_be_read)) {
      if (!catalogue_.header || path != catalogue_.header->template_path)
        AddCmakeFile(Read(path), files);
    }
    // Running the files finds the module, and the names that are computed.
    Diagram diagram;
    const cmake::Project project = cmake::ReadProject(
        context_.host, context_.input.workspace, *folder, context_.table, &catalogue_, diagram);
    if (project.was_cut_short || !project.errors.empty() ||
        !Contains(project.options, true, &cmake::CacheEntry::is_generated))
      return All();
    for (const cmake::CacheEntry& entry : project.options) {
      if (entry.is_read) files.Add(entry.name);
    }
    const auto is_spelled = [&](const std::string& variable) { return files.Has(variable); };
    std::vector<bool> is_read(catalogue_.atom_count());
    for (FeatureId id = 0; id < catalogue_.size(); ++id) {
      const Feature& feature = catalogue_.features[id];
      is_read[id] = is_spelled(feature.names.cmake) ||
                    std::ranges::any_of(OldSpellings(feature, &FeatureNames::cmake), is_spelled) ||
                    cmake::IsReadByCmakeItself(feature.names.cmake);
    }
    for (const Selection* selection : catalogue_.CommittedSettings()) {
      is_read[selection->values[0].atom] =
          is_spelled(selection->cmake) || cmake::IsReadByCmakeItself(selection->cmake) ||
          std::ranges::any_of(selection->derived_in_cmake, is_spelled, &NamedTemplate::name);
    }
    Complete(BuildSystem::kCmake, files, is_read);
    return is_read;
  }

  // To print a value is not to act on it.
  void AddCmakeFile(const SourceFile& file, MentionIndex& files) const {
    const cmake::Script script = cmake::Parse(file);
    if (script.commands.empty()) return files.AddOwnLines(file, context_.generated);
    cmake::ForEachCommand(script.commands, [&](const cmake::Command& command) {
      if (command.name == "message") return;
      for (const cmake::Word& word : command.words) {
        if (!context_.generated.Holds(file, word.text.data() - file.text().data()))
          files.Add(word.text);
      }
    });
  }

  // Adds those that reach the build through a target or a macro, and all that those depend on.
  void Complete(BuildSystem build, const MentionIndex& files, std::vector<bool>& is_read) {
    for (const Bundle& bundle : catalogue_.bundles) {
      if (NamesTarget(catalogue_, build, files, bundle.target) ||
          (!bundle.copts_macro.empty() && files.Has(bundle.copts_macro)))
        is_read[OptionOf(catalogue_, bundle.parts[0].atom)] = true;
    }
    const auto note = [&](const MacroRule& rule, bool must_be_in_sources) {
      if (!rule.selection && rule.atom == MacroRule::kAlways) return;
      const AtomId id = rule.selection ? catalogue_.selections[*rule.selection].values[0].atom
                                       : OptionOf(catalogue_, rule.atom);
      is_read[id] = is_read[id] || !must_be_in_sources || Sources().Has(rule.name);
    };
    if (TakesHeader(catalogue_, build, files)) {
      for (const MacroRule& rule : catalogue_.header->rules)
        note(rule, catalogue_.header->template_path.empty());
    }
    for (const MacroRule& rule : catalogue_.macros) {
      if (!rule.is_value && TakesDefines(build, files)) note(rule, true);
    }
    for (auto id = catalogue_.order.rbegin(); id != catalogue_.order.rend(); ++id) {
      const Atom& atom = catalogue_.atom(*id);
      if (!is_read[OptionOf(catalogue_, *id)] || !atom.builds[build]) continue;
      for (const Formula condition : {atom.meaning.is_enabled, atom.meaning.is_within_limits}) {
        condition.ForEachTest([&](Binding test) {
          if (!Term::Of(test).is_platform())
            is_read[OptionOf(catalogue_, Term::Of(test).id)] = true;
        });
      }
    }
  }

  // The catalogue's macros that a source file names.
  const MentionIndex& Sources() {
    if (macros_in_sources_) return *macros_in_sources_;
    MentionIndex& index = macros_in_sources_.emplace();
    absl::flat_hash_set<string_view> wanted;
    for (const MacroRule& rule : catalogue_.macros) wanted.insert(rule.name);
    for (const std::string& path : options::OwnFiles(context_.loaded.tree(), IsCSource)) {
      if (wanted.empty()) break;
      const std::string text = context_.Read(path);
      ForEachIdentifier(text, [&](string_view word) {
        if (const auto found = wanted.extract(word)) index.Add(found.value());
      });
    }
    return index;
  }

  Context& context_;
  const Catalogue& catalogue_;
  SourceSet sources_;
  std::optional<MentionIndex> macros_in_sources_;
};

void CheckUnreadOption(Context& context) {
  try {
    if (context.input.owns_catalogue) UnreadFinder(context).Run();
  } catch (const PastCap& cap) {
    context.ReportAs(kNotChecked, Severity::kWarning, {cap.place, cap.message});
  }
}

}  // namespace

extern const LintRule kUnreadOption{
    "unread-option", "A build never reads a feature or a setting of the catalogue",
    "Read the option in that build, or leave it out of that build in the catalogue.",
    CheckUnreadOption};

}  // namespace tfconfig::lint
