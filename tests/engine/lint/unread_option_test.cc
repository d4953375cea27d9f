#include <gmock/gmock.h>

#include "absl/strings/match.h"
#include "service/commands/operations.h"
#include "tests/support/lint_workspace.h"

namespace tfconfig {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::StartsWith;

class UnreadOption : public testing::Test {
 protected:
  // The messages of the rule, for a target with that attribute and a CMake file that ends so.
  std::vector<std::string> Unread(const std::string& catalogue, const std::string& attribute,
                                  const std::string& cmake, const std::string& source = "") {
    FakeHost host(
        {{"WORKSPACE", ""},
         {".bazelrc", "import %workspace%/tfconfig/features.bazelrc"},
         {"tfconfig.yaml", catalogue},
         {"a.c", source},
         {"BUILD", (!absl::StrContains(attribute, "if_sse42")
                        ? "load('//tfconfig:features.bzl', 'tfconfig_defines')\n"
                        : "load('//tfconfig:features.bzl', 'if_sse42')\n") +
                       ("cc_library(name = 't', " + attribute + ")")},
         {"CMakeLists.txt",
          "project(p C)\ninclude(tfconfig/features.cmake)\nadd_library(t a.c)\n" + cmake}});
    if (absl::StrContains(catalogue, "template"))
      host.Put("config.h.in", "#cmakedefine ENABLE_SSE42\n");
    EXPECT_TRUE(Generate(host, {}).ok());
    std::vector<std::string> messages;
    const api::Report report = Lint(host, {});
    for (const api::Diagnostic& diagnostic : report.diagnostics()) {
      if (diagnostic.rule() == "unread-option") messages.push_back(diagnostic.message());
    }
    return messages;
  }

  const std::string simple_ = "features: {sse42: }\n";
  const std::string in_bazel_ = "copts = if_sse42(['-msse4.2'])";
  const std::string in_cmake_ = "if(ENABLE_SSE42)\nadd_compile_options(-msse4.2)\nendif()\n";
};

TEST_F(UnreadOption, NamesTheBuildThatDoesNothingWithIt) {
  EXPECT_THAT(Unread(simple_, in_bazel_, in_cmake_), IsEmpty());
  EXPECT_THAT(Unread(simple_, in_bazel_, ""), ElementsAre(StartsWith("CMake never reads sse42")));
  EXPECT_THAT(Unread(simple_, "", in_cmake_), ElementsAre(StartsWith("Bazel never reads sse42")));
  EXPECT_THAT(Unread(simple_, "", ""), ElementsAre(StartsWith("neither build reads sse42")));
}

TEST_F(UnreadOption, ACommentOrAStatusLineReadsNothing) {
  for (const char* cmake : {"# ENABLE_SSE42 is for later.", "message(STATUS ${ENABLE_SSE42})"})
    EXPECT_THAT(Unread(simple_, in_bazel_, cmake), ElementsAre(StartsWith("CMake"))) << cmake;
}

TEST_F(UnreadOption, AComputedNameIsRead) {
  EXPECT_THAT(Unread(simple_, "srcs = select({'//tfconfig:sse%d' % 42: []})",
                     "foreach(x SSE42)\nif(ENABLE_${x})\nadd_definitions(-DX)\nendif()\n"
                     "endforeach()"),
              IsEmpty());
}

TEST_F(UnreadOption, AnOptionOfOneBuildIsNotMissedInTheOther) {
  EXPECT_THAT(Unread("features: {sse42: {builds: bazel}, x: {builds: cmake}}", in_bazel_,
                     "if(ENABLE_X)\nadd_definitions(-DX)\nendif()"),
              IsEmpty());
}

TEST_F(UnreadOption, WhatAnotherOptionDependsOnIsRead) {
  EXPECT_THAT(Unread("features: {simd: , sse42: {requires: simd}}", in_bazel_, in_cmake_),
              IsEmpty());
}

TEST_F(UnreadOption, AMacroCountsIfASourceNamesIt) {
  const std::string defines = "defines = tfconfig_defines()";
  const std::string cmake = "add_compile_definitions(${TFCONFIG_DEFINES})";
  EXPECT_THAT(Unread(simple_, defines, cmake, "#if ENABLE_SSE42\n#endif"), IsEmpty());
  EXPECT_THAT(Unread(simple_, defines, cmake), ElementsAre(StartsWith("neither")));
}

TEST_F(UnreadOption, TheHeaderAndWhatItBringsCountInTheBuildThatLinksThem) {
  const std::string link = "target_link_libraries(t tfconfig::";
  const std::string header = simple_ + "header: {path: config.h, template: config.h.in}";
  EXPECT_THAT(Unread(header, "deps = ['//tfconfig:config']", link + "config)"), IsEmpty());
  EXPECT_THAT(Unread(header, "deps = ['//tfconfig:config']", ""), ElementsAre(StartsWith("CMake")));
  const std::string brings = "features: {sse42: {brings: {libraries: m}}}";
  EXPECT_THAT(Unread(brings, "deps = ['//tfconfig:with_sse42']", link + "with_sse42)"), IsEmpty());
  EXPECT_THAT(Unread(brings, "", link + "with_sse42)"), ElementsAre(StartsWith("Bazel")));
}

TEST_F(UnreadOption, KnowsSettings) {
  const std::string blas = "settings: {blas: {choices: [eigen, mkl], default: eigen}}";
  const std::string select =
      "srcs = select({'//tfconfig:blas_mkl': [], '//conditions:default': []})";
  EXPECT_THAT(Unread(blas, select, "add_subdirectory(${BLAS})"), IsEmpty());
  EXPECT_THAT(Unread(blas, select, ""), ElementsAre(StartsWith("CMake never reads blas")));
}

}  // namespace
}  // namespace tfconfig
