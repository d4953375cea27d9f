#include "engine/catalogue/selection.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"

namespace tfconfig {

const Selection::Value* Selection::Find(string_view text) const {
  if (!is_choice() && values.size() == 1) return values.data();
  const std::optional<int64_t> number = ParseNumber(text);
  const auto found = std::ranges::find_if(values, [&](const Value& value) {
    return is_choice() ? value.text == text : number && value.range.Has(*number);
  });
  return found == values.end() ? nullptr : &*found;
}

const Selection::Value& Selection::ValueOf(AtomId atom) const {
  return *std::ranges::lower_bound(values, atom, {}, &Value::atom);
}

std::string Selection::Pattern(BuildSystem build) const {
  if (type == SettingType::kLabel && build == BuildSystem::kCmake) return "TARGET";
  if (!is_choice()) return absl::AsciiStrToUpper(NameOf(type));
  return absl::StrJoin(Mapped(values, [&](const Value& one) { return one.spellings[build][0]; }),
                       "|");
}

std::string Selection::Spelled(BuildSystem build, const std::string& text) const {
  if (is_choice()) return Find(text)->spellings[build][0];
  if (type != SettingType::kLabel || build == BuildSystem::kBazel) return text;
  const auto known = std::ranges::find(defaults, text, &Default::text);
  if (known != defaults.end() && !known->in_cmake.empty()) return known->in_cmake;
  return builds.bazel ? text.substr(text.find_last_of(":/@") + 1) : text;
}

}  // namespace tfconfig
