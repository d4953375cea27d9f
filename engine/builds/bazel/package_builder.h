// Collects a Package from the rules that its BUILD file calls.
#pragma once

#include <functional>

#include "absl/container/flat_hash_set.h"
#include "engine/builds/bazel/value_reader.h"
#include "engine/syntax/starlark/call.h"

namespace tfconfig::bazel {

class PackageBuilder {
 public:
  // Finds the string literal that some text came from. Its file is null for computed text.
  using Locator = std::function<Span(string_view text)>;

  PackageBuilder(Package& package, const LabelContext& context, starlark::Heap& heap,
                 Locator locate);

  void AddRule(const RuleClass& rule, const starlark::Call& call);
  void SetDefaults(const starlark::Call& call);  // Of package().

  // Every select is announced, so that Finish can add those that reached no rule.
  void NoteSelector(const starlark::Selector& selector) { selectors_.push_back(&selector); }
  void Finish();

  Package& package() { return package_; }
  const LabelContext& context() const { return reader_.context(); }

 private:
  // What is kept outlives the file's heap, and is checked later, so it is charged as steps.
  static constexpr int kStepsPerKeptItem = 150;

  // The attribute being read.
  struct Attribute {
    const RuleClass& rule;
    string_view name;
    AttributeType type;
    Span at;
    Span caller;
    std::span<const starlark::Value> parts;
  };
  struct Mention {
    size_t label_hash;
    uint32_t part;
    uint32_t branch;
    starlark::Value text;
    int use = Edge::kAlways;
  };

  Target* AddTarget(const RuleClass& rule, const starlark::Call& call, string_view name);
  void ReadOwner(const RuleClass& rule, const starlark::Call& call, Target* target);
  Owner OwnerOf(const Attribute& attribute) const;
  void ShareOwner(Owner& owner) const;
  void SpendOnReading(std::span<const starlark::Value> parts);
  Span CallerOf(const Span& at, const Attribute& attribute) const;
  void AddAttribute(const Attribute& attribute, const starlark::Call& call);
  int ReadPart(const Attribute& attribute, starlark::Value part);
  int AddSelect(starlark::Value part, const Attribute* attribute);
  void AddMacros(const Attribute& attribute, starlark::Value part);
  void AddMentions(const Attribute& attribute, starlark::Value value, Mention where);
  void AddMisplacedSelect(const Attribute& attribute);
  void AddRepeats(const Attribute& attribute);
  void AddRepeatedLabel(const Attribute& attribute, std::span<const Mention> mentions);
  Span SpanOf(const Attribute& attribute, const Mention& mention) const;

  // In audiences.cc.
  const std::vector<std::string>* AudienceOf(starlark::Value visibility);
  void ReadAudience(const RuleClass& rule, const starlark::Call& call, Target& target);

  // In odd_values.cc.
  void AddOddValues(const Attribute& attribute, starlark::Value part, int use);
  void AddOddItems(const Attribute& attribute, starlark::Value list, OddValue where);
  void AddOddValue(const Attribute& attribute, string_view text, OddValue value);
  void AddSubstitutions(const Attribute& attribute, const starlark::Call& call);

  // In edges.cc.
  string_view Lasting(const Mention& mention);
  void AddEdges(const RuleClass& rule, const starlark::Call& call, string_view attribute,
                AttributeType type = AttributeType::kUnknown);
  void AddImpliedEdges(const RuleClass& rule, const starlark::Call& call);
  void AddUncertainEdges(const starlark::Call& call);
  void AddOutputs(const Attribute& attribute);
  void AddOutputNames(starlark::Value names, int depth);
  int AttributeNumber(string_view name, EdgeAttribute::Labels labels, Transition transition);

  Package& package_;
  starlark::Heap& heap_;
  ValueReader reader_;
  Locator locate_;

  std::string label_;               // Of the rule being read.
  const Target* target_ = nullptr;  // Likewise.
  size_t compatibility_hash_ = 0;
  size_t role_hash_ = 0;  // The same for targets that are built in the same configurations.
  starlark::Value default_visibility_ = starlark::Value::None();
  starlark::Value default_testonly_ = starlark::Value::None();
  std::vector<Mention> mentions_;
  std::vector<size_t> part_hashes_;

  std::vector<const starlark::Selector*> selectors_;
  absl::flat_hash_set<Span> owned_sites_;
  absl::flat_hash_map<size_t, int> select_numbers_;     // By a hash of all that checks depend on.
  absl::flat_hash_map<size_t, int> read_parts_;         // Likewise.
  absl::flat_hash_map<size_t, size_t> repeat_numbers_;  // Likewise.
  absl::flat_hash_map<std::tuple<string_view, EdgeAttribute::Labels, Transition::Kind>, int>
      attribute_numbers_;
  absl::flat_hash_map<std::pair<size_t, starlark::Type>, string_view>
      lasting_texts_;  // By the label.
  absl::flat_hash_map<size_t, const std::vector<std::string>*> audiences_;
  absl::flat_hash_map<size_t, size_t> odd_numbers_;
  absl::flat_hash_set<size_t> known_macro_selects_;
};

// Sets the kind of `target` and the fields for that kind. The kind is unknown if an attribute that
// matters is.
void ReadTarget(const RuleClass& rule, const starlark::Call& call, ValueReader& reader,
                Target& target);

}  // namespace tfconfig::bazel
