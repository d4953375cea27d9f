// A CUDA toolkit is where its nvcc is. Its other parts may lie elsewhere, as they do on Debian.
#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/configure/detectors/library.h"
#include "engine/configure/detectors/link_folder.h"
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

std::string FirstHeader(const Inquiry& inquiry, const Toolkit& toolkit, string_view name) {
  const std::vector<std::string> headers = HeadersIn(inquiry, toolkit.bases, name);
  return headers.empty() ? "" : headers[0];
}

// Debian keeps some of the programs in /usr/bin, with those of all other packages.
void AddPrograms(const Inquiry& inquiry, const Toolkit& toolkit, LinkFolder& folder) {
  const std::string bin = JoinPath(toolkit.root, "bin");
  bool is_whole = true;
  for (const std::string name : {"nvcc", "ptxas", "nvlink", "bin2c", "fatbinary", "nvdisasm"}) {
    const std::string path = FindPart(inquiry, toolkit, name);
    if (Shows(inquiry, bin, path)) continue;
    folder.Add("bin/" + name, path);
    is_whole = false;
  }
  is_whole ? folder.Add("bin", bin) : folder.AddEntries("bin", bin);
}

// Build rules read bin, include, nvvm and one folder of libraries, whose name they differ in.
void OfferLayouts(const Inquiry& inquiry, const Toolkit& toolkit, Detection& detection) {
  const Facts facts = detection.facts;
  const auto below = [&](const std::string& name) { return JoinPath(toolkit.root, name); };
  const std::string header = facts.at("include").empty() ? "" : facts.at("include") + "/cuda.h";
  const std::string cupti_header = FirstHeader(inquiry, toolkit, "cupti.h");
  for (const std::string lib : {"lib", "lib64"}) {
    // Only the rules that read lib miss CUPTI where NVIDIA's installer puts it.
    const bool has_cupti = lib == "lib64" ? facts.at("scattered").empty()
                                          : Shows(inquiry, below(lib), facts.at("cupti")) &&
                                                Shows(inquiry, below("include"), cupti_header);
    if (has_cupti && Shows(inquiry, below(lib), facts.at("cudart")) &&
        Shows(inquiry, below("include"), header) &&
        Shows(inquiry, below("nvvm/libdevice"), facts.at("libdevice"))) {
      continue;
    }
    LinkFolder folder(inquiry, "with_" + lib);
    AddPrograms(inquiry, toolkit, folder);
    folder.Merge("include", {facts.at("include"), ParentPath(cupti_header)});
    // conda links only the shared libraries into lib, and keeps the others where those really are.
    const std::string& cudart = facts.at("cudart");
    const std::string real = cudart.empty() ? "" : inquiry.host().RealPath(cudart);
    folder.Merge(lib, {ParentPath(cudart), ParentPath(real), ParentPath(facts.at("cupti"))});
    if (const std::string libdevice = ParentPath(facts.at("libdevice"));
        BaseName(ParentPath(libdevice)) == "nvvm") {
      folder.Add("nvvm", ParentPath(libdevice));
    } else {
      folder.Add("nvvm/libdevice", libdevice);
    }
    folder.Offer(detection);
  }
}

std::optional<Detection> WithParts(Inquiry& inquiry, const Toolkit& toolkit,
                                   const std::string& nvcc) {
  const std::optional<std::string> header = FindHeader(inquiry, toolkit);
  if (!header) return std::nullopt;
  Facts facts = {{"version", toolkit.version},
                 {"nvcc", nvcc},
                 {"prefix", toolkit.prefix},
                 {"include", ParentPath(*header)},
                 {"scattered", ""}};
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
    return part.ends_with(".h") ? !FirstHeader(inquiry, toolkit, part).empty()
                                : facts.contains(part) && !facts[part].empty();
  });
  if (!missing.empty()) {
    return inquiry.Miss(toolkit.root, absl::StrCat("has CUDA ", toolkit.version, ", but no ",
                                                   ListInWords(missing, "or")));
  }
  if (!missing_tools.empty()) {
    inquiry.Warn(absl::StrCat(toolkit.root, " has no ", ListInWords(missing_tools, "or"),
                              ", so linking device code will fail"));
  }
  Detection detection{toolkit.root, "", std::move(facts)};
  OfferLayouts(inquiry, toolkit, detection);
  return detection;
}

// Scripts that pass their arguments on, with nothing of a toolkit around them.
bool IsWrapper(const Inquiry& inquiry, const Toolkit& toolkit, const std::string& nvcc) {
  return inquiry.host().ReadStart(nvcc, 2) == "#!" &&
         FirstHeader(inquiry, toolkit, "cuda.h").empty() &&
         FindPart(inquiry, toolkit, "libdevice").empty();
}

// nvcc says where it really is among the steps that it would take.
std::string ToolkitBehind(Inquiry& inquiry, const std::string& wrapper) {
  constexpr string_view kLabel = "#$ _HERE_=";
  const std::string steps =
      inquiry.Output({{wrapper, "--dryrun", "-x", "cu", "-E", "/dev/null"}}).value_or("");
  for (string_view line : absl::StrSplit(steps, absl::ByAnyChar("\r\n"))) {
    if (absl::ConsumePrefix(&line, kLabel) && IsAbsolutePath(line)) return JoinPath(line, "..");
  }
  return "";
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
  if (!IsWrapper(inquiry, toolkit, *nvcc)) return WithParts(inquiry, toolkit, *nvcc);
  const std::string real = ToolkitBehind(inquiry, *nvcc);
  if (!real.empty() && host.ReadStart(JoinPath(real, "bin/nvcc"), 2) != "#!")
    return ExamineCuda(inquiry, real);
  inquiry.Note(absl::StrCat(*nvcc,
                            " is passed over: it is a script that does not say where its CUDA ",
                            toolkit.version, " is"));
  return inquiry.Miss(folder,
                      "has a script called nvcc, but no cuda.h or libdevice, so it is no toolkit");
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
              "bin2c", "fatbinary", "link_stub", "scattered", "with_lib", "with_lib64"},
    .variables = {"CUDA_PATH", "CONDA_PREFIX"},
    .bazel = {"build --repo_env=CUDA_PATH=${value}",
              "build --repo_env=CUDA_PATH=${value.with_lib64}"},
    .cmake = {{"CUDAToolkit_ROOT", "${value.prefix}"}, {"CMAKE_CUDA_COMPILER", "${value.nvcc}"}},
    .find = FindCuda,
};

}  // namespace tfconfig
