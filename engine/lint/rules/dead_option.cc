// A CMake option that cannot have its effect.
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/base/path.h"
#include "engine/base/words.h"
#include "engine/lint/context.h"

namespace tfconfig::lint {
namespace {

class DeadOptionFinder {
 public:
  DeadOptionFinder(Context& context, CmakeBuild& build) : context_(context), build_(build) {}

  void Run() {
    build_.ForEachRun([&](const cmake::Command& command, const cmake::Site& site) {
      if (command.name == "option" && command.words.size() > 1) CheckDeclaration(command, site);
      for (const cmake::Word& word : command.words) CheckBool(word, site);
      if (command.name == "if" && command.words.size() == 3)
        CheckConstantCondition(command.words, site);
    });
    for (const cmake::EarlyRead& read : build_.inventory.early_reads) CheckEarlyRead(read);
    for (const cmake::HeaderTemplate& header : build_.project.templates) CheckTemplate(header);
  }

 private:
  bool IsVariable(string_view name) const { return build_.inventory.set_variables.contains(name); }

  Finding* Report(const Span& at, const cmake::Site& site, Fact is_wrong,
                  const std::string& message, std::string help) {
    const std::optional<Witness> witness = build_.witnesses->Find(site.when, is_wrong);
    if (!witness) return nullptr;
    return &ReportInCmake(context_, Severity::kWarning, at, site, *witness, message,
                          std::move(help));
  }

  void CheckDeclaration(const cmake::Command& command, const cmake::Site& site) {
    const cmake::Word& name = command.words[0];
    const cmake::Word& last = command.words.back();
    const bool is_bare = last.kind == cmake::Word::Kind::kUnquoted;
    const auto report = [&](const cmake::Word& word, string_view why, std::string help,
                            string_view written, const std::string& meant) {
      if (Finding* finding =
              Report(word.at, site, Fact::Constant(true),
                     absl::StrCat(why, ", so ", name.text, " is off by default"), std::move(help)))
        AddCure(*finding, word.at, written, meant);
    };
    const string_view after_space = last.text.substr(std::min(
        last.text.size(), last.text.rfind(cmake::kNoBreakSpace) + cmake::kNoBreakSpace.size()));
    if (is_bare && absl::StrContains(last.text, cmake::kNoBreakSpace) &&
        cmake::AsConstant(after_space) == true) {
      report(last, "a no-break space is a part of this word", "type a plain space in its place",
             cmake::kNoBreakSpace, " ");
    } else if (command.words.size() == 2 && is_bare && cmake::AsConstant(last.text) == true) {
      report(last, absl::StrCat(last.text, " stands where the help belongs"),
             "put a text of help before it", last.text, absl::StrCat("\"\" ", last.text));
    } else if (command.words.size() == 3 && IsIdentifier(last.text) &&
               !cmake::AsConstant(last.text) && IsVariable(last.text)) {
      report(last, absl::StrCat("option() takes ", last.text, " as a word, not as a variable"),
             absl::StrCat("write ${", last.text, "}"), last.text,
             absl::StrCat("${", last.text, "}"));
    } else if (name.text.size() > 1 && name.text.back() == ',' &&
               IsIdentifier(name.text.substr(0, name.text.size() - 1))) {
      if (Finding* finding =
              Report(name.at, site, Fact::Constant(true),
                     absl::StrCat("the comma is a part of the name of the option ", name.text),
                     "remove it"))
        AddCure(*finding, name.at, ",", "");
    }
  }

  void CheckBool(const cmake::Word& word, const cmake::Site& site) {
    constexpr string_view kBool = "$<BOOL:";
    for (size_t at = 0; (at = word.text.find(kBool, at)) != string_view::npos;) {
      at += kBool.size();
      const std::string name(word.text.substr(at, word.text.find('>', at) - at));
      if (!IsIdentifier(name) || cmake::AsConstant(name)) continue;
      const cmake::CacheEntry* option = build_.SwitchNamed(name);
      const size_t begin = word.text.data() + at - word.at.file->text().data();
      const Span place(word.at.file, begin, begin + name.size());
      if (Finding* finding = Report(
              place, site, option != nullptr ? !option->chosen : Fact::Constant(true),
              absl::StrCat("this tests the word ", name, " and not the variable, so it is still 1"),
              absl::StrCat("write $<BOOL:${", name, "}>")))
        AddCure(*finding, place, name, absl::StrCat("${", name, "}"));
    }
  }

  void CheckConstantCondition(const std::vector<cmake::Word>& words, const cmake::Site& site) {
    const bool is_or = words[1].text == "OR";
    for (const size_t side : {0, 2}) {
      const cmake::CacheEntry* option = build_.SwitchNamed(words[side].text);
      if (option == nullptr || !is_or || cmake::AsConstant(words[2 - side].text) != true) continue;
      Report(words[2 - side].at, site, !option->chosen,
             absl::StrCat("this holds whatever ", option->name, " is, so it also does"),
             "remove the constant");
    }
  }

  void CheckEarlyRead(const cmake::EarlyRead& read) {
    // Such a test asks what the user has given, to work out the default or to remember it.
    bool sets_default = false;
    cmake::ForEachCommand(read.site.command->body, [&](const cmake::Command& command) {
      const bool declares = command.name == "option" || command.name == "set" ||
                            command.name == "cmake_dependent_option";
      sets_default |= declares && !command.words.empty() &&
                      (absl::StrContains(command.words[0].text, read.name) ||
                       absl::StrContains(TextNear(read.declaration),
                                         absl::StrCat("${", command.words[0].text, "}")));
    });
    const cmake::CacheEntry* option = build_.SwitchNamed(read.name);
    if (sets_default || option == nullptr) return;
    if (Finding* finding = Report(
            build_.WhereWritten(read.name, read.site), read.site, option->chosen,
            absl::StrCat(read.name,
                         " is tested before it is declared, so the first run takes it as off"),
            "move its declaration above this test"))
      AddNote(*finding, read.declaration, "it is declared here, and is on by default");
  }

  void CheckTemplate(const cmake::HeaderTemplate& header) {
    const SourceFile& file = *build_.project.files.at(header.path);
    struct Unset {
      Span at;
      bool has_value;  // The rest of its line names a variable that is set.
    };
    std::vector<Unset> unset;
    size_t lines = 0;
    for (const string_view line : absl::StrSplit(file.text(), '\n')) {
      std::vector<string_view> words;
      ForEachIdentifier(line, [&](string_view word) { words.push_back(word); });
      if (words.size() < 2 || !absl::StartsWith(words[0], "cmakedefine")) continue;
      ++lines;
      const std::string name(words[1]);
      if (IsVariable(name) || build_.MayBeSetElsewhere(name)) continue;
      const size_t begin = words[1].data() - file.text().data();
      unset.push_back(
          {{&file, begin, begin + name.size()}, words.size() > 2 && IsVariable(words[2])});
    }
    std::vector<std::string> unused;
    for (const std::string& variable : build_.inventory.set_variables) {
      if (!header.variables.contains(variable)) unused.push_back(variable);
    }
    for (const auto& [at, has_value] : unset) {
      const std::string name(TextOf(at));
      const std::optional<std::string> meant = NearMiss(name, unused);
      // A template with many such lines leaves them to its users, or to another build system.
      const bool is_exception =
          unset.size() == 1 && lines < 30 && !build_.inventory.has_unknown_variables;
      if (!meant && !has_value && !is_exception) continue;
      Finding& finding =
          context_.Report(Severity::kWarning, at,
                          absl::StrCat("nothing sets the variable ", name, ", so ",
                                       BaseName(header.output), " never has that macro"),
                          meant ? absl::StrCat("did you mean '", *meant, "'?")
                                : absl::StrCat("set ", name, " before the template is filled in"));
      finding.subject = name;
      AddNote(finding, header.at, "it is filled in here");
    }
  }

  Context& context_;
  CmakeBuild& build_;
};

void CheckDeadOption(Context& context) {
  ForEachCmakeBuild(context, [&](CmakeBuild& build) { DeadOptionFinder(context, build).Run(); });
}

}  // namespace

extern const LintRule kDeadOption{
    "dead-option", "A CMake option cannot have its effect",
    "Declare the option before it is tested, and pass on its value, not its name.",
    CheckDeadOption};

}  // namespace tfconfig::lint
