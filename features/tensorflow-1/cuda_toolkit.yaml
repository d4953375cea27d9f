settings:
  cuda_config_repo:
    help: A repository that describes a remote CUDA toolkit, in place of one here
    type: presence
    when: cuda
    env: TF_CUDA_CONFIG_REPO
    ask: false
  cuda_paths:
    help: The folders to search for CUDA and its libraries
    type: folders
    env: TF_CUDA_PATHS
    <<: &optional {when: &local cuda and not cuda_config_repo, keeps_empty: true, ask: false}
    bazel: build --action_env=TF_CUDA_PATHS=${value}
  cuda_version:
    help: The version of CUDA to look for
    type: version
    env: TF_CUDA_VERSION
    <<: *optional
    bazel: build --action_env=TF_CUDA_VERSION=${value}
  cublas_version:
    help: The version of cuBLAS to look for
    type: version
    env: TF_CUBLAS_VERSION
    <<: *optional
    bazel: build --action_env=TF_CUBLAS_VERSION=${value}
  cudnn_version:
    help: The version of cuDNN to look for
    type: version
    env: TF_CUDNN_VERSION
    <<: *optional
    bazel: build --action_env=TF_CUDNN_VERSION=${value}
  nccl_version:
    help: The version of NCCL to look for; without one, it is built from source
    type: version
    env: TF_NCCL_VERSION
    <<: *optional
    bazel: build --action_env=TF_NCCL_VERSION=${value}
  tensorrt_version:
    help: The version of TensorRT to look for
    type: version
    env: TF_TENSORRT_VERSION
    <<: *optional
    bazel: build --action_env=TF_TENSORRT_VERSION=${value}
  cuda_toolkit_path:
    detect: cuda
    when: *local
    env: CUDA_TOOLKIT_PATH
    inputs: {version: "${cuda_version}", roots: "${cuda_paths}", needs: "cuda.h,cudart,cupti,libdevice"}
    bazel: build --action_env=CUDA_TOOLKIT_PATH=${value} --action_env=CUDA_PATH=${value}
  cublas_path:
    detect: cublas
    when: *local
    inputs: {version: "${cublas_version}", roots: "${cuda_paths}"}
    ask: false
  cudnn_install_path:
    detect: cudnn
    when: *local
    env: CUDNN_INSTALL_PATH
    inputs: {version: "${cudnn_version}", roots: "${cuda_paths}"}
    bazel: build --action_env=CUDNN_INSTALL_PATH=${value.roots}
  nccl_hdr_path:
    help: Where nccl.h is
    type: folder
    when: *local
    env: NCCL_HDR_PATH
    ask: false
    bazel: build --action_env=NCCL_HDR_PATH=${value}
  nccl_install_path:
    detect: nccl
    when: *local
    env: NCCL_INSTALL_PATH
    detect_when: nccl and nccl_version and linux
    inputs: {version: "${nccl_version}", roots: "${cuda_paths}", headers: "${nccl_hdr_path}"}
    ask: false
    bazel: build --action_env=NCCL_INSTALL_PATH=${value}
  tensorrt_install_path:
    detect: tensorrt
    when: *local
    env: TENSORRT_INSTALL_PATH
    detect_when: tensorrt
    inputs: {version: "${tensorrt_version}", roots: "${cuda_paths}"}
    ask: tensorrt
    bazel: build --action_env=TENSORRT_INSTALL_PATH=${value}
  cuda_compute_capabilities:
    detect: cuda_capabilities
    when: *local
    env: TF_CUDA_COMPUTE_CAPABILITIES
    default: 3.5,7.0
    bazel: build --action_env=TF_CUDA_COMPUTE_CAPABILITIES=${value.dotted}
  download_clang:
    help: Download a release of Clang, and compile with it
    type: bool
    when: not cuda or cuda_clang and not cuda_config_repo
    env: TF_DOWNLOAD_CLANG
    ask: false
  clang_cuda_compiler_path:
    detect: clang
    when: cuda_clang and not (download_clang or cuda_config_repo)
    env: CLANG_CUDA_COMPILER_PATH
    bazel: build --action_env=CLANG_CUDA_COMPILER_PATH=${value} --action_env=CUDA_CLANG_PATH=${value}
    cmake: {CMAKE_CUDA_COMPILER: "${value.cxx}"}
  gcc_host_compiler_path:
    help: The compiler that nvcc gives host code to
    detect: gcc
    when: cuda and not (cuda_clang or cuda_config_repo or windows)
    env: GCC_HOST_COMPILER_PATH
    bazel: build --action_env=GCC_HOST_COMPILER_PATH=${value}
    cmake: {CMAKE_CUDA_HOST_COMPILER: "${value}"}
  gcc_host_compiler_prefix:
    help: Where that compiler's binutils are
    type: folder
    when: (cuda or rocm) and host.os != windows
    env: GCC_HOST_COMPILER_PREFIX
    ask: false
    bazel: build --action_env=GCC_HOST_COMPILER_PREFIX=${value}

configure:
  dependent: cuda_clang
  limits:
    - require: not (download_clang and windows)
      message: TF_DOWNLOAD_CLANG is on, but there is no such download for Windows
      hint: write TF_DOWNLOAD_CLANG=0
    - require: not cudnn_install_path.version >= 8
      severity: warning
      message: TensorFlow 1.15 cannot read the version of cuDNN ${cudnn_install_path.version} without a patch
      hint: it was written for cuDNN 7
    - require: not (xla and (cuda_compute_capabilities.dotted has 3.0 or cuda_compute_capabilities.dotted has 3.2))
      severity: warning
      message: XLA does not run on compute capabilities below 3.5
      hint: turn xla off for such GPUs
  effects:
    # TensorFlow looks for cuBLAS only in these folders, or in its own defaults.
    - when: not cuda_paths
      bazel: build --action_env=TF_CUDA_PATHS=${cublas_path.roots},${cuda_toolkit_path.prefix}
    - when: cuda and linux
      bazel: test --test_env=LD_LIBRARY_PATH
    - when: cuda_config_repo  # The config for remote builds chooses the compiler.
      leave_out: [cuda, cuda_clang, tensorrt]
    - when: download_clang
      bazel: build --config=download_clang
    - when: download_clang and cuda
      bazel: build --config=download_clang_use_lld
