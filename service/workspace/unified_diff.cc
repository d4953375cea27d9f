// Generated files are full of names, so lines that stand once on each side line the two up well, in
// a time that does not grow with the size of the change. No diff library is on conda-forge.
#include "service/workspace/unified_diff.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace tfconfig {
namespace {

constexpr size_t kContext = 3;

using Lines = std::vector<string_view>;

// A line of each side.
struct Pair {
  size_t before = 0;
  size_t after = 0;
};

// The lines from `begin` up to `end` differ.
struct Change {
  Pair begin;
  Pair end;
};

Lines LinesOf(string_view text) {
  if (text.empty()) return {};
  Lines lines = absl::StrSplit(absl::StripSuffix(text, "\n"), '\n');
  for (string_view& line : lines) absl::ConsumeSuffix(&line, "\r");
  return lines;
}

// The lines that stand once on each side, in the order of the old one.
std::vector<Pair> UniqueLines(const Lines& before, const Lines& after) {
  struct Uses {
    int before = 0;
    int after = 0;
    size_t place_after = 0;
  };
  absl::flat_hash_map<string_view, Uses> uses;
  for (const string_view line : before) ++uses[line].before;
  for (size_t i = 0; i < after.size(); ++i) {
    Uses& use = uses[after[i]];
    ++use.after;
    use.place_after = i;
  }
  std::vector<Pair> pairs;
  for (size_t i = 0; i < before.size(); ++i) {
    const Uses& use = uses[before[i]];
    if (use.before == 1 && use.after == 1) pairs.push_back({i, use.place_after});
  }
  return pairs;
}

// As many of the pairs as are also in order on the new side.
std::vector<Pair> InOrder(const std::vector<Pair>& pairs) {
  std::vector<const Pair*> best_ends;  // Of a run of each length.
  std::vector<const Pair*> previous;
  for (const Pair& pair : pairs) {
    const auto end = std::ranges::lower_bound(best_ends, pair.after, {}, &Pair::after);
    previous.push_back(end == best_ends.begin() ? nullptr : *(end - 1));
    (end == best_ends.end() ? best_ends.emplace_back() : *end) = &pair;
  }
  std::vector<Pair> run;
  for (const Pair* pair = best_ends.empty() ? nullptr : best_ends.back(); pair != nullptr;
       pair = previous[pair - pairs.data()]) {
    run.push_back(*pair);
  }
  std::ranges::reverse(run);
  return run;
}

std::vector<Change> Changes(const Lines& before, const Lines& after) {
  std::vector<Pair> anchors = InOrder(UniqueLines(before, after));
  anchors.push_back({before.size(), after.size()});
  std::vector<Change> changes;
  Pair begin;
  for (const Pair& anchor : anchors) {
    Pair end = anchor;
    const auto has_both = [&] { return begin.before < end.before && begin.after < end.after; };
    while (has_both() && before[begin.before] == after[begin.after]) {
      begin = {begin.before + 1, begin.after + 1};
    }
    while (has_both() && before[end.before - 1] == after[end.after - 1]) {
      end = {end.before - 1, end.after - 1};
    }
    if (begin.before < end.before || begin.after < end.after) changes.push_back({begin, end});
    begin = {anchor.before + 1, anchor.after + 1};
  }
  return changes;
}

std::string Range(size_t begin, size_t end) {
  return absl::StrCat(begin == end ? begin : begin + 1, ",", end - begin);
}

std::string Hunks(const Lines& before, const Lines& after) {
  std::string text;
  const auto add = [&](string_view sign, const Lines& lines, size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) absl::StrAppend(&text, sign, Printable(lines[i]), "\n");
  };
  const std::vector<Change> changes = Changes(before, after);
  for (auto first = changes.begin(); first != changes.end();) {
    auto last = std::adjacent_find(first, changes.end(), [](const Change& a, const Change& b) {
      return b.begin.before - a.end.before > 2 * kContext;
    });
    if (last == changes.end()) --last;
    const size_t above = std::min(kContext, first->begin.before);
    const size_t below = std::min(kContext, before.size() - last->end.before);
    size_t shown = first->begin.before - above;
    absl::StrAppend(&text, "@@ -", Range(shown, last->end.before + below), " +",
                    Range(first->begin.after - above, last->end.after + below), " @@\n");
    for (; first <= last; ++first) {
      add(" ", before, shown, first->begin.before);
      add("-", before, first->begin.before, first->end.before);
      add("+", after, first->begin.after, first->end.after);
      shown = first->end.before;
    }
    add(" ", before, shown, shown + below);
  }
  return text;
}

}  // namespace

std::string UnifiedDiff(const Revision& revision) {
  const std::string hunks =
      Hunks(revision.before ? LinesOf(*revision.before) : Lines(), LinesOf(revision.after));
  if (hunks.empty()) return "";  // Only line ends differ.
  return absl::StrCat("--- ", revision.before ? "a/" + revision.path : "/dev/null", "\n+++ b/",
                      revision.path, "\n", hunks);
}

}  // namespace tfconfig
