#include "engine/host/wildcards.h"

#include <fnmatch.h>
#include <gtest/gtest.h>

namespace tfconfig {
namespace {

TEST(Wildcards, AgreeWithTheCLibrary) {
  for (const char* pattern :
       {"*",     "*.yaml", ".*",    "?",     "a?",   "??.yaml",      "a*b*", "[ab]", "[!a]",
        "[^a]*", "[a-c]1", "[]a]",  "[!]]",  "[a-]", "[[:digit:]]*", "[",    "a[",   "[]",
        "\\*",   "[\\]]",  "a+(b)", "[c-a]", "A*",   "\xc3\xa9*",    "[.]x"}) {
    for (const char* name : {"a", "b", "ab", "b1", "d1", "1a", "]", "-", "[", "a[", "[]", "*", ".x",
                             ".yaml", "ab.yaml", "a\nb", "a+(b)", "\xc3\xa9.yaml", "\xff"}) {
      EXPECT_EQ(MatchesWildcards(pattern, name), fnmatch(pattern, name, FNM_PERIOD) == 0)
          << pattern << " " << name;
    }
  }
}

}  // namespace
}  // namespace tfconfig
