#include "engine/builds/cmake/platform_variables.h"

#include <map>

#include "absl/strings/str_cat.h"

namespace tfconfig::cmake {
namespace {

constexpr char kUnlisted[] = "Other";

// As `uname -m` or Windows gives it.
std::string ProcessorOf(const std::string& os, const std::string& cpu) {
  if (cpu == "x86_64") return os == "windows" ? "AMD64" : (os == "freebsd" ? "amd64" : cpu);
  if (cpu == "arm64" && os == "windows") return "ARM64";
  if (cpu == "arm64") return os == "macos" || os == "ios" ? cpu : "aarch64";
  if (cpu == "arm") return os == "android" ? "armv7-a" : "armv7l";
  return cpu == "x86" ? "i686" : cpu;
}

std::string AndroidAbiOf(const std::string& cpu) {
  if (cpu == "arm64") return "arm64-v8a";
  return cpu == "arm" ? "armeabi-v7a" : cpu;
}

std::map<std::string, std::string> VariablesOn(const PlatformTable& table, Platform platform) {
  if (platform.os == Platform::kOther || platform.cpu == Platform::kOther) {
    return {{"CMAKE_SYSTEM_NAME", kUnlisted},
            {"CMAKE_SYSTEM_PROCESSOR", kUnlisted},
            {"CMAKE_SIZEOF_VOID_P", "8"},
            {"UNIX", "1"}};
  }
  const PlatformPart& system = table.systems[platform.os];
  const std::string& os = system.name;
  const std::string& cpu = table.cpus[platform.cpu].name;
  std::map<std::string, std::string> values = {
      {"CMAKE_SYSTEM_NAME", system.cmake_names.empty() ? kUnlisted : system.cmake_names[0]},
      {"CMAKE_SYSTEM_PROCESSOR", ProcessorOf(os, cpu)},
      {"CMAKE_SIZEOF_VOID_P", cpu == "arm" || cpu == "x86" ? "4" : "8"},
      {os == "windows" ? "WIN32" : "UNIX", "1"}};
  if (os == "macos" || os == "ios") values["APPLE"] = "1";
  if (os == "ios") values["IOS"] = "1";
  if (os == "linux") values["LINUX"] = "1";
  if (os == "freebsd") values["BSD"] = "FreeBSD";
  if (os == "android") {
    values["ANDROID"] = "1";
    values["ANDROID_ABI"] = values["CMAKE_ANDROID_ARCH_ABI"] = AndroidAbiOf(cpu);
  }
  return values;
}

// Each platform has its usual compiler, unless an unknown says otherwise.
void SetCompilerVariables(const PlatformTable& table, Diagram& diagram, Variables& variables) {
  const auto on = [&](string_view os) { return diagram.On(PlatformsNamed(table, os)); };
  const Fact is_clang = diagram.Unknown("clang", "the compiler");
  const Fact is_mingw = on("windows") & !is_clang & diagram.Unknown("mingw", "the compiler");
  const Fact is_msvc = on("windows") & !is_clang & !is_mingw;
  const Fact is_apple = (on("macos") | on("ios")) & !is_clang;
  const Fact is_gcc = !(is_clang | is_msvc | is_apple | on("android") | on("freebsd"));
  for (const char* language : {"C", "CXX"}) {
    variables.Set(absl::StrCat("CMAKE_", language, "_COMPILER_ID"),
                  {{is_msvc, "MSVC"},
                   {is_apple, "AppleClang"},
                   {is_gcc, "GNU"},
                   {!(is_msvc | is_apple | is_gcc), "Clang"}});
  }
  variables.Set("MSVC", {{is_msvc, "1"}});
  variables.Set("MINGW", {{is_mingw, "1"}});
}

}  // namespace

void SetPlatformVariables(const PlatformTable& table, Diagram& diagram, Variables& variables) {
  std::map<std::string, std::map<std::string, PlatformSet>> where;
  for (size_t bit = 0; bit < kPlatformBits; ++bit) {
    for (const auto& [name, text] : VariablesOn(table, PlatformAt(table, bit)))
      where[name][text] |= PlatformSet{1} << bit;
  }
  for (const auto& [name, texts] : where) {
    Value value;
    for (const auto& [text, platforms] : texts) value.push_back({diagram.On(platforms), text});
    variables.Set(name, value);
  }
  for (const char* unset : {"CYGWIN", "EMSCRIPTEN", "MSYS", "QNX", "WINCE", "CMAKE_MODULE_PATH",
                            "CMAKE_OSX_ARCHITECTURES", "CMAKE_GENERATOR_PLATFORM"})
    variables.Set(unset, {});
  SetCompilerVariables(table, diagram, variables);
}

}  // namespace tfconfig::cmake
