// gcc and g++. Recipes also name other compilers in their place, so those are taken too.
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/configure/detectors/inquiry.h"

namespace tfconfig {
namespace {

// The last on the first line: "gcc (Debian 12.2.0-14) 12.2.0", "GNU ld (Binutils 2.40) 2.40".
std::string VersionOnLine(string_view text) {
  std::string version;
  for (const string_view word : absl::StrSplit(text.substr(0, text.find('\n')), ' ')) {
    const std::string found = VersionAfter(absl::StrCat(" ", word), " ");
    if (absl::StrContains(found, '.')) version = found;
  }
  return version;
}

std::optional<Detection> ExamineGcc(Inquiry& inquiry, const std::string& path) {
  const std::optional<std::string> banner = inquiry.Output(
      {{path, "--version"}}, {"gcc", "g++", "cc", "c++", "clang", "clang++", "icx", "icpx"});
  if (!banner) return std::nullopt;
  const bool is_gcc = absl::StartsWith(*banner, "gcc") || absl::StartsWith(*banner, "g++") ||
                      absl::StrContains(*banner, "Free Software Foundation");
  Facts facts = {{"version", VersionOnLine(*banner)}, {"kind", is_gcc ? "gcc" : "other"}};
  if (is_gcc && !inquiry.Input("linker").empty()) {
    facts["linker_version"] = VersionOnLine(inquiry.Output({{path, "-Wl,-version"}}).value_or(""));
  }
  return Detection{path, "", std::move(facts)};
}

std::optional<Detection> FindGcc(Inquiry& inquiry, const std::string& name) {
  if (!inquiry.named().empty()) return ExamineGcc(inquiry, inquiry.named());
  std::vector<Candidate> places;
  // A toolkit that needs an older compiler than the system's has a link to one.
  if (const std::optional<Detection>& cuda = inquiry.query().basis) {
    const std::string link = JoinPath(cuda->value, "bin/" + name);
    if (inquiry.host().LinkTarget(link)) {
      places.push_back({inquiry.host().RealPath(link), "by the CUDA toolkit's link"});
    }
  }
  for (Candidate& found : inquiry.OnPath(name)) places.push_back(std::move(found));
  return inquiry.First(places, ExamineGcc);
}

Detector GccDetector(const char* name, const char* cmake_variable,
                     std::optional<Detection> (*find)(Inquiry&)) {
  return {
      .name = name,
      .subject = name,
      .type = SettingType::kProgram,
      .basis = "cuda",
      .inputs = {"linker"},
      .facts = {"version", "kind", "linker_version"},
      .cmake = {{cmake_variable, "${value}"}},
      .find = find,
  };
}

}  // namespace

extern const Detector kGcc = GccDetector("gcc", "CMAKE_C_COMPILER",
                                         [](Inquiry& inquiry) { return FindGcc(inquiry, "gcc"); });
extern const Detector kGxx = GccDetector("g++", "CMAKE_CXX_COMPILER",
                                         [](Inquiry& inquiry) { return FindGcc(inquiry, "g++"); });

}  // namespace tfconfig
