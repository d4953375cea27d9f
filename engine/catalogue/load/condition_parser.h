// Reads conditions such as `not (cuda and arm64) or exactly_one(a, b)`.
// From loosest to tightest: implies (to the right), or, and, not.
#pragma once

#include "engine/catalogue/load/loader.h"
#include "engine/syntax/yaml/yaml.h"

namespace tfconfig {

enum class NamesAllowed { kPlatforms, kPlatformsAndFeatures };

// Reads the further operands that conditions on settings have.
class OperandReader {
 public:
  virtual ~OperandReader() = default;

  // Empty if none starts at `offset`. Else moves `offset` past it.
  virtual std::optional<Formula> Read(const YamlNode& scalar, size_t& offset) = 0;
};

// `node` is a scalar, or a list of them that means any of. The catalogue must know its platforms
// and the names of its features. After an error the result is of no use, but safe to walk.
Clause ParseCondition(const YamlNode& node, NamesAllowed allowed, Loader& loader,
                      OperandReader* operands = nullptr);

// Whether conditions give this word a meaning of their own.
bool IsConditionKeyword(string_view word);

}  // namespace tfconfig
