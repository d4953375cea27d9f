#include "engine/catalogue/capability.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/version_text.h"

namespace tfconfig {
namespace {

struct Support {
  int number;
  string_view first;  // The releases of CUDA that compile for it.
  string_view last;
  string_view clang;  // The first release of Clang that does.
};

constexpr string_view kNewestKnownCuda = "13.0";
constexpr auto kSupport = std::to_array<Support>({
    {30, "5", "10"},         {32, "6", "10"},         {35, "5", "11"},
    {37, "6", "11"},         {50, "6", "12"},         {52, "6", "12"},
    {53, "7", "12"},         {60, "8", "12"},         {61, "8", "12"},
    {62, "8", "12"},         {70, "9", "12", "6"},    {72, "9", "12", "7"},
    {75, "10", "", "8"},     {80, "11", "", "11"},    {86, "11.1", "", "13"},
    {87, "11.4", "", "16"},  {88, "13", "", "22"},    {89, "11.8", "", "16"},
    {90, "11.8", "", "16"},  {100, "12.8", "", "20"}, {101, "12.8", "12", "20"},
    {103, "12.9", "", "21"}, {110, "13", "", "22"},   {120, "12.8", "", "20"},
    {121, "12.9", "", "21"},
});

// "a" is for the features of one chip, from Hopper on, and "f" for those of a family, from
// Blackwell.
struct Suffix {
  string_view letter;
  int first_number;
  string_view first_cuda;
  string_view first_clang;
};

constexpr auto kSuffixes =
    std::to_array<Suffix>({{"a", 90, "12.0", "18"}, {"f", 100, "12.9", "21"}});

const Suffix* FindSuffix(const Capability& capability) {
  const auto found = std::ranges::find(kSuffixes, capability.suffix, &Suffix::letter);
  return found == kSuffixes.end() ? nullptr : &*found;
}

const Support* FindSupport(const Capability& capability) {
  const auto found = std::ranges::find(kSupport, capability.number, &Support::number);
  return found == kSupport.end() ? nullptr : &*found;
}

}  // namespace

std::string Capability::Dotted() const { return absl::StrCat(number / 10, ".", number % 10); }

std::optional<Capability> ParseCapability(string_view text) {
  Capability capability{std::string(text)};
  capability.has_ptx = !absl::ConsumePrefix(&text, "sm_");
  std::string digits;
  if (!capability.has_ptx || absl::ConsumePrefix(&text, "compute_")) {
    if (absl::ConsumeSuffix(&text, "a") || absl::ConsumeSuffix(&text, "f")) {
      capability.suffix = capability.text.back();
    }
    digits = std::string(text);
  } else if (text.size() > 2 && text[text.size() - 2] == '.') {
    digits = absl::StrCat(text.substr(0, text.size() - 2), text.substr(text.size() - 1));
  }
  if (!std::ranges::all_of(digits, absl::ascii_isdigit) ||
      !absl::SimpleAtoi(digits, &capability.number)) {
    return std::nullopt;
  }
  return capability;
}

std::vector<Capability> CapabilitiesIn(string_view list) {
  std::vector<Capability> capabilities;
  for (const string_view text : absl::StrSplit(list, ',')) {
    if (auto capability = ParseCapability(text)) capabilities.push_back(*std::move(capability));
  }
  return capabilities;
}

Facts FormsOf(const std::vector<Capability>& capabilities) {
  std::vector<std::string> dotted;
  std::vector<std::string> cmake;
  std::vector<std::string> rules_cuda;
  for (const Capability& capability : capabilities) {
    const std::string name = absl::StrCat(capability.number, capability.suffix);
    AddOnce(dotted, capability.Dotted());
    AddOnce(cmake, absl::StrCat(name, capability.has_ptx ? "" : "-real"));
    AddOnce(rules_cuda, absl::StrCat("compute_", name, ":sm_", name,
                                     capability.has_ptx ? ",compute_" + name : ""));
  }
  return {{kDottedFact, absl::StrJoin(dotted, ",")},
          {"cmake", absl::StrJoin(cmake, ";")},
          {"rules_cuda", absl::StrJoin(rules_cuda, ";")}};
}

bool IsPlausible(const Capability& capability) {
  const Suffix* suffix = FindSuffix(capability);
  if (suffix != nullptr && capability.number < suffix->first_number) return false;
  return FindSupport(capability) != nullptr || (capability.number > 100 && capability.number < 200);
}

bool HasSuffixOf(const Capability& capability, string_view cuda_version) {
  const Suffix* suffix = FindSuffix(capability);
  return suffix == nullptr || !IsOlder(cuda_version, suffix->first_cuda);
}

string_view FirstClangFor(const Capability& capability) {
  const Support* support = FindSupport(capability);
  const Suffix* suffix = FindSuffix(capability);
  const string_view first = support == nullptr ? "" : support->clang;
  return suffix != nullptr && IsOlder(first, suffix->first_clang) ? suffix->first_clang : first;
}

bool IsSupported(const Capability& capability, string_view cuda_version) {
  const Support* support = FindSupport(capability);
  if (support == nullptr) return CompareVersions(cuda_version, kNewestKnownCuda) > 0;
  return CompareVersions(support->first, cuda_version) <= 0 &&
         (support->last.empty() || CompareVersions(cuda_version, support->last) <= 0);
}

}  // namespace tfconfig
