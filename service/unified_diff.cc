#include "service/unified_diff.h"

#include <dtl/dtl.hpp>
#include <sstream>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace tfconfig {
namespace {

std::vector<std::string> Lines(string_view text) {
  std::vector<std::string> lines;
  if (text.empty()) return lines;
  for (const string_view line : absl::StrSplit(absl::StripSuffix(text, "\n"), '\n')) {
    lines.push_back(Printable(absl::StripSuffix(line, "\r")));
  }
  return lines;
}

}  // namespace

std::string UnifiedDiff(const Revision& revision) {
  dtl::Diff<std::string> diff(Lines(revision.before.value_or("")), Lines(revision.after));
  diff.onHuge();
  diff.compose();
  diff.composeUnifiedHunks();
  std::ostringstream hunks;
  diff.printUnifiedFormat(hunks);
  if (hunks.str().empty()) return "";  // Only line ends differ.
  return absl::StrCat("--- ", revision.before ? "a/" + revision.path : "/dev/null", "\n+++ b/",
                      revision.path, "\n", hunks.str());
}

}  // namespace tfconfig
