#include "engine/builds/bazel/builds.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "engine/base/caps.h"
#include "engine/builds/bazel/platform_names.h"

namespace tfconfig::bazel {
namespace {

using Evidence = BuildPlatform::Evidence;

constexpr int kOther = Platform::kOther;

// Bazel is released for these. For any other host, a config is a user's patch, not a port.
constexpr string_view kMainHosts[] = {"linux", "macos", "windows"};

bool IsUsual(const PlatformTable& table, Platform platform) {
  const auto row = std::ranges::find(table.rows, platform, &PlatformRow::platform);
  const auto first = std::ranges::find(table.rows, platform.os,
                                       [](const PlatformRow& one) { return one.platform.os; });
  return row != table.rows.end() && (row == first || row->is_usual);
}

// The labels that some attribute names, of those that `wanted` has.
absl::flat_hash_set<size_t> NamedByEdges(const PackageSet& loaded,
                                         const absl::flat_hash_set<size_t>& wanted) {
  absl::flat_hash_set<size_t> named;
  for (const Package* package : loaded.packages()) {
    for (const Edge& edge : package->edges) {
      if (wanted.contains(edge.label_hash)) named.insert(edge.label_hash);
    }
  }
  return named;
}

// Each select is tried on each platform, and for each the flags that every build gets are read.
size_t MaxPlatforms(const RcConfigs& rc) {
  return std::min<size_t>(caps::kBuildPlatforms,
                          caps::kAllFlags / (1 + rc.CommandLine("linux", {}).size()));
}

}  // namespace

bool NamedConfig::Suits(const BuildPlatform& platform) const {
  const auto undoes = [&](VariableId variable) {
    return changes.contains(variable) && changes.at(variable) != ValueIn(platform.values, variable);
  };
  return (meant_for.os == kOther || meant_for.os == platform.row.os) &&
         (meant_for.cpu == kOther || meant_for.cpu == platform.row.cpu) &&
         // One for a CPU is not for every OS that has a port to it.
         (meant_for.cpu == kOther || meant_for.os != kOther || platform.is_offered() ||
          platform.name.starts_with("linux")) &&
         std::ranges::none_of(platform.pinned, undoes);
}

Builds::Builds(PackageSet& loaded, Flags& options, const RcConfigs& rc, const PlatformTable& table,
               BazelVersion version, const std::vector<Platform>& offered)
    : loaded_(loaded),
      options_(options),
      rc_(rc),
      table_(table),
      version_(version),
      linux_(PlatformInWords(table, "linux_x86_64")),
      max_platforms_(MaxPlatforms(rc)) {
  Add(linux_, {}, Evidence::kOffered);
  for (const std::string& name : rc.names()) AddConfig(name);
  AddPlatformTargets();
  AddRows(offered);
  // A config that is not plainly named for its platform, such as one for a release, does more than
  // choose it, so it makes a poor witness.
  std::ranges::stable_sort(platforms_, {}, [&](const BuildPlatform& platform) {
    string_view name = platform.flags.empty() ? string_view() : platform.flags[0];
    const bool does_more =
        absl::ConsumePrefix(&name, "--config=") && !IsOnlyPlatformWords(table, name);
    const auto row = std::ranges::find(table.rows, platform.row, &PlatformRow::platform);
    return std::tuple(does_more, !platform.is_offered() && !platform.is_chosen, row);
  });
}

void Builds::AddRows(const std::vector<Platform>& offered) {
  std::vector<Platform> rows = Mapped(table_.rows, &PlatformRow::platform);
  for (const Platform row : offered) AddOnce(rows, row);
  hosts_.emplace_back(HostIs(linux_), platforms_[0].values);
  for (const Platform row : rows) {
    if (row == linux_) continue;
    const bool has_config = IsUsual(table_, row) && Contains(kMainHosts, table_.OsName(row)) &&
                            rc_.HasHostConfig(table_.OsName(row));
    BuildPlatform& platform =
        Add(row, IsHost(row) ? std::vector<std::string>() : FlagsOf(row),
            has_config || Contains(offered, row) ? Evidence::kOffered : Evidence::kNone);
    if (!RunsBazel(row)) continue;
    const Binding is_host = HostIs(row);
    platform.values[is_host.variable] = platform.literal_values[is_host.variable] = is_host.value;
    hosts_.emplace_back(is_host, platform.values);
  }
}

void Builds::Offer(const std::string& label) {
  for (BuildPlatform& platform : platforms_) {
    if (platform.flags == std::vector{absl::StrCat("--platforms=", label)} &&
        platform.row.cpu != kOther)
      platform.evidence = Evidence::kOffered;
  }
}

void Builds::AddCpu(const std::string& cpu) {
  const std::string flag = absl::StrCat("--cpu=", cpu);
  const Binding is_it = *options_.Native("cpu", cpu);
  const auto has_it = [&](const BuildPlatform& platform) {
    return ValueIn(platform.values, is_it.variable) == is_it.value;
  };
  const Platform row = PlatformInWords(table_, cpu);
  if (row.os != kOther && platforms_.size() <= max_platforms_ &&
      RowWithFlag(table_, flag) == nullptr && std::ranges::none_of(platforms_, has_it))
    Add(row, {flag}, Evidence::kNone);
}

std::optional<Assignment> Builds::ValuesOfPlatform(const std::string& label) const {
  std::optional<Assignment> values = options_.ConstraintsOf(label);
  if (!values) return values;
  const Platform row = RowOfConstraints(*values);
  const Binding compiler = *options_.BuildSetting("@bazel_tools//tools/cpp:compiler",
                                                  table_.SystemOf(row).bazel_compiler);
  for (const Binding part : {OsIs(row.os), CpuIs(row.cpu), compiler})
    (*values)[part.variable] = part.value;
  return values;
}

bool Builds::IsHost(Platform row) const {
  return table_.SystemOf(row).built_on == table_.OsName(row);
}

bool Builds::RunsBazel(Platform row) const {
  return IsHost(row) && row.cpu != kOther && !table_.Has32Bits(row);
}

Binding Builds::HostIs(Platform row) const {
  FlagLogic& logic = options_.logic();
  const VariableId variable =
      logic.VariableNamed(Variable::Kind::kPlatform, "host", table_.NameOf(linux_));
  return {variable, logic.ValueNumber(variable, table_.NameOf(row))};
}

Binding Builds::OsIs(int os) const {
  FlagLogic& logic = options_.logic();
  const VariableId variable = logic.VariableNamed(Variable::Kind::kPlatform, "row os", "");
  return {variable, logic.ValueNumber(variable, absl::StrCat(os))};
}

Binding Builds::CpuIs(int cpu) const {
  FlagLogic& logic = options_.logic();
  const VariableId variable = logic.VariableNamed(Variable::Kind::kPlatform, "row cpu", "");
  return {variable, logic.ValueNumber(variable, absl::StrCat(cpu))};
}

std::vector<std::string> Builds::FlagsOf(Platform row) const {
  auto found = std::ranges::find(table_.rows, row, &PlatformRow::platform);
  const bool is_listed = found != table_.rows.end();
  if (!is_listed) {
    found =
        std::ranges::find(table_.rows, row.os, [](const PlatformRow& r) { return r.platform.os; });
  }
  if (found == table_.rows.end()) return {};
  std::vector<std::string> flags = found->bazel_flags;
  if (!is_listed)
    std::erase_if(flags, [](string_view flag) { return absl::StartsWith(flag, "--cpu="); });
  for (std::string& flag : flags) flag = version_.Renamed(flag);
  return flags;
}

Assignment Builds::ValuesOf(Platform row) const {
  Assignment values = options_.Read(FlagsOf(row)).values;
  const auto set = [&](const std::optional<Binding>& setting) {
    if (setting) values[setting->variable] = setting->value;
  };
  set(OsIs(row.os));
  set(CpuIs(row.cpu));
  for (const auto& [parts, index] :
       {std::pair(&table_.systems, row.os), std::pair(&table_.cpus, row.cpu)}) {
    if (index == kOther || (*parts)[index].constraints.empty()) continue;
    set(options_.Constraint(options_.LabelOf((*parts)[index].constraints[0])));
  }
  set(options_.BuildSetting("@bazel_tools//tools/cpp:compiler",
                            table_.SystemOf(row).bazel_compiler));
  const std::string host_cpu = options_.Read(FlagsOf(IsHost(row) ? row : linux_)).cpu;
  set(options_.Native("host_cpu", host_cpu));
  return values;
}

Assignment Builds::Run(Platform row, const std::vector<std::string>& flags) const {
  Assignment values = ValuesOf(row);
  // A cross build's own flags win over the rc's, as they would on the command line.
  std::vector<std::string> arguments = IsHost(row) ? std::vector<std::string>() : FlagsOf(row);
  Append(arguments, flags);
  const FlagEffects effects =
      options_.Read(rc_.CommandLine(table_.SystemOf(row).built_on, arguments));
  const auto is_constraint = [&](const auto& entry) { return options_.IsConstraint(entry.first); };
  std::optional<Assignment> constraints = options_.ConstraintsOf(effects.platform);
  if (const Platform guess = RowOfFlags(effects);
      !constraints && !effects.platform.empty() && guess.os != kOther && row == linux_) {
    constraints = ValuesOf(guess);
    std::erase_if(*constraints, std::not_fn(is_constraint));
  }
  if (constraints) {
    std::erase_if(values, is_constraint);
    Overlay(values, *constraints);
  }
  Overlay(values, effects.values);
  if (const std::string& host = effects.executor.empty() ? effects.host_platform : effects.executor;
      !host.empty()) {
    const std::optional<Assignment> known = options_.ConstraintsOf(host);
    const Binding is_host = HostIs(known ? RowOfConstraints(*known) : Platform());
    values[is_host.variable] = is_host.value;
  }
  return values;
}

Assignment Builds::OnLinux(const std::vector<std::string>& flags) const {
  return Run(linux_, flags);
}

Platform Builds::RowOfConstraints(const Assignment& constraints) const {
  const auto find = [&](const std::vector<PlatformPart>& parts) {
    for (int i = 0; i < std::ssize(parts); ++i) {
      for (const std::string& label : parts[i].constraints) {
        const std::optional<Binding> setting = options_.Constraint(options_.LabelOf(label));
        if (setting && ValueIn(constraints, setting->variable) == setting->value) return i;
      }
    }
    return kOther;
  };
  return {find(table_.systems), find(table_.cpus)};
}

Platform Builds::RowOfFlags(const FlagEffects& effects) const {
  if (const std::optional<Assignment> constraints = options_.ConstraintsOf(effects.platform)) {
    return RowOfConstraints(*constraints);
  }
  if (const PlatformRow* row = RowWithFlag(table_, absl::StrCat("--cpu=", effects.cpu)))
    return row->platform;
  return PlatformInWords(table_, effects.cpu.empty() ? effects.platform : effects.cpu);
}

Platform Builds::MeantFor(const std::vector<std::string>& expansion,
                          const FlagEffects& effects) const {
  Platform meant;
  for (const std::string& name : effects.configs) {
    const Platform named = PlatformInWords(table_, name);
    if (meant.os == kOther) meant.os = named.os;
    if (meant.cpu == kOther && !table_.Has32Bits(named)) meant.cpu = named.cpu;  // Else a family.
  }
  for (const std::string& flag : expansion) {
    const PlatformRow* row = RowWithFlag(table_, flag);
    if (row != nullptr && !IsHost(row->platform)) meant.os = row->platform.os;
  }
  return meant;
}

BuildPlatform& Builds::Add(Platform row, std::vector<std::string> flags, Evidence evidence) {
  BuildPlatform platform{table_.NameOf(row), row, std::move(flags)};
  platform.values = Run(row, platform.flags);
  platform.evidence = evidence;
  platform.is_usual = IsUsual(table_, row);
  platform.is_chosen = !platform.flags.empty() && platform.flags != FlagsOf(row);
  platform.literal_values = platform.is_chosen ? OnLinux(platform.flags) : platform.values;
  for (const Binding own : {OsIs(row.os), CpuIs(row.cpu)})
    platform.literal_values[own.variable] = own.value;
  std::vector<std::string> choosing = IsHost(row) ? std::vector<std::string>() : FlagsOf(row);
  Append(choosing, platform.flags);
  const FlagEffects effects = options_.Read(rc_.Expand(choosing));
  for (const auto& [variable, value] : effects.values) {
    if (!options_.logic().variable(variable).is_free() || Contains(effects.forced, variable))
      platform.pinned.push_back(variable);
  }
  return platforms_.emplace_back(std::move(platform));
}

bool Builds::HasRoom(const Span& at) {
  if (platforms_.size() <= max_platforms_) return true;
  loaded_.AddGap({at, absl::StrCat("this platform and all later ones were left out: there are "
                                   "more than ",
                                   max_platforms_)});
  return false;
}

std::vector<const NamedConfig*> Builds::ConfigsThatSet(
    const std::vector<VariableId>& variables) const {
  std::set<size_t> indexes;
  for (const VariableId variable : variables) {
    const auto found = configs_by_variable_.find(variable);
    if (found == configs_by_variable_.end()) continue;
    options_.logic().budget().Spend(8 * found->second.size());
    indexes.insert(found->second.begin(), found->second.end());
  }
  return Mapped(indexes, [&](const size_t index) { return &configs_[index]; });
}

void Builds::AddConfig(const std::string& name) {
  const std::string flag = absl::StrCat("--config=", name);
  const std::vector<std::string> expansion = rc_.Expand({flag});
  const FlagEffects effects = options_.Read(expansion);
  const Platform meant = MeantFor(expansion, effects);
  const bool has_constraints = options_.ConstraintsOf(effects.platform).has_value();
  Platform row = RowOfFlags(effects);
  const bool names_platform = has_constraints || !effects.cpu.empty() || row.os != kOther;
  if (!names_platform) {
    for (const auto& change : effects.values)
      configs_by_variable_[change.first].push_back(configs_.size());
    if (!effects.values.empty()) configs_.push_back({name, effects.values, meant});
    return;
  }
  if (!HasRoom(rc_.LinesOf(name)[0]->at)) return;
  chosen_by_configs_.insert(effects.platform);
  if (!has_constraints && meant.os != kOther) row.os = meant.os;
  if (!has_constraints && effects.cpu.empty() && row.cpu == kOther) {
    row = table_.Find(table_.OsName(row), linux_).value_or(row);
  }
  // The constraints of a platform that cannot be read are a guess, so no select has to cover it.
  Add(row, {flag},
      has_constraints || effects.platform.empty() ? Evidence::kOffered : Evidence::kNone);
}

void Builds::AddPlatformTargets() {
  const std::optional<Binding> some_os = options_.Constraint("@platforms//os:linux");
  const std::optional<Binding> some_cpu = options_.Constraint("@platforms//cpu:x86_64");
  std::vector<std::pair<std::string, const Target*>> targets;
  absl::flat_hash_set<size_t> hashes;
  absl::flat_hash_map<Span, int> counts;  // By the line of the BUILD file.
  for (const Package* package : loaded_.packages()) {
    if (!package->repository.empty() || !package->filled.empty()) continue;
    for (const std::string& name : package->config_names) {
      const Target& target = *package->targets.at(name);
      if (target.kind != Target::Kind::kPlatform) continue;
      targets.emplace_back(package->LabelOf(name), &target);
      hashes.insert(target.label_hash);
      ++counts[target.caller];
    }
  }
  if (targets.empty() || !some_os || !some_cpu) return;
  const absl::flat_hash_set<size_t> used = NamedByEdges(loaded_, hashes);
  for (const auto& [label, target] : targets) {
    const std::optional<Assignment> constraints = options_.ConstraintsOf(label);
    if (!constraints || !constraints->contains(some_os->variable)) continue;
    if (!HasRoom(target->caller)) return;
    const Platform row = RowOfConstraints(*constraints);
    platform_targets_.emplace_back(row, label);
    // One without a CPU is more often a parent or an executor than something to build for.
    const bool is_for_others = counts[target->caller] > 1 || used.contains(target->label_hash) ||
                               !constraints->contains(some_cpu->variable);
    const Evidence own = target->is_public ? Evidence::kDeclared : Evidence::kOffered;
    // A config that chooses it may bring flags that it needs.
    Add(row, {absl::StrCat("--platforms=", label)},
        is_for_others || chosen_by_configs_.contains(label) ? Evidence::kExported : own);
  }
}

std::vector<std::string> Builds::Completion(const BuildPlatform& platform) const {
  std::vector<std::string> flags = FlagsOf(platform.row);
  const std::string& host = table_.SystemOf(platform.row).built_on;
  if (host != "linux" && rc_.HasHostConfig(host)) {
    flags.emplace_back("--noenable_platform_specific_config");
    flags.push_back(absl::StrCat("--config=", host));
  }
  const auto target =
      std::ranges::find(platform_targets_, platform.row, &std::pair<Platform, std::string>::first);
  if (target != platform_targets_.end())
    flags.push_back(absl::StrCat("--platforms=", target->second));
  std::erase_if(flags, [&](const std::string& flag) { return Contains(platform.flags, flag); });
  return flags;
}

}  // namespace tfconfig::bazel
