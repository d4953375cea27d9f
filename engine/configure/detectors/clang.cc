#include "absl/strings/str_replace.h"
#include "engine/configure/detectors/inquiry.h"
#include "engine/host/programs.h"

namespace tfconfig {
namespace {

// The path is run and kept as it is: ccache, behind a link, goes by the name that it is called by.
std::optional<Detection> ExamineClang(Inquiry& inquiry, const std::string& path) {
  const std::optional<std::string> banner =
      inquiry.Output({{path, "--version"}}, {"clang", "clang++", "cc", "c++"});
  if (!banner) return std::nullopt;
  const std::string version = VersionAfter(*banner, "clang version");
  if (version.empty()) {
    return inquiry.Miss(path, absl::StrCat("is not Clang: it says '",
                                           banner->substr(0, banner->find_first_of("\r\n")), "'"));
  }
  const std::string cxx =
      JoinPath(ParentPath(path), absl::StrReplaceAll(BaseName(path), {{"clang", "clang++"}}));
  return Detection{*ProgramAt(inquiry.host(), path),
                   "",
                   {{"version", version}, {"cxx", ProgramAt(inquiry.host(), cxx).value_or("")}}};
}

std::optional<Detection> FindClang(Inquiry& inquiry) {
  if (!inquiry.named().empty()) return ExamineClang(inquiry, inquiry.named());
  if (const std::string path = inquiry.PathIn("CUDA_CLANG_PATH"); !path.empty()) {
    return inquiry.Through("CUDA_CLANG_PATH", path, ExamineClang);
  }
  if (const std::string llvm = inquiry.PathIn("BAZEL_LLVM"); !llvm.empty()) {
    return inquiry.Through("BAZEL_LLVM", JoinPath(llvm, "bin/clang"), ExamineClang);
  }
  std::vector<Candidate> places = inquiry.OnPath("clang");
  if (inquiry.host().Describe().IsWindows()) {
    places.push_back({"C:/Program Files/LLVM/bin/clang.exe", "in a usual place"});
    return inquiry.First(places, ExamineClang);
  }
  for (const std::string& release : inquiry.InputList("releases")) {
    if (!IsVersion(release)) continue;
    places.push_back({absl::StrCat("/usr/lib/llvm-", release, "/bin/clang"), "in a usual place"});
  }
  return inquiry.First(places, ExamineClang);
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
