#pragma once

#include "engine/builds/bazel/conditions.h"
#include "engine/catalogue/condition.h"
#include "engine/catalogue/platform.h"

namespace tfconfig::bazel {

// As the generated runtime tells a platform: by the project's own settings, and else by
// constraints.
class PlatformKeys {
 public:
  PlatformKeys(const PlatformTable& table, BazelVersion version, Flags& options,
               Conditions& conditions)
      : table_(table), version_(version), options_(options), conditions_(conditions) {}

  Formula operator()(Term name) const {
    if (name.kind == Term::Kind::kOs) return Part(table_.systems, name.id);
    if (name.kind == Term::Kind::kCpu) return Part(table_.cpus, name.id);
    const PlatformRow& row = table_.rows[name.id];
    if (!row.config_setting.empty()) return Matches(row.config_setting);
    return options_.logic().And(
        {Part(table_.systems, row.platform.os), Part(table_.cpus, row.platform.cpu)});
  }

 private:
  Formula Matches(const std::string& label) const {
    return conditions_.Resolve(options_.LabelOf(label)).matches;
  }

  Formula Part(const std::vector<PlatformPart>& parts, int index) const {
    if (!parts[index].config_setting.empty()) return Matches(parts[index].config_setting);
    FlagLogic& logic = options_.logic();
    std::vector<Formula> constraints =
        Mapped(parts[index].ConstraintsIn(version_),
               [&](const std::string& label) { return Matches(label); });
    std::vector<Formula> all = {logic.Or(std::move(constraints))};
    for (const PlatformPart& rival : parts) {
      if (!rival.config_setting.empty()) all.push_back(logic.Not(Matches(rival.config_setting)));
    }
    return logic.And(std::move(all));
  }

  const PlatformTable& table_;
  BazelVersion version_;
  Flags& options_;
  Conditions& conditions_;
};

}  // namespace tfconfig::bazel
