// Bazel's matching: when each key of a select matches, and which branch then wins.
#pragma once

#include <deque>
#include <set>

#include "absl/container/node_hash_map.h"
#include "engine/builds/bazel/flags.h"
#include "engine/syntax/bazel/version.h"

namespace tfconfig::bazel {

// A label as the key of a select.
struct Key {
  enum class State { kKnown, kUnknown, kMissing, kNotACondition };

  // An alias or a group is judged as the config_setting that it leads to in each configuration.
  struct Outcome {
    Formula when;
    const std::set<std::string>* demands = nullptr;  // That setting's, as Bazel compares them.
  };

  State state = State::kUnknown;
  Formula matches;
  std::vector<Outcome> outcomes;  // At most one holds, and one does if the key matches.
  bool has_select = false;        // It leads through an alias whose `actual` is a select.
  bool is_broken_inside = false;  // For kUnknown: it leads to a label that is no condition.
};

// Each list has an entry for each branch.
struct Matching {
  std::vector<Formula> survives;  // It matches, and no more specialized key does.
  std::vector<Formula> chosen;
  Formula ambiguous;
  Formula unmatched;
};

// A select without the keys that are not known.
struct KnownPart {
  Select select;
  Matching matching;  // It is `ambiguous` where no unknown key can help. `chosen` is only likely.
};

// A label in an alias, a group or a config_setting that does not name what it must.
struct BrokenMember {
  const Target* owner = nullptr;
  std::string owner_label;
  std::string label;
};

class Conditions {
 public:
  Conditions(PackageSet& loaded, Flags& options, BazelVersion version)
      : loaded_(loaded), options_(options), logic_(options.logic()), version_(version) {}

  // What passes the cap on work is unknown, and becomes a gap of the workspace.
  const Key& Resolve(const std::string& label);

  // Gives a label its meaning, before anything has asked for it. In each way that it can match, it
  // counts as a config_setting with those demands.
  using Way = std::pair<Formula, std::set<std::string>>;
  void Define(const std::string& label, std::vector<Way> ways, bool has_select);

  // Null if a key is not known.
  const Matching* Match(const Select& select);

  // For a select that Match does not know. Null if fewer than two keys are known.
  const KnownPart* MatchKnownKeys(const Select& select);

  // When the platform is one that the target is compatible with. False if that is not known.
  Formula IsCompatible(const Target& target);

  const std::vector<BrokenMember>& broken_members() const { return broken_members_; }

 private:
  // A key whose members are being read.
  struct Reading {
    std::string label;
    const Target* target = nullptr;
    size_t next = 0;
  };
  // Where each set of demands is among a key's outcomes.
  using OutcomeIndex = absl::flat_hash_map<const std::set<std::string>*, size_t>;

  const std::string* NextMember(Reading& reading) const;
  void Spend(size_t steps);
  void NoteTooLarge(const Span& at);
  Key Read(const std::string& label, const Target& target);
  Key ReadSetting(const std::string& label, const Target& target);
  Key ReadEitherSetting(const std::string& label, const Target& target);
  Key ReadAlias(const std::string& label, const Target& target);
  Key ReadGroup(const std::string& label, const Target& target);
  const Key* Member(const std::string& label, const std::string& owner_label, const Target& owner,
                    Key& owner_key);
  Key Leaf(Formula matches, std::set<std::string> demands);
  void AddOutcomes(Key& key, OutcomeIndex& index, const Key& member, Formula when);
  // For each key, when a more specialized one matches too.
  std::vector<Formula> Beaten(const std::vector<const Key*>& keys);
  Formula SurelyAmbiguous(const KnownPart& part, const std::vector<const Branch*>& unknown);
  Matching MatchKeys(const Select& select, const std::vector<const Key*>& keys);

  PackageSet& loaded_;
  Flags& options_;
  FlagLogic& logic_;
  BazelVersion version_;
  absl::node_hash_map<std::string, Key> keys_;
  std::set<std::set<std::string>> demand_sets_;
  absl::node_hash_map<std::vector<std::pair<const Key*, int>>, std::optional<Matching>> matchings_;
  std::deque<KnownPart> known_parts_;
  std::vector<BrokenMember> broken_members_;
  Budget budget_{caps::kCombinations, "it takes"};
};

}  // namespace tfconfig::bazel
