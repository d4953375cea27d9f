// How `configure` puts a question to a person.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace tfconfig {

struct Prompt {
  std::vector<std::string> faults;  // What was wrong with the last answer, or with the search.
  std::string question;
  std::string choices;  // "y/N", or the value that an empty answer keeps.
};

// The line that was typed. Empty if the input has ended.
using Ask = std::function<std::optional<std::string>(const Prompt&)>;

}  // namespace tfconfig
