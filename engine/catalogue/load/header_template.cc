#include "engine/catalogue/load/header_template.h"

#include <re2/re2.h>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace tfconfig {
namespace {

class TemplateParser {
 public:
  TemplateParser(const SourceFile& file, bool is_at_only) : file_(file), is_at_only_(is_at_only) {}

  HeaderTemplate Parse() {
    std::vector<string_view> lines = absl::StrSplit(file_.text(), '\n');
    if (lines.back().empty()) lines.pop_back();
    for (const string_view line : lines) AddLine(absl::StripSuffix(line, "\r"));
    return std::move(result_);
  }

 private:
  void Note(const std::string& name, const char* at) {
    result_.variables.emplace_back(name, file_.LocationOf(at - file_.text().data()));
  }

  void AddLine(string_view line) {
    static const RE2 kDefine(R"(#([ \t]*)cmakedefine(01)?[ \t]+([A-Za-z0-9_]*))");
    const std::string text = WithFields(line);
    re2::StringPiece blanks;
    re2::StringPiece digits;
    re2::StringPiece name;
    if (!RE2::PartialMatch({line.data(), line.size()}, kDefine, &blanks, &digits, &name))
      return result_.lines.push_back({text});
    const std::string variable(name);
    Note(variable, name.data());
    const std::string start = "#" + std::string(blanks);
    const std::string defined = absl::StrReplaceAll(
        text, {{absl::StrCat(start, "cmakedefine", std::string(digits)), start + "define"}});
    if (digits.empty()) {
      result_.lines.push_back({defined, variable, absl::StrCat("/* #undef ", variable, " */")});
    } else {
      result_.lines.push_back({defined + " 1", variable, defined + " 0"});
    }
  }

  std::string WithFields(string_view line) {
    // All that CMake would replace, so that what Bazel could not is reported as unknown.
    static const RE2 kAt(R"(@([A-Za-z0-9/_.+-]+)@)");
    static const RE2 kDollar(R"(\$(ENV|CACHE)?\{([^}]*)\}?)");
    std::string text;
    re2::StringPiece rest(line.data(), line.size());
    while (!rest.empty()) {
      const char* start = rest.data();
      std::string scope;
      std::string name;
      if ((*start == '@' && RE2::Consume(&rest, kAt, &name)) ||
          (*start == '$' && !is_at_only_ && RE2::Consume(&rest, kDollar, &scope, &name))) {
        Note(scope.empty() ? name : absl::StrCat(scope, "{", name, "}"), start);
        absl::StrAppend(&text, "{", name, "}");
      } else {
        text.append(*start == '{' || *start == '}' ? 2 : 1, *start);
        rest.remove_prefix(1);
      }
    }
    return text;
  }

  const SourceFile& file_;
  bool is_at_only_;
  HeaderTemplate result_;
};

}  // namespace

HeaderTemplate ParseHeaderTemplate(const SourceFile& file, bool is_at_only) {
  return TemplateParser(file, is_at_only).Parse();
}

}  // namespace tfconfig
