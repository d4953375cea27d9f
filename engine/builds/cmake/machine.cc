#include "engine/builds/cmake/machine.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/builds/cmake/pattern.h"

namespace tfconfig::cmake {
namespace {

constexpr string_view kOfProcessor[] = {"CMAKE_SYSTEM_PROCESSOR", "CMAKE_SIZEOF_VOID_P",
                                        "ANDROID_ABI", "CMAKE_ANDROID_ARCH_ABI"};

std::map<std::string, std::string> VariablesOn(const PlatformTable& table, Platform platform) {
  std::map<std::string, std::string> values = {
      {"CMAKE_SYSTEM_NAME", UnknownText(kOtherSystem)},
      {"CMAKE_SYSTEM_PROCESSOR", "Other"},
      {"CMAKE_SIZEOF_VOID_P", table.Has32Bits(platform) ? "4" : "8"},
      {"UNIX", "1"}};
  const auto row = std::ranges::find(table.rows, platform, &PlatformRow::platform);
  if (row == table.rows.end()) return values;
  const PlatformPart& system = table.systems[platform.os];
  const PlatformPart& cpu = table.cpus[platform.cpu];
  if (!system.cmake_names.empty()) values["CMAKE_SYSTEM_NAME"] = system.cmake_names[0];
  values["CMAKE_SYSTEM_PROCESSOR"] = cpu.name;
  for (const auto* variables :
       {&system.cmake_variables, &cpu.cmake_variables, &row->cmake_variables}) {
    for (const auto& [name, text] : *variables)
      values[name] = absl::StrReplaceAll(text, {{"{cpu}", cpu.name}});
  }
  std::erase_if(values, [](const auto& entry) { return entry.second.empty(); });
  return values;
}

Fact OnUnlisted(const PlatformTable& table, Diagram& diagram) {
  return diagram.On(PlatformsWhere(table, [](Platform row) { return row == Platform(); }));
}

}  // namespace

Machine::Machine(const PlatformTable& table, Diagram& diagram, Fact in_subproject)
    : is_subproject(in_subproject),
      is_kin(diagram.Basic("the system is one such as WindowsStore or tvOS")) {
  const auto on = [&](string_view compiler) {
    return diagram.On(PlatformsWhere(table, [&](Platform platform) {
      return table.SystemOf(platform).cmake_compiler == compiler;
    }));
  };
  const auto unknown = [&](const char* what) { return diagram.Basic(what); };
  const Fact is_other = unknown("the compiler is a rare one");
  has_clang = unknown("the compiler is Clang");
  has_gcc = unknown("the compiler is GCC");
  const Fact is_clang = (!is_other) & has_clang;
  const Fact is_gcc = (!is_other) & (!is_clang) & (on("GNU") | has_gcc);
  const Fact is_usual = !(is_other | is_clang | is_gcc);
  const Fact imitates_msvc = on("MSVC") & !unknown("the compiler takes GCC's options");
  is_like_msvc = (is_usual & on("MSVC")) | ((is_other | is_clang) & imitates_msvc);
  compilers = {{"gcc", is_gcc},
               {"msvc", is_usual & on("MSVC")},
               {"apple_clang", is_usual & on("AppleClang")},
               {"clang_cl", is_clang & imitates_msvc},
               {"clang", (is_clang & !imitates_msvc) | (is_usual & on("Clang"))}};
  for (const char* name : {"CYGWIN", "EMSCRIPTEN", "MSYS", "QNX", "QNXNTO", "HAIKU"})
    by_variable[name] = OnUnlisted(table, diagram) & unknown(name);
  by_variable["UNIX"] = OnUnlisted(table, diagram).Choose(!unknown(kIsBare), !on("MSVC"));
  by_variable["WINCE"] = on("MSVC") & is_kin & unknown("WINCE");
  by_variable["MINGW"] = on("MSVC") & (is_gcc | ((!is_like_msvc) & unknown("MINGW")));
}

Fact Machine::IsOfFamily(string_view family) const {
  if (family == "clang_cl") return is_like_msvc & !compilers.at("msvc");
  if (family == "clang") return compilers.at("clang") | compilers.at("apple_clang");
  const auto found = compilers.find(family);
  return found == compilers.end() ? Fact() : found->second;
}

Fact Machine::IsAtLeast(const std::vector<std::pair<std::string, std::string>>& versions,
                        Diagram& diagram) const {
  Fact is_older;
  for (const auto& [family, version] : versions) {
    is_older |= compilers.at(family) &
                diagram.Unknown(QuestionOf(UnknownText(kCompilerVersion), "VERSION_LESS", version),
                                std::string(kCompilerVersion));
  }
  return !is_older;
}

void SetPlatformVariables(const PlatformTable& table, const Machine& machine, bool is_wary,
                          Diagram& diagram, Variables& variables) {
  for (const auto& [name, holds] : machine.by_variable) variables.Set(name, {{holds, "1"}});
  std::map<std::string, std::map<std::string, PlatformSet>> where;
  for (size_t bit = 0; bit < kPlatformBits; ++bit) {
    for (const auto& [name, text] : VariablesOn(table, PlatformAt(table, bit)))
      where[name][text] |= PlatformSet{1} << bit;
  }
  for (const auto& [name, texts] : where) {
    Items value;
    for (const auto& [text, platforms] : texts) value.push_back({diagram.On(platforms), text});
    variables.Set(name, is_wary && Contains(kOfProcessor, name) ? Plain(UnknownText(name)) : value);
  }
  const auto set_where = [&](Fact condition, const std::string& name, const Items& value) {
    variables.Assign(name, SetTo(value), variables.level(), condition);
  };
  set_where(OnUnlisted(table, diagram), "UNIX", {{machine.by_variable.at("UNIX"), "1"}});
  for (const auto& [system, names] : kKin) {
    const Fact is_there = machine.is_kin & diagram.On(PlatformsNamed(table, system));
    set_where(is_there, "CMAKE_SYSTEM_NAME", Plain(std::string(names.substr(0, names.find(' ')))));
    set_where(is_there, "IOS", {});
  }
  if (!is_wary) {
    for (const char* unset : {"CMAKE_OSX_ARCHITECTURES", "CMAKE_GENERATOR_PLATFORM"})
      variables.Set(unset, {});
    return;
  }
  set_where(OnUnlisted(table, diagram), "BSD", Plain(UnknownText("BSD")));
}

void SetCompilerVariables(string_view language, const Machine& machine, Variables& variables) {
  const auto is = [&](string_view family) { return machine.compilers.find(family)->second; };
  const auto set = [&](string_view pattern, const Items& value) {
    variables.Set(absl::StrReplaceAll(pattern, {{"*", language}}), value);
  };
  const Fact is_clang = is("clang") | is("clang_cl");
  set("CMAKE_*_COMPILER_ID",
      {{is("msvc"), "MSVC"},
       {is("apple_clang"), "AppleClang"},
       {is("gcc"), "GNU"},
       {is_clang, "Clang"},
       {!(is("msvc") | is("apple_clang") | is("gcc") | is_clang), UnknownText(kOtherCompilerId)}});
  set("CMAKE_*_COMPILER_VERSION", Plain(UnknownText(kCompilerVersion)));
  set(language == "C" ? "CMAKE_COMPILER_IS_GNUCC" : "CMAKE_COMPILER_IS_GNUCXX", {{is("gcc"), "1"}});
  set("MSVC", {{machine.is_like_msvc, "1"}});
}

std::string QuestionOf(string_view left, string_view test, string_view right) {
  return absl::StrCat(left, " ", test, " ", right);
}

std::optional<bool> CompareOther(const std::string& left, string_view test,
                                 const std::string& right, Budget& budget) {
  const bool is_system = left == UnknownText(kOtherSystem);
  if (!IsKnown(right) || !(is_system || left == UnknownText(kOtherCompilerId))) return std::nullopt;
  if (test == "STREQUAL") {
    const std::vector<string_view> usual =
        absl::StrSplit(is_system ? kUsualSystems : kUsualCompilerIds, ' ');
    return Contains(usual, right) ? std::optional(false) : std::nullopt;
  }
  if (test != "MATCHES") return std::nullopt;
  for (const string_view name :
       absl::StrSplit(is_system ? kOtherSystems : kOtherCompilerIds, ' ')) {
    if (Matches(std::string(name), right, budget) != false) return std::nullopt;
  }
  return false;
}

}  // namespace tfconfig::cmake
