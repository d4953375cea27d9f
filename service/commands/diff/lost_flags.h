// The spellings that a change to a catalogue takes away, and the lines that still use them.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/solver/comparison/pairing.h"
#include "service/api/comparison.pb.h"
#include "service/commands/diff/spellings.h"
#include "service/workspace/git.h"

namespace tfconfig {

class LostFlags {
 public:
  explicit LostFlags(const comparison::Pairing& pairing);

  // What to search the files for.
  std::vector<std::string> Words() const;

  // A difference for each, with those of the lines that use it.
  std::vector<api::Difference> Describe(const std::vector<GrepHit>& lines) const;

 private:
  struct Loss {
    Spelling spelling;
    std::string text;
    std::string new_owner;  // Set if the spelling lives on with another meaning.
  };

  bool IsUsedIn(const Spelling& spelling, const GrepHit& line) const;

  std::set<std::pair<Spelling::Reader, std::vector<std::string>>> before_;  // Who read which words.
  std::vector<Loss> losses_;
};

}  // namespace tfconfig
