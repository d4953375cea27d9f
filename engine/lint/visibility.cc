#include "engine/lint/visibility.h"

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "engine/builds/bazel/value_reader.h"

namespace tfconfig::lint {
namespace {

// `groups_left` ends a walk through groups that include each other.
bool IsAmong(const bazel::PackageSet& loaded, const bazel::Package& user,
             const std::vector<std::string>& audience, int& groups_left) {
  return std::ranges::any_of(audience, [&](const std::string& entry) {
    if (entry == bazel::kPrivate) return false;
    const bazel::LabelParts allowed = bazel::SplitLabel(entry);
    if (allowed.name != "__pkg__" && allowed.name != "__subpackages__") {
      const auto* group = loaded.FindDeclared(bazel::HashOfFullLabel(entry));
      --groups_left;
      return group == nullptr || group->target->rule != "package_group" ||
             group->target->is_guess || groups_left < 0 ||
             IsAmong(loaded, user, group->target->labels, groups_left);
    }
    if (allowed.repository != user.repository) return false;
    return allowed.package == user.name ||
           (allowed.name == "__subpackages__" &&
            (allowed.package.empty() || (absl::StartsWith(user.name, allowed.package) &&
                                         user.name[allowed.package.size()] == '/')));
  });
}

}  // namespace

bool MaySee(const bazel::PackageSet& loaded, const bazel::Package& user,
            const bazel::Package& owner, const std::vector<std::string>& audience) {
  int groups_left = caps::kChain;
  return (user.repository == owner.repository && user.name == owner.name) ||
         IsAmong(loaded, user, audience, groups_left) ||
         (absl::StrContains(user.name, "javatests") &&
          absl::StrReplaceAll(user.name, {{"javatests", "java"}}) == owner.name);
}

}  // namespace tfconfig::lint
