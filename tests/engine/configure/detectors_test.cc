#include <gmock/gmock.h>

#include "tests/support/configure.h"

namespace tfconfig {
namespace {

using testing::HasSubstr;
using testing::Not;

class Detecting : public testing::Test {
 protected:
  Detecting() { host.environment["PATH"] = "/usr/bin"; }

  // The settings are named after their detectors.
  api::Report Detect(const std::vector<std::string>& detectors, const std::string& last_keys = "") {
    std::string yaml = "features: {}\nsettings:\n";
    for (const std::string& name : detectors) {
      absl::StrAppend(&yaml, "  ", name, ": {detect: ", name, ", env: ", name, ", ",
                      &name == &detectors.back() ? last_keys : "", "}\n");
    }
    host.Put("tfconfig.yaml", yaml);
    return RunConfigure(host);
  }

  void PutNvcc(const std::string& folder, const std::string& release,
               const std::string& codes = "") {
    host.PutProgram(folder + "/nvcc", [=](const Invocation& invocation) {
      return ProgramOutput{0,
                           invocation.arguments[1] == "--version"
                               ? absl::StrCat("Cuda compilation tools, release ", release, ", V1")
                               : codes};
    });
    host.PutProgram(folder + "/ptxas", "");
  }

  std::string Rc() const { return host.Get(".tf_configure.bazelrc"); }
  std::string Cmake() const { return host.Get(".tf_configure.cmake"); }

  FakeHost host;
};

TEST_F(Detecting, CudaInItsOrder) {
  EXPECT_THAT(Said(Detect({"cuda"})),
              HasSubstr("cannot find the CUDA toolkit\nPATH has no ptxas\n/usr/local/cuda does not "
                        "exist\n/opt/cuda does not exist\n/usr does not exist\nset cuda"));
  PutNvcc("/usr/local/cuda/bin", "12.0");
  EXPECT_EQ(ValueOf(Detect({"cuda"}), "cuda"), "/usr/local/cuda");
  PutNvcc("/opt/kit/bin", "12.1");
  host.environment["PATH"] = "/opt/kit/bin";
  EXPECT_EQ(ValueOf(Detect({"cuda"}), "cuda"), "/opt/kit");
  PutNvcc("/through/bin", "12.2");
  host.environment["CUDA_PATH"] = "/through";
  EXPECT_EQ(ValueOf(Detect({"cuda"}), "cuda", "version"), "12.2");
  PutNvcc("/named/bin", "12.3");
  host.environment["cuda"] = "/named/";
  EXPECT_EQ(ValueOf(Detect({"cuda"}), "cuda"), "/named");
  EXPECT_THAT(Rc(), HasSubstr("common --repo_env=CUDA_PATH=/named\n"));
  EXPECT_THAT(Cmake(), HasSubstr("(CUDAToolkit_ROOT \"/named\")"));
}

TEST_F(Detecting, AWrongPathIsNeverPassedOver) {
  PutNvcc("/usr/local/cuda/bin", "12.0");
  host.Put("/empty/README", "");
  host.environment["CUDA_PATH"] = "/empty";
  EXPECT_THAT(
      Said(Detect({"cuda"})),
      HasSubstr("CUDA_PATH: /empty will not do as the CUDA toolkit\n/empty has no bin/nvcc"));
  host.PutProgram("/usr/bin/clang", "clang version 18.1.8");
  host.environment["BAZEL_LLVM"] = "/empty";
  EXPECT_THAT(Said(Detect({"clang"})), HasSubstr("/empty/bin/clang does not exist"));
  EXPECT_TRUE(host.written.empty());
  const api::Report optional = Detect({"cuda"}, "if_missing: fine");
  EXPECT_EQ(ValueOf(optional, "cuda"), "");
  EXPECT_THAT(Said(optional), HasSubstr("CUDA_PATH: /empty will not do"));
}

TEST_F(Detecting, CudaOfTheWantedVersion) {
  PutNvcc("/usr/local/cuda/bin", "12.10");
  PutNvcc("/usr/local/cuda-12.1/bin", "12.1");
  EXPECT_EQ(ValueOf(Detect({"cuda"}, "inputs: {version: 12.1}"), "cuda"), "/usr/local/cuda-12.1");
  host.Put("/usr/local/cuda-12.1/include/cuda.h", "#define CUDA_VERSION 11080\n");
  EXPECT_THAT(Said(Detect({"cuda"}, "inputs: {version: 12.1}")),
              HasSubstr("cuda.h is of CUDA 11.8, but nvcc is of 12.1"));
}

TEST_F(Detecting, CudaAndCudnnAsDebianLaysThemOut) {
  PutNvcc("/usr/bin", "11.8");
  for (const std::string tool : {"nvlink", "bin2c", "fatbinary"})
    host.PutProgram("/usr/bin/" + tool, "");
  host.Put("/usr/lib/nvidia-cuda-toolkit/bin/crt/link.stub", "");
  host.Put("/usr/lib/nvidia-cuda-toolkit/libdevice/libdevice.10.bc", "");
  host.Put("/usr/include/cuda.h", "#define CUDA_VERSION 11080\r\n");
  host.Put("/usr/lib/x86_64-linux-gnu/libcudart.so.11.0", "");
  const api::Report report = Detect({"cuda"}, "inputs: {needs: 'cuda.h,cudart,libdevice'}");
  EXPECT_EQ(ValueOf(report, "cuda"), "/usr/lib/nvidia-cuda-toolkit");
  EXPECT_EQ(Said(report), "");
  EXPECT_EQ(ValueOf(report, "cuda", "scattered"), "1");
  EXPECT_THAT(Cmake(), HasSubstr("(CMAKE_CUDA_COMPILER \"/usr/bin/nvcc\")"));
  EXPECT_THAT(Said(Detect({"cuda"}, "inputs: {needs: cupti}")), HasSubstr("but no cupti"));

  host.Put("/usr/include/x86_64-linux-gnu/cudnn.h", "");
  host.Put("/usr/include/x86_64-linux-gnu/cudnn_version.h",
           "// CUDNN_MAJOR\n#define CUDNN_MAJOR 9\n#  define CUDNN_MINOR\t3 // x\n");
  host.Put("/usr/lib/x86_64-linux-gnu/libcudnn.so.9", "");
  EXPECT_EQ(ValueOf(Detect({"cuda", "cudnn"}), "cudnn", "version"), "9.3");
  host.environment["cudnn"] = "/usr/lib/x86_64-linux-gnu";
  EXPECT_EQ(ValueOf(Detect({"cudnn"}), "cudnn", "version"), "9.3");
  EXPECT_THAT(Said(Detect({"cudnn"}, "inputs: {version: 8}")), HasSubstr("version 9.3, not 8"));
}

TEST_F(Detecting, CudaAndNcclAsCondaLaysThemOut) {
  host.environment["CONDA_PREFIX"] = "/env";
  PutNvcc("/env/bin", "12.9");
  host.Put("/env/targets/sbsa-linux/include/cuda.h", "#define CUDA_VERSION 12090\n");
  host.Put("/env/include/nccl.h",
           "#define NCCL_MAJOR 2\n#define NCCL_MINOR 27\n#define NCCL_PATCH 7");
  host.Put("/env/lib/libnccl.so.2", "");
  const api::Report report = Detect({"cuda", "nccl"});
  EXPECT_EQ(ValueOf(report, "cuda", "include"), "/env/targets/sbsa-linux/include");
  EXPECT_EQ(ValueOf(report, "nccl", "version"), "2.27.7");
  EXPECT_THAT(Said(report), HasSubstr("/env has no nvlink, bin2c, fatbinary or link.stub"));
}

TEST_F(Detecting, TensorrtThatOnlyTheLoaderKnowsOf) {
  host.PutProgram("/sbin/ldconfig",
                  "\tlibnvinfer.so.10 (libc6) => /opt/trt/lib/libnvinfer.so.10\n");
  host.Put("/opt/trt/lib/libnvinfer.so.10", "");
  host.Put("/opt/trt/include/NvInfer.h", "");
  host.Put("/opt/trt/include/NvInferVersion.h",
           "#define TRT_MAJOR_ENTERPRISE 10\n#define NV_TENSORRT_MAJOR TRT_MAJOR_ENTERPRISE\n");
  const api::Report report = Detect({"tensorrt"});
  EXPECT_EQ(ValueOf(report, "tensorrt"), "/opt/trt");
  EXPECT_EQ(ValueOf(report, "tensorrt", "version"), "10");
}

TEST_F(Detecting, CapabilitiesComeFromTheGpusAndMustSuitNvcc) {
  const auto capabilities = [&](const std::string& keys) {
    return ValueOf(Detect({"cuda", "cuda_capabilities"}, keys), "cuda_capabilities");
  };
  PutNvcc("/usr/bin", "13.0", "sm_75\nsm_86\nsm_90\nsm_120\n");
  EXPECT_EQ(capabilities("default: [7.0, 8.6]"), "8.6");
  EXPECT_EQ(capabilities("default: [3.5, 7.0]"), "7.5");
  host.PutProgram("/usr/bin/nvidia-smi", "12.0\r\n8.6\n6.1\n8.6\n");
  EXPECT_EQ(capabilities(""), "8.6,12.0");
  EXPECT_THAT(Cmake(), HasSubstr("(CMAKE_CUDA_ARCHITECTURES \"86;120\")"));
  host.environment["cuda_capabilities"] = "sm_86, compute_90a";
  EXPECT_EQ(capabilities("bazel: 'build --archs=${value.rules_cuda}'"), "sm_86,compute_90a");
  EXPECT_THAT(Cmake(), HasSubstr("\"86-real;90a\""));
  EXPECT_THAT(Rc(), HasSubstr("=compute_86:sm_86;compute_90a:sm_90a,compute_90a"));
  host.environment["cuda_capabilities"] = "8.0";
  EXPECT_THAT(capabilities(""), HasSubstr("CUDA 13.0 does not compile for 8.0"));
}

TEST_F(Detecting, ClangInItsOrder) {
  for (const std::string folder : {"/usr", "/llvm", "/own"}) {
    host.PutProgram(folder + "/bin/clang", "Ubuntu clang version 19.0.0git (x)");
  }
  host.PutProgram("/usr/bin/clang++", "");
  EXPECT_EQ(ValueOf(Detect({"clang"}), "clang", "version"), "19.0.0");
  EXPECT_THAT(Cmake(), HasSubstr("(CMAKE_CXX_COMPILER \"/usr/bin/clang++\")"));
  host.environment["BAZEL_LLVM"] = "/llvm";
  EXPECT_EQ(ValueOf(Detect({"clang"}), "clang"), "/llvm/bin/clang");
  host.environment["CUDA_CLANG_PATH"] = "/own/bin/clang";
  EXPECT_EQ(ValueOf(Detect({"clang"}), "clang"), "/own/bin/clang");
  host.environment["clang"] = "clang";
  EXPECT_EQ(ValueOf(Detect({"clang"}), "clang"), "/usr/bin/clang");
}

TEST_F(Detecting, ThePythonBehindAShim) {
  host.PutProgram("/usr/bin/python", "/versions/3.12/python\n");
  host.PutProgram("/versions/3.12/python", "Python 3.12.1");
  EXPECT_EQ(ValueOf(Detect({"python"}), "python"), "/versions/3.12/python");
}

TEST_F(Detecting, ABazelThatOnlyKnowsTheVersionCommand) {
  host.PutProgram("/usr/bin/bazel", [](const Invocation& invocation) {
    return invocation.arguments.back() == "version" ? ProgramOutput{0, "Build label: 0.24.1-x"}
                                                    : ProgramOutput{2};
  });
  host.Put(".bazelversion", "7.4.1\n");
  EXPECT_EQ(ValueOf(Detect({"bazel"}), "bazel", "against_pin"), "older_major");
  host.PutProgram("/usr/bin/bazel", "bazel no_version");
  const api::Report report = Detect({"bazel"});
  EXPECT_TRUE(report.ok());
  EXPECT_THAT(Said(report), HasSubstr("does not tell its version"));
}

TEST_F(Detecting, RocmAndItsGpus) {
  host.Put("/opt/rocm/.info/version", "6.2.0-66\n");
  host.PutProgram("/opt/rocm/bin/rocm_agent_enumerator", "gfx000\ngfx90a\ngfx90a\n");
  const api::Report report = Detect({"rocm", "rocm_targets"});
  EXPECT_EQ(ValueOf(report, "rocm", "version"), "6.2.0");
  EXPECT_EQ(ValueOf(report, "rocm_targets"), "gfx90a");
  host.environment["rocm_targets"] = "gfx906,mi250";
  EXPECT_THAT(Said(Detect({"rocm", "rocm_targets"})),
              HasSubstr("mi250 is not the name of an AMD GPU"));
}

TEST_F(Detecting, AndroidInBothLayouts) {
  const std::vector<std::string> all = {"android_sdk", "android_api_level", "android_build_tools",
                                        "android_ndk", "android_ndk_api_level"};
  host.environment["HOME"] = "/h";
  for (const char* part :
       {"platforms/android-9", "platforms/android-34", "platforms/android-35-ext1",
        "build-tools/9.0.0", "build-tools/34.0.0", "build-tools/35.0.0-rc1"}) {
    host.Put(absl::StrCat("/h/Android/Sdk/", part, "/x"), "");
  }
  host.Put("/h/Android/Sdk/ndk/9.1/source.properties", "Pkg.Revision = 9.1");
  host.Put("/h/Android/Sdk/ndk/27.0.1/source.properties",
           "Pkg.Desc = NDK\r\nPkg.Revision=27.0.1\r\n");
  host.Put("/h/Android/Sdk/ndk/27.0.1/meta/platforms.json", R"({"min": 21, "max": 35})");
  api::Report report = Detect(all, "default: 18");
  EXPECT_EQ(ValueOf(report, "android_api_level"), "34");
  EXPECT_EQ(ValueOf(report, "android_build_tools"), "34.0.0");
  EXPECT_EQ(ValueOf(report, "android_ndk_api_level"), "21");
  EXPECT_THAT(Cmake(), HasSubstr("(CMAKE_ANDROID_NDK \"/h/Android/Sdk/ndk/27.0.1\")"));

  host.Put("/h/Android/Sdk/ndk-bundle/source.properties", "Pkg.Revision = 14.1");
  host.Put("/h/Android/Sdk/ndk-bundle/platforms/android-9/x", "");
  host.Put("/h/Android/Sdk/ndk-bundle/platforms/android-24/x", "");
  report = Detect(all, "default: 18");
  EXPECT_EQ(ValueOf(report, "android_ndk", "major"), "14");
  EXPECT_EQ(ValueOf(report, "android_ndk_api_level"), "18");
}

TEST_F(Detecting, VisualStudiosSideBySide) {
  host.machine = {"Windows", "AMD64"};
  host.environment = {{"PATH", "C:\\bin;D:\\Py 3"}, {"ProgramFiles(x86)", "C:\\PF (x86)"}};
  host.PutProgram("C:/bin/bazel.exe", "bazel 7.4.1");
  host.PutProgram("D:/Py 3/python.exe", "Python 3.12.1\r\nlibrary=D:\\Py 3\r\n");
  host.PutProgram("C:/Program Files/LLVM/bin/clang.exe", "clang version 18.1.8");
  host.PutProgram("C:/PF (x86)/Microsoft Visual Studio/Installer/vswhere.exe", R"([
    {"installationPath": "C:\\VS\\2019", "installationVersion": "16.11.3", "isPrerelease": false,
     "displayName": "Build Tools 2019", "catalog": {"productLineVersion": "2019"}},
    {"installationPath": "C:\\VS\\Next", "installationVersion": "18.0.1", "isPrerelease": true,
     "displayName": "Preview", "catalog": {"productLineVersion": "2026"}},
    {"installationPath": "C:\\VS\\2022", "installationVersion": "17.9.1", "isPrerelease": false,
     "displayName": "Community 2022", "catalog": {"productLineVersion": "2022"}}])");
  for (const char* tools : {"2019/VC/Tools/MSVC/14.29.1", "2022/VC/Tools/MSVC/14.9.1",
                            "2022/VC/Tools/MSVC/14.39.3", "Next/VC/Tools/MSVC/14.50.1"}) {
    host.Put(absl::StrCat("C:/VS/", tools, "/x"), "");
  }
  api::ConfigureRequest request;
  request.mutable_context()->set_catalogue("tensorflow-2");
  const api::Report report =
      RunConfigure(host, {"output_root=E:\\b z", "avoid_symlinks=yes"}, request);
  EXPECT_THAT(Said(report), HasSubstr("Community 2022 (17.9.1) in C:/VS/2022: chosen\n"
                                      "Build Tools 2019 (16.11.3) in C:/VS/2019\n"));
  for (const char* line :
       {"BAZEL_VC=C:/VS/2022/VC\n", "BAZEL_VC_FULL_VERSION=14.39.3\n",
        "\"--python_path=D:/Py 3/python.exe\"", "\"--action_env=PYTHON_LIB_PATH=D:/Py 3\"",
        "startup \"--output_user_root=E:/b z\"\n", "startup --nowindows_enable_symlinks\n",
        "--noenable_runfiles"}) {
    EXPECT_THAT(Rc(), HasSubstr(line));
  }
  ASSERT_TRUE(RunConfigure(host, {"visual_studio_version=2019"}, request).ok());
  EXPECT_THAT(Rc(), HasSubstr("BAZEL_VC_FULL_VERSION=14.29.1\n"));
  EXPECT_THAT(Rc(), Not(HasSubstr("2022")));
  EXPECT_EQ(RunConfigure(host, {"visual_studio_version=2017"}, request).exit_code(), 1);
}

TEST_F(Detecting, VisualStudio2026ByItsYear) {
  host.environment["PATH"] = "/bin";
  host.PutProgram("/bin/vswhere",
                  R"([{"installationPath": "/VS/18", "installationVersion": "18.0.1",
    "displayName": "Visual Studio Community 2026", "catalog": {"productLineVersion": "18"}}])");
  host.Put("/VS/18/VC/Tools/MSVC/14.50.1/x", "");
  EXPECT_EQ(ValueOf(Detect({"visual_studio"}, "inputs: {version: 2026}"), "visual_studio", "year"),
            "2026");
}

TEST_F(Detecting, AnAndroidLevelWithAMinorVersion) {
  host.environment["ANDROID_HOME"] = "/sdk";
  for (const char* folder :
       {"platforms/android-34", "platforms/android-37.0", "build-tools/37.0.0"})
    host.Put(absl::StrCat("/sdk/", folder, "/x"), "");
  for (const char* given : {"", "37", "37.0"}) {
    host.environment["android_api_level"] = given;
    EXPECT_EQ(ValueOf(Detect({"android_sdk", "android_api_level"}), "android_api_level"), "37");
  }
  host.environment["android_api_level"] = "37.1";
  EXPECT_THAT(Said(Detect({"android_sdk", "android_api_level"})),
              HasSubstr("has only 37.0 and 34"));
}

TEST_F(Detecting, Cudnn9OnWindowsForTheToolkitsRelease) {
  host.machine = {"Windows", "AMD64"};
  host.environment = {{"ProgramFiles", "C:\\PF"}, {"CUDA_PATH", "C:\\cuda"}};
  host.PutProgram("C:/cuda/bin/nvcc.exe", "Cuda compilation tools, release 11.8, V1");
  for (const std::string release : {"11.8", "12.8"}) {
    const std::string base = "C:/PF/NVIDIA/CUDNN/v9.8/";
    host.Put(absl::StrCat(base, "include/", release, "/cudnn.h"), "");
    host.Put(absl::StrCat(base, "include/", release, "/cudnn_version.h"),
             "#define CUDNN_MAJOR 9\n#define CUDNN_MINOR 8");
    host.Put(absl::StrCat(base, "lib/", release, "/x64/cudnn.lib"), "");
  }
  const api::Report report = Detect({"cuda", "cudnn"});
  EXPECT_EQ(ValueOf(report, "cudnn", "version"), "9.8");
  EXPECT_EQ(ValueOf(report, "cudnn", "roots"),
            "C:/PF/NVIDIA/CUDNN/v9.8/include/11.8,C:/PF/NVIDIA/CUDNN/v9.8/lib/11.8/x64");
  EXPECT_EQ(ValueOf(report, "cudnn", "with_lib"), "");
}

TEST_F(Detecting, CapabilitiesWithTheirSuffixesAndTheirCompiler) {
  const auto takes = [&](const std::string& capability, const std::string& inputs) {
    host.environment["cuda_capabilities"] = capability;
    return Detect({"cuda_capabilities"}, absl::StrCat("inputs: {", inputs, "}")).ok();
  };
  EXPECT_FALSE(takes("sm_80a", "version: 13.0"));
  EXPECT_FALSE(takes("sm_90f", "version: 13.0"));
  EXPECT_TRUE(takes("sm_90a,compute_100f", "version: 13.0"));
  EXPECT_FALSE(takes("sm_90a", "version: 11.8"));
  EXPECT_FALSE(takes("sm_100f", "version: 12.8.1"));
  EXPECT_FALSE(takes("sm_100f", "version: 12.9, suffixes: a"));
  EXPECT_FALSE(takes("sm_120", "usual_version: 12.5.1"));
  EXPECT_TRUE(takes("sm_120", "version: 12.8, usual_version: 12.5.1"));
  EXPECT_FALSE(takes("sm_120", "version: 12.8, clang: 18.1.8"));
  EXPECT_TRUE(takes("sm_120", "version: 12.8, clang: 20"));
}

TEST_F(Detecting, AVersionToDownload) {
  const auto chosen = [&](const std::string& version, const std::string& more = "") {
    host.environment["download"] = version;
    return ValueOf(
        Detect({"download"},
               absl::StrCat("inputs: {among: '11.8,12.1.1,12.10.0,12.6.0,12.6.3', ", more, "}")),
        "download");
  };
  EXPECT_EQ(chosen("12.6"), "12.6.3");
  EXPECT_EQ(chosen("12.1"), "12.1.1");
  EXPECT_EQ(chosen("12"), "12.10.0");
  EXPECT_EQ(chosen("11.8"), "11.8");
  EXPECT_THAT(chosen("12.6.1"), HasSubstr("is not among"));
  EXPECT_THAT(chosen("13.0.0"), HasSubstr("is not among"));
  EXPECT_EQ(chosen("13.0.0", "or_newer: true"), "13.0.0");
  EXPECT_THAT(chosen("13.0", "or_newer: true"), HasSubstr("write all 3 numbers"));
  EXPECT_EQ(chosen("13.0", "instead: 13.0"), "13.0");
  EXPECT_THAT(chosen("12.6", "instead: 13.0"), HasSubstr("is not the copy"));
}

TEST_F(Detecting, IosLinksOnMacos) {
  host.machine = {"Darwin", "arm64"};
  host.environment.insert({{"TF_CONFIGURE_IOS", "1"}, {"PYTHON_LIB_PATH", "/usr"}});
  host.PutProgram("/usr/bin/bazel", "bazel 7.4.1");
  host.PutProgram("/usr/bin/python3", "Python 3.12.1");
  host.Put("tensorflow/tf_version.bzl", "TF_VERSION = \"2.21.0\"");
  host.Put("tensorflow/lite/objc/BUILD.apple", "");
  host.Put("tensorflow/lite/objc/TensorFlowLiteObjC.podspec", "");
  ASSERT_TRUE(RunConfigure(host).ok());
  EXPECT_EQ(host.links, (Files{{"/w/tensorflow/lite/objc/BUILD", "BUILD.apple"},
                               {"/w/TensorFlowLiteObjC.podspec",
                                "tensorflow/lite/objc/TensorFlowLiteObjC.podspec"}}));
  host.machine = {"Linux", "x86_64"};
  host.environment["TF_NEED_CLANG"] = "0";
  EXPECT_THAT(Said(RunConfigure(host)), HasSubstr("iOS builds need macOS"));
}

TEST(RealChild, IsStoppedAtItsTimeLimit) {
  const auto output =
      MakeSystemHost()->Run({{"/bin/sleep", "600"}, "", std::chrono::milliseconds(50)});
  EXPECT_EQ(output.status().message(), "it gave no answer in 0.05 s");
}

}  // namespace
}  // namespace tfconfig
