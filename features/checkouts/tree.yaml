# The traits that a checkout's rc files and build rules decide. docs/architecture.md has the keys.

bazelrc:
  in: [.bazelrc]
  finds: '(?m)^try-import +%workspace%/(\.\w+_configure\.bazelrc)'
  or_release: true
  since: {1.15: .tf_configure.bazelrc}
# From 2.2 on, .bazelversion names it.
usual_bazel: {since: {1.15: 0.26.1, 2.1: 0.29.1, 2.2: ""}}
windows_symlinks: {in: .bazelrc, finds: --windows_enable_symlinks, or_release: true, since: {2.14: 1}}
wheel_target: {in: tensorflow/tools/pip_package/BUILD, finds: 'name = "wheel"', since: {2.17: 1}}

# Components
contrib: {in: tensorflow/contrib/BUILD, finds: kafka, since: {1.15: 1, 2.0: ""}}
api_2: {option: --define=tf_api_version, finds: "2", or_release: true, since: {2.0: 1}}
api_1: {config: v1, or_release: true, since: {1.15: 1, 2.14: ""}}
gpus: {config: cuda, since: {1.15: 1}}
cuda_flag: {option: "--@local_config_cuda//:enable_cuda", config: cuda, or_release: true,
  since: {2.5: 1}}
intel_sycl: {in: .bazelrc, finds: TF_NEED_SYCL, since: {2.17: 1}}
xla_config: {config: xla, since: {1.15: 1, 2.0: "", 2.2: 1}}
tpu: {config: tpu, since: {2.4: 1}}
mkl_binaries: {in: third_party/mkl/BUILD, finds: mkl_darwin, since: {1.15: 1, 2.4: ""}}
mkl_open_source_only: {config: mkl_open_source_only, since: {1.15: 1, 2.2: ""}}
mkl_threadpool: {config: mkl_threadpool, since: {2.3: 1}}
mkl_aarch64: {config: mkl_aarch64, since: {2.4: 1}}
mkl_aarch64_threadpool: {config: mkl_aarch64_threadpool, since: {2.10: 1}}
ngraph: {config: ngraph, or_release: true, since: {1.15: 1, 2.5: ""}}
numa:
  in: [tensorflow/BUILD, tensorflow/tsl/BUILD, third_party/xla/third_party/tsl/tsl/BUILD,
    third_party/xla/xla/tsl/BUILD]
  finds: '"with_numa_support": "true"|define": "with_numa_support=true'
  or_release: true
  since: {1.15: 1, 2.18: ""}
split_protobuf: {option: --define=tsl_protobuf_header_only, or_release: true, since: {2.12: 1}}
linux_kernels:
  in: .bazelrc
  finds: '(?m)^\w+:linux +--config=dynamic_kernels'
  since: {2.2: 1}

# What the core links, and whether a switch can remove it.
s3: &core
  in: [tensorflow/core/platform/default/build_config.bzl,
    tensorflow/tsl/platform/default/build_config.bzl,
    third_party/xla/third_party/tsl/tsl/platform/default/build_config.bzl,
    third_party/xla/xla/tsl/platform/default/build_config.bzl]
  within: 'def tf_additional_core_deps\(\):\n((?:[ \t].*\n|\r?\n)*)'
  finds: s3_file_system
  since: {1.15: 1, 2.7: ""}
hdfs: {<<: *core, finds: hadoop_file_system}
windows_without_gcs: {<<: *core, finds: ':windows"', since: {1.15: 1, 2.6: ""}}
optional_gcs: {<<: *core, finds: no_gcp_support, since: {1.15: 1}}

system_libs:
  in: third_party/systemlibs/syslibs_configure.bzl
  within: 'VALID_LIBS = \[([^\]]*)'
  finds: '"(\w+)"'
  all: true
  or_release: true
  since:
    1.15: [absl_py, astor_archive, boringssl, com_github_googleapis_googleapis,
      com_github_googlecloudplatform_google_cloud_cpp, com_google_protobuf,
      com_googlesource_code_re2, curl, cython, double_conversion, enum34_archive, flatbuffers,
      gast_archive, gif_archive, grpc, hwloc, icu, jpeg, jsoncpp_git, keras_applications_archive,
      lmdb, nasm, nsync, opt_einsum_archive, org_sqlite, pasta, pcre, png_archive, six_archive,
      snappy, swig, termcolor_archive, wrapt, zlib_archive]
    2.2: [absl_py, astor_archive, astunparse_archive, boringssl,
      com_github_googlecloudplatform_google_cloud_cpp, com_github_grpc_grpc, com_google_absl,
      com_google_protobuf, com_googlesource_code_re2, curl, cython, dill_archive, flatbuffers,
      functools32_archive, gast_archive, gif, hwloc, icu, jsoncpp_git, libjpeg_turbo, nasm,
      org_sqlite, pasta, png, pybind11, six_archive, snappy, tblib_archive, termcolor_archive,
      typing_extensions_archive, wrapt, zlib]

# The C++ toolchain that Bazel downloads
downloads_clang: {option: --repo_env=USE_HERMETIC_CC_TOOLCHAIN, finds: "1", since: {2.20: 1}}
clang_local_says_so:
  option: --repo_env=USE_HERMETIC_CC_TOOLCHAIN
  config: clang_local
  finds: "0"
  since: {2.20: 1}
downloads_arm_clang: {in: WORKSPACE, finds: 'linux_aarch64_linux_aarch64'}
downloaded_clang: {since: {2.20: 18, 2.22: ""}}
win_clang: {config: win_clang}

# The Python that Bazel downloads
hermetic_python:
  in: WORKSPACE
  finds: 'python_init_repositories\(|python_repository\('
  or_release: true
  since: {2.14: 1}
old_python_variable:
  in: WORKSPACE
  finds: '\bpython_repository\('
  or_release: true
  since: {2.14: 1, 2.17: ""}
python_versions:
  in: [WORKSPACE, tensorflow/tools/toolchains/python/python_repo.bzl]
  within: '(?:requirements = \{|\nVERSIONS = \[)([^\]}]*)'
  finds: '"(3\.\d+(?:-\w+)?)"'
  all: true

# A local CUDA
cudnn_8:
  in: third_party/gpus/find_cuda_config.py
  finds: 'cudnn_version\.h'
  since: {2.3: 1}
cuda_headers:
  in: third_party/gpus/find_cuda_config.py
  finds: '"((?:nvml|cusolver_common|curand|cufft|cusparse)\.h)"'
  all: true
named_capabilities:
  in: third_party/gpus/cuda_configure.bzl
  finds: '"compute_", "sm_"'
  since: {2.3: 1}
downloads_rocm: {in: .bazelrc, finds: ROCM_VERSION=, since: {2.19: 1}}
rocm_systems:
  in: [third_party/xla/third_party/gpus/rocm/rocm_redist.bzl, third_party/gpus/rocm/rocm_redist.bzl]
  finds: '"([\w.]+)": rocm_redist_'
  all: true
rocm_for_20: &rocm_table
  in: [third_party/xla/third_party/gpus/rocm/rocm_redist_ubuntu_20_04.bzl,
    third_party/gpus/rocm/rocm_redist_ubuntu_20_04.bzl]
  finds: '(?m)^ {4}"([\d.]+)": \{'
  all: true
rocm_for_22:
  <<: *rocm_table
  in: [third_party/xla/third_party/gpus/rocm/rocm_redist_ubuntu_22_04.bzl,
    third_party/gpus/rocm/rocm_redist_ubuntu_22_04.bzl]
rocm_for_24:
  <<: *rocm_table
  in: [third_party/xla/third_party/gpus/rocm/rocm_redist_ubuntu_24_04.bzl,
    third_party/gpus/rocm/rocm_redist_ubuntu_24_04.bzl]
rocm_clang:
  in: &rocm_rules
    [third_party/xla/third_party/gpus/rocm_configure.bzl, third_party/gpus/rocm_configure.bzl]
  finds: '"TF_ROCM_CLANG"'
split_rocm: {in: *rocm_rules, finds: '"TF_ROCM_MULTIPLE_PATHS"'}
rocm_variable:
  in: *rocm_rules
  finds: '_ROCM_TOOLKIT_PATH = "(\w+)"'
  or_release: true
  since: {1.15: ROCM_TOOLKIT_PATH, 2.4: ROCM_PATH}

# The CUDA that Bazel downloads. The rules may be those of another repository, which is known only
# once Bazel has fetched it. Until then the tree's own copy, which may be older, stands in.
foreign_cuda_rules: {in: WORKSPACE, finds: '@rules_ml_toolchain//[\w/]*cuda'}
fetched_cuda_rules:
  in: ["@rules_ml_toolchain/gpu/cuda/cuda_redist_versions.bzl",
    "@rules_ml_toolchain/third_party/gpus/cuda/hermetic/cuda_redist_versions.bzl"]
  finds: CUDA_REDIST_JSON_DICT
cuda_versions: &table
  in: &tables
    - "@rules_ml_toolchain/gpu/cuda/cuda_redist_versions.bzl"
    - "@rules_ml_toolchain/third_party/gpus/cuda/hermetic/cuda_redist_versions.bzl"
    - third_party/xla/third_party/gpus/cuda/hermetic/cuda_redist_versions.bzl
    - third_party/xla/third_party/tsl/third_party/gpus/cuda/hermetic/cuda_redist_versions.bzl
    - third_party/gpus/cuda/hermetic/cuda_redist_versions.bzl
  within: '(?m)^CUDA_REDIST_JSON_DICT = \{([^}]*)'
  finds: '"([\d.]+)":'
  all: true
cudnn_versions: {<<: *table, within: '(?m)^CUDNN_REDIST_JSON_DICT = \{([^}]*)'}
# Where a Clang takes part, the rules look it and CUDA up in a table of PTX versions.
ptx_oldest_clang: {in: *tables, within: &clangs '"clang": \{([^}]*)', finds: &first '"([\d.]+)":'}
ptx_newest_clang: {in: *tables, within: *clangs, finds: &last '"([\d.]+)": "[\d.]+",?\s*$'}
ptx_oldest_cuda: {in: *tables, within: &cudas '"cuda": \{([^}]*)', finds: *first}
ptx_newest_cuda: {in: *tables, within: *cudas, finds: *last}
ptx_cuda_12_0: {in: *tables, within: *cudas, finds: '"12\.0":'}
cuda_version: {option: --repo_env=HERMETIC_CUDA_VERSION, config: cuda, finds: '^([\d.]+)$'}
capabilities:
  option: --repo_env=HERMETIC_CUDA_COMPUTE_CAPABILITIES
  config: cuda_clang
  # This becomes a default, which must be a valid one.
  finds: &valid '^((?:(?:(?:sm|compute)_(?:3[57]|5[023]|6[012]|7[025]|8[06-9]|90a?|1\d\da?)|3\.[57]|5\.[023]|6\.[012]|7\.[025]|8\.[06-9]|9\.0|1\d\.\d)(?:,|$))+)$'
  or_release: true
  since: {2.18: "sm_60,sm_70,sm_80,sm_89,compute_90"}
nvcc_capabilities: {option: --repo_env=HERMETIC_CUDA_COMPUTE_CAPABILITIES, config: cuda, finds: *valid}
clang_capabilities: {option: --repo_env=TF_CUDA_COMPUTE_CAPABILITIES, config: cuda_clang, finds: *valid}
family_capabilities:
  in: ["@rules_ml_toolchain/gpu/cuda/cuda_configure.bzl",
    third_party/xla/third_party/gpus/cuda/hermetic/cuda_configure.bzl]
  finds: 'endswith\([^)]*"f"'
cuda_wheel: {config: cuda_wheel, since: {2.18: 1}}
cuda_nvcc: {config: cuda_nvcc}

newer_ndk_rules: {in: WORKSPACE, finds: '@rules_android_ndk//:rules\.bzl'}

# LiteRT
litert_wheel: {in: ci/tools/python/wheel/BUILD, finds: litert_wheel}
litert_runtime: {in: litert/c/BUILD, finds: litert_runtime_c_api_so}
