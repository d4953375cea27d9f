// A file that does not parse or is saved in a way that Bazel misreads, and a branch that is
// malformed once it is taken. What a file that does not parse would define is unknown, so its users
// raise no alarm.
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/base/encoding.h"
#include "engine/base/path.h"
#include "engine/builds/cmake/vocabulary.h"
#include "engine/lint/context.h"
#include "engine/syntax/starlark/parser.h"

namespace tfconfig::lint {
namespace {

bool HasBom(const SourceFile& file) { return WithoutBom(file.text()).size() < file.text().size(); }

void ReportSaving(Context& context, const SourceFile& file, Severity severity,
                  std::string message) {
  context.Report(severity, {&file, 1, 1}, std::move(message),
                 absl::StrCat(kEncodingAdvice, " and no byte order mark"));
}

void CheckStarlarkBom(Context& context, const SourceFile& file) {
  if (!HasBom(file)) return;
  ReportSaving(context, file, Severity::kError,
               "this file starts with a byte order mark, which Bazel refuses");
}

// For a file that Bazel reads line by line, passing over what it does not understand.
void CheckLines(Context& context, const SourceFile& file) {
  if (const std::optional<std::string> fault = EncodingFault(file.text())) {
    ReportSaving(context, file, Severity::kError, *fault);
  } else if (const std::optional<std::string> lost = FirstLineFault(file.text())) {
    ReportSaving(context, file, Severity::kWarning, *lost);
  }
}

void CheckIgnoreFile(Context& context, const SourceFile& file) {
  if (absl::StrContains(file.text(), '\n') || absl::StrContains(file.text(), '\0') || HasBom(file))
    CheckLines(context, file);  // Here a bare CR does end a line.
  for (int line = 1; file.OffsetOf({&file, line, 1}) < file.text().size(); ++line) {
    const string_view name = absl::StripAsciiWhitespace(file.Line(line));
    if (name.empty() || name[0] == '#' || name == file.Line(line)) continue;
    context.Report(Severity::kWarning, {&file, line, 1},
                   absl::StrCat("Bazel takes the blanks around ", name, " as part of the name"),
                   "remove them");
  }
}

void CheckVersionFile(Context& context, const SourceFile& file) {
  if (const std::optional<std::string> fault = EncodingFault(file.text()))
    ReportSaving(context, file, Severity::kWarning, *fault);
}

// Its patterns are read without running it, so loading never sees it.
void CheckRepoFile(Context& context, const SourceFile& file) {
  Arena arena;
  if (const auto error = Parse(file, starlark::Dialect::kBuild, arena).error)
    context.Report(Severity::kError, error->place, error->message, "");
  CheckStarlarkBom(context, file);
}

void CheckBranchTypes(Context& context) {
  using enum bazel::OddValue::Kind;
  absl::flat_hash_set<Span> seen;
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::OddValue& value : package->odd_values) {
      if ((value.kind != kTextForList && value.kind != kListForText) ||
          !seen.insert(value.at).second)
        continue;
      const bool wants_list = value.kind == kTextForList;
      // Bazel converts every branch when it loads the package.
      Finding& finding = context.Report(
          Severity::kError, value.at,
          absl::StrCat("this branch gives '", value.owner.attribute, "' of ", value.owner.target,
                       wants_list ? " something other than a list" : " a list, not a string"),
          wants_list ? "put it in brackets" : "take it out of its brackets");
      AddOrigin(finding, package->selects[value.use].select, value.owner);
      AddPlaceholder(finding, *package);
    }
  }
}

// Such a word is printed, and CMake goes on.
void CheckMessageMode(Context& context, CmakeBuild& build, const cmake::Command& command,
                      const cmake::Site& site) {
  if (command.name != "message" || command.words.size() < 2 ||
      command.words[0].kind != cmake::Word::Kind::kUnquoted)
    return;
  const cmake::Word& mode = command.words[0];
  if (mode.text != "FATAL" && mode.text != "FATAL_ERROR," && !NearMiss(mode.text, {"FATAL_ERROR"}))
    return;
  if (const std::optional<Witness> witness = build.witnesses->Find(site.when)) {
    AddCure(ReportInCmake(context, Severity::kWarning, mode.at, site, *witness,
                          absl::StrCat("message() has no mode ", mode.text,
                                       ", so CMake prints that word and goes on"),
                          "write FATAL_ERROR"),
            mode.at, mode.text, "FATAL_ERROR");
  }
}

// A later release may have more actions, so only a near miss counts.
void CheckAction(Context& context, CmakeBuild& build, const cmake::Command& command,
                 const cmake::Site& site) {
  const std::vector<std::string>& actions = cmake::ActionsOf(command.name);
  if (actions.empty() || command.words.empty()) return;
  const cmake::Word& action = command.words[0];
  if (Contains(actions, action.text) || !IsIdentifier(action.text) ||
      build.inventory.commands.contains(command.name))
    return;
  const std::optional<std::string> meant = NearMiss(action.text, actions);
  if (const std::optional<Witness> witness =
          meant ? build.witnesses->Find(site.when) : std::nullopt) {
    AddCure(ReportInCmake(
                context, Severity::kError, action.at, site, *witness,
                absl::StrCat(command.name, "() has no action ", action.text, ", and CMake stops"),
                absl::StrCat("did you mean '", *meant, "'?")),
            action.at, action.text, *meant);
  }
}

// To CMake these are letters.
void CheckTypography(Context& context, CmakeBuild& build, const cmake::Command& command,
                     const cmake::Site& site) {
  for (const cmake::Word& word : command.words) {
    if (word.kind != cmake::Word::Kind::kUnquoted || command.name == "message" ||
        command.name == "option")
      continue;
    const std::string meant =
        absl::StrReplaceAll(word.text, {{"“", "\""}, {"”", "\""}, {cmake::kNoBreakSpace, " "}});
    const std::optional<Witness> witness =
        meant != word.text ? build.witnesses->Find(site.when) : std::nullopt;
    if (!witness) continue;
    Finding& finding =
        ReportInCmake(context, Severity::kWarning, word.at, site, *witness,
                      "CMake takes a typographic quote or a no-break space as a part of this word",
                      "type the plain one");
    if (std::ranges::count(meant, '"') % 2 == 0) AddCure(finding, word.at, word.text, meant);
  }
}

void CheckCmakeCommands(Context& context, CmakeBuild& build) {
  for (const Remark& error : build.project.errors)
    context.Report(Severity::kError, error.place, error.message, error.help);
  absl::flat_hash_set<const cmake::Command*> reported;
  for (const cmake::Malformed& fault : build.inventory.malformed) {
    if (reported.contains(fault.site.command)) continue;
    const std::optional<Witness> witness = build.witnesses->Find(fault.site.when, fault.is_wrong);
    if (!witness) continue;
    reported.insert(fault.site.command);
    ReportInCmake(context, fault.is_fatal ? Severity::kError : Severity::kWarning,
                  fault.site.command->at, fault.site, *witness, fault.message, fault.help);
  }
  build.ForEachRun([&](const cmake::Command& command, const cmake::Site& site) {
    CheckMessageMode(context, build, command, site);
    CheckAction(context, build, command, site);
    CheckTypography(context, build, command, site);
  });
}

void CheckSyntaxError(Context& context) {
  CheckBranchTypes(context);
  ForEachCmakeBuild(context, [&](CmakeBuild& build) { CheckCmakeCommands(context, build); });
  context.ReportLoadFaults(bazel::LoadFault::Kind::kSyntax);
  for (const bazel::LoadedFile* file : context.loaded.files())
    CheckStarlarkBom(context, *file->source);
  for (const SourceFile* file : context.rc.files()) CheckLines(context, *file);
  for (const auto& [name, check] :
       {std::pair(".bazelignore", &CheckIgnoreFile), std::pair(".bazelversion", &CheckVersionFile),
        std::pair("REPO.bazel", &CheckRepoFile)}) {
    const absl::StatusOr<std::string> text =
        context.host.Read(JoinPath(context.input.workspace, name));
    const SourceFile file(name, text.value_or(""));
    if (text.ok()) {
      check(context, file);
    } else if (!absl::IsNotFound(text.status())) {
      context.ReportAs(
          kNotChecked, Severity::kWarning,
          {{&file, 1, 1}, absl::StrCat("this file cannot be read: ", text.status().message())});
    }
  }
}

}  // namespace

extern const LintRule kSyntaxError{
    "syntax-error", "Bazel or CMake cannot read a file as it is written",
    "Mend the text at that place, and save the file as UTF-8 without a byte order mark.",
    CheckSyntaxError};

}  // namespace tfconfig::lint
