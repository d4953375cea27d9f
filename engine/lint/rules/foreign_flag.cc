// A compile or link flag that the compiler, the system or the CPU of an offered platform cannot
// take.
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "engine/builds/platform_sets.h"
#include "engine/lint/context.h"
#include "engine/lint/rc_options.h"

namespace tfconfig::lint {
namespace {

using Compiler = Toolchain::Compiler;

constexpr char kGuardTheFlag[] = "give it only to the platforms or the compilers that take it";

// Where a project passes such flags to every platform in more places, it does not build those
// targets there.
constexpr size_t kMostOversights = 3;

std::optional<Toolchain> ToolchainOf(const PlatformTable& table, Platform row, Compiler compiler) {
  if (row.os == Platform::kOther || row.cpu == Platform::kOther) return std::nullopt;
  return Toolchain{table.systems[row.os].name, table.cpus[row.cpu].name, compiler};
}

struct OfferedBuild {
  const bazel::BuildPlatform* platform;
  Toolchain toolchain;
  std::vector<std::string> command_line;
};

// On Windows it is not known which compiler a toolchain of the project's own has.
std::optional<Compiler> CompilerOf(string_view os, const std::vector<std::string>& command_line) {
  if (os != "windows") return Compiler::kGccOrClang;
  std::optional<Compiler> compiler = Compiler::kMsvc;
  for (const std::string& flag : command_line) {
    if (absl::StrContains(flag, "clang-cl") || absl::StrContains(flag, "clang_cl"))
      return Compiler::kClangCl;
    if (absl::StrContains(flag, "mingw") || absl::StrContains(flag, "msys") ||
        flag.starts_with("--crosstool_top") || flag.starts_with("--extra_toolchains"))
      compiler.reset();
  }
  return compiler;
}

std::vector<OfferedBuild> OfferedBuilds(const Context& context) {
  std::vector<OfferedBuild> builds;
  for (const bazel::BuildPlatform& platform : context.builds.platforms()) {
    if (!platform.is_offered()) continue;
    const PlatformPart& system = context.table.SystemOf(platform.row);
    std::vector<std::string> command_line =
        context.configs.CommandLine(system.built_on, platform.flags);
    const std::optional<Compiler> compiler = CompilerOf(system.name, command_line);
    if (const auto toolchain =
            compiler ? ToolchainOf(context.table, platform.row, *compiler) : std::nullopt)
      builds.push_back({&platform, *toolchain, std::move(command_line)});
  }
  return builds;
}

// MSVC only warns of -std=c++17, which does no harm beside /std:c++17.
bool IsMadeUpFor(string_view flag, const std::vector<std::string>& command_line) {
  return absl::StartsWith(flag, "-std=") &&
         std::ranges::any_of(command_line, [&](const std::string& other) {
           const size_t at = other.find("std:c");
           if (at == std::string::npos) return false;
           return other.ends_with("latest") ||
                  other.substr(other.size() - 2) >= flag.substr(flag.size() - 2) ||
                  !absl::ascii_isdigit(flag.back()) || flag[flag.size() - 2] == '9';
         });
}

void CheckRcFlag(Context& context, const std::vector<OfferedBuild>& builds, const RcLine& line,
                 const RcOption& option, string_view flag) {
  const FlagLimit* limit =
      LimitOf(flag, option.name == "linkopt" ? FlagRole::kLink : FlagRole::kCompile);
  if (limit == nullptr) return;
  for (const OfferedBuild& build : builds) {
    const bool applies =
        line.config.empty() || Contains(build.command_line, absl::StrCat("--config=", line.config));
    // A config that is built on another host takes that host's lines too.
    if (!applies || !limit->rejects(build.toolchain) || IsMadeUpFor(flag, build.command_line))
      continue;
    Witness witness{Severity::kWarning, build.platform->name, build.platform->row,
                    build.platform->flags};
    Finding& finding = context.Report(
        Severity::kWarning, option.at,
        absl::StrCat(flag, ", which ", limit->whose, ", is passed ", witness.Describe()),
        "move it to the configs of the platforms that take it");
    finding.subject = std::string(flag);
    return AddWitness(finding, witness);
  }
}

void CheckRcFlags(Context& context, const std::vector<OfferedBuild>& builds) {
  constexpr string_view kOptions[] = {"copt", "cxxopt", "conlyopt", "linkopt", "per_file_copt"};
  for (const RcLine& line : context.rc.lines()) {
    if (line.command != "build" && line.command != "common") continue;
    for (const RcOption& option : OptionsOf(line)) {
      if (!option.value || !Contains(kOptions, option.name)) continue;
      if (option.name != "per_file_copt") {
        CheckRcFlag(context, builds, line, option, *option.value);
        continue;
      }
      // Those files need not be compiled on every platform.
      if (absl::StrContains(*option.value, "external")) continue;
      for (const string_view flag :
           absl::StrSplit(option.value->substr(option.value->find('@') + 1), ','))
        CheckRcFlag(context, builds, line, option, flag);
    }
  }
}

struct FlagUse {
  const bazel::Package* package;
  const bazel::OddValue* value;
  Formula is_rejected;
  bool is_meant = false;  // The key of its branch is for such a platform alone.
};

// Empty unless an offered platform rejects it and takes its branch.
std::optional<FlagUse> JudgeFlag(Context& context, const std::vector<OfferedBuild>& builds,
                                 const bazel::Package& package, const bazel::OddValue& value) {
  const bazel::Select* select =
      value.use == bazel::Edge::kAlways ? nullptr : &package.selects[value.use].select;
  const bazel::Matching* matching = select != nullptr ? context.conditions.Match(*select) : nullptr;
  if (select != nullptr && matching == nullptr) return std::nullopt;
  bazel::FlagLogic& logic = context.logic;
  const Formula chosen = select != nullptr ? matching->chosen[value.branch] : Logic::kTrue;
  const Circuit circuit(logic.budget(), chosen);
  std::vector<Formula> platforms;
  bool is_also_taken = false;
  const bool is_named =
      select != nullptr && select->branches[value.branch].key != bazel::kDefaultCondition;
  for (const OfferedBuild& build : builds) {
    if (!circuit.Holds(build.platform->values)) continue;
    const bool is_rejected =
        value.limit->rejects(build.toolchain) && !IsMadeUpFor(value.text, build.command_line);
    // The flags of such a config give only half of its platform.
    const bool is_whole = circuit.Holds(build.platform->literal_values);
    is_also_taken |= !is_rejected;
    // Nobody builds every target for a phone, and Linux is where one would have noticed.
    const bool is_other_desktop =
        context.builds.RunsBazel(build.platform->row) &&
        !(build.toolchain.os == "linux" && value.limit->rejects({"linux", "x86_64"}));
    if (is_rejected && is_whole && (is_other_desktop || is_named)) {
      platforms.push_back(logic.And({logic.Is(context.builds.OsIs(build.platform->row.os)),
                                     logic.Is(context.builds.CpuIs(build.platform->row.cpu))}));
    }
  }
  const bool is_meant = is_named && !is_also_taken;
  // To such a compiler the standard is mostly given elsewhere.
  if (platforms.empty() || (!is_meant && value.text.starts_with("-std="))) return std::nullopt;
  return FlagUse{&package, &value, logic.And({chosen, logic.Or(std::move(platforms))}), is_meant};
}

void CheckBazelFlags(Context& context, const std::vector<OfferedBuild>& builds) {
  std::vector<FlagUse> uses;
  absl::flat_hash_set<Span> seen;
  absl::flat_hash_map<const FlagLimit*, size_t> counts;
  for (const bazel::Package* package : context.loaded.packages()) {
    for (const bazel::OddValue& value : package->odd_values) {
      if (value.kind != bazel::OddValue::Kind::kLimitedFlag || !value.owner.IsOrdinary() ||
          !seen.insert(value.at).second)
        continue;
      context.Ask(value.at, [&] {
        if (const std::optional<FlagUse> use = JudgeFlag(context, builds, *package, value)) {
          uses.push_back(*use);
          ++counts[value.limit];
        }
      });
    }
  }
  for (const FlagUse& use : uses) {
    const bazel::OddValue& value = *use.value;
    if (!use.is_meant && counts[value.limit] > kMostOversights) continue;
    std::optional<Witness> witness;
    context.Ask(value.at, [&] {
      witness = context.FindFault(*use.package, value.owner, use.is_rejected, Quest::kGap);
    });
    if (!witness) continue;
    Finding& finding =
        context.Report(Severity::kWarning, value.at,
                       absl::StrCat(value.owner.target, " gets ", value.text, ", which ",
                                    value.limit->whose, ", ", witness->Describe()),
                       kGuardTheFlag);
    finding.subject = value.text;
    AddBranch(finding, *use.package, value.use, value.branch);
    AddWitness(finding, *witness);
  }
}

Fact IsRejected(const PlatformTable& table, CmakeBuild& build, const FlagLimit& limit) {
  const cmake::Machine& machine = build.project.machine;
  const Fact is_msvc = machine.compilers.at("msvc");
  Fact rejected;
  for (const auto& [compiler, is_used] :
       {std::pair(Compiler::kMsvc, is_msvc),
        std::pair(Compiler::kClangCl, machine.is_like_msvc & !is_msvc),
        std::pair(Compiler::kGccOrClang, !machine.is_like_msvc)}) {
    const Compiler kind = compiler;
    rejected |= is_used & build.diagram.On(PlatformsWhere(table, [&](Platform row) {
      const std::optional<Toolchain> toolchain = ToolchainOf(table, row, kind);
      return toolchain && limit.rejects(*toolchain);
    }));
  }
  return rejected;
}

void CheckCmakeFlags(Context& context, CmakeBuild& build) {
  std::map<const FlagLimit*, Fact> rejections;
  std::vector<std::pair<const cmake::GivenFlag*, Witness>> found;
  absl::flat_hash_set<std::pair<const cmake::Command*, const FlagLimit*>> seen;
  for (const cmake::GivenFlag& flag : build.inventory.flags) {
    if (!flag.limit->is_fatal || seen.contains({flag.site.command, flag.limit}) ||
        build.Makes(flag.text))
      continue;
    const auto [rejection, is_new] = rejections.try_emplace(flag.limit);
    if (is_new) rejection->second = IsRejected(context.table, build, *flag.limit);
    std::optional<Witness> witness = build.witnesses->Find(flag.site.when & rejection->second);
    // A switch that adds such a flag is for the platforms that take it.
    if (!witness || witness->cost > 0 || witness->severity != Severity::kError) continue;
    seen.emplace(flag.site.command, flag.limit);
    found.emplace_back(&flag, *std::move(witness));
  }
  if (found.size() > kMostOversights) return;
  for (const auto& [flag, witness] : found) {
    ReportInCmake(context, Severity::kWarning, build.WhereWritten(flag->text, flag->site),
                  flag->site, witness,
                  absl::StrCat(flag->text, ", which ", flag->limit->whose, ", is passed"),
                  kGuardTheFlag);
  }
}

void CheckForeignFlag(Context& context) {
  const std::vector<OfferedBuild> builds = OfferedBuilds(context);
  CheckRcFlags(context, builds);
  CheckBazelFlags(context, builds);
  ForEachCmakeBuild(context, [&](CmakeBuild& build) { CheckCmakeFlags(context, build); });
}

}  // namespace

extern const LintRule kForeignFlag{
    "foreign-flag", "A platform gets a flag that its compiler or linker cannot take",
    "Give the flag only to the platforms or the compilers that take it.", CheckForeignFlag};

}  // namespace tfconfig::lint
