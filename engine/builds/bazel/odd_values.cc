// Keeps the values of attributes that lint asks about. package_builder.cc has the rest of the
// class.
#include "absl/hash/hash.h"
#include "absl/strings/match.h"
#include "engine/base/words.h"
#include "engine/builds/bazel/package_builder.h"

namespace tfconfig::bazel {
namespace {

using starlark::Selector;
using starlark::Type;
using starlark::Value;

bool HoldsCompileFlags(string_view attribute) {
  return attribute == "copts" || attribute == "cxxopts" || attribute == "conlyopts";
}

bool HoldsDefines(string_view attribute) {
  return attribute == "defines" || attribute == "local_defines";
}

bool LooksLikeDefine(string_view text) {
  const size_t equals = text.find('=');
  return equals != string_view::npos && IsIdentifier(text.substr(0, equals));
}

}  // namespace

void PackageBuilder::AddOddValue(const Attribute& attribute, string_view text, OddValue value) {
  const size_t hash = absl::HashOf(value.use, value.branch, text, role_hash_, compatibility_hash_,
                                   value.use == Edge::kAlways ? text.data() : nullptr);
  const auto [known, is_new] = odd_numbers_.try_emplace(hash, package_.odd_values.size());
  if (!is_new) return ShareOwner(package_.odd_values[known->second].owner);
  heap_.Spend(kStepsPerKeptItem);
  value.text = reader_.Text(text);
  if (value.at.file == nullptr && locate_) value.at = locate_(text);
  if (value.at.file == nullptr) value.at = attribute.at;
  value.owner = OwnerOf(attribute);
  package_.odd_values.push_back(std::move(value));
}

void PackageBuilder::AddOddItems(const Attribute& attribute, Value list, OddValue where) {
  if (!list.Settled().is_sequence()) return;
  const bool holds_defines = HoldsDefines(attribute.name);
  const FlagRole role = attribute.name == "linkopts" ? FlagRole::kLink : FlagRole::kCompile;
  string_view previous;
  for (const Value item : list.items()) {
    const string_view text = item.is(Type::kString) ? item.text() : "-D";
    // A flag such as -D may have its value in the next item.
    const bool may_be_value = absl::StartsWith(previous, "-") &&
                              !absl::StrContains(previous, '=') &&
                              (previous.size() == 2 || !absl::StartsWith(previous, "-D"));
    previous = text;
    if (!item.is(Type::kString)) continue;
    if (holds_defines) {
      if (!absl::StartsWith(text, "-D") && !absl::StartsWith(text, "/D")) continue;
      where.kind = OddValue::Kind::kFlagAsDefine;
    } else if (const FlagLimit* limit = LimitOf(text, role)) {
      where.limit = limit;
      where.kind = OddValue::Kind::kLimitedFlag;
    } else if (role == FlagRole::kCompile && !may_be_value && text.substr(0, 1) != "-" &&
               LooksLikeDefine(text)) {
      where.kind = OddValue::Kind::kDefineAsFlag;
    } else {
      continue;
    }
    AddOddValue(attribute, text, where);
  }
}

void PackageBuilder::AddOddValues(const Attribute& attribute, Value part, int use) {
  const bool is_built_in = attribute.rule.origin == RuleClass::Origin::kBuiltIn;
  const bool holds_flags = is_built_in && absl::StartsWith(attribute.rule.name, "cc_") &&
                           (HoldsCompileFlags(attribute.name) || HoldsDefines(attribute.name) ||
                            attribute.name == "linkopts");
  if (use == Edge::kAlways) {
    if (holds_flags) AddOddItems(attribute, part, {});
    return;
  }
  if (attribute.rule.origin == RuleClass::Origin::kUnknown) return;
  const bool wants_list = holds_flags || attribute.type == AttributeType::kLabelList;
  const bool wants_text = attribute.type == AttributeType::kLabel ||
                          (is_built_in && absl::StartsWith(attribute.name, "cmd"));
  const auto& selector = part.as<Selector>();
  for (size_t key = 0; key < selector.branches.size(); ++key) {
    const Select& select = package_.selects[use].select;
    const std::optional<int> branch = reader_.BranchOf(select, selector, key);
    if (!branch) continue;
    const Value value = selector.branches[key].value.Settled();
    OddValue where{.use = use, .branch = *branch};
    if (holds_flags) AddOddItems(attribute, value, where);
    if (!(wants_list && (value.is_text() || value.is(Type::kBool) || value.is(Type::kInt))) &&
        !(wants_text && value.is(Type::kList)))
      continue;
    where.kind = wants_list ? OddValue::Kind::kTextForList : OddValue::Kind::kListForText;
    where.at = select.branches[*branch].at;
    AddOddValue(attribute, "", where);
  }
}

void PackageBuilder::AddSubstitutions(const Attribute& attribute, const starlark::Call& call) {
  const Value source = call.Named("template", call.Named("src"));
  if (!source.is_text() || attribute.parts.size() != 1 ||
      !attribute.parts[0].Settled().is(Type::kDict))
    return;
  Substitutions substitutions{.source = reader_.Label(source), .at = attribute.at};
  for (const starlark::Entry& entry : attribute.parts[0].as<starlark::Dict>().entries()) {
    if (!entry.key.is(Type::kString)) return;
    substitutions.keys.push_back(reader_.Text(entry.key.text()));
  }
  package_.substitutions.push_back(std::move(substitutions));
}

}  // namespace tfconfig::bazel
