// The edges that PackageBuilder keeps: which target names which, and for what configuration.
#include "absl/strings/match.h"
#include "engine/builds/bazel/definitions.h"
#include "engine/builds/bazel/package_builder.h"

namespace tfconfig::bazel {
namespace {

using starlark::Call;
using starlark::Entry;
using starlark::Type;
using starlark::Value;

Transition::Kind BuiltInTransition(string_view rule, string_view attribute) {
  if (attribute == "tools") return Transition::Kind::kToHost;
  if (attribute == "tool" || attribute == "exec_tools" || attribute == "plugins" ||
      (rule == "cc_toolchain" && absl::EndsWith(attribute, "_files")))
    return Transition::Kind::kToExec;
  // The graph adds the edges of such a flag, one for each value.
  return absl::StartsWith(rule, "label_") ? Transition::Kind::kUnknown : Transition::Kind::kNone;
}

}  // namespace

int PackageBuilder::AttributeNumber(string_view name, Transition transition) {
  const int next = static_cast<int>(package_.attributes.size());
  if (transition.kind != Transition::Kind::kSetsFlags) {
    const auto [known, is_new] =
        attribute_numbers_.try_emplace(std::pair(name, transition.kind), next);
    if (!is_new) return known->second;
  }
  heap_.Spend(kStepsPerKeptItem);
  package_.attributes.push_back({reader_.Text(name), std::move(transition)});
  return next;
}

// Makes one of each of the mentions.
void PackageBuilder::AddEdges(const RuleClass& rule, const Call& call, string_view attribute) {
  Transition transition{Transition::Kind::kUnknown};
  if (rule.origin == RuleClass::Origin::kBuiltIn) {
    transition.kind = BuiltInTransition(rule.name, attribute);
  } else if (rule.origin == RuleClass::Origin::kStarlark) {
    transition = ReadTransition(rule.Declared(attribute).cfg, rule, call, reader_);
  }
  // Its tools are built for some machine that has those constraints.
  if (transition.is_for_tool() &&
      TruthOf(call.Named("exec_compatible_with")) != starlark::Truth::kFalse)
    transition.kind = Transition::Kind::kUnknown;
  const int number = AttributeNumber(attribute, std::move(transition));
  for (const Mention& mention : mentions_) {
    package_.edges.push_back(
        {target_, mention.label_hash, number, mention.use, static_cast<int>(mention.branch)});
  }
}

// To the defaults of the attributes that the call leaves out.
void PackageBuilder::AddImpliedEdges(const RuleClass& rule, const Call& call) {
  heap_.Spend(rule.DeclaredAttributes().size());
  for (const Entry& entry : rule.DeclaredAttributes()) {
    const AttributeClass declared = AttributeClass::Of(entry.value);
    if (!absl::StartsWith(declared.type, "label") || !entry.key.is_text() ||
        TruthOf(declared.default_value) != starlark::Truth::kTrue ||
        !call.Named(entry.key.text()).is(Type::kNone))
      continue;
    mentions_.clear();
    AddMentions({.rule = rule, .type = AttributeType::kUnknown}, declared.default_value, {});
    AddEdges(rule, call, entry.key.text());
  }
}

// For a call that may not happen, or may have further arguments. It only shows that a target has
// some user.
void PackageBuilder::AddUncertainEdges(const Call& call) {
  const RuleClass unknown{};
  const Attribute any{.rule = unknown, .type = AttributeType::kUnknown};
  mentions_.clear();
  for (const Entry& argument : call.named) {
    SpendOnReading(PartsOf(argument.value));
    for (const Value part : PartsOf(argument.value)) {
      AddMentions(any, part, {});
      if (!part.is(Type::kSelector)) continue;
      for (const Entry& branch : part.as<starlark::Selector>().branches)
        AddMentions(any, branch.value, {});
    }
  }
  if (!mentions_.empty()) AddEdges(unknown, call, "");
}

void PackageBuilder::AddOutputs(const Attribute& attribute) {
  const bool is_output =
      attribute.rule.origin == RuleClass::Origin::kStarlark
          ? absl::StartsWith(attribute.rule.Declared(attribute.name).type, "output")
          : attribute.name == "outs" || attribute.name == "out";
  if (!is_output || attribute.parts.size() != 1) return;
  const Value& names = attribute.parts[0];
  for (const Value name : names.Settled().is_sequence() ? names.items() : std::span(&names, 1)) {
    if (name.is_text()) package_.outputs.emplace_back(reader_.HashOfLabel(name), target_);
  }
}

}  // namespace tfconfig::bazel
