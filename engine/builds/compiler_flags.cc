#include "engine/builds/compiler_flags.h"

#include <array>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace tfconfig {
namespace {

using Compiler = Toolchain::Compiler;

bool IsLikeMsvc(const Toolchain& on) { return on.compiler != Compiler::kGccOrClang; }
bool IsLikeGcc(const Toolchain& on) { return !IsLikeMsvc(on); }
bool IsMsvc(const Toolchain& on) { return on.compiler == Compiler::kMsvc; }
bool IsApple(const Toolchain& on) { return on.os == "macos" || on.os == "ios"; }
bool IsNotApple(const Toolchain& on) { return !IsApple(on) && IsLikeGcc(on); }
bool IsNotWindows(const Toolchain& on) { return on.os != "windows"; }
bool IsNotX86(const Toolchain& on) { return IsLikeGcc(on) && !absl::StartsWith(on.cpu, "x86"); }
bool IsNotArm(const Toolchain& on) { return IsLikeGcc(on) && !absl::StartsWith(on.cpu, "arm"); }
bool LacksRt(const Toolchain& on) { return IsApple(on) || on.os == "android"; }
bool LacksPthread(const Toolchain& on) { return on.os == "android"; }
bool LacksRtLibrary(const Toolchain& on) { return LacksRt(on) || on.os == "windows"; }
bool LacksPthreadLibrary(const Toolchain& on) { return LacksPthread(on) || IsLikeMsvc(on); }

constexpr FlagLimit kFlagLimits[] = {
    {FlagRole::kCompile,
     "/W0 /W1 /W2 /W3 /W4 /Wall /WX /wd* /we* /EH* /std:* /O1 /O2 /Od /Ox /Zi /Z7 /Zc:* /MP /MD "
     "/MDd /MT /MTd /GR /GR- /GL /bigobj /utf-8 /arch:* /permissive- /fp:*",
     IsLikeGcc, "only MSVC and clang-cl take"},
    {FlagRole::kCompile, "!-Wall !-WX !-WX- !-WL !-W0 !-W1 !-W2 !-W3 !-W4 !-Wv:* -W*", IsMsvc,
     "MSVC refuses"},
    {FlagRole::kCompile, "-std=*", IsLikeMsvc, "MSVC and clang-cl ignore", false},
    {FlagRole::kCompile,
     "-msse* -mssse3 -mavx* -mfma -mf16c -mbmi* -maes -mpclmul -mpopcnt -mfpmath=sse -mamx* "
     "-mlzcnt -mrdrnd -mrtm -msha -mwaitpkg -mxsave "
     "-march=x86-64* -march=haswell -march=skylake* -march=core*",
     IsNotX86, "only compilers for x86 take"},
    {FlagRole::kCompile, "-mfpu=neon* -mfloat-abi=* -march=armv*", IsNotArm,
     "only compilers for Arm take"},
    {FlagRole::kLink, "-lrt", LacksRt, "that system lacks"},
    {FlagRole::kLink, "-lpthread", LacksPthread, "Android lacks"},
    {FlagRole::kLink, "-ldl", IsLikeMsvc, "only Unix has", false},
    {FlagRole::kLink, "-framework*", IsNotApple, "only Apple's linker takes"},
    {FlagRole::kLink,
     "-Wl,--gc-sections -Wl,--no-undefined -Wl,--version-script* -Wl,-z,* -Wl,--as-needed "
     "-Wl,--no-as-needed -Wl,--whole-archive -Wl,--exclude-libs* -Wl,-soname* -Wl,--start-group "
     "-Wl,--build-id* -Wl,-Bsymbolic*",
     IsApple, "Apple's linker refuses"},
    {FlagRole::kLink, "-lws2_32 ws2_32.lib -DEFAULTLIB:* /DEFAULTLIB:*", IsNotWindows,
     "only Windows has"},
    {FlagRole::kLibrary, "rt", LacksRtLibrary, "that system lacks"},
    {FlagRole::kLibrary, "pthread", LacksPthreadLibrary, "that toolchain lacks"},
    {FlagRole::kLibrary, "m dl", IsLikeMsvc, "only Unix has"},
    {FlagRole::kLibrary, "ws2_32 wsock32 iphlpapi winmm shlwapi advapi32 dbghelp", IsNotWindows,
     "only Windows has"},
};

struct FlagPattern {
  string_view text;
  bool is_start = false;
  const FlagLimit* limit = nullptr;
  bool is_exception = false;
};

// Most flags of a large tree have no limit, and their second character shows that.
size_t BucketOf(string_view flag) {
  return static_cast<unsigned char>(flag.size() > 1 ? flag[1] : 0);
}

}  // namespace

const FlagLimit* LimitOf(string_view flag, FlagRole role) {
  static const auto buckets = [] {
    std::array<std::vector<FlagPattern>, 256> all;
    for (const FlagLimit& limit : kFlagLimits) {
      for (string_view text : absl::StrSplit(limit.flags, ' ')) {
        const bool is_exception = absl::ConsumePrefix(&text, "!");
        const bool is_start = absl::ConsumeSuffix(&text, "*");
        all[BucketOf(text)].push_back({text, is_start, &limit, is_exception});
      }
    }
    return all;
  }();
  for (const FlagPattern& pattern : buckets[BucketOf(flag)]) {
    if (pattern.limit->role == role &&
        (pattern.is_start ? absl::StartsWith(flag, pattern.text) : flag == pattern.text))
      return pattern.is_exception ? nullptr : pattern.limit;
  }
  return nullptr;
}

}  // namespace tfconfig
