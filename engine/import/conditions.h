// Writes facts about a project's builds as conditions, and makes the probes that those need.
#pragma once

#include "engine/builds/options/survey.h"
#include "engine/builds/phrase.h"
#include "engine/import/intake.h"
#include "engine/import/naming.h"

namespace tfconfig::importer {

class ConditionWriter {
 public:
  // How far a condition may reach for things that only a real run knows.
  enum class Reach { kMachine, kLookups, kVariables };
  // What becomes of those that it cannot name: they are false, or whatever makes it true.
  enum class Otherwise { kUsually, kPerhaps };

  struct Request {
    std::string owner;  // Empty for a rule.
    Fact fact;
    Fact care = Fact::Constant(true);
    Reach reach = Reach::kVariables;
    Otherwise otherwise = Otherwise::kUsually;
  };
  struct Plan {
    Fact fact;                          // As near to what was asked as a condition can come.
    std::vector<std::string> unknowns;  // What it leaves out for that.
    bool is_exact() const { return unknowns.empty(); }
  };

  ConditionWriter(options::Survey& survey, const Intake& intake, FeatureNamer& namer, Draft& draft);

  // From now on conditions can name these. `fact` is over the build's own variables.
  void AddFeature(const std::string& name, const options::Option* cmake,
                  const options::Option* bazel, bool is_opposite);
  void AddChoices(const std::string& setting, const options::TextOption& value,
                  const std::vector<DraftSetting::Choice>& choices);

  Fact in_bazel() const { return in_bazel_; }
  Fact VariableProbe(const std::string& variable);
  const std::string* FeatureOf(int variable) const;  // Null for any other variable.

  // With one variable for both options of a feature. All else here takes only such facts.
  Fact Unified(Fact fact);

  Plan Approximate(const Request& request);
  // The fact must be one of a plan. Empty if the text would be too long.
  std::optional<std::string> Write(const Request& request);

  // Its probe is added if it is not there yet.
  DraftProbe& ProbeFor(const cmake::Lookup& lookup);

  // Adds the platforms that the written conditions need.
  void Finish();

 private:
  // A word of a condition that is no feature or platform.
  struct Sign {
    std::string text;   // Empty for a probe, until it is used.
    std::string owner;  // The setting or the probe.
    Fact meaning;
    Reach reach = Reach::kMachine;
    std::optional<cmake::Lookup> probe;
    Fact variable;
  };

  Sign& AddSign(const std::string& key, const Sign& sign);
  void AddSignsOf(int unknown);
  std::vector<Sign*> SignsFor(const Request& request);
  // The fact and where it matters, over the variables of the signs. Empty if they do not decide it.
  static std::optional<std::pair<Fact, Fact>> InSigns(Fact fact, Fact care,
                                                      const std::vector<Sign*>& signs,
                                                      const Diagram& diagram);
  std::string NameOf(int variable, const std::string& owner);

  options::Survey& survey_;
  Diagram& diagram_;
  const Intake& intake_;
  FeatureNamer& namer_;
  Draft& draft_;
  Fact in_bazel_;
  std::map<int, std::string> features_;
  std::map<int, Fact> unified_;
  std::map<std::string, Sign> signs_;
  std::set<std::string> named_platforms_;
  std::set<std::string> named_with_kin_;
};

}  // namespace tfconfig::importer
