#include "engine/checkout/checkout.h"

#include <gmock/gmock.h>

#include "absl/strings/str_cat.h"
#include "service/workspace/project.h"
#include "tests/support/operations.h"

namespace tfconfig {
namespace {

using testing::HasSubstr;

Files Release(int major_number, int minor_number, Files files = {}) {
  files["tensorflow/core/public/version.h"] =
      absl::StrCat("#define TF_MAJOR_VERSION ", major_number, "\r\n#define TF_MINOR_VERSION ",
                   minor_number, "\r\n");
  return files;
}

BuiltIn Chosen(const Files& files, const std::string& name = "") {
  const FakeHost host(files);
  return ChooseBuiltIn(host, host.CurrentDirectory(), name);
}

TEST(BuiltIn, IsChosenByTheCheckoutsRelease) {
  EXPECT_EQ(Chosen({}).name, "tensorflow-1");
  EXPECT_EQ(Chosen(Release(1, 15)).name, "tensorflow-1");
  EXPECT_EQ(Chosen(Release(2, 1)).name, "tensorflow-2.1");
  EXPECT_EQ(Chosen(Release(2, 10)).name, "tensorflow-2.10");
  EXPECT_EQ(Chosen({{"tensorflow/tf_version.bzl", "TF_VERSION = \"2.21.0\"\n"}}).name,
            "tensorflow-2.21");
  EXPECT_EQ(Chosen({{"tensorflow/core/public/version.h", "#define TF_MAJOR_VERSION TF_X"},
                    {"tensorflow/tensorflow.bzl", "\nVERSION = \"2.19.1\"\n"}})
                .name,
            "tensorflow-2.19");
  EXPECT_EQ(Chosen({{"tflite/BUILD", ""}, {"WORKSPACE", "workspace(name = \"litert\")"}}).name,
            "litert");
  EXPECT_EQ(Chosen({{"tflite/BUILD", ""}, {"WORKSPACE", "workspace(name = \"app\")"}}).checkout,
            "");
}

TEST(BuiltIn, ASeriesMeansTheCheckoutsOwnRelease) {
  EXPECT_EQ(Chosen({}, "tensorflow-2").name, "tensorflow-2.21");
  EXPECT_EQ(Chosen(Release(2, 7), "tensorflow-2").name, "tensorflow-2.7");
  EXPECT_FALSE(Chosen(Release(2, 7), "tensorflow-2").is_for_other_checkout);
  EXPECT_TRUE(Chosen(Release(2, 7), "tensorflow-2.15").is_for_other_checkout);
  EXPECT_TRUE(Chosen(Release(1, 15), "tensorflow-2").is_for_other_checkout);
}

TEST(BuiltIn, AReleaseThatIsNotListedIsDecidedByItsScriptOrRefused) {
  EXPECT_THAT(Chosen(Release(2, 30)).misfit, HasSubstr("no configure.py"));
  EXPECT_THAT(Chosen(Release(1, 12, {{"configure.py", "CUDA_TOOLKIT_PATH"}})).misfit,
              HasSubstr("sets CUDA up"));
  EXPECT_THAT(Chosen(Release(3, 0, {{"configure.py", "HERMETIC_CUDA_VERSION"}})).misfit,
              HasSubstr("series"));
  EXPECT_EQ(Chosen(Release(2, 30, {{"configure.py", "HERMETIC_CUDA_VERSION"}})).name,
            "tensorflow-2.30");
  EXPECT_EQ(Chosen(Release(1, 12), "tensorflow-1").name, "tensorflow-1");
}

TEST(BuiltIn, TheCheckoutsFilesBeatWhatItsReleaseUsuallyHas) {
  const auto trait = [](const Files& files, const std::string& name) {
    return Chosen(files).source.traits.at(name);
  };
  EXPECT_EQ(trait(Release(2, 13), "asks_clang"), "1");
  EXPECT_EQ(trait(Release(2, 13, {{"configure.py", "TF_CUDA_PATHS"}}), "asks_clang"), "");
  EXPECT_EQ(trait(Release(2, 17, {{"configure.py", "HERMETIC_CUDA_VERSION"}}), "hermetic_cuda"),
            "1");
  EXPECT_EQ(
      trait(
          Release(2, 15, {{"configure.py", "TF_CUDA_PATHS\n'TF_CUDA_CLANG',\r\n None,\r\n False"}}),
          "cuda_clang_default"),
      "");
  const Files fork =
      Release(2, 20,
              {{".bazelrc",
                "build:v --repo_env HERMETIC_CUDA_VERSION=\"12.8.1\"\nbuild:cuda "
                "--config=v\ntry-import %workspace%/.tf_configure.bazelrc"},
               {".tf_configure.bazelrc", "build:cuda --repo_env=HERMETIC_CUDA_VERSION=11.8"}});
  EXPECT_EQ(trait(fork, "cuda_version"), "12.8.1");
  EXPECT_EQ(trait(fork, "downloads_clang"), "");
}

TEST(BuiltIn, EachLoadsWithoutAFaultAlsoWithAnyOneTraitTheOtherWay) {
  const auto faults = [](const CatalogueSource& source) {
    Diagnostics diagnostics;
    LoadCatalogue(source, diagnostics);
    return Mapped(diagnostics.Sorted(), &Diagnostic::message);
  };
  for (const std::string& name : BuiltInCatalogueNames())
    EXPECT_THAT(faults(Chosen({}, name).source), testing::IsEmpty()) << name;
  for (const std::string name : {"tensorflow-1", "tensorflow-2.15", "tensorflow-2", "litert"}) {
    const CatalogueSource usual = Chosen({}, name).source;
    for (const auto& [trait, value] : usual.traits) {
      const bool is_fixed = name == "litert" ? trait.ends_with("sycl") : trait == "gpus";
      const bool is_value = (value != "1" && !value.empty()) || trait.ends_with("capabilities");
      if (is_fixed || is_value) continue;
      CatalogueSource changed = usual;
      changed.traits[trait] = std::string(value.empty() ? "1" : "");
      EXPECT_THAT(faults(changed), testing::IsEmpty()) << name << " " << trait;
    }
  }
}

}  // namespace
}  // namespace tfconfig
