#include "engine/lint/mention_index.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/base/words.h"

namespace tfconfig::lint {

void MentionIndex::Add(string_view text) {
  texts_.push_back(text);
  ForEachIdentifier(text, [&](string_view word) {
    identifiers_.insert(word);
    const char before = word.data() == text.data() ? ' ' : word.data()[-1];
    if (word[0] == 'D' && (before == '-' || before == '/')) identifiers_.insert(word.substr(1));
  });
}

void MentionIndex::AddOwnLines(const SourceFile& file, GeneratedText& generated) {
  for (string_view line : absl::StrSplit(WithoutBom(file.text()), '\n', absl::SkipWhitespace())) {
    line = absl::StripLeadingAsciiWhitespace(line);
    const bool is_directive =
        absl::StartsWith(line, "#define") || absl::StartsWith(line, "#cmakedefine");
    if ((is_directive || !absl::StartsWith(line, "#")) &&
        !generated.Holds(file, line.data() - file.text().data()))
      Add(line);
  }
}

bool MentionIndex::Has(string_view name) const {
  if (IsIdentifier(name)) return identifiers_.contains(name);
  bool has_each_part = true;
  ForEachIdentifier(name, [&](string_view part) { has_each_part &= identifiers_.contains(part); });
  return has_each_part &&
         std::ranges::any_of(texts_, [&](string_view text) { return Mentions(text, name); });
}

}  // namespace tfconfig::lint
