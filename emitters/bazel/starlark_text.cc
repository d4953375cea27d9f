#include "emitters/bazel/starlark_text.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "engine/base/quoting.h"

namespace tfconfig {

std::string Bracketed(string_view opening, const Items& items, string_view closing) {
  std::string text(opening);
  for (const std::string& item : items) {
    absl::StrAppend(&text, "\n    ", absl::StrReplaceAll(item, {{"\n", "\n    "}}), ",");
  }
  return absl::StrCat(text, "\n", closing);
}

std::string StringList(Items texts) {
  for (std::string& text : texts) text = StringLiteral(text);
  if (texts.size() > 1) return Bracketed("[", texts, "]");
  return absl::StrCat("[", absl::StrJoin(texts, ""), "]");
}

void AddArgument(Items& arguments, string_view name, string_view brackets, const Items& items) {
  if (items.empty()) return;
  arguments.push_back(
      absl::StrCat(name, " = ", Bracketed(brackets.substr(0, 1), items, brackets.substr(1))));
}

std::string DictEntry(string_view key, string_view value) {
  return absl::StrCat(StringLiteral(key), ": ", value);
}

std::string Tuple(const Items& items) { return absl::StrCat("(", absl::StrJoin(items, ", "), ")"); }

std::string CompilerWord(string_view text) {
  return absl::StrReplaceAll(ShellWord(text), {{"$", "$$"}});
}

}  // namespace tfconfig
