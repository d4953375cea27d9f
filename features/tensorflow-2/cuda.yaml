features:
  cuda:
    help: NVIDIA CUDA
    platforms: [linux]
    conflicts: [rocm, sycl]
    bazel:
      enable:
        options:
          - --repo_env=TF_NEED_CUDA=1
          - --crosstool_top=@local_config_cuda//crosstool:toolchain
          - --@local_config_cuda//:enable_cuda

  cuda_clang:
    help: Clang as the CUDA compiler, instead of nvcc
    default: true
    requires: cuda
    env: TF_CUDA_CLANG
    bazel:
      tree_default: false  # configure.py turns it on; the tree does not.
      instead_of: cuda
      enable:
        options: ["--@local_config_cuda//:cuda_compiler=clang"]

# The tree's cuda configs set versions and capabilities too. A value is repeated under those configs,
# so that it also holds when one of them is named on the command line.
settings:
  hermetic_cuda_version:
    help: The version of CUDA to download, instead of the tree's own
    type: version
    when: cuda
    env: HERMETIC_CUDA_VERSION
    bazel:
      - build --repo_env=HERMETIC_CUDA_VERSION=${value}
      - build:cuda --repo_env=HERMETIC_CUDA_VERSION=${value}
  hermetic_cudnn_version:
    help: The version of cuDNN to download, instead of the tree's own
    type: version
    when: cuda
    env: HERMETIC_CUDNN_VERSION
    bazel:
      - build --repo_env=HERMETIC_CUDNN_VERSION=${value}
      - build:cuda --repo_env=HERMETIC_CUDNN_VERSION=${value}
  local_cuda_path:
    help: A CUDA toolkit to use instead of a download
    detect: cuda
    detect_when: local_cuda_path
    when: cuda
    env: LOCAL_CUDA_PATH
    bazel: build --repo_env=LOCAL_CUDA_PATH=${value}
  local_cudnn_path:
    help: A cuDNN to use instead of a download
    detect: cudnn
    detect_when: local_cudnn_path
    when: cuda
    env: LOCAL_CUDNN_PATH
    bazel: build --repo_env=LOCAL_CUDNN_PATH=${value}
  local_nccl_path:
    help: An NCCL to use instead of a download
    detect: nccl
    detect_when: local_nccl_path
    when: cuda
    env: LOCAL_NCCL_PATH
    bazel: build --repo_env=LOCAL_NCCL_PATH=${value}
  cuda_compute_capabilities:
    detect: cuda_capabilities
    when: cuda
    env: [HERMETIC_CUDA_COMPUTE_CAPABILITIES, TF_CUDA_COMPUTE_CAPABILITIES]
    inputs: {version: "${hermetic_cuda_version}"}
    defaults: [{when: cuda_clang, value: "sm_60,sm_70,sm_80,sm_89,compute_90"}]
    default: 3.5,7.0
    bazel:
      - build --repo_env=HERMETIC_CUDA_COMPUTE_CAPABILITIES=${value}
      - build:cuda --repo_env=HERMETIC_CUDA_COMPUTE_CAPABILITIES=${value}
    cmake: {}
  # After the capabilities, which are for the toolkit that Bazel downloads.
  cuda_toolkit_path:
    help: A CUDA toolkit for CMake, which downloads none
    detect: cuda
    when: cuda and not local_cuda_path
    if_missing: fine
    ask: false
  clang_cuda_compiler_path:
    detect: clang
    when: cuda_clang
    env: CLANG_CUDA_COMPILER_PATH
    inputs: {releases: "18,17,16"}
    bazel: build --action_env=CLANG_CUDA_COMPILER_PATH=${value} --repo_env=CUDA_CLANG_PATH=${value}
    cmake: {CMAKE_CUDA_COMPILER: "${value.cxx}"}
  gcc_host_compiler_path:
    help: The compiler that nvcc gives host code to
    detect: gcc
    when: cuda and not cuda_clang
    env: GCC_HOST_COMPILER_PATH
    bazel: build --action_env=GCC_HOST_COMPILER_PATH=${value}
    cmake: {CMAKE_CUDA_HOST_COMPILER: "${value}"}
  gcc_host_compiler_prefix:
    help: Where that compiler's binutils are
    type: folder
    when: cuda or rocm
    env: GCC_HOST_COMPILER_PREFIX
    ask: false
    bazel: build --repo_env=GCC_HOST_COMPILER_PREFIX=${value}

configure:
  dependent: cuda_clang
  limits:
    - when: not (cuda_compute_capabilities.given or cuda_compute_capabilities.checked)
      require: not cuda_compute_capabilities has 3.5
      severity: warning
      message: the default compute capabilities include 3.5, which CUDA 12 does not compile for
      hint: set HERMETIC_CUDA_COMPUTE_CAPABILITIES to those of your GPUs
  effects:
    - when: cuda_clang
      bazel: build:cuda_clang --repo_env=HERMETIC_CUDA_COMPUTE_CAPABILITIES=${cuda_compute_capabilities}
    - when: cuda_compute_capabilities.given or cuda_compute_capabilities.from_gpu or local_cuda_path
      cmake: {CMAKE_CUDA_ARCHITECTURES: "${cuda_compute_capabilities.cmake}"}
  unread:
    - when: cuda and not hermetic_cuda_version
      env: TF_CUDA_VERSION
      hint: set HERMETIC_CUDA_VERSION to a full version, such as 12.5.1
    - when: cuda and not hermetic_cudnn_version
      env: TF_CUDNN_VERSION
      hint: set HERMETIC_CUDNN_VERSION to a full version, such as 9.3.0
    - when: cuda and not local_cuda_path
      env: [TF_CUDA_PATHS, CUDA_TOOLKIT_PATH, CUDNN_INSTALL_PATH, NCCL_INSTALL_PATH, TF_NCCL_VERSION]
      hint: TensorFlow downloads CUDA, unless you set LOCAL_CUDA_PATH, LOCAL_CUDNN_PATH and LOCAL_NCCL_PATH
