// Whether any of many texts mentions a name, without a search of them all for each name.
#pragma once

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "engine/base/generated_text.h"
#include "engine/base/text.h"

namespace tfconfig::lint {

class MentionIndex {
 public:
  // `text` must outlive this.
  void Add(string_view text);

  // Its lines, less comments and generated text. `file` must outlive this.
  void AddOwnLines(const SourceFile& file, GeneratedText& generated);

  // As Mentions() of engine/base/words.h.
  bool Has(string_view name) const;

 private:
  std::vector<string_view> texts_;
  absl::flat_hash_set<string_view> identifiers_;
};

}  // namespace tfconfig::lint
