// The steps of CompareCatalogues, and what they add to. For use inside this folder.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/catalogue/catalogue.h"
#include "engine/solver/comparison/comparison.h"
#include "engine/solver/comparison/pairing.h"
#include "engine/solver/survey.h"

namespace tfconfig::comparison {

using Change = Difference::Kind;

class Differences {
 public:
  void Add(Difference difference);

  // Equal ones on several platforms become one difference.
  void AddOn(const std::string& platform, const Difference& difference);

  // By kind. `all` are the platforms that were compared.
  std::vector<Difference> Finish(const PlatformTable& table, const std::vector<std::string>& all);

 private:
  std::vector<Difference> all_;
  std::map<Difference, size_t> indexes_;
};

struct Surveys {
  Survey before;
  Survey after;
};

// Features that come, go or are renamed; `manual` and further options; the platforms.
void CompareDefinitions(const Pairing& pairing, Surveys& surveys, Differences& differences);

void CompareSettings(const Pairing& pairing, Differences& differences);

// The tests of probes, the C macros, the header, and what features bring.
void CompareExports(const Pairing& pairing, Differences& differences);

// What switches and requests do on one platform.
std::vector<Difference> CompareBehaviour(const Pairing& pairing, Surveys& surveys,
                                         PlatformPair platform);

void CompareProfiles(const Pairing& pairing, Differences& differences);

// A copy in which literal values are as their type keeps them, and the text of a condition does
// not depend on blanks, brackets, aliases or the order of operands. It is only for comparing.
Settings NormalSettings(const Catalogue& catalogue);

}  // namespace tfconfig::comparison
