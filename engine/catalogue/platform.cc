#include "engine/catalogue/platform.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace tfconfig {
namespace {

constexpr string_view kOtherName = "other";

std::string Normalised(string_view name) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(name), {{"-", "_"}});
}

std::string PartName(const std::vector<PlatformPart>& parts, int index) {
  return index == Platform::kOther ? std::string(kOtherName) : parts[index].name;
}

std::optional<int> FindPartOrOther(const std::vector<PlatformPart>& parts, string_view name) {
  return name == kOtherName ? Platform::kOther : FindPart(parts, name);
}

}  // namespace

std::vector<std::string> PlatformPart::ConstraintsIn(BazelVersion version) const {
  std::vector<std::string> known = constraints;
  if (version.major_number < 7 && known.size() > 1) std::erase(known, "@platforms//cpu:ppc64le");
  return known;
}

std::vector<std::string> PlatformRow::CpuFlagValues() const {
  std::vector<std::string> values;
  for (string_view flag : bazel_flags) {
    if (absl::ConsumePrefix(&flag, "--cpu=")) values.emplace_back(flag);
  }
  Append(values, bazel_cpus);
  return values;
}

std::optional<int> FindPart(const std::vector<PlatformPart>& parts, string_view name) {
  for (int i = 0; i < std::ssize(parts); ++i) {
    if (parts[i].name == name || Contains(parts[i].aliases, name)) return i;
  }
  return std::nullopt;
}

std::string PlatformTable::NameOf(Platform platform) const {
  return absl::StrCat(OsName(platform), "_", PartName(cpus, platform.cpu));
}

const PlatformPart& PlatformTable::SystemOf(Platform platform) const {
  static const PlatformPart other{std::string(kOtherName)};
  return platform.os == Platform::kOther ? other : systems[platform.os];
}

std::string PlatformTable::OsName(Platform platform) const { return SystemOf(platform).name; }

std::vector<std::string> PlatformTable::Names() const {
  std::vector<std::string> names = Mapped(systems, &PlatformPart::name);
  Append(names, Mapped(cpus, &PlatformPart::name));
  for (const PlatformRow& row : rows) names.push_back(row.name);
  return names;
}

Platform PlatformTable::OfMachine(const Machine& machine) const {
  return {FindPart(systems, Normalised(machine.system)).value_or(Platform::kOther),
          FindPart(cpus, Normalised(machine.processor)).value_or(Platform::kOther)};
}

std::optional<Platform> PlatformTable::FindPair(string_view name) const {
  for (size_t cut = name.find('_'); cut != string_view::npos; cut = name.find('_', cut + 1)) {
    const std::optional<int> os = FindPartOrOther(systems, name.substr(0, cut));
    const std::optional<int> cpu = FindPartOrOther(cpus, name.substr(cut + 1));
    if (os && cpu) return Platform{*os, *cpu};
  }
  return std::nullopt;
}

std::optional<Platform> PlatformTable::Find(string_view name, Platform host) const {
  const std::string word = Normalised(name);
  if (const std::optional<int> os = FindPart(systems, word)) {
    if (*os == host.os) return host;
    for (const PlatformRow& row : rows) {
      if (row.platform.os == *os) return row.platform;
    }
    return Platform{*os, Platform::kOther};
  }
  if (const std::optional<Platform> pair = FindPair(word)) return pair;
  // --cpu=x86_64 means Android, which nobody who types --platform=x86_64 does.
  if (FindPart(cpus, word)) return std::nullopt;
  for (const PlatformRow& row : rows) {
    for (const std::string& value : row.CpuFlagValues()) {
      if (Normalised(value) == word) return row.platform;
    }
  }
  return std::nullopt;
}

}  // namespace tfconfig
