// The steps of CompareCatalogues, and what they add to. For use inside this folder.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engine/solver/comparison/pairing.h"
#include "engine/solver/survey.h"
#include "service/api/comparison.pb.h"

namespace tfconfig::comparison {

// A difference on some platform. Its sentence is its text, " on ", the platforms and `ending`.
struct Finding {
  api::Difference difference;
  std::string ending;
};

api::Difference MakeDifference(api::Difference::Kind kind, const std::string& name,
                               const std::string& text, bool is_breaking = false);

// The same, with the value on each side.
api::Difference Between(const std::string& before, const std::string& after,
                        api::Difference difference);

class Findings {
 public:
  void Add(api::Difference difference);

  // Equal findings on several platforms become one difference.
  void AddOn(const std::string& platform, const Finding& finding);

  // By kind. `all` are the platforms that were compared.
  std::vector<api::Difference> Finish(const PlatformTable& table,
                                      const std::vector<std::string>& all);

 private:
  std::vector<Finding> findings_;
  std::map<std::string, size_t> indexes_;
};

struct Surveys {
  Survey before;
  Survey after;
};

// Features that come, go or are renamed; `manual` and further options; the platforms.
void CompareDefinitions(const Pairing& pairing, Surveys& surveys, Findings& findings);

void CompareSettings(const Pairing& pairing, Findings& findings);

// What switches and requests do on one platform.
std::vector<Finding> CompareBehaviour(const Pairing& pairing, Surveys& surveys,
                                      PlatformPair platform);

void CompareProfiles(const Pairing& pairing, Findings& findings);

}  // namespace tfconfig::comparison
