# The traits that a checkout's own configure.py decides. docs/architecture.md has the keys.

# A script without this sets CUDA up in a way that no catalogue describes.
known_script: {finds: 'TF_CUDA_PATHS|HERMETIC_CUDA_VERSION'}
script_variables:
  finds: '(?:environ_cp(?:\.get\(|,)|var_name=)\s*[''"]([A-Z][A-Z0-9_]+)[''"]'
  all: true

# Bazel
oldest_bazel:
  finds: '(?:_TF_MIN_BAZEL_VERSION = |check_bazel_version\()''([\d.]+)'''
  since: {1.15: 0.24.1, 2.1: 0.27.1, 2.2: 2.0.0, 2.3: 3.1.0, 2.5: 3.7.2, 2.8: ""}
newest_bazel:
  finds: '(?:_TF_MAX_BAZEL_VERSION = |check_bazel_version\(''[\d.]+'', )''([\d.]+)'''
  since: {1.15: 0.26.1, 2.1: 0.29.1, 2.2: 2.0.0, 2.3: 3.99.0, 2.7: 4.99.0, 2.8: ""}
python_script: {finds: 'python_bin_path\.sh', since: {1.15: 1}}

# Components
xla_asked: {finds: 'set_build_var\(\s*environ_cp,\s*''TF_ENABLE_XLA', since: {1.15: 1, 2.2: ""}}
xla_written:
  finds: 'set_build_var\(\s*environ_cp,\s*''TF_ENABLE_XLA|build --config=xla'
  since: {1.15: 1, 2.5: ""}
opencl_sycl:
  finds: 'set_action_env_var\(\s*environ_cp,\s*''TF_NEED_OPENCL_SYCL'
  since: {1.15: 1, 2.4: ""}
mpi: {finds: 'def set_mpi_home', since: {1.15: 1, 2.1: ""}}

# CUDA and ROCm
hermetic_cuda: {finds: HERMETIC_CUDA_VERSION, since: {2.18: 1}}
no_windows_cuda: {finds: 'CUDA support on Windows', or_release: true, since: {2.11: 1}}
windows_tensorrt:
  finds: 'is_windows\(\):\s+(?:#.*\s+)*set_tf_tensorrt_version'
  since: {2.10: 1, 2.18: ""}
cuda_clang_default:
  finds: '''TF_CUDA_CLANG'',\s*None,\s*(True|False)'
  or_release: true
  since: {2.13: True}
rocblas_path: {finds: ROCBLAS_TENSILE_LIBPATH, since: {2.6: 1, 2.11: ""}}

# Compilers
download_clang: {finds: '\n +set_tf_download_clang\(', since: {1.15: 1, 2.13: ""}}
asks_clang: {finds: TF_NEED_CLANG, since: {2.13: 1}}
windows_clang: {finds: choose_compiler_Win, since: {2.16: 1}}
clang_releases:
  finds: '/usr/lib/llvm-(\d+)/'
  all: true
  or_release: true
  since: {2.13: "16", 2.15: "17,16", 2.18: "18,17,16"}
native_by_default:
  finds: 'default_cc_opt_flags = ''-march=native'
  since: {1.15: 1, 2.4: ""}
native_tools: {finds: 'host_copt=-march=native', since: {1.15: 1, 2.4: ""}}
default_optimizations: {finds: with_default_optimizations, since: {1.15: 1, 2.5: ""}}
windows_flags: {finds: WIN32_LEAN_AND_MEAN, since: {1.15: 1, 2.2: ""}}
huge_functions: {finds: /d2ReducedOptimizeHugeFunctions, since: {2.1: 1}}
asks_vc_version: {finds: TF_VC_VERSION, since: {2.1: 1, 2.5: ""}}
power_threads: {finds: OMP_NUM_THREADS, since: {1.15: 1, 2.1: ""}}
power_gold: {finds: fuse-ld=gold, since: {2.11: 1}}
power_mma: {finds: EIGEN_ALTIVEC_ENABLE_MMA, since: {2.10: 1}}

# System libraries and tests
libdir: {finds: "'LIBDIR'", since: {1.15: 1, 2.18: ""}}
protobuf_include: {finds: PROTOBUF_INCLUDE_PATH, since: {2.4: 1}}
s390x_boringssl: {finds: 'is_s390x\(\) and', since: {2.14: 1}}
filters_by_api: {finds: 'test:v1 --test_tag_filters', since: {2.2: 1}}
excluded_tags: {finds: -oss_excluded, since: {2.13: 1}}
flaky_attempts: {finds: flaky_test_attempts, since: {1.15: 1, 2.13: ""}}

# Android and iOS
oldest_ndk:
  finds: '_SUPPORTED_ANDROID_NDK_VERSIONS = \[\s*(\d+)'
  or_release: true
  since: {1.15: 10, 2.12: 19}
newest_ndk:
  finds: '_SUPPORTED_ANDROID_NDK_VERSIONS = \[[\d,\s]*?(\d+),?\s*\]'
  or_release: true
  since: {1.15: 18, 2.6: 21, 2.15: 25}
ndk_21: {finds: '_SUPPORTED_ANDROID_NDK_VERSIONS = \[[^\]]*21', since: {2.6: 1}}
ndk_rules: {finds: "'ANDROID_NDK_VERSION'", since: {2.15: 1}}
ndk_level:
  finds: 'var_name=''ANDROID_NDK_API_LEVEL'',\s*var_default=''(\d+)'
  or_release: true
  since: {1.15: 18, 2.1: 21, 2.12: 26, 2.16: 21}
ndk_level_below_21: {finds: 'var_name=''ANDROID_NDK_API_LEVEL'',\s*var_default=''1', since: {1.15: 1, 2.1: ""}}
no_windows_android: {finds: 'TF_SET_ANDROID_WORKSPACE''\] = ''0', since: {1.15: 1, 2.3: ""}}
ios_variable:
  finds: 'set_action_env_var\(\s*environ_cp,\s*''TF_CONFIGURE_IOS'
  since: {1.15: 1, 2.5: ""}
ios_folder:
  finds: 'APPLE_BAZEL_FILES = \[\s*''([\w/]+)/ios/BUILD'
  or_release: true
  since: {1.15: tensorflow/lite/experimental, 2.5: tensorflow/lite}
ios_benchmark:
  finds: '''([\w/]+/benchmark/experimental/ios)/BUILD'
  since: {2.2: tensorflow/lite/tools/benchmark/experimental/ios}
