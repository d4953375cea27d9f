#include "service/commands/diff/lost_flags.h"

#include <algorithm>
#include <span>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"
#include "engine/base/words.h"
#include "engine/builds/c_macros.h"

namespace tfconfig {
namespace {

using Reader = Spelling::Reader;

// As a whole name: "--config=gpu" is not in "--config=gpu-debug", but X is in "-DX=ON".
bool HasName(string_view line, string_view name) {
  if (IsIdentifier(name)) return Mentions(line, name);
  for (size_t at = line.find(name); at != string_view::npos; at = line.find(name, at + 1)) {
    const size_t start = at - std::min<size_t>(at, 2);
    const size_t end = at + name.size();
    std::string near(line.substr(start, end + 2 - start));
    if (end < line.size() && absl::StrContains("-.+", line[end])) near.erase(end - start, 1);
    if (Mentions(near, name)) return true;
  }
  return false;
}

// Narrows the lines down to those that may hold a word.
class LineIndex {
 public:
  explicit LineIndex(const std::vector<GrepHit>& lines) {
    for (const GrepHit& line : lines) {
      const auto add = [&](string_view name) {
        std::vector<const GrepHit*>& found = lines_[name];
        if (found.empty() || found.back() != &line) found.push_back(&line);
      };
      ForEachIdentifier(line.text, [&](string_view name) {
        add(name);
        if (absl::ConsumePrefix(&name, "D")) add(name);
      });
    }
  }

  // Those with the rarest of its identifiers.
  std::span<const GrepHit* const> Candidates(string_view word) const {
    std::optional<std::span<const GrepHit* const>> fewest;
    ForEachIdentifier(word, [&](string_view name) {
      std::span<const GrepHit* const> some;
      if (const auto found = lines_.find(name); found != lines_.end()) some = found->second;
      if (!fewest || some.size() < fewest->size()) fewest = some;
    });
    return fewest.value_or(std::span<const GrepHit* const>());
  }

 private:
  absl::flat_hash_map<string_view, std::vector<const GrepHit*>> lines_;
};

Reader LikelyReader(const GrepHit& line, const std::string& word) {
  const string_view file = absl::StripSuffix(line.file, ".in");
  // A BUILD file can name a C macro, and neither of the others.
  if (IsCSource(file) || absl::EndsWith(absl::StripSuffix(file, ".bazel"), "BUILD"))
    return Reader::kC;
  const bool is_cmake =
      absl::StartsWith(BaseName(file), "CMake") || absl::EndsWith(file, ".cmake") ||
      absl::StrContains(line.text, "-D" + word) || absl::StrContains(line.text, "-D " + word);
  return is_cmake ? Reader::kCmake : Reader::kEnvironment;
}

// What the new catalogue calls the owner of an old spelling.
std::string NewNameOf(const comparison::Pairing& pairing, const std::string& owner) {
  const std::optional<FeatureId> old = pairing.before.Find(owner);
  std::optional<FeatureId> now = old ? pairing.successor[*old] : std::nullopt;
  if (!now) now = pairing.after.FindByAnyName(owner);
  return now ? pairing.after.features[*now].name : owner;
}

}  // namespace

LostFlags::LostFlags(const comparison::Pairing& pairing) {
  absl::flat_hash_map<std::string, Spelling> after;
  for (const Spelling& spelling : SpellingsOf(pairing.after)) after[spelling.text] = spelling;
  for (const Spelling& old : SpellingsOf(pairing.before)) {
    before_.emplace(old.reader, old.words);
    const auto now = after.find(old.text);
    if (now == after.end()) {
      losses_.push_back({old, old.text + " stops working"});
    } else if (const Spelling& heir = now->second;
               heir.owner != NewNameOf(pairing, old.owner) || heir.role != old.role) {
      losses_.push_back({old,
                         absl::StrCat(old.text, " now stands for ", heir.owner,
                                      heir.role.empty() ? "" : " ", heir.role),
                         heir.owner});
    }
  }
  for (const Feature& feature : pairing.before.features) {
    for (const FormerName& former : feature.former_names) {
      if (former.name == feature.name || pairing.after.FindByAnyName(former.name)) continue;
      const std::string command = "tfconfig enable " + former.name;
      losses_.push_back({{command, feature.name, "", {command, "tfconfig disable " + former.name}},
                         command + " stops working"});
    }
  }
}

std::vector<std::string> LostFlags::Words() const {
  std::set<std::string> words;
  for (const Loss& loss : losses_) {
    words.insert(loss.spelling.words.begin(), loss.spelling.words.end());
  }
  return {words.begin(), words.end()};
}

bool LostFlags::IsUsedIn(const Spelling& spelling, const GrepHit& line) const {
  if (std::ranges::none_of(spelling.words,
                           [&](const std::string& word) { return HasName(line.text, word); })) {
    return false;
  }
  if (spelling.reader == Reader::kAny) return true;
  const Reader reader = LikelyReader(line, spelling.words[0]);
  return reader == spelling.reader || !before_.contains({reader, spelling.words});
}

std::vector<api::Difference> LostFlags::Describe(const std::vector<GrepHit>& lines) const {
  const LineIndex index(lines);
  std::vector<api::Difference> differences;
  for (const Loss& loss : losses_) {
    api::Difference& difference = differences.emplace_back();
    difference.set_kind(api::Difference::flag);
    difference.set_name(loss.spelling.text);
    difference.set_text(loss.text);
    difference.set_breaking(true);
    difference.set_before(loss.spelling.owner);
    difference.set_after(loss.new_owner);
    std::set<std::pair<std::string, int>> places;
    for (const std::string& word : loss.spelling.words) {
      for (const GrepHit* line : index.Candidates(word)) {
        if (IsUsedIn(loss.spelling, *line)) places.emplace(line->file, line->line);
      }
    }
    for (const auto& [file, line] : places) {
      api::Use& use = *difference.add_uses();
      use.set_file(Printable(file));
      use.set_line(line);
    }
  }
  return differences;
}

}  // namespace tfconfig
