#include "engine/builds/cmake/texts.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "engine/base/caps.h"
#include "engine/base/path.h"

namespace tfconfig::cmake {
namespace {

constexpr char kUnknownStart = '\1';
constexpr char kUnknownEnd = '\2';
constexpr char kOriginStart = '\3';
const std::string kManyAlternatives =
    absl::StrCat("a text with ", MoreThan(caps::kCmakeVariants), " variants");
const std::string kLongText =
    absl::StrCat("a text of ", MoreThan(caps::kCmakeTextBytes >> 10), " KiB");
const std::string kManyItems = absl::StrCat("a list of ", MoreThan(caps::kCmakeItems), " items");

}  // namespace

Items Within(const Items& value, Fact where) {
  Items part;
  for (const Item& item : value) {
    if (const Fact when = item.when & where; !when.is_false())
      part.push_back({when, item.text, item.is_alone});
  }
  return part;
}

std::string UnknownText(string_view source, string_view origin) {
  std::string text = kUnknownStart + std::string(source);
  if (!origin.empty()) text += kOriginStart + std::string(origin);
  return text + kUnknownEnd;
}

std::string Readable(string_view text) {
  std::string readable;
  bool is_in_origin = false;
  for (const char c : text) {
    is_in_origin = c == kOriginStart || (is_in_origin && c != kUnknownEnd);
    if (!is_in_origin && c != kUnknownStart && c != kUnknownEnd && c != kTopMark[0]) readable += c;
  }
  return readable;
}

bool IsKnown(string_view text) { return !absl::StrContains(text, kUnknownStart); }

bool IsPortable(string_view text) {
  return IsKnown(text) && !absl::StrContains(text, kTopMark) && !IsAbsolutePath(text);
}

string_view KnownStart(string_view text) { return text.substr(0, text.find(kUnknownStart)); }

string_view KnownEnd(string_view text) { return text.substr(text.rfind(kUnknownEnd) + 1); }

std::string SourceOfUnknown(string_view text) {
  text = text.substr(0, text.find(kUnknownEnd));
  return Readable(text.substr(text.rfind(kUnknownStart) + 1));
}

void StopAtCap(string_view verb, int64_t cap, string_view rest) {
  throw PastCap{{{}, absl::StrCat("the CMake files ", verb, " ", MoreThan(cap), " ", rest)}};
}

std::optional<std::string> CapIn(string_view text) {
  if (IsKnown(text)) return std::nullopt;
  for (const std::string& cap : {kManyAlternatives, kLongText, kManyItems}) {
    if (absl::StrContains(text, UnknownText(cap))) return cap;
  }
  return std::nullopt;
}

Items TooManyItems() { return Plain(UnknownText(kManyItems)); }
Items TooManyVariants() { return Plain(UnknownText(kManyAlternatives)); }
Items TooLongText() { return Plain(UnknownText(kLongText)); }

std::optional<bool> AsConstant(string_view text) {
  constexpr string_view kTrue[] = {"ON", "YES", "TRUE", "Y"};
  constexpr string_view kFalse[] = {"", "OFF", "NO", "FALSE", "N", "IGNORE", "NOTFOUND"};
  const std::string upper = absl::AsciiStrToUpper(text);
  if (Contains(kTrue, upper)) return true;
  if (Contains(kFalse, upper) || absl::EndsWith(text, "-NOTFOUND")) return false;
  double number = 0;
  return absl::SimpleAtod(text, &number) ? std::optional(number != 0) : std::nullopt;
}

std::string Argument::text() const {
  if (value.size() > 1) return UnknownText("a value that varies");
  return value.empty() ? "" : value[0].text;
}

}  // namespace tfconfig::cmake
