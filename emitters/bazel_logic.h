// Turns conditions into Bazel targets that a select() can use as keys, without skylib: `not`,
// `and` and `or` are aliases whose `actual` is a select.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "emitters/emitters.h"

namespace tfconfig {

class BazelLogic {
 public:
  explicit BazelLogic(const EmitContext& context);

  // A label that matches when the condition holds. It is ":name" inside the generated package.
  std::string Key(const Condition& condition);
  const std::string& KeyOf(bool constant) const { return constant ? always_ : never_; }

  // One key for each reason that the feature may be off.
  std::vector<std::string> ReasonsToBeOff(FeatureId id);

  // A key that is `then` if any of `keys` matches, and else `otherwise`. It gets a free name near
  // `wanted_name`, unless there is such a key already.
  std::string Branch(string_view wanted_name, const std::vector<std::string>& keys,
                     const std::string& then, const std::string& otherwise);

  // The same under exactly this name, which is one of the catalogue's.
  void DefineBranch(const std::string& name, const std::vector<std::string>& keys,
                    const std::string& then, std::string otherwise);

  // Adds a public target. `attributes` are whole lines.
  void Define(string_view rule, string_view name, string_view attributes);

  std::string FreeName(string_view wanted);

  // The targets defined since the last call, each after an empty line.
  std::string TakeText();

 private:
  std::string KeyOfSimple(const Condition& condition);
  std::vector<std::string> KeysOf(const std::vector<Condition>& conditions);
  std::string KeyOfAll(const Condition& conjunction);
  std::string KeyOfPart(const std::vector<PlatformPart>& parts, int index);
  std::string KeyOfRow(const PlatformRow& row);
  std::string KeyOfExisting(const std::string& label) const;
  std::string Setting(string_view wanted_name, const std::string& attributes);
  std::string NameFor(const Condition& condition) const;

  const Catalogue& catalogue_;
  bool allows_equal_matches_;
  absl::flat_hash_set<std::string> names_;
  absl::flat_hash_map<std::string, std::string> keys_by_definition_;
  absl::flat_hash_map<std::string, int> repeats_;  // Of each wanted name.
  std::string always_;
  std::string never_;
  std::string text_;
};

}  // namespace tfconfig
