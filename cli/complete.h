// What the scripts in shell/ offer at the Tab key. They run `tfconfig __complete WORD...`, where
// the last word is the one being typed, and may be empty.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace tfconfig {

// A line for each word that may stand there: the word, a tab, and what it means. The line ":file"
// or ":folder" tells the shell to offer those too.
std::string Completions(Host& host, const std::vector<Command>& commands,
                        const std::vector<std::string>& words);

}  // namespace tfconfig
