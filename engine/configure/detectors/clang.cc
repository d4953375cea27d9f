#include "absl/strings/str_replace.h"
#include "engine/configure/detectors/probe.h"
#include "engine/host/programs.h"

namespace tfconfig {
namespace {

// The path is run and kept as it is: ccache, behind a link, goes by the name that it is called by.
std::optional<Detection> ExamineClang(Probe& probe, const std::string& path) {
  const std::optional<std::string> banner =
      probe.Output({{path, "--version"}}, {"clang", "clang++", "cc", "c++"});
  if (!banner) return std::nullopt;
  const std::string version = VersionAfter(*banner, "clang version");
  if (version.empty()) {
    return probe.Miss(path, absl::StrCat("is not Clang: it says '",
                                         banner->substr(0, banner->find_first_of("\r\n")), "'"));
  }
  const std::string cxx =
      JoinPath(ParentPath(path), absl::StrReplaceAll(BaseName(path), {{"clang", "clang++"}}));
  return Detection{*ProgramAt(probe.host(), path),
                   "",
                   {{"version", version}, {"cxx", ProgramAt(probe.host(), cxx).value_or("")}}};
}

std::optional<Detection> FindClang(Probe& probe) {
  if (!probe.named().empty()) return ExamineClang(probe, probe.named());
  if (const std::string path = probe.PathIn("CUDA_CLANG_PATH"); !path.empty()) {
    return probe.Through("CUDA_CLANG_PATH", path, ExamineClang);
  }
  if (const std::string llvm = probe.PathIn("BAZEL_LLVM"); !llvm.empty()) {
    return probe.Through("BAZEL_LLVM", JoinPath(llvm, "bin/clang"), ExamineClang);
  }
  std::vector<Candidate> places = probe.OnPath("clang");
  if (probe.host().Describe().IsWindows()) {
    places.push_back({"C:/Program Files/LLVM/bin/clang.exe", "in a usual place"});
    return probe.First(places, ExamineClang);
  }
  for (const std::string& release : probe.InputList("releases")) {
    if (!IsVersion(release)) continue;
    places.push_back({absl::StrCat("/usr/lib/llvm-", release, "/bin/clang"), "in a usual place"});
  }
  return probe.First(places, ExamineClang);
}

}  // namespace

extern const Detector kClang = {
    .name = "clang",
    .subject = "Clang",
    .type = SettingType::kProgram,
    .inputs = {"releases"},
    .facts = {"version", "cxx"},
    .variables = {"CUDA_CLANG_PATH", "BAZEL_LLVM"},
    .bazel = {"build --repo_env=CC=${value}"},
    .cmake = {{"CMAKE_C_COMPILER", "${value}"}, {"CMAKE_CXX_COMPILER", "${value.cxx}"}},
    .find = FindClang,
};

}  // namespace tfconfig
