#include "engine/lint/cmake_build.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/base/path.h"
#include "engine/base/vendored.h"
#include "engine/base/words.h"
#include "engine/builds/options/cmake_build.h"
#include "engine/catalogue/load/load.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

// A project in such a folder is a fixture or a pattern, which need not be whole.
bool IsSample(const std::string& folder) {
  constexpr string_view kWords[] = {"doc",    "docs",     "example",  "examples",
                                    "sample", "samples",  "template", "templates",
                                    "test",   "testdata", "testing",  "tests"};
  const std::vector<std::string> words = WordsOf(folder);
  return std::ranges::find_first_of(words, kWords) != words.end();
}

bool StandsAlone(const Host& host, const std::string& path) {
  const SourceFile file(path, host.Read(path).value_or(""));
  const std::vector<cmake::Command> commands = cmake::Parse(file).commands;
  return Contains(commands, "project", &cmake::Command::name) &&
         Contains(commands, "cmake_minimum_required", &cmake::Command::name);
}

std::vector<std::string> TopFolders(const Host& host, const LintInput& input,
                                    const Listing& listing) {
  if (const std::optional<std::string> main = MainCmakeFolder(host, input)) return {*main};
  const bazel::FileTree& tree = *listing.get();
  if (const std::optional<std::string> usual = options::FindCmakeFolder(tree)) return {*usual};
  std::vector<std::string> folders;
  std::set<std::string> with_lists;
  for (const std::string& path :
       options::OwnFiles(tree, [](string_view name) { return name == "CMakeLists.txt"; })) {
    const std::string folder = ParentPath(path);
    bool is_inner = false;
    for (std::string above = folder; !above.empty(); above = ParentPath(above))
      is_inner |= with_lists.contains(above);
    with_lists.insert(folder);
    if (!is_inner && !IsVendored(folder) && !IsSample(folder) &&
        StandsAlone(host, JoinPath(input.workspace, path)))
      folders.push_back(folder);
  }
  return folders;
}

CmakeBuilds ReadCmakeBuilds(const Host& host, const LintInput& input, const Listing& listing) {
  CmakeBuilds builds;
  std::vector<std::string> folders = TopFolders(host, input, listing);
  if (folders.size() > caps::kCmakeProjects) {
    builds.gaps.push_back(
        {Place(JoinPath(folders[caps::kCmakeProjects], "CMakeLists.txt")),
         absl::StrCat("the workspace has more than ", caps::kCmakeProjects,
                      " CMake projects, so this one and those after it were not checked"),
         "--cmake DIR checks one"});
    folders.resize(caps::kCmakeProjects);
  }
  for (const std::string& folder : folders) {
    try {
      builds.all.push_back(std::make_unique<CmakeBuild>(host, input, listing, folder));
    } catch (const PastCap& cap) {
      builds.gaps.push_back({cap.place, cap.message});
    }
  }
  // One that another adds to itself is judged there.
  std::set<std::string> inner;
  for (const auto& build : builds.all) {
    for (const auto& entry : build->project.scripts) {
      if (ParentPath(entry.first) != build->folder) inner.insert(entry.first);
    }
  }
  std::erase_if(builds.all, [&](const auto& build) {
    return inner.contains(JoinPath(build->folder, "CMakeLists.txt"));
  });
  for (const auto& build : builds.all) {
    if (build->project.was_cut_short) builds.gaps.push_back(build->project.gaps.back());
  }
  return builds;
}

}  // namespace

CmakeBuild::CmakeBuild(const Host& host, const LintInput& input, const Listing& listing,
                       std::string top_folder)
    : workspace(input.workspace),
      folder(std::move(top_folder)),
      table(input.catalogue != nullptr ? input.catalogue->platforms : BuiltInPlatforms()),
      project(cmake::ReadProject(host, workspace, folder, table,
                                 input.owns_catalogue ? input.catalogue : nullptr, diagram,
                                 cmake::Detail::kInventory)) {
  GeneratedText generated;
  for (const auto& entry : project.scripts)
    text.AddOwnLines(*project.files.at(entry.first), generated);
  const auto is_cmake = [](string_view name) {
    return options::IsCmakeFile(name) || absl::EndsWith(name, ".cmake.in") ||
           name == "CMakePresets.json";
  };
  for (const std::string& path : options::OwnFiles(*listing.get(), is_cmake)) {
    if (!project.files.contains(path))
      other_text.AddOwnLines(
          other_sources_.Add(path, host.Read(JoinPath(workspace, path)).value_or("")), generated);
  }
  witnesses.emplace(project, diagram, table, text, other_text, input.platforms);
}

const cmake::CacheEntry* CmakeBuild::OptionNamed(string_view name) const {
  const auto found = std::ranges::find(project.options, name, &cmake::CacheEntry::name);
  return found != project.options.end() ? &*found : nullptr;
}

const cmake::CacheEntry* CmakeBuild::SwitchNamed(string_view name) const {
  const cmake::CacheEntry* option = OptionNamed(name);
  return option != nullptr && option->is_boolean ? option : nullptr;
}

std::optional<std::string> CmakeBuild::PathOf(const cmake::NamedFile& file) const {
  // Most are plain names below their folder.
  if (IsWord(file.path, "-+./") && !absl::StrContains(file.path, "./") &&
      !absl::StrContains(file.path, "//") && file.path[0] != '/' && file.path.back() != '/' &&
      file.path.back() != '.')
    return bazel::Below(file.folder, file.path);
  const std::string absolute = JoinPath(JoinPath(workspace, file.folder),
                                        absl::StrReplaceAll(file.path, {{cmake::kTopMark, ""}}));
  if (!IsWithin(absolute, workspace)) return std::nullopt;
  return JoinPath("", RelativePath(absolute, workspace));
}

Span CmakeBuild::WhereWritten(string_view name, const cmake::Site& site) const {
  std::optional<Span> found;
  const auto search = [&](const cmake::Command& command) {
    for (const cmake::Word& word : command.words) {
      if (!found && (word.text == name || (absl::StrContains(name, '.') &&
                                           absl::EndsWith(word.text, absl::StrCat("/", name)))))
        found = word.at;
    }
  };
  search(*site.command);
  if (site.caller != nullptr) search(*site.caller);
  const auto search_lists = [&](const cmake::Script& script) {
    cmake::ForEachCommand(script.commands, [&](const cmake::Command& command) {
      if (command.name == "set" || command.name == "list") search(command);
    });
  };
  const Span outermost = (site.caller != nullptr ? site.caller : site.command)->at;
  if (!found) search_lists(project.scripts.at(outermost.file->name()));
  for (const auto& entry : project.scripts) {
    if (!found) search_lists(entry.second);
  }
  return found.value_or(outermost);
}

bool CmakeBuild::MayBeSetElsewhere(const std::string& variable) {
  if (!passed_words_) {
    passed_words_.emplace();
    for (const auto& entry : project.scripts) {
      cmake::ForEachCommand(entry.second.commands, [&](const cmake::Command& command) {
        if (command.name == "if" || command.name == "elseif") return;
        for (const cmake::Word& word : command.words) passed_words_->insert(word.text);
      });
    }
  }
  const auto is_its_package = [&](const cmake::Supplier& supplier) {
    return supplier.kind <= cmake::Supplier::Kind::kPackage &&
           absl::StartsWithIgnoreCase(variable, supplier.name);
  };
  return !IsWhole() || passed_words_->contains(variable) ||
         inventory.foreign_words.contains(variable) ||
         std::ranges::any_of(inventory.suppliers, is_its_package) || other_text.Has(variable);
}

void CmakeBuild::ForEachRun(
    absl::FunctionRef<void(const cmake::Command&, const cmake::Site&)> visit) const {
  for (const auto& entry : project.scripts) {
    cmake::ForEachCommand(entry.second.commands, [&](const cmake::Command& command) {
      const auto run = inventory.first_runs.find(&command);
      if (run != inventory.first_runs.end()) visit(command, run->second);
    });
  }
}

std::optional<std::string> MainCmakeFolder(const Host& host, const LintInput& input) {
  const bool is_at_top =
      host.KindOf(JoinPath(input.workspace, "CMakeLists.txt")) == FileKind::kFile;
  return input.cmake_folder || !is_at_top ? input.cmake_folder : "";
}

std::shared_future<CmakeBuilds> StartReadingCmake(const Host& host, const LintInput& input,
                                                  const Listing& listing) {
  return std::async(std::launch::async, ReadCmakeBuilds, std::cref(host), std::cref(input),
                    listing);
}

void ForEachCmakeBuild(Context& context, absl::FunctionRef<void(CmakeBuild&)> check) {
  for (const std::unique_ptr<CmakeBuild>& build : context.cmake().all) {
    try {
      check(*build);
    } catch (const PastCap& cap) {
      context.ReportAs(
          kNotChecked, Severity::kWarning,
          {Place(JoinPath(build->folder, "CMakeLists.txt")),
           absl::StrCat(context.rule->name, " was not checked in full: ", cap.message)});
    }
  }
}

Finding& ReportInCmake(Context& context, Severity severity, const Span& at, const cmake::Site& site,
                       const Witness& witness, const std::string& message, std::string help) {
  Finding& finding =
      context.Report(severity, at, absl::StrCat(message, " ", witness.Describe()), std::move(help));
  finding.subject = message;
  finding.shares_place = true;
  AddWitness(finding, witness);
  const auto holds_place = [&](const cmake::Command& command) {
    return command.at.file == at.file && command.at.begin <= at.begin && at.end <= command.at.end;
  };
  if (!holds_place(*site.command)) AddNote(finding, site.command->at, "it is used here");
  if (site.caller != nullptr && !holds_place(*site.caller))
    AddNote(finding, site.caller->at, "called from here");
  return finding;
}

}  // namespace tfconfig::lint
