#pragma once

#include "engine/base/text.h"

namespace tfconfig {

// Whether a file's name fits a pattern with *, ? and [], as a POSIX shell has them. No wildcard
// matches a leading dot. Letter case counts on every system, so that all read the same files.
bool MatchesWildcards(string_view pattern, string_view name);

}  // namespace tfconfig
