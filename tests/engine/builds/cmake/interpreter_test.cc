// What the interpreter makes of each construct. import_agreement_test.py has real CMake judge it.
#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "engine/builds/cmake/project.h"
#include "engine/catalogue/load/load.h"
#include "tests/support/catalogues.h"

namespace tfconfig {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const Fact kAlways = Fact::Constant(true);
const Fact kNever = Fact::Constant(false);

class CmakeInterpreter : public testing::Test {
 protected:
  // The options A and B come first, and both are off by default.
  void Run(const std::string& script, Files others = {}) {
    others["CMakeLists.txt"] = "project(p)\noption(A a)\noption(B b)\n" + script;
    project_ =
        cmake::ReadProject(FakeHost(others), FakeHost::kWorkspace, "", table_, nullptr, diagram_);
    a_ = Entry("A").chosen;
    b_ = Entry("B").chosen;
  }

  const cmake::CacheEntry& Entry(string_view name) const {
    const auto found = std::ranges::find(project_.options, name, &cmake::CacheEntry::name);
    if (found == project_.options.end()) throw std::out_of_range(absl::StrCat("no ", name));
    return *found;
  }

  // When the condition holds, after the script has run.
  Fact When(const std::string& condition, const std::string& script = "", Files others = {}) {
    Run(absl::StrCat(script, "\nif(", condition, ")\nmessage(FATAL_ERROR here)\nendif()"),
        std::move(others));
    return project_.refusals.empty() ? kNever : project_.refusals.back().when;
  }

  Fact On(string_view platforms) { return diagram_.On(PlatformsNamed(table_, platforms)); }

  PlatformTable table_ = BuiltInPlatforms();
  Diagram diagram_;
  cmake::Project project_;
  Fact a_;
  Fact b_;
};

TEST_F(CmakeInterpreter, RunsEachBranchUnderItsOwnFact) {
  Run(R"(if(A)
           option(FIRST "")
         elseif(B AND WIN32)
           option(SECOND "" ON)
         else()
           option(THIRD "" ${B})
         endif())");
  EXPECT_EQ(Entry("FIRST").declared, a_);
  EXPECT_EQ(Entry("SECOND").declared, (!a_) & b_ & On("windows"));
  const cmake::CacheEntry& third = Entry("THIRD");
  EXPECT_EQ(third.declared, (!a_) & !(b_ & On("windows")));
  EXPECT_EQ(third.default_on & third.declared, b_ & third.declared);
}

TEST_F(CmakeInterpreter, TakesAndAndOrFromLeftToRight) {
  const Fact fact = When("A OR B AND NOT WIN32");
  EXPECT_EQ(fact, (a_ | b_) & !On("windows"));
}

TEST_F(CmakeInterpreter, KnowsConstantsAndComparisons) {
  for (const char* condition :
       {"yes", "2", "x STREQUAL x", "10 GREATER 9", "1.10 VERSION_GREATER 1.9", "DEFINED A",
        "b IN_LIST L", "COMMAND f", "abc MATCHES \"^a.c$\""}) {
    EXPECT_EQ(When(condition, "set(L a b)\nfunction(f)\nendfunction()"), kAlways) << condition;
  }
  for (const char* condition :
       {"off", "0", "x-NOTFOUND", "\"A\"", "10 STRGREATER 9", "c IN_LIST L"})
    EXPECT_EQ(When(condition, "set(L a b)"), kNever) << condition;
}

TEST_F(CmakeInterpreter, AVariableHasAValueForEachBranch) {
  const Fact fact = When("X STREQUAL pre_two", R"(
      set(V one)
      if(A)
        set(V two)
      endif()
      if(B)
        unset(V)
      endif()
      set(X pre_${V}))");
  EXPECT_EQ(fact, a_ & !b_);
}

TEST_F(CmakeInterpreter, AListHasEachItemUnderItsFact) {
  Run(R"(set(L x)
         if(A)
           list(APPEND L y)
         endif()
         if(B)
           list(REMOVE_ITEM L x)
         endif()
         foreach(item IN LISTS L)
           option(WITH_${item} "")
         endforeach())");
  EXPECT_EQ(Entry("WITH_x").declared, !b_);
  EXPECT_EQ(Entry("WITH_y").declared, a_);
}

TEST_F(CmakeInterpreter, OnlyAMacroAnIncludeOrParentScopeChangesTheCaller) {
  const Files files = {{"in.cmake", "set(X ON)"}, {"sub/CMakeLists.txt", "set(X ON)"}};
  const std::map<std::string, Fact> cases = {
      {"function(f)\nset(X ON)\nendfunction()\nf()", kNever},
      {"function(f out)\nset(${out} ON PARENT_SCOPE)\nendfunction()\nf(X)", kAlways},
      {"macro(m)\nset(X ${ARGV0})\nendmacro()\nm(ON)", kAlways},
      {"include(in.cmake)", kAlways},
      {"add_subdirectory(sub)", kNever}};
  for (const auto& [script, expected] : cases) {
    EXPECT_EQ(When("X", "set(X OFF)\n" + script, files), expected) << script;
  }
}

TEST_F(CmakeInterpreter, ReturnBreakAndContinueLeaveOnlyWhereTheyAreReached) {
  Run(R"(foreach(i 1 2 3)
           if(i EQUAL 1 AND A)
             continue()
           elseif(i EQUAL 2 AND B)
             break()
           endif()
           option(STEP${i} "")
         endforeach()
         option(AFTER "")
         if(A)
           return()
         endif()
         option(LAST ""))");
  EXPECT_EQ(Entry("STEP1").declared, !a_);
  EXPECT_EQ(Entry("STEP3").declared, !b_);
  EXPECT_EQ(Entry("AFTER").declared, kAlways);
  EXPECT_EQ(Entry("LAST").declared, !a_);
}

TEST_F(CmakeInterpreter, TheResultFollowsDependenciesAndLaterAssignments) {
  Run(R"(include(CMakeDependentOption)
         cmake_dependent_option(C "c" ON "A;NOT WIN32" OFF)
         if(A)
           set(B OFF)
         endif())");
  EXPECT_EQ(Entry("C").result, Entry("C").chosen & a_ & !On("windows"));
  EXPECT_EQ(Entry("B").result, b_ & !a_);
}

TEST_F(CmakeInterpreter, ReadsTheChoicesOfACacheEntry) {
  Run("set(MODE fast CACHE STRING \"How\")\nset_property(CACHE MODE PROPERTY STRINGS fast small)");
  const cmake::CacheEntry& mode = Entry("MODE");
  EXPECT_FALSE(mode.is_boolean);
  EXPECT_EQ(mode.help, "How");
  EXPECT_EQ(mode.initial.at(0).text, "fast");
  EXPECT_THAT(mode.choices, ElementsAre("fast", "small"));
}

TEST_F(CmakeInterpreter, WhatOnlyARealRunKnowsIsPossibleButNeverSure) {
  const Fact fact = When("A AND ZLIB_FOUND", "find_package(ZLIB)");
  EXPECT_EQ(fact.Perhaps(), a_);
  EXPECT_EQ(fact.Surely(), kNever);
}

TEST_F(CmakeInterpreter, TakesThePlatformsVariablesFromTheTable) {
  const PlatformSet listed = (PlatformSet{1} << table_.rows.size()) - 1;
  const std::map<std::string, Fact> cases = {
      {"APPLE", On("macos") | On("ios")},
      {"UNIX", !On("windows")},
      {"CMAKE_SYSTEM_NAME STREQUAL Darwin", On("macos")},
      {"CMAKE_SYSTEM_PROCESSOR STREQUAL AMD64", On("windows_x86_64")},
      {"CMAKE_SIZEOF_VOID_P EQUAL 4", On("arm") | On("x86")}};
  for (const auto& [condition, expected] : cases) {
    EXPECT_EQ(When(condition).Possible() & listed, expected.Possible() & listed) << condition;
  }
}

TEST_F(CmakeInterpreter, KnowsThePlatformsThatACatalogueAdds) {
  table_ = CatalogueOf(R"(
      features: {}
      platforms:
        haiku: {kind: os, cmake_compiler: Clang, cmake_variables: {HAIKU: 1, ABI: "elf-{cpu}"}}
        m68k: {kind: cpu, bits: 32}
        haiku_m68k:)")
               .platforms;
  for (const char* condition : {"HAIKU", "ABI STREQUAL elf-m68k",
                                "CMAKE_SYSTEM_NAME STREQUAL Haiku AND CMAKE_SIZEOF_VOID_P EQUAL 4",
                                "HAIKU AND CMAKE_C_COMPILER_ID STREQUAL Clang"}) {
    EXPECT_EQ(When(condition).Usually(), On("haiku_m68k")) << condition;
  }
}

TEST_F(CmakeInterpreter, GccAndClangAreUsualOnSomePlatformsAndPossibleOnAll) {
  const Fact gcc = When("CMAKE_CXX_COMPILER_ID STREQUAL GNU");
  EXPECT_EQ(gcc.Perhaps(), kAlways);
  EXPECT_EQ(gcc.Usually() & (On("linux") | On("macos") | On("freebsd")), On("linux"));
  EXPECT_EQ(When("CMAKE_CXX_COMPILER_ID STREQUAL Clang").Perhaps(), kAlways);
  // Clang targets MinGW too.
  EXPECT_EQ(When("MINGW") & gcc, gcc & On("windows"));
  EXPECT_EQ(When("MINGW AND MSVC"), Fact());
}

TEST_F(CmakeInterpreter, SaysWhatItCouldNotFollow) {
  Run("include(absent.cmake)\nadd_subdirectory(broken)\noption(LATER \"\")",
      {{"broken/CMakeLists.txt", "\nif(A)\n"}});
  ASSERT_EQ(project_.errors.size(), 1);
  EXPECT_EQ(FileAndLine(project_.errors[0].place.file, project_.errors[0].place.line),
            "broken/CMakeLists.txt:2");
  ASSERT_FALSE(project_.gaps.empty());
  EXPECT_THAT(project_.gaps[0].message, HasSubstr("absent.cmake"));
  EXPECT_EQ(Entry("LATER").declared, kAlways);
}

}  // namespace
}  // namespace tfconfig
