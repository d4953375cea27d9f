# The CUDA that Bazel downloads, and copies on this machine to use in its place.
settings:
  local_cuda_path:
    help: A CUDA toolkit to use instead of a download
    detect: cuda
    detect_when: local_cuda_path
    when: cuda
    env: LOCAL_CUDA_PATH
    inputs: {needs: "cuda.h,cudart,cupti,libdevice"}
    bazel:
      - build --repo_env=LOCAL_CUDA_PATH=${value}
      - {if: checkout, then: "build --repo_env=LOCAL_CUDA_PATH=${value.with_lib}"}
  local_cudnn_path:
    help: A cuDNN to use instead of a download
    detect: cudnn
    detect_when: local_cudnn_path
    when: cuda
    env: LOCAL_CUDNN_PATH
    bazel:
      - build --repo_env=LOCAL_CUDNN_PATH=${value}
      - {if: checkout, then: "build --repo_env=LOCAL_CUDNN_PATH=${value.with_lib}"}
  local_nccl_path:
    help: An NCCL to use instead of a download
    detect: nccl
    detect_when: local_nccl_path
    when: cuda
    env: LOCAL_NCCL_PATH
    bazel:
      - build --repo_env=LOCAL_NCCL_PATH=${value}
      - {if: checkout, then: "build --repo_env=LOCAL_NCCL_PATH=${value.with_lib}"}
  # The tree's cuda configs set versions and capabilities too. A value is repeated under those
  # configs, so that it also holds when one of them is named on the command line.
  hermetic_cuda_version:
    help: The version of CUDA to download, instead of the tree's own
    detect: download
    detect_when: hermetic_cuda_version
    when: cuda
    env: [HERMETIC_CUDA_VERSION, TF_CUDA_VERSION]
    inputs:
      of: CUDA
      among: ${tree.cuda_versions}
      or_newer: &may_be_older {if: foreign_cuda_rules and not fetched_cuda_rules, then: true}
      instead: ${local_cuda_path.version}
      needs_minor: true
    default: ${local_cuda_path.version}
    bazel:
      - build --repo_env=HERMETIC_CUDA_VERSION=${value}
      - build:cuda --repo_env=HERMETIC_CUDA_VERSION=${value}
  hermetic_cudnn_version:
    help: The version of cuDNN to download, instead of the tree's own
    detect: download
    detect_when: hermetic_cudnn_version
    when: cuda
    env: [HERMETIC_CUDNN_VERSION, TF_CUDNN_VERSION]
    inputs:
      of: cuDNN
      among: ${tree.cudnn_versions}
      or_newer: *may_be_older
      instead: ${local_cudnn_path.version}
    bazel:
      - build --repo_env=HERMETIC_CUDNN_VERSION=${value}
      - build:cuda --repo_env=HERMETIC_CUDNN_VERSION=${value}
  nvcc_clang:
    help: Clang for the host code of nvcc, instead of gcc
    type: bool
    when: cuda and not cuda_clang
    env: TF_NVCC_CLANG
    builds: []
    ask: false
    bazel: build --action_env=TF_NVCC_CLANG=${value}
  clang_cuda_compiler_path:
    detect: clang
    when: cuda_clang or nvcc_clang
    env: CLANG_CUDA_COMPILER_PATH
    inputs: {releases: "${tree.clang_releases}"}
    needed_when: &builds_here
      - {if: downloads_clang, then: clang_local, else: true}
      - {if: downloads_arm_clang, then: not (x86_64 or arm64), else: not x86_64}
    ask: *builds_here
    bazel: build --action_env=CLANG_CUDA_COMPILER_PATH=${value} --repo_env=CUDA_CLANG_PATH=${value}
    cmake: {}
  cuda_clang_version:
    help: The version of the Clang that compiles CUDA code
    when: cuda_clang
    defaults: [{when: *builds_here, value: "${clang_cuda_compiler_path.version}"}]
    default: {if: downloaded_clang, then: "${tree.downloaded_clang}"}
    builds: []
    ask: false
  cuda_compute_capabilities:
    detect: cuda_capabilities
    when: cuda
    env: [HERMETIC_CUDA_COMPUTE_CAPABILITIES, TF_CUDA_COMPUTE_CAPABILITIES]
    inputs:
      version: ${hermetic_cuda_version}
      usual_version: ${tree.cuda_version}
      clang: ${cuda_clang_version}
      suffixes: {if: family_capabilities, then: "a,f", else: a}
    defaults: [{if: nvcc_capabilities, when: not cuda_clang, value: "${tree.nvcc_capabilities}"}]
    default: ${tree.capabilities}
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
    bazel: []
  gcc_host_compiler_path:
    help: The compiler that nvcc gives host code to
    detect: gcc
    when: cuda and not (cuda_clang or nvcc_clang)
    env: GCC_HOST_COMPILER_PATH
    needed_when: *builds_here
    ask: *builds_here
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
  limits:
    - require: not cuda_compute_capabilities.from_gpu
      severity: note
      message: this builds only for the GPUs here, ${cuda_compute_capabilities}
      hint: for a package, set HERMETIC_CUDA_COMPUTE_CAPABILITIES
    - if: ptx_oldest_clang
      when: *builds_here
      require: not clang_cuda_compiler_path.version < ${tree.ptx_oldest_clang}
      message: the checkout's CUDA rules list no Clang ${clang_cuda_compiler_path.version}
      hint: &clangs use Clang ${tree.ptx_oldest_clang} to ${tree.ptx_newest_clang}, or set TF_CUDA_CLANG=0
    - if: ptx_newest_clang
      when: *builds_here
      require: not clang_cuda_compiler_path.version > ${tree.ptx_newest_clang}
      severity: &unless_fetched {if: foreign_cuda_rules and not fetched_cuda_rules, then: warning}
      message: the checkout's CUDA rules list no Clang ${clang_cuda_compiler_path.version}
      hint: *clangs
    - if: ptx_oldest_cuda
      when: &with_clang
        if: downloads_clang
        then: cuda_clang or nvcc_clang or not clang_local
        else: cuda_clang or nvcc_clang
      require:
        if: ptx_cuda_12_0
        then: not hermetic_cuda_version < ${tree.ptx_oldest_cuda}
        else: not (hermetic_cuda_version < ${tree.ptx_oldest_cuda} or hermetic_cuda_version == 12.0)
      message: the checkout's rules for Clang list no CUDA ${hermetic_cuda_version}
      hint: use a later one, or set TF_CUDA_CLANG=0
    - if: ptx_newest_cuda
      when: *with_clang
      require: not hermetic_cuda_version > ${tree.ptx_newest_cuda}
      severity: *unless_fetched
      message: the checkout's rules for Clang list no CUDA ${hermetic_cuda_version}
      hint: use one up to ${tree.ptx_newest_cuda}, or set TF_CUDA_CLANG=0
    - if: not checkout
      require: not (local_cuda_path.with_lib or local_cudnn_path.with_lib or local_nccl_path.with_lib)
      severity: warning
      message: TensorFlow's rules want the folders include and lib in each LOCAL_*_PATH
      hint: this is no checkout whose rules are known, so the paths are passed on as they are
  effects:
    - when: cuda_clang
      bazel: build:cuda_clang --repo_env=HERMETIC_CUDA_COMPUTE_CAPABILITIES=${cuda_compute_capabilities}
      cmake: {CMAKE_CUDA_COMPILER: "${clang_cuda_compiler_path.cxx}"}
    - when: nvcc_clang
      cmake: {CMAKE_CUDA_HOST_COMPILER: "${clang_cuda_compiler_path.cxx}"}
    - when: cuda_compute_capabilities.given or cuda_compute_capabilities.from_gpu or local_cuda_path
      cmake: {CMAKE_CUDA_ARCHITECTURES: "${cuda_compute_capabilities.cmake}"}
    - if: downloads_clang
      when: clang_cuda_compiler_path.given
      enable: clang_local
    - if: downloads_clang
      when: nvcc_clang and not clang_cuda_compiler_path.given
      disable: clang_local
    # --config=cuda alone is not enough: the rules would still hand device code to a Clang.
    - when: gcc_host_compiler_path.kind == gcc
      bazel: build --repo_env=CUDA_NVCC=1 --repo_env=CC=${gcc_host_compiler_path}
    - when: gcc_host_compiler_path.kind == other
      bazel: build --action_env=TF_NVCC_CLANG=1 --repo_env=CC=${gcc_host_compiler_path}
    - if: downloads_clang and cuda_nvcc
      when: cuda and not (cuda_clang or clang_local)
      bazel: build --config=cuda_nvcc
  unread:
    - when: cuda and not local_cuda_path
      env: [TF_CUDA_PATHS, CUDA_TOOLKIT_PATH, CUDNN_INSTALL_PATH, NCCL_INSTALL_PATH, TF_NCCL_VERSION]
      hint: TensorFlow downloads CUDA, unless you set LOCAL_CUDA_PATH, LOCAL_CUDNN_PATH and LOCAL_NCCL_PATH
