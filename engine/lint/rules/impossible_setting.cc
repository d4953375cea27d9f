// A test that can never hold: in Bazel of a value that nothing produces, and in CMake of a near
// miss of a variable or a value.
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/base/words.h"
#include "engine/builds/bazel/value_reader.h"
#include "engine/lint/cmake_slips.h"
#include "engine/lint/context.h"
#include "engine/lint/rc_options.h"

namespace tfconfig::lint {
namespace {

using Renames = std::span<const std::pair<string_view, string_view>>;

// What people write, with what the toolchains that come with Bazel say. Another toolchain may say
// anything, so a name that is not here is left alone.
constexpr std::pair<string_view, string_view> kWrongCompilers[] = {
    {"msvc", "msvc-cl"},      {"msvc_cl", "msvc-cl"},  {"cl", "msvc-cl"},    {"MSVC", "msvc-cl"},
    {"clang_cl", "clang-cl"}, {"clangcl", "clang-cl"}, {"clang++", "clang"}, {"Clang", "clang"},
    {"g++", "gcc"},           {"GCC", "gcc"},          {"gnu", "gcc"},       {"GNU", "gcc"},
    {"mingw", "mingw-gcc"}};
constexpr std::pair<string_view, string_view> kWrongCpus[] = {
    {"x64_windows_msvc", "x64_windows"}, {"x64-windows", "x64_windows"},
    {"x86_64_windows", "x64_windows"},   {"windows_x64", "x64_windows"},
    {"arm64_v8a", "arm64-v8a"},          {"armeabi_v7a", "armeabi-v7a"},
    {"darwin-arm64", "darwin_arm64"},    {"darwin_aarch64", "darwin_arm64"},
    {"darwin-x86_64", "darwin_x86_64"}};

class SettingJudge {
 public:
  explicit SettingJudge(Context& context) : context_(context) {}

  void Run() {
    std::vector<const bazel::Target*> settings;
    for (const bazel::Package* package : context_.loaded.packages()) {
      if (!package->filled.empty() || package->is_in_download) continue;
      for (const std::string& name : package->config_names) {
        const bazel::Target& target = *package->targets.at(name);
        if (target.kind != bazel::Target::Kind::kConfigSetting ||
            !context_.loaded.Owns(target.at.file))
          continue;
        settings.push_back(&target);
        for (const auto& test : target.values) tested_.insert(test);
        for (const auto& [flag, value] : target.flag_values) {
          if (flag.ends_with(":compiler") && flag.starts_with("@"))
            tested_.emplace("compiler", value);
        }
      }
    }
    for (const RcLine& line : context_.rc.lines()) {
      for (const RcOption& option : OptionsOf(line)) {
        if (option.value)
          passed_.try_emplace({std::string(option.name), std::string(*option.value)}, option.at);
      }
    }
    for (const bazel::Target* setting : settings) Check(*setting);
  }

 private:
  using Test = std::pair<std::string, std::string>;

  void Check(const bazel::Target& setting) {
    for (const auto& [flag, value] : setting.flag_values) {
      if (flag.ends_with(":compiler") && flag.starts_with("@"))
        CheckName(setting, {"compiler", value}, kWrongCompilers);
    }
    for (const Test& test : setting.values) {
      if (test.first == "compiler") CheckName(setting, test, kWrongCompilers);
      if (test.first == "cpu") CheckName(setting, test, kWrongCpus);
      if (test.first == "define") CheckDefine(setting, test.second);
      if (test.first == "crosstool_top" && test.second.starts_with("@platforms//")) {
        Report(setting, test.second,
               absl::StrCat("--crosstool_top is never the constraint ", test.second),
               "put it in constraint_values");
      }
      if (test.first == "compilation_mode" && !context_.options.Native(test.first, test.second)) {
        Report(setting, test.second,
               absl::StrCat("there is no compilation mode '", test.second, "'"),
               "the modes are fastbuild, dbg and opt");
      }
    }
  }

  static Span PlaceOfValue(const bazel::Target& setting, const std::string& value) {
    for (const Span& call : {setting.at, setting.caller}) {
      const size_t at = TextOf(call).rfind(absl::StrCat("\"", value, "\""));
      if (at != string_view::npos)
        return {call.file, call.begin + at, call.begin + at + value.size() + 2};
    }
    return setting.caller;
  }

  Finding& Report(const bazel::Target& setting, const std::string& value,
                  const std::string& message, std::string help) {
    const bazel::PackageSet::Declared& declared = *context_.loaded.FindDeclared(setting.label_hash);
    return context_.Report(
        Severity::kWarning, PlaceOfValue(setting, value),
        absl::StrCat(declared.package->LabelOf(declared.name), " never matches: ", message),
        std::move(help));
  }

  // A setting for the right name beside it shows that this one is for another or an older
  // toolchain.
  void CheckName(const bazel::Target& setting, const Test& test, Renames renames) {
    const auto rename =
        std::ranges::find(renames, test.second, &std::pair<string_view, string_view>::first);
    if (rename == renames.end() || passed_.contains(test)) return;
    const std::string meant(rename->second);
    const auto declares_it = [&](const bazel::LoadedFile* file) {
      return absl::StrContains(file->source->text(),
                               absl::StrCat(test.first, " = \"", test.second, "\""));
    };
    if (tested_.contains({test.first, meant}) ||
        std::ranges::any_of(context_.loaded.files(), declares_it))
      return;
    Finding& finding = Report(setting, test.second,
                              absl::StrCat("no toolchain of Bazel's or of the workspace has the ",
                                           test.first, " '", test.second, "'"),
                              absl::StrCat("its name is '", meant, "'"));
    AddCure(finding, PlaceOfValue(setting, test.second), test.second, meant);
  }

  // An rc file sets a define that nothing tests, and this tests one that nothing sets.
  void CheckDefine(const bazel::Target& setting, const std::string& define) {
    if (passed_.contains({"define", define})) return;
    const std::pair<string_view, string_view> wanted =
        absl::StrSplit(define, absl::MaxSplits('=', 1));
    for (auto entry = passed_.lower_bound({"define", ""});
         entry != passed_.end() && entry->first.first == "define"; ++entry) {
      const std::string& given = entry->first.second;
      const std::pair<string_view, string_view> has =
          absl::StrSplit(given, absl::MaxSplits('=', 1));
      const std::optional<bool> truth = cmake::AsConstant(wanted.second);
      const bool is_alike =
          has.first == wanted.first
              ? (truth && truth == cmake::AsConstant(has.second)) ||
                    NearMiss(wanted.second, {std::string(has.second)})
              : has.second == wanted.second && NearMiss(wanted.first, {std::string(has.first)});
      const auto passes_it = [&](const std::string& command) {
        return absl::StrContains(command, define);
      };
      if (!is_alike || tested_.contains(entry->first) ||
          std::ranges::any_of(context_.mentions.commands, passes_it))
        continue;
      Finding& finding =
          Report(setting, define, absl::StrCat("nothing sets ", define),
                 absl::StrCat("the rc file sets ", given,
                              ", which nothing tests, and Bazel compares them as text"));
      return AddNote(finding, entry->second, "it is set here");
    }
  }

  Context& context_;
  std::set<Test> tested_;
  std::map<Test, Span> passed_;
};

void CheckImpossibleSetting(Context& context) {
  SettingJudge(context).Run();
  ForEachCmakeBuild(context, [&](CmakeBuild& build) { ReportCmakeSlips(context, build); });
}

}  // namespace

extern const LintRule kImpossibleSetting{"impossible-setting", "A test can never hold",
                                         "Mend the name or the value that it tests.",
                                         CheckImpossibleSetting};

}  // namespace tfconfig::lint
