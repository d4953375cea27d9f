// The version of something that the build downloads, which must be one that it has an address for.
#include <algorithm>

#include "absl/strings/numbers.h"
#include "engine/configure/detectors/inquiry.h"

namespace tfconfig {
namespace {

constexpr int kPartsOfDownload = 3;

// "3.13" of "3.13-ft".
std::string NumbersOf(const std::string& version) { return version.substr(0, version.find('-')); }

int CountParts(const std::string& version) {
  return 1 + static_cast<int>(std::ranges::count(version, '.'));
}

// The newest that starts with these numbers. Empty if there is none.
std::string Completed(const std::string& version, const std::vector<std::string>& among) {
  std::string newest;
  for (const std::string& listed : among) {
    if (IsVersion(listed) && ShortVersion(listed, CountParts(version)) == version &&
        (newest.empty() || IsOlder(newest, listed))) {
      newest = listed;
    }
  }
  return newest;
}

std::optional<Detection> FindDownload(Inquiry& inquiry) {
  const std::string& given = inquiry.named().empty() ? inquiry.query().preferred : inquiry.named();
  if (given.empty()) return std::nullopt;
  const std::string subject = absl::StrCat(inquiry.Input("of"), " ", given);
  if (!IsVersion(NumbersOf(given))) return inquiry.RuleOut(given, "is not a version");
  if (const std::string local = inquiry.Input("instead"); !local.empty()) {
    const int shared = std::min({2, CountParts(given), CountParts(local)});
    const bool is_short = CountParts(given) == 1 && !inquiry.Input("needs_minor").empty();
    if (ShortVersion(given, shared) == ShortVersion(local, shared))
      return Detection{is_short ? local : given};
    return inquiry.RuleOut(subject, "is not the copy that is to be used, which is " + local);
  }

  int parts = kPartsOfDownload;
  const bool is_cut = absl::SimpleAtoi(inquiry.Input("parts"), &parts);
  if (!is_cut) parts = kPartsOfDownload;
  const std::string numbers = is_cut ? ShortVersion(NumbersOf(given), parts) : NumbersOf(given);
  const std::string version = numbers + given.substr(NumbersOf(given).size());
  const std::vector<std::string> among = inquiry.InputList("among");
  if (Contains(among, version) || Contains(among, numbers)) return Detection{version};
  if (std::string completed = Completed(version, among); !completed.empty())
    return Detection{std::move(completed)};

  const bool is_whole = CountParts(numbers) >= parts;
  if (among.empty() && is_whole) return Detection{version};
  if (among.empty()) {
    return inquiry.RuleOut(subject,
                           absl::StrCat("names no download: write all ", parts, " numbers"));
  }
  const bool is_past_list = std::ranges::all_of(
      among, [&](const std::string& listed) { return IsOlder(NumbersOf(listed), numbers); });
  if (is_past_list && !inquiry.Input("or_newer").empty()) {
    if (!is_whole) {
      return inquiry.RuleOut(
          subject,
          absl::StrCat("is newer than the checkout's own list, so write all ", parts, " numbers"));
    }
    inquiry.Warn(absl::StrCat(subject,
                              " is newer than the checkout's own list, and the rules that download "
                              "it are not fetched yet, so it is not checked"));
    return Detection{version};
  }
  return inquiry.RuleOut(subject, "is not among those of this checkout: " + ListInWords(among));
}

}  // namespace

extern const Detector kDownload = {
    .name = "download",
    .subject = "a version that the build can download",
    .type = SettingType::kText,
    .inputs = {"of", "among", "parts", "or_newer", "instead", "needs_minor"},
    .find = FindDownload,
};

}  // namespace tfconfig
