// A CUDA toolkit is where its nvcc is. Its other parts may lie elsewhere, as they do on Debian.
#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "engine/configure/detectors/library.h"
#include "engine/host/programs.h"

namespace tfconfig {
namespace {

// Debian keeps the programs here, below the prefix that has the headers and the libraries.
constexpr string_view kDebianFolder = "lib/nvidia-cuda-toolkit";

struct Toolkit {
  std::string root;
  std::string prefix;
  std::string version;
  std::vector<std::string> bases;  // Where its parts may be.
};

std::string FindPart(const Inquiry& inquiry, const Toolkit& toolkit, const std::string& part) {
  if (part == "link.stub") return inquiry.FirstMatch(toolkit.bases, {"bin/crt/link.stub"});
  if (part == "libdevice") {
    return inquiry.FirstMatch(
        toolkit.bases,
        {"nvvm/libdevice/libdevice*.bc", "libdevice/libdevice*.bc", "share/cuda/libdevice*.bc"});
  }
  const bool is_library = part == "cudart" || part == "cupti";
  for (const std::string& base : toolkit.bases) {
    std::string path = is_library
                           ? LibraryIn(inquiry, base, part, "")
                           : ProgramAt(inquiry.host(), JoinPath(base, "bin/" + part)).value_or("");
    if (!path.empty()) return path;
  }
  return "";
}

// The cuda.h of the toolkit's own version. Empty if there is none at all.
std::optional<std::string> FindHeader(Inquiry& inquiry, const Toolkit& toolkit) {
  const std::vector<std::string> headers = HeadersIn(inquiry, toolkit.bases, "cuda.h");
  for (const std::string& header : headers) {
    int number = 0;
    if (!absl::SimpleAtoi(MacroValue(inquiry.Text(header), "CUDA_VERSION"), &number)) return header;
    const std::string version = absl::StrCat(number / 1000, ".", number % 1000 / 10);
    if (version == toolkit.version) return header;
    inquiry.Miss(header,
                 absl::StrCat("is of CUDA ", version, ", but nvcc is of ", toolkit.version));
  }
  return headers.empty() ? std::optional<std::string>("") : std::nullopt;
}

std::optional<Detection> WithParts(Inquiry& inquiry, const Toolkit& toolkit,
                                   const std::string& nvcc) {
  const std::optional<std::string> header = FindHeader(inquiry, toolkit);
  if (!header) return std::nullopt;
  Facts facts = {{"version", toolkit.version},
                 {"nvcc", nvcc},
                 {"prefix", toolkit.prefix},
                 {"include", ParentPath(*header)}};
  std::vector<std::string> missing_tools;
  for (const std::string part : {"nvlink", "bin2c", "fatbinary", "link.stub"}) {
    const std::string& path = facts[part == "link.stub" ? "link_stub" : part] =
        FindPart(inquiry, toolkit, part);
    if (path.empty()) missing_tools.push_back(part);
  }
  for (const std::string part : {"cudart", "cupti", "libdevice"}) {
    facts[part] = FindPart(inquiry, toolkit, part);
  }
  for (const std::string part : {"include", "cudart", "cupti", "libdevice"}) {
    if (!facts[part].empty() && !IsWithin(facts[part], toolkit.root)) facts["scattered"] = "1";
  }
  std::vector<std::string> missing = inquiry.InputList("needs");
  std::erase_if(missing, [&](const std::string& part) {
    return part == "cuda.h" ? !header->empty() : facts.contains(part) && !facts[part].empty();
  });
  if (!missing.empty()) {
    return inquiry.Miss(toolkit.root, absl::StrCat("has CUDA ", toolkit.version, ", but no ",
                                                   ListInWords(missing, "or")));
  }
  if (!missing_tools.empty()) {
    inquiry.Warn(absl::StrCat(toolkit.root, " has no ", ListInWords(missing_tools, "or"),
                              ", so linking device code will fail"));
  }
  return Detection{toolkit.root, "", std::move(facts)};
}

std::optional<Detection> ExamineCuda(Inquiry& inquiry, const std::string& path) {
  const Host& host = inquiry.host();
  const std::string folder = JoinPath(path, "");
  if (!inquiry.IsFolder(folder)) return inquiry.Miss(folder, "does not exist");
  Toolkit toolkit{folder, folder};
  if (absl::EndsWith(folder, kDebianFolder)) {
    toolkit.prefix = JoinPath(folder, "../..");
  } else if (inquiry.IsFolder(JoinPath(JoinPath(folder, kDebianFolder), "bin"))) {
    toolkit.root = JoinPath(folder, kDebianFolder);
  }
  std::optional<std::string> nvcc = ProgramAt(host, JoinPath(toolkit.prefix, "bin/nvcc"));
  if (!nvcc) nvcc = ProgramAt(host, JoinPath(toolkit.root, "bin/nvcc"));
  if (!nvcc) return inquiry.Miss(folder, "has no bin/nvcc");
  const std::optional<std::string> banner = inquiry.Output({{*nvcc, "--version"}});
  if (!banner) return std::nullopt;
  toolkit.version = VersionAfter(*banner, ", release");
  if (toolkit.version.empty()) return inquiry.Miss(*nvcc, "does not tell its release");
  if (const std::string wanted = inquiry.Input("version");
      CompareVersions(toolkit.version, ShortVersion(wanted, 2)) != 0) {
    return inquiry.Miss(toolkit.root, absl::StrCat("has CUDA ", toolkit.version, ", not ", wanted));
  }
  toolkit.bases = {toolkit.root, toolkit.prefix};
  for (std::string& root : inquiry.InputList("roots")) toolkit.bases.push_back(std::move(root));
  return WithParts(inquiry, toolkit, *nvcc);
}

std::vector<Candidate> UsualPlaces(Inquiry& inquiry) {
  std::vector<Candidate> places;
  for (const Candidate& ptxas : inquiry.OnPath("ptxas")) {
    // Where /usr/bin/ptxas is a link, the toolkit is at its other end.
    const std::string real = inquiry.host().RealPath(ptxas.path);
    if (BaseName(ParentPath(real)) == "bin" &&
        !inquiry.IsFolder(JoinPath(ptxas.path, "../../nvvm"))) {
      places.push_back({JoinPath(real, "../.."), "by ptxas on PATH"});
    }
    places.push_back({JoinPath(ptxas.path, "../.."), "by ptxas on PATH"});
  }
  if (const std::string conda = inquiry.PathIn("CONDA_PREFIX"); !conda.empty()) {
    places.push_back({conda, "in the conda environment"});
  }
  const auto add = [&](const std::string& path) { places.push_back({path, "in a usual place"}); };
  if (inquiry.host().Describe().IsWindows()) {
    const std::string programs = inquiry.PathIn("ProgramFiles");
    const std::string home = JoinPath(programs.empty() ? "C:/Program Files" : programs,
                                      "NVIDIA GPU Computing Toolkit/CUDA");
    std::ranges::for_each(inquiry.Matches(home, "v*"), add);
    if (!inquiry.IsFolder(home)) add(home);
    return places;
  }
  add("/usr/local/cuda");
  std::ranges::for_each(inquiry.Matches("/usr/local", "cuda-*"), add);
  add("/opt/cuda");
  add("/usr");
  return places;
}

std::optional<Detection> FindCuda(Inquiry& inquiry) {
  if (!inquiry.named().empty()) return ExamineCuda(inquiry, inquiry.named());
  if (!inquiry.Input("roots").empty()) {
    std::vector<Candidate> roots;
    for (const std::string& root : SearchRoots(inquiry)) {
      if (inquiry.trust().doubts_roots() &&
          !Contains(UsualPlaces(inquiry), JoinPath(root, ""), &Candidate::path)) {
        inquiry.Miss(root,
                     "is no usual place and only the catalogue names it, so its nvcc is not run");
      } else {
        roots.push_back({root, "by its nvcc"});
      }
    }
    return inquiry.First(roots, ExamineCuda);
  }
  if (const std::string path = inquiry.PathIn("CUDA_PATH"); !path.empty()) {
    return inquiry.Through("CUDA_PATH", path, ExamineCuda);
  }
  return inquiry.First(UsualPlaces(inquiry), ExamineCuda);
}

}  // namespace

extern const Detector kCuda = {
    .name = "cuda",
    .subject = "the CUDA toolkit",
    .inputs = {"version", "roots", "needs"},
    .facts = {"version", "nvcc", "prefix", "include", "cudart", "cupti", "libdevice", "nvlink",
              "bin2c", "fatbinary", "link_stub", "scattered"},
    .variables = {"CUDA_PATH", "CONDA_PREFIX"},
    .bazel = {"build --repo_env=CUDA_PATH=${value}"},
    .cmake = {{"CUDAToolkit_ROOT", "${value.prefix}"}, {"CMAKE_CUDA_COMPILER", "${value.nvcc}"}},
    .find = FindCuda,
};

}  // namespace tfconfig
