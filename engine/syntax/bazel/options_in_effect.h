// Which of the options of a Bazel command line count, where a later one can replace an earlier.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "engine/base/text.h"
#include "engine/syntax/bazel/rc_file.h"

namespace tfconfig {

// What an option sets, if a later option can set that again: "--define=blas", "--cpu". Empty for
// one such as --copt.
std::string SubjectOfOption(string_view option);

// What it sets that to. A flag without a value gives "true", and --noFLAG "false".
std::string ValueOfOption(string_view option);

// The option that says the opposite, if its value is a yes or a no.
std::optional<std::string> NegatedOption(string_view option);

// For --action_env and --repo_env, what follows that: "NAME=VALUE". Else empty.
string_view VariableSetBy(string_view option);

// One word for each option: `--define a=b` becomes `--define=a=b`.
std::vector<std::string> JoinedOptions(const std::vector<std::string>& words);
std::vector<std::string> OptionsOn(const RcLine& line);

class OptionsInEffect {
 public:
  // `words` must have their configs expanded.
  explicit OptionsInEffect(const std::vector<std::string>& words);

  // The option that decides what this one would set. A variable is seen as a repository rule sees
  // it, for which --repo_env beats --action_env wherever that stands.
  std::optional<std::string> InPlaceOf(string_view option) const;

  // What says the same, and would count if it came last: --repo_env, where one decides the
  // variable.
  std::string Prevailing(string_view option) const;

  // Whether what it says holds.
  bool Has(string_view option) const;

  // In order, without those that are replaced.
  std::vector<std::string> All() const;

 private:
  std::vector<std::string> options_;
  absl::flat_hash_map<std::string, size_t> last_;  // By subject; or for a --copt, by itself.
};

}  // namespace tfconfig
