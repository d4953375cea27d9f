# A CUDA toolkit on this machine, which the tree's find_cuda_config.py looks for again.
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
    inputs:
      version: ${cuda_version}
      roots: ${cuda_paths}
      needs:
        if: cuda_headers
        then: cuda.h,cudart,cupti,libdevice,${tree.cuda_headers}
        else: cuda.h,cudart,cupti,libdevice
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
    bazel:
      - build --action_env=NCCL_INSTALL_PATH=${value}
      - build --action_env=NCCL_INSTALL_PATH=${value.roots}
  tensorrt_install_path:
    detect: tensorrt
    when: *local
    env: TENSORRT_INSTALL_PATH
    detect_when: tensorrt
    inputs: {version: "${tensorrt_version}", roots: "${cuda_paths}"}
    ask: tensorrt
    bazel:
      - build --action_env=TENSORRT_INSTALL_PATH=${value}
      - build --action_env=TENSORRT_INSTALL_PATH=${value.roots}
  download_clang:
    if: download_clang
    help: Download a release of Clang, and compile with it
    type: bool
    when: not cuda or cuda_clang and not cuda_config_repo
    env: TF_DOWNLOAD_CLANG
    ask: false
  clang_cuda_compiler_path:
    detect: clang
    when:
      if: download_clang
      then: cuda_clang and not (download_clang or cuda_config_repo)
      else: cuda_clang and not cuda_config_repo
    env: CLANG_CUDA_COMPILER_PATH
    inputs: {if: clang_releases, releases: "${tree.clang_releases}"}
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
  cuda_compute_capabilities:
    detect: cuda_capabilities
    when: *local
    env: [TF_CUDA_COMPUTE_CAPABILITIES, {if: cuda_flag, then: HERMETIC_CUDA_COMPUTE_CAPABILITIES}]
    inputs:
      if: named_capabilities
      clang: ${clang_cuda_compiler_path.version}
      suffixes: none
    defaults: [{if: clang_capabilities, when: cuda_clang, value: "${tree.clang_capabilities}"}]
    default: 3.5,7.0
    bazel:
      if: named_capabilities
      then: build --action_env=TF_CUDA_COMPUTE_CAPABILITIES=${value}
      else: build --action_env=TF_CUDA_COMPUTE_CAPABILITIES=${value.dotted}

configure:
  limits:
    - if: download_clang
      require: not (download_clang and windows)
      message: TF_DOWNLOAD_CLANG is on, but there is no such download for Windows
      hint: write TF_DOWNLOAD_CLANG=0
    - require: not cuda_compute_capabilities.from_gpu
      severity: note
      message: this builds only for the GPUs here, ${cuda_compute_capabilities}
      hint: for a package, set TF_CUDA_COMPUTE_CAPABILITIES
    - if: not cudnn_8
      require: not cudnn_install_path.version_apart
      message: ${tree.title} cannot read the version of cuDNN ${cudnn_install_path.version}
      hint: use cuDNN 7, or make third_party/gpus/find_cuda_config.py read cudnn_version.h
    - when: xla
      require: not (cuda_compute_capabilities.dotted has 3.0 or cuda_compute_capabilities.dotted has 3.2)
      severity: warning
      message: XLA does not run on compute capabilities below 3.5
      hint: turn xla off for such GPUs
  effects:
    # The tree's rules want all of the toolkit in one folder.
    - when: cuda_toolkit_path.scattered
      bazel: >-
        build --action_env=CUDA_TOOLKIT_PATH=${cuda_toolkit_path.with_lib64}
        --action_env=CUDA_PATH=${cuda_toolkit_path.with_lib64}
    # The rules choose the compiler by this, which the config of some releases leaves out.
    - when: cuda_clang and not cuda_config_repo
      bazel: build --action_env=TF_CUDA_CLANG=1
    # TensorFlow looks for cuBLAS only in these folders, or in its own defaults.
    - when: not cuda_paths
      bazel: build --action_env=TF_CUDA_PATHS=${cublas_path.roots},${cuda_toolkit_path.prefix}
    - when: cuda_paths and cublas_path.outside_roots
      bazel: build --action_env=TF_CUDA_PATHS=${cuda_paths},${cublas_path.roots}
    - when: cuda_config_repo  # The config for remote builds chooses the compiler.
      leave_out: [cuda, cuda_clang, tensorrt]
    - if: download_clang
      when: download_clang
      bazel: build --config=download_clang
    - if: download_clang
      when: download_clang and cuda
      bazel: build --config=download_clang_use_lld
