#include "engine/builds/bazel/value_reader.h"

#include "absl/hash/hash.h"

namespace tfconfig::bazel {

using starlark::Entry;
using starlark::Selector;
using starlark::Type;
using starlark::Value;

std::span<const Value> PartsOf(const Value& value) {
  return value.parts().empty() ? std::span(&value, 1) : value.parts();
}

size_t HashOfFullLabel(string_view label) { return absl::HashOf(label); }

LabelContext ValueReader::ContextOf(Value text) const {
  return text.is(Type::kLabel) ? LabelContext{context_.aliases} : context_;
}

std::string ValueReader::Text(string_view text) const {
  heap_.SpendOnCopy(sizeof(std::string) + text.size());
  return std::string(text);
}

std::string ValueReader::Label(Value value) const {
  return Text(value.is_text() ? FullLabel(value.text(), ContextOf(value)) : "");
}

size_t ValueReader::HashOfLabel(Value text) {
  heap_.Spend(4 + text.text().size() / 16);
  WriteFullLabel(text.text(), ContextOf(text), scratch_);
  return HashOfFullLabel(scratch_);
}

std::vector<std::string> ValueReader::Labels(Value value) const {
  if (value.is(Type::kNone)) return {};
  if (!value.Settled().is_sequence()) return {Label(value)};
  return Mapped(value.items(), [&](const Value item) { return Label(item); });
}

std::optional<size_t> ValueReader::HashOfValue(Value value, AttributeType type, int depth) {
  heap_.Spend(1);
  starlark::Heap::CheckDepth(depth);
  size_t hash = 0;
  switch (value.Settled().type()) {
    // None stands for the attribute's default, which is known only for a list of labels.
    case Type::kNone: return type == AttributeType::kLabelList ? std::optional(hash) : std::nullopt;
    case Type::kBool:
    case Type::kInt: return absl::HashOf(value.number());
    case Type::kString:
    case Type::kLabel:
      heap_.SpendOn(value.text());
      return type == AttributeType::kText ? absl::HashOf(value.text()) : HashOfLabel(value);
    case Type::kList:
    case Type::kTuple:
      for (const Value item : value.items()) {
        const std::optional<size_t> inner = HashOfValue(item, type, depth + 1);
        if (!inner) return std::nullopt;
        hash = absl::HashOf(hash, *inner);
      }
      return hash;
    case Type::kDict:
      for (const Entry& entry : value.as<starlark::Dict>().entries()) {
        const std::optional<size_t> key = HashOfValue(entry.key, type, depth + 1);
        const std::optional<size_t> inner = HashOfValue(entry.value, type, depth + 1);
        if (!key || !inner) return std::nullopt;
        hash += absl::HashOf(*key, *inner);
      }
      return hash;
    default: return std::nullopt;
  }
}

std::vector<int> ValueReader::ValueClasses(const Selector& selector, AttributeType type) {
  std::vector<int> classes;
  absl::flat_hash_map<size_t, int> first;
  for (const Entry& branch : selector.branches) {
    const std::optional<size_t> hash = HashOfValue(branch.value, type, 0);
    classes.push_back(hash ? first.try_emplace(*hash, classes.size()).first->second
                           : Branch::kUnknownValue);
  }
  return classes;
}

Select ValueReader::ReadPart(Value part, AttributeType type, bool with_labels) {
  const size_t size = part.is(Type::kSelector) ? part.as<Selector>().branches.size() : 1;
  heap_.SpendOnCopy(sizeof(Select) + size * sizeof(Branch));
  Select select;
  if (!part.is(Type::kSelector)) {
    select.branches.push_back({std::string(kDefaultCondition)});
    if (with_labels) select.branches[0].labels = Labels(part);
    return select;
  }
  const auto& selector = part.as<Selector>();
  select = {selector.site, selector.caller, Text(selector.macro)};
  select.has_no_match_error = selector.has_no_match_error;
  const std::vector<int> classes = ValueClasses(selector, type);
  absl::flat_hash_map<std::string, size_t> seen;
  for (size_t i = 0; i < selector.branches.size(); ++i) {
    const Entry& entry = selector.branches[i];
    Branch branch{Label(entry.key), entry.origin != nullptr ? entry.origin->at : selector.site,
                  classes[i]};
    if (with_labels) branch.labels = Labels(entry.value);
    const bool is_list_of_one =
        entry.value.Settled().is_sequence() && entry.value.items().size() == 1;
    const Value only = is_list_of_one ? entry.value.items()[0] : entry.value;
    branch.is_foreign = only.is_text() && only.text().substr(0, 1) == "@";
    branch.is_unanchored = entry.key.is(Type::kString) && entry.key.text().substr(0, 2) == "//" &&
                           branch.key != kDefaultCondition;
    const auto [earlier, is_new] = seen.try_emplace(branch.key, select.branches.size());
    if (is_new || branch.key.empty()) {
      select.branches.push_back(std::move(branch));
    } else {
      select.overwritten.push_back(std::exchange(select.branches[earlier->second], branch));
    }
  }
  return select;
}

std::optional<int> ValueReader::BranchOf(const Select& select, const Selector& selector,
                                         size_t index) const {
  if (select.branches.size() == selector.branches.size()) return index;
  heap_.Spend(select.branches.size() / 4);
  const starlark::Node* origin = selector.branches[index].origin;
  const auto found =
      std::ranges::find(select.branches, origin != nullptr ? origin->at : Span(), &Branch::at);
  if (found == select.branches.end()) return std::nullopt;
  return found - select.branches.begin();
}

}  // namespace tfconfig::bazel
