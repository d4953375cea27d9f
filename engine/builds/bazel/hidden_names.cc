#include "engine/builds/bazel/hidden_names.h"

#include "absl/strings/match.h"
#include "absl/strings/strip.h"

namespace tfconfig::bazel {
namespace {

// "api" for "api_proto".
string_view WithoutLastWord(string_view name) {
  constexpr size_t kShortest = 3;
  const size_t last = name.find_last_of("_-.");
  return last != string_view::npos && last >= kShortest ? name.substr(0, last) : name;
}

// Such as libNAME.jar, NAME_deploy.jar or NAME.stripped.
bool IsImplicitOutput(const Package& package, string_view name) {
  for (const string_view ending : {".a", ".lo", ".so", ".dwp", ".stripped", ".zip", ".par", ".exe",
                                   "_deploy-src.jar", "_deploy.jar", "-src.jar", ".jar"}) {
    if (absl::ConsumeSuffix(&name, ending))
      return package.targets.contains(name) ||
             package.targets.contains(absl::StripPrefix(name, "lib"));
  }
  return false;
}

}  // namespace

bool MayDeclare(const Package& package, string_view name, const Target* user) {
  const bool is_file = absl::StrContains(name, '.');
  if (package.has_unknown_targets || (is_file && package.has_unknown_outputs) ||
      IsImplicitOutput(package, name))
    return true;
  const string_view base = name.substr(name.rfind('/') + 1);
  const string_view stem = is_file ? base.substr(0, base.find('.')) : name;
  return std::ranges::any_of(package.opaque, [&](const auto& call) {
    const string_view text = TextOf(call.second->caller);
    if (call.second == user && !is_file) return absl::StrContains(name, call.first);
    if (call.second == user) return false;
    if (absl::StrContains(name, WithoutLastWord(call.first))) return true;
    return is_file ? absl::StrContains(text, WithoutLastWord(stem))
                   : absl::StrContains(text, absl::StrCat("\"", name, "\""));
  });
}

}  // namespace tfconfig::bazel
