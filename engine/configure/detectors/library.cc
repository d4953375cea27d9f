#include "engine/configure/detectors/library.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "engine/configure/detectors/link_folder.h"
#include "engine/host/programs.h"

namespace tfconfig {
namespace {

constexpr string_view kHeaderFolders[] = {"include",           "",
                                          "include/cuda",      "include/*-linux-gnu",
                                          "targets/*/include", "extras/CUPTI/include",
                                          "include/cuda/CUPTI"};
constexpr string_view kLibraryFolders[] = {
    "lib64", "lib", "", "lib/*-linux-gnu", "lib/x64", "targets/*/lib", "extras/CUPTI/*"};

// Recipes often name the folder of the library itself, such as /usr/lib/x86_64-linux-gnu.
std::string PrefixOf(const std::string& path) {
  std::string folder = JoinPath(path, "");
  if (absl::EndsWith(folder, "-linux-gnu")) folder = ParentPath(folder);
  const std::string name = BaseName(folder);
  return name == "lib" || name == "lib64" ? ParentPath(folder) : "";
}

void AddLoaderFolders(Inquiry& inquiry, string_view library, std::vector<std::string>& folders) {
  const Host& host = inquiry.host();
  std::optional<std::string> ldconfig = FindProgram(host, "ldconfig");
  if (!ldconfig) ldconfig = ProgramAt(host, "/sbin/ldconfig");
  const std::string listing = ldconfig ? inquiry.Output({{*ldconfig, "-p"}}).value_or("") : "";
  for (const string_view line : absl::StrSplit(listing, '\n')) {
    const size_t arrow = line.find("=> ");
    if (arrow == string_view::npos || !absl::StrContains(line, library)) continue;
    const std::string folder = ParentPath(line.substr(arrow + 3));
    if (std::string prefix = PrefixOf(folder); !prefix.empty()) AddOnce(folders, std::move(prefix));
    AddOnce(folders, folder);
  }
}

// The installer of cuDNN 9 for Windows has a folder for each release of CUDA, such as include/12.8.
// Returns the one for the toolkit's major version, else the newest if there is no toolkit.
std::string CudaReleaseBelow(const Inquiry& inquiry, const std::string& base, string_view header) {
  const std::string major = ShortVersion(inquiry.BasisFact("version"), 1);
  for (const std::string& path : inquiry.Matches(base, absl::StrCat("include/*.*/", header))) {
    std::string release = BaseName(ParentPath(path));
    if (IsVersion(release) && (major.empty() || ShortVersion(release, 1) == major)) return release;
  }
  return "";
}

void OfferLayout(const Inquiry& inquiry, const Library& library, Detection& detection) {
  const std::string include = detection.facts["include"];
  const std::string file = detection.facts["library"];
  if (Shows(inquiry, JoinPath(detection.value, "include"), library.headers[0]) &&
      Shows(inquiry, JoinPath(detection.value, "lib"), file)) {
    return;
  }
  LinkFolder folder(inquiry, "with_lib");
  folder.Add("include", include);
  folder.Add("lib", ParentPath(file));
  folder.Offer(detection);
}

std::optional<Detection> FindBelow(Inquiry& inquiry, const Library& library,
                                   const std::string& base,
                                   const std::vector<std::string>& others) {
  if (!inquiry.IsFolder(base)) return inquiry.Miss(base, "does not exist");
  std::vector<std::string> headers = HeadersIn(inquiry, {base}, library.headers[0]);
  std::vector<std::string> bases = {base};
  std::string header_root = base;
  if (headers.empty()) {
    const std::string release = CudaReleaseBelow(inquiry, base, library.headers[0]);
    if (release.empty()) return inquiry.Miss(base, "has no " + library.headers[0]);
    header_root = JoinPath(base, "include/" + release);
    headers = {JoinPath(header_root, library.headers[0])};
    bases = inquiry.Matches(base, absl::StrCat("lib/", release, "/x64"));
    bases.push_back(JoinPath(base, "lib/" + release));
  }
  for (const std::string& other : others) AddOnce(bases, other);
  const std::string wanted = inquiry.Input("version");
  for (const std::string& header : headers) {
    std::string text;
    for (const std::string& name : library.headers) {
      absl::StrAppend(&text, inquiry.Text(JoinPath(ParentPath(header), name)), "\n");
    }
    const std::string version = VersionInMacros(text, library.version_macros);
    if (!version.empty() && CompareVersions(version, wanted) != 0) {
      inquiry.Miss(header, absl::StrCat("is of version ", version, ", not ", wanted));
      continue;
    }
    for (const std::string& other : bases) {
      const std::string file = LibraryIn(inquiry, other, library.name, ShortVersion(version, 1));
      if (file.empty()) continue;
      return Detection{
          base,
          "",
          {{"version", version},
           {"include", ParentPath(header)},
           {"library", file},
           {"version_apart",
            !version.empty() &&
                    VersionInMacros(inquiry.Text(header), library.version_macros).empty()
                ? "1"
                : ""},
           {"roots", other == header_root ? other : absl::StrCat(header_root, ",", other)}}};
    }
    inquiry.Miss(header, absl::StrCat("has no library ", library.name, " to go with it"));
  }
  return std::nullopt;
}

std::optional<Detection> FindAmong(Inquiry& inquiry, const Library& library,
                                   const std::vector<std::string>& bases) {
  for (const std::string& base : bases) {
    if (auto detection = FindBelow(inquiry, library, base, bases)) return detection;
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> HeadersIn(const Inquiry& inquiry, const std::vector<std::string>& bases,
                                   string_view name) {
  std::vector<std::string> headers;
  for (const std::string& base : bases) {
    for (const string_view folder : kHeaderFolders) {
      for (const std::string& path : inquiry.Matches(base, JoinPath(folder, name))) {
        AddOnce(headers, path);
      }
    }
  }
  return headers;
}

std::string LibraryIn(const Inquiry& inquiry, const std::string& base, string_view name,
                      string_view major_version) {
  const Machine machine = inquiry.host().Describe();
  std::vector<std::string> patterns = {absl::StrCat("lib", name, ".so"),
                                       absl::StrCat("lib", name, ".so.", major_version, "*")};
  if (machine.IsWindows()) patterns = {absl::StrCat(name, ".lib"), absl::StrCat(name, "_*.lib")};
  if (machine.IsMacos()) patterns = {absl::StrCat("lib", name, ".*dylib")};
  for (const string_view folder : kLibraryFolders) {
    for (const std::string& pattern : patterns) {
      const std::vector<std::string> files = inquiry.Matches(base, JoinPath(folder, pattern));
      if (!files.empty()) return files[0];
    }
  }
  return "";
}

std::vector<std::string> SearchRoots(Inquiry& inquiry) {
  std::vector<std::string> roots;
  for (const std::string& pattern : inquiry.InputList("roots")) {
    const std::vector<std::string> matches = inquiry.Matches("", pattern);
    if (matches.empty())
      inquiry.Warn(absl::StrCat(pattern, " is to be searched, but does not exist"));
    for (const std::string& match : matches) AddOnce(roots, match);
    if (matches.empty()) AddOnce(roots, pattern);
  }
  if (!roots.empty()) return roots;
  if (std::string conda = inquiry.PathIn("CONDA_PREFIX"); !conda.empty())
    roots = {std::move(conda)};
  if (!inquiry.host().Describe().IsWindows()) roots.insert(roots.end(), {"/usr", "/usr/local"});
  return roots;
}

std::optional<Detection> FindLibrary(Inquiry& inquiry, const Library& library) {
  std::vector<std::string> bases = inquiry.InputList("headers");
  if (!inquiry.named().empty()) {
    if (const std::string prefix = PrefixOf(inquiry.named()); !prefix.empty()) {
      bases.insert(bases.begin(), prefix);
    }
    bases.insert(bases.begin(), inquiry.named());
    std::optional<Detection> detection = FindAmong(inquiry, library, bases);
    // Other searches know this form of a prefix too, so it stays.
    if (detection && absl::EndsWith(JoinPath(inquiry.named(), ""), "-linux-gnu")) {
      detection->value = detection->facts["roots"] = inquiry.named();
    }
    if (detection) OfferLayout(inquiry, library, *detection);
    return detection;
  }
  const bool has_roots = !inquiry.Input("roots").empty();
  const std::vector<std::string> roots = SearchRoots(inquiry);
  if (has_roots) Append(bases, roots);
  if (const std::optional<Detection>& toolkit = inquiry.query().basis) {
    AddOnce(bases, toolkit->value);
    AddOnce(bases, inquiry.BasisFact("prefix"));
  }
  for (const std::string& root : roots) AddOnce(bases, root);
  if (!has_roots && inquiry.IsFolder("/usr/local/" + library.name)) {
    AddOnce(bases, "/usr/local/" + library.name);
  }
  if (const std::string programs = inquiry.PathIn("ProgramFiles"); !has_roots && !programs.empty())
    Append(bases,
           inquiry.Matches(programs,
                           absl::StrCat("NVIDIA/", absl::AsciiStrToUpper(library.name), "/v*")));
  std::optional<Detection> detection = FindAmong(inquiry, library, bases);
  if (!detection && !has_roots) {
    AddLoaderFolders(inquiry, absl::StrCat("lib", library.name, ".so"), bases);
    detection = FindAmong(inquiry, library, bases);
  }
  if (!detection) return std::nullopt;
  detection->how = "by its header";
  detection->facts["outside_roots"] = !Contains(roots, detection->value) ? "1" : "";
  OfferLayout(inquiry, library, *detection);
  return detection;
}

Detector CudaLibraryDetector(std::string name, std::string subject, std::string cmake_variable,
                             std::optional<Detection> (*find)(Inquiry&)) {
  Detector detector = {
      .name = std::move(name),
      .subject = std::move(subject),
      .basis = "cuda",
      .inputs = {"version", "roots", "headers"},
      .facts = {"version", "include", "library", "roots", "outside_roots", "version_apart",
                "with_lib"},
      .variables = {"CONDA_PREFIX"},
      .find = find,
  };
  if (!cmake_variable.empty()) detector.cmake = {{std::move(cmake_variable), "${value}"}};
  return detector;
}

}  // namespace tfconfig
