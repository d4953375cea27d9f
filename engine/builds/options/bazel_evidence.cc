#include "engine/builds/options/bazel_evidence.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "engine/base/words.h"
#include "engine/builds/platform_sets.h"

namespace tfconfig::options {
namespace {

// The start of a branch's value, as it is written.
string_view SourceOf(const bazel::Branch& branch) {
  string_view line = string_view(branch.at.file->text()).substr(branch.at.begin);
  line = line.substr(0, line.find_first_of(",}\r\n"));
  return absl::StripAsciiWhitespace(line.substr(line.rfind(':') + 1));
}

// Branches with equal values have the same. In a macro that nothing calls, a parameter's name does.
std::string ValueOf(const bazel::Branch& branch) {
  if (branch.value_class != bazel::Branch::kUnknownValue) return absl::StrCat(branch.value_class);
  const string_view source = SourceOf(branch);
  return IsIdentifier(source) ? std::string(source) : absl::StrCat("at ", branch.at.begin);
}

}  // namespace

bool Evidence::Add(const bazel::Select& select, const bazel::Matching& matching) {
  struct Chosen {
    Fact on, off, unset;
  };
  std::map<std::string, Chosen> values;
  for (size_t i = 0; i < select.branches.size(); ++i) {
    Chosen& chosen = values[ValueOf(select.branches[i])];
    chosen.on |= on_(matching.chosen[i]);
    chosen.off |= off_(matching.chosen[i]);
    chosen.unset |= unset_(matching.chosen[i]);
  }
  Fact differs;
  Fact has_value_of_off;
  for (const auto& [value, chosen] : values) {
    const Fact only_when_on = chosen.on & !chosen.off;
    differs |= only_when_on;
    unset_is_on_ |= only_when_on & chosen.unset;
    unset_is_not_on_ |= only_when_on & !chosen.unset;
    if (only_when_on.is_false() && chosen.on != chosen.off) has_value_of_off |= chosen.on;
  }
  if (differs.is_false()) return false;
  matters_ |= differs;
  // Where two keys clash, the select says nothing, unless the platform's value is that of off.
  available_ |=
      differs | ((on_(matching.ambiguous) | off_(matching.ambiguous)) & !has_value_of_off);
  return true;
}

void Evidence::ReadVerdict(Formula verdict) {
  matters_ = available_ = on_(verdict);
  unset_is_on_ = unset_(verdict);
  unset_is_not_on_ = {};
  ignores_off_ = !off_(verdict).Usually().is_false();
}

bool Evidence::IsPlainChoice(const bazel::Select& select, const bazel::Matching& matching) {
  for (size_t i = 0; i < select.branches.size(); ++i) {
    const string_view source = SourceOf(select.branches[i]);
    const bool is_otherwise = source == "[]" || source == "if_false" || source == "otherwise";
    if (!is_otherwise && !off_(matching.chosen[i]).is_false()) return false;
  }
  return matters_.is_true();
}

bool Evidence::Conclude(Option& option) const {
  const Fact available = available_.Usually();
  if (available.is_false()) return false;
  const auto remark = [&](const char* text) { option.remarks.push_back({option.at, text}); };
  if (ignores_off_) remark("in Bazel it can still be on when it is switched off");
  if (!(unset_is_on_ & unset_is_not_on_).is_false())
    remark("selects disagree on its default, which was taken as off");
  option.available &= option.takes_effect = available;
  const Fact default_on = unset_is_on_ & !unset_is_not_on_;
  option.default_on = matters_.Implies(default_on) ? Fact::Constant(true) : default_on;
  return true;
}

}  // namespace tfconfig::options
