// A macro that is written as a flag where the build wants a name, or the other way round.
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

constexpr char kAddADash[] = "put -D before a macro, and - before any other flag";

// Before a word such as std=c++17, what is missing may be a dash alone.
bool IsSurelyAMacro(string_view definition) {
  return std::ranges::none_of(definition.substr(0, definition.find('=')), absl::ascii_islower);
}

void CheckBazelDefines(Context& context) {
  using enum bazel::OddValue::Kind;
  absl::flat_hash_set<Span> seen;
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::OddValue& value : package->odd_values) {
      if ((value.kind != kFlagAsDefine && value.kind != kDefineAsFlag) ||
          !seen.insert(value.at).second)
        continue;
      const bool is_flag = value.kind == kFlagAsDefine;
      const Witness witness = context.FindBranch(*package, value.owner, value.use, value.branch);
      const std::string meant = is_flag ? value.text.substr(2) : "-D" + value.text;
      const bool is_certain = is_flag || IsSurelyAMacro(value.text);
      Finding& finding = context.Report(
          Severity::kError, value.at,
          absl::StrCat("the compiler gets ", is_flag ? "-D" : "", value.text,
                       is_flag ? "" : " as a file", WhereIt(witness)),
          is_certain ? absl::StrCat("in '", value.owner.attribute, "' write ", meant) : kAddADash);
      finding.subject = value.text;
      AddBranch(finding, *package, value.use, value.branch);
      AddWitness(finding, witness);
      if (is_certain) AddCure(finding, value.at, value.text, meant);
    }
  }
}

// The cure for a word of the command, if it needs one. CMake drops a -D before a definition.
std::optional<std::string> MendedDefine(const cmake::Command& command, const cmake::Word& word,
                                        string_view previous) {
  const string_view name = word.text.substr(0, word.text.find('='));
  if (command.name == "add_definitions" && IsIdentifier(name) &&
      (!absl::StartsWith(previous, "-") ||
       (previous.size() > 2 && absl::StartsWith(previous, "-D"))) &&
      !absl::StartsWith(previous, "/") && !absl::StartsWith(previous, "$"))
    return absl::StrCat("-D", word.text);
  if (command.name.ends_with("_compile_definitions") && absl::StartsWith(name, "/D") &&
      IsIdentifier(name.substr(2)))
    return std::string(word.text.substr(2));
  return std::nullopt;
}

void CheckCmakeDefines(Context& context, CmakeBuild& build) {
  build.ForEachRun([&](const cmake::Command& command, const cmake::Site& site) {
    if (!command.name.ends_with("definitions")) return;
    string_view previous;
    for (const cmake::Word& word : command.words) {
      const std::optional<std::string> meant =
          MendedDefine(command, word, std::exchange(previous, word.text));
      const std::optional<Witness> witness =
          meant ? build.witnesses->Find(site.when) : std::nullopt;
      if (!witness) continue;
      const bool is_certain = word.text[0] == '/' || IsSurelyAMacro(word.text);
      Finding& finding = ReportInCmake(
          context, Severity::kError, word.at, site, *witness,
          absl::StrCat(word.text, " defines no macro, and the compiler refuses it"),
          is_certain ? absl::StrCat("in ", command.name, "() write ", *meant) : kAddADash);
      if (is_certain) AddCure(finding, word.at, word.text, *meant);
    }
  });
}

void CheckMalformedDefine(Context& context) {
  CheckBazelDefines(context);
  ForEachCmakeBuild(context, [&](CmakeBuild& build) { CheckCmakeDefines(context, build); });
}

}  // namespace

extern const LintRule kMalformedDefine{
    "malformed-define", "A macro has a -D too many, or lacks one",
    "Write NAME in a list of defines, and -DNAME in one of flags.", CheckMalformedDefine};

}  // namespace tfconfig::lint
