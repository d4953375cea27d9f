// The compute capabilities to build for: the user's, else those of the GPUs here, else the default.
#include <set>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "engine/catalogue/capability.h"
#include "engine/configure/detectors/inquiry.h"
#include "engine/host/programs.h"

namespace tfconfig {
namespace {

constexpr int kCandidatesUpTo = 200;

std::vector<Capability> CapabilitiesPrinted(const std::string& output) {
  const std::vector<std::string> words = absl::StrSplit(output, absl::ByAnyChar(" \t\r\n"));
  return CapabilitiesIn(absl::StrJoin(words, ","));
}

std::string Listed(const std::vector<Capability>& capabilities) {
  return absl::StrJoin(capabilities, ",",
                       [](std::string* out, const Capability& item) { out->append(item.text); });
}

// What the compiler takes. Knows nothing if there is neither a toolkit nor a version.
class Compiler {
 public:
  explicit Compiler(Inquiry& inquiry)
      : clang_(inquiry.Input("clang")), suffixes_(inquiry.InputList("suffixes")) {
    const std::string nvcc = inquiry.BasisFact("nvcc");
    version_ = nvcc.empty() ? inquiry.Input("version") : inquiry.BasisFact("version");
    if (version_.empty()) version_ = inquiry.Input("usual_version");
    // Old releases of nvcc have no such option.
    if (!nvcc.empty() && CompareVersions(version_, "11.1") >= 0) {
      for (const Capability& listed :
           CapabilitiesPrinted(inquiry.Output({{nvcc, "--list-gpu-code"}}).value_or(""))) {
        if (!listed.has_ptx) numbers_.insert(listed.number);
      }
    }
    if (version_.empty() || !numbers_.empty()) return;
    for (int number = 0; number < kCandidatesUpTo; ++number) {
      if (const Capability one{.number = number}; IsPlausible(one) && IsSupported(one, version_)) {
        numbers_.insert(number);
      }
    }
  }

  bool is_known() const { return !numbers_.empty(); }
  std::string Oldest() const { return Capability{.number = *numbers_.begin()}.Dotted(); }

  // Takes those out that cannot be built for, and says why. Empty if there are none.
  std::string Reject(std::vector<Capability>& capabilities) const {
    std::vector<std::string> causes;
    std::erase_if(capabilities, [&](const Capability& one) {
      std::string cause = ObjectionTo(one);
      if (cause.empty()) return false;
      causes.push_back(std::move(cause));
      return true;
    });
    return absl::StrJoin(causes, "; ");
  }

 private:
  std::string ObjectionTo(const Capability& one) const {
    if (is_known() && !numbers_.contains(one.number)) {
      return absl::StrCat("CUDA ", version_, " does not compile for ", one.text, ": it knows ",
                          Oldest(), " to ", Capability{.number = *numbers_.rbegin()}.Dotted());
    }
    if (is_known() && !HasSuffixOf(one, version_))
      return absl::StrCat("CUDA ", version_, " does not know the suffix of ", one.text);
    if (!one.suffix.empty() && !suffixes_.empty() && !Contains(suffixes_, one.suffix))
      return absl::StrCat("the build's rules do not take the suffix of ", one.text);
    if (const string_view first = FirstClangFor(one); IsVersion(clang_) && IsOlder(clang_, first)) {
      return absl::StrCat("Clang ", clang_, " does not compile for ", one.text,
                          ": that takes Clang ", first, ", or nvcc");
    }
    return "";
  }

  std::string clang_;  // Empty if nvcc compiles.
  std::vector<std::string> suffixes_;
  std::string version_;
  std::set<int> numbers_;
};

Detection OfGpus(Inquiry& inquiry) {
  std::string printed;
  std::string how = "by nvidia-smi";
  for (const Candidate& smi : inquiry.OnPath("nvidia-smi")) {
    printed = inquiry.Output({{smi.path, "--query-gpu=compute_cap", "--format=csv,noheader"}})
                  .value_or("");
  }
  // Drivers from before 2022 do not know that query.
  const std::optional<std::string> demo =
      printed.empty() && inquiry.query().basis
          ? ProgramAt(inquiry.host(),
                      JoinPath(inquiry.query().basis->value, "extras/demo_suite/deviceQuery"))
          : std::nullopt;
  if (demo) {
    how = "by deviceQuery";
    const std::string report = inquiry.Output({{*demo}}).value_or("");
    for (const string_view line : absl::StrSplit(report, '\n')) {
      absl::StrAppend(&printed, VersionAfter(line, "Major/Minor version number:"), " ");
    }
  }
  std::map<int, Capability> distinct;
  for (const Capability& one : CapabilitiesPrinted(printed)) distinct[one.number] = one;
  std::vector<Capability> capabilities;
  for (const auto& [number, one] : distinct) {
    if (IsPlausible(one)) capabilities.push_back(one);
  }
  return {Listed(capabilities), how};
}

std::optional<Detection> FindCapabilities(Inquiry& inquiry) {
  const Compiler compiler(inquiry);
  Facts checked = {{"checked", compiler.is_known() ? "1" : ""}};
  if (!inquiry.named().empty()) {
    std::vector<Capability> named = CapabilitiesIn(inquiry.named());
    const std::string rejection = compiler.Reject(named);
    if (!rejection.empty()) return inquiry.Miss("", rejection);
    return Detection{inquiry.named(), "", checked};
  }

  const Detection gpus = OfGpus(inquiry);
  std::vector<Capability> capabilities = CapabilitiesIn(gpus.value);
  if (const std::string rejection = compiler.Reject(capabilities); !rejection.empty()) {
    inquiry.Warn(absl::StrCat("a GPU here is left out, as ", rejection));
  }
  if (!capabilities.empty()) {
    checked["from_gpu"] = "1";
    return Detection{Listed(capabilities), gpus.how, checked};
  }

  capabilities = CapabilitiesIn(inquiry.query().preferred);
  const bool is_trimmed = !compiler.Reject(capabilities).empty();
  if (!capabilities.empty()) {
    return Detection{Listed(capabilities),
                     is_trimmed ? "by keeping those defaults that the compiler has" : "", checked};
  }
  if (!compiler.is_known()) return std::nullopt;
  return Detection{compiler.Oldest(), "as the oldest that the compiler has", checked};
}

}  // namespace

extern const Detector kCudaCapabilities = {
    .name = "cuda_capabilities",
    .subject = "the CUDA compute capabilities",
    .type = SettingType::kCapabilities,
    .basis = "cuda",
    .inputs = {"version", "usual_version", "clang", "suffixes"},
    .facts = {"checked", "from_gpu"},
    .cmake = {{"CMAKE_CUDA_ARCHITECTURES", "${value.cmake}"}},
    .find = FindCapabilities,
};

}  // namespace tfconfig
