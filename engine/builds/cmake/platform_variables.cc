#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "engine/builds/cmake/variables.h"

namespace tfconfig::cmake {
namespace {

constexpr char kUnlisted[] = "Other";

std::map<std::string, std::string> VariablesOn(const PlatformTable& table, Platform platform) {
  std::map<std::string, std::string> values = {
      {"CMAKE_SYSTEM_NAME", kUnlisted},
      {"CMAKE_SYSTEM_PROCESSOR", kUnlisted},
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

// Each platform has its usual compiler, unless an unknown says otherwise.
void SetCompilerVariables(const PlatformTable& table, Diagram& diagram, Variables& variables) {
  const auto on = [&](string_view compiler) {
    return diagram.On(PlatformsWhere(table, [&](Platform platform) {
      return table.SystemOf(platform).cmake_compiler == compiler;
    }));
  };
  const Fact is_clang = diagram.Unknown("clang", "the compiler");
  const Fact is_gcc = (!is_clang) & (on("GNU") | diagram.Unknown("gcc", "the compiler"));
  const Fact is_msvc = on("MSVC") & !is_clang & !is_gcc;
  const Fact is_apple = on("AppleClang") & !is_clang & !is_gcc;
  for (const char* language : {"C", "CXX"}) {
    variables.Set(absl::StrCat("CMAKE_", language, "_COMPILER_ID"),
                  {{is_msvc, "MSVC"},
                   {is_apple, "AppleClang"},
                   {is_gcc, "GNU"},
                   {!(is_msvc | is_apple | is_gcc), "Clang"}});
  }
  variables.Set("MSVC", {{is_msvc, "1"}});
  variables.Set("MINGW", {{on("MSVC") & is_gcc, "1"}});
}

}  // namespace

void SetPlatformVariables(const PlatformTable& table, Diagram& diagram, Variables& variables) {
  std::map<std::string, std::map<std::string, PlatformSet>> where;
  for (size_t bit = 0; bit < kPlatformBits; ++bit) {
    for (const auto& [name, text] : VariablesOn(table, PlatformAt(table, bit)))
      where[name][text] |= PlatformSet{1} << bit;
  }
  for (const auto& [name, texts] : where) {
    Items value;
    for (const auto& [text, platforms] : texts) value.push_back({diagram.On(platforms), text});
    variables.Set(name, value);
  }
  for (const char* unset : {"CYGWIN", "EMSCRIPTEN", "MSYS", "QNX", "WINCE", "CMAKE_MODULE_PATH",
                            "CMAKE_OSX_ARCHITECTURES", "CMAKE_GENERATOR_PLATFORM"})
    variables.Set(unset, {});
  SetCompilerVariables(table, diagram, variables);
}

}  // namespace tfconfig::cmake
