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

int PackageBuilder::AttributeNumber(string_view name, EdgeAttribute::Labels labels,
                                    Transition transition) {
  const int next = static_cast<int>(package_.attributes.size());
  if (transition.kind != Transition::Kind::kSetsFlags) {
    const auto [known, is_new] =
        attribute_numbers_.try_emplace(std::tuple(name, labels, transition.kind), next);
    if (!is_new) return known->second;
  }
  heap_.Spend(kStepsPerKeptItem);
  package_.attributes.push_back({reader_.Text(name), labels, std::move(transition)});
  return next;
}

// A literal lasts as long as its file. Computed text goes with the heap.
string_view PackageBuilder::Lasting(const Mention& mention) {
  const string_view text = mention.text.text();
  const std::string& own = package_.file->text();
  if (std::less_equal<>()(own.data(), text.data()) &&
      std::less<>()(text.data(), own.data() + own.size()))
    return text;
  const auto [known, is_new] =
      lasting_texts_.try_emplace(std::pair(mention.label_hash, mention.text.type()), text);
  if (is_new && locate_(text).file == nullptr)
    known->second = package_.computed_labels.emplace_back(reader_.Text(text));
  return known->second;
}

// Makes one of each of the mentions.
void PackageBuilder::AddEdges(const RuleClass& rule, const Call& call, string_view attribute,
                              AttributeType type) {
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
  using Labels = EdgeAttribute::Labels;
  Labels labels = rule.origin == RuleClass::Origin::kUnknown ? Labels::kLikely : Labels::kSurely;
  // Python's `main` is only the end of a path in `srcs`.
  if (type == AttributeType::kUnknown || package_.file == nullptr ||
      (attribute == "main" && rule.origin != RuleClass::Origin::kStarlark))
    labels = Labels::kPerhaps;
  const int number = AttributeNumber(attribute, labels, std::move(transition));
  for (const Mention& mention : mentions_) {
    package_.edges.push_back({target_, mention.label_hash, number, mention.use,
                              static_cast<int>(mention.branch), mention.text.is(Type::kLabel),
                              labels == Labels::kPerhaps ? "" : Lasting(mention)});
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
  const string_view declared = attribute.rule.origin == RuleClass::Origin::kStarlark
                                   ? attribute.rule.Declared(attribute.name).type
                                   : "";
  const bool is_output = declared.empty() ? absl::StartsWith(attribute.name, "out") ||
                                                absl::EndsWith(attribute.name, "_out") ||
                                                absl::EndsWith(attribute.name, "_outs")
                                          : absl::StartsWith(declared, "output");
  if (!is_output) return;
  package_.has_unknown_outputs |= attribute.parts.size() != 1;
  AddOutputNames(attribute.parts[0], 0);
}

// A macro may take them in pairs, or as the keys or the values of a dict.
void PackageBuilder::AddOutputNames(Value names, int depth) {
  constexpr int kDeepest = 3;
  heap_.Spend(1);
  if (names.is_text()) package_.outputs.emplace_back(reader_.HashOfLabel(names), target_);
  package_.has_unknown_outputs |= names.Settled().is_unknown();
  if (depth == kDeepest) return;
  if (names.Settled().is_sequence()) {
    for (const Value name : names.items()) AddOutputNames(name, depth + 1);
  } else if (names.Settled().is(Type::kDict)) {
    for (const Entry& entry : names.as<starlark::Dict>().entries()) {
      AddOutputNames(entry.key, depth + 1);
      AddOutputNames(entry.value, depth + 1);
    }
  }
}

}  // namespace tfconfig::bazel
