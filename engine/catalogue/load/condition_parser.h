// Reads conditions such as `not (cuda and arm64) or exactly_one(a, b)`.
// From loosest to tightest: implies (to the right), or, and, not.
#pragma once

#include <functional>

#include "engine/catalogue/load/loader.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {

enum class NamesAllowed { kPlatforms, kAll };

// Reads the further operands that conditions on settings have. Empty if none starts at `offset`.
// Else it moves `offset` past it.
using OperandReader = std::function<std::optional<Formula>(const YamlNode& scalar, size_t& offset)>;

// `node` is a scalar, or a list of them that means any of. The catalogue must know its platforms
// and the names of its features. After an error the result is of no use, but safe to walk.
Clause ParseCondition(const YamlNode& node, NamesAllowed allowed, Loader& loader,
                      const OperandReader& operands = nullptr);

inline bool IsCondition(const YamlNode& node) {
  return node.is_scalar() || node.kind == YamlNode::Kind::kList;
}

// Whether conditions give this word a meaning of their own.
bool IsConditionKeyword(string_view word);

}  // namespace tfconfig
