// Reads Starlark values as Bazel reads the attributes of a rule in one package.
#pragma once

#include <optional>

#include "engine/builds/bazel/package.h"
#include "engine/builds/bazel/rule_class.h"
#include "engine/syntax/bazel/label.h"
#include "engine/syntax/starlark/heap.h"

namespace tfconfig::bazel {

class ValueReader {
 public:
  ValueReader(const LabelContext& context, starlark::Heap& heap) : context_(context), heap_(heap) {}

  // A copy that outlives the heap.
  std::string Text(string_view text) const;

  // Empty if the value is no string or label.
  std::string Label(starlark::Value value) const;
  size_t HashOfLabel(starlark::Value text);

  // Of a list or a single label; none for None.
  std::vector<std::string> Labels(starlark::Value value) const;

  // For each branch, the first one that has an equal value.
  std::vector<int> ValueClasses(const starlark::Selector& selector, AttributeType type);

  // A part of a sum, without the labels of its values unless `with_labels`.
  Select ReadPart(starlark::Value part, AttributeType type, bool with_labels);

  // Which of `select.branches` a key became. Nothing if it was overwritten.
  std::optional<int> BranchOf(const Select& select, const starlark::Selector& selector,
                              size_t index) const;

  const LabelContext& context() const { return context_; }

 private:
  std::optional<size_t> HashOfValue(starlark::Value value, AttributeType type, int depth);
  LabelContext ContextOf(starlark::Value text) const;

  LabelContext context_;
  starlark::Heap& heap_;
  std::string scratch_;
};

// What `value` is the sum of: itself, if it is no sum.
std::span<const starlark::Value> PartsOf(const starlark::Value& value);

size_t HashOfFullLabel(string_view label);

}  // namespace tfconfig::bazel
