// Who may use a target. package_builder.cc has the rest of the class.
#include "absl/hash/hash.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "engine/builds/bazel/package_builder.h"
#include "engine/syntax/starlark/evaluator.h"

namespace tfconfig::bazel {
namespace {

using starlark::Truth;
using starlark::Type;
using starlark::Value;

// As a label of `visibility`. What is left out of a group is taken to be in it.
std::string AsAudience(Value entry, const ValueReader& reader) {
  string_view packages = entry.is(Type::kString) ? entry.text() : "public";
  if (packages == "private" || absl::StartsWith(packages, "-")) return std::string(kPrivate);
  if (packages == "public" || packages == "//...") return std::string(kPublic);
  const string_view scope =
      absl::ConsumeSuffix(&packages, "/...") ? ":__subpackages__" : ":__pkg__";
  return reader.Label(Value::String(absl::StrCat(packages, scope)));
}

}  // namespace

void PackageBuilder::SetDefaults(const starlark::Call& call) {
  ++call.evaluator.environment().effect_count;
  default_visibility_ = call.has_unknown_rest ? Value() : call.Named("default_visibility");
  default_testonly_ = call.has_unknown_rest ? Value() : call.Named("default_testonly");
}

const std::vector<std::string>* PackageBuilder::AudienceOf(Value visibility) {
  size_t hash = 0;
  if (!visibility.is(Type::kNone)) {
    if (!visibility.Settled().is_sequence()) return nullptr;
    for (const Value entry : visibility.items()) {
      if (!entry.is_text() || absl::EndsWith(entry.text(), kPublic)) return nullptr;
      heap_.SpendOn(entry.text());
      hash = absl::HashOf(hash, entry.type(), entry.text());
    }
  }
  const std::vector<std::string>*& known = audiences_[hash];
  if (known == nullptr) known = &package_.audiences.emplace_back(reader_.Labels(visibility));
  return known;
}

void PackageBuilder::ReadAudience(const RuleClass& rule, const starlark::Call& call,
                                  Target& target) {
  const auto given = [&](string_view name, Value otherwise) {
    const Value value = call.Named(name);
    return value.is(Type::kNone) ? otherwise : value;
  };
  const Value visibility = given("visibility", default_visibility_);
  target.is_public =
      visibility.Settled().is_sequence() && std::ranges::any_of(visibility.items(), [](Value item) {
        return item.is_text() && item.text() == kPublic;
      });
  if (rule.origin == RuleClass::Origin::kUnknown || call.has_unknown_rest || target.is_guess)
    return;
  if (rule.name == "package_group") {
    target.labels = reader_.Labels(call.Named("includes"));
    const Value packages = call.Named("packages");
    if (packages.is(Type::kNone)) return;
    for (const Value entry :
         packages.Settled().is_sequence() ? packages.items() : std::span(&packages, 1))
      target.labels.push_back(AsAudience(entry, reader_));
    return;
  }
  // Bazel has rules of its own for conditions, and the macro license() makes its target public.
  if (!absl::StartsWith(rule.name, "config_setting") && rule.name != "license")
    target.audience = AudienceOf(visibility);
  const Truth is_marked = TruthOf(given("testonly", default_testonly_));
  const bool is_test = absl::EndsWith(rule.name, "_test") || rule.name == "test_suite";
  if (is_marked == Truth::kTrue || (is_test && call.Named("testonly").is(Type::kNone))) {
    target.is_for_tests = true;
  } else if (is_marked == Truth::kFalse && !is_test && rule.origin == RuleClass::Origin::kBuiltIn) {
    target.is_for_tests = false;
  }
}

}  // namespace tfconfig::bazel
