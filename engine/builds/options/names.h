// What the name of an option says. "XNN_ENABLE_SSE", "with_sse_support" and "no_sse" are all
// about "sse", and the last one negates it.
#pragma once

#include <optional>
#include <set>

#include "engine/base/words.h"

namespace tfconfig::options {

// Lower-case words joined by '_', without those such as "enable", "no" and "support". Of a label,
// only the target's name counts. A first word in `prefixes` is dropped too.
std::string SubjectOf(string_view name, const std::set<std::string>& prefixes = {});

// The same, without a word that comes before "enable" or its like.
std::string ShortSubjectOf(string_view name);

bool IsNegated(string_view name);

// Whether any project could have it, as it starts with a verb or is one word.
bool IsGeneric(string_view name);

// Whether it is about tests, installing or the like, and not about what the product can do.
bool IsAboutBuilding(string_view name);

// The project's name, and the first words that mark several of these names as the project's.
std::set<std::string> PrefixesOf(const std::vector<std::string>& names, string_view project);

// Grows with the words of their subjects that two names share, and falls with the others.
int Likeness(string_view first, string_view second);
bool ShareAWord(string_view first, string_view second);

// What a value such as "true" or "disabled" says. Empty for any other word.
std::optional<bool> TruthOfWord(string_view value);

// "off" for "on", "0" for "1". Empty for a word that says neither.
std::optional<std::string> OppositeOfWord(string_view value);

// Whether it has a word such as "deprecated".
bool IsCalledOld(string_view name);

}  // namespace tfconfig::options
