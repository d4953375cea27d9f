#include "service/lost_flags.h"

#include <algorithm>
#include <array>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/path.h"

namespace tfconfig {
namespace {

using Reader = Spelling::Reader;

// A BUILD file can name a C macro, and neither of the others.
constexpr auto kCEndings =
    std::to_array<string_view>({".c", ".cc", ".cpp", ".cxx", ".cu", ".cuh", ".h", ".hh", ".hpp",
                                ".inc", ".m", ".mm", ".S", "BUILD", "BUILD.bazel"});

bool IsWordCharacter(char c) { return absl::ascii_isalnum(c) || c == '_'; }

// As a whole name: "--config=gpu" is not in "--config=gpu-debug", but X is in "-DX=ON".
bool HasName(string_view line, string_view name) {
  const bool takes_punctuation = !std::ranges::all_of(name, IsWordCharacter);
  for (size_t at = line.find(name); at != string_view::npos; at = line.find(name, at + 1)) {
    const string_view start = line.substr(0, at);
    string_view rest = line.substr(at + name.size());
    if (takes_punctuation && !rest.empty() && absl::StrContains("-.+", rest[0])) {
      rest.remove_prefix(1);
    }
    if ((start.empty() || !IsWordCharacter(start.back()) || absl::EndsWith(start, "-D")) &&
        (rest.empty() || !IsWordCharacter(rest[0]))) {
      return true;
    }
  }
  return false;
}

Reader LikelyReader(const GrepHit& line, const std::string& word) {
  const string_view file = absl::StripSuffix(line.file, ".in");
  const auto ends_in = [&](string_view end) { return absl::EndsWith(file, end); };
  if (std::ranges::any_of(kCEndings, ends_in)) return Reader::kC;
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

LostFlags::LostFlags(const comparison::Pairing& pairing) : before_(SpellingsOf(pairing.before)) {
  absl::flat_hash_map<std::string, Spelling> after;
  for (const Spelling& spelling : SpellingsOf(pairing.after)) after[spelling.text] = spelling;
  for (const Spelling& old : before_) {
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
  return reader == spelling.reader || std::ranges::none_of(before_, [&](const Spelling& other) {
           return other.reader == reader && other.words == spelling.words;
         });
}

std::vector<api::Difference> LostFlags::Describe(const std::vector<GrepHit>& lines) const {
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
    for (const GrepHit& line : lines) {
      if (IsUsedIn(loss.spelling, line)) places.emplace(line.file, line.line);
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
