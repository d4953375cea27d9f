settings:
  rocm_version:
    if: downloads_rocm
    help: The version of ROCm to download. Without rocm_system, one here is used
    type: version
    when: rocm
    env: ROCM_VERSION
    builds: []
    ask: false
  rocm_system:
    if: downloads_rocm
    help: The distribution that the download is for, such as ubuntu_22.04
    type: {if: rocm_systems, then: choice}
    choices: {if: rocm_systems, then: ["${tree.rocm_systems}"]}
    when: rocm_version
    env: OS
    builds: []
    ask: false
    bazel: build --repo_env=OS=${value}
  rocm_downloads:
    if: downloads_rocm
    help: The versions of ROCm that the checkout can download for that distribution
    type: list
    when: rocm_system
    defaults:
      - {if: rocm_for_20, when: rocm_system == ubuntu_20.04, value: "${tree.rocm_for_20}"}
      - {if: rocm_for_22, when: rocm_system == ubuntu_22.04, value: "${tree.rocm_for_22}"}
      - {if: rocm_for_24, when: rocm_system == ubuntu_24.04, value: "${tree.rocm_for_24}"}
    builds: []
    ask: false
  rocm_download:
    if: downloads_rocm
    help: The one of those that rocm_version means
    detect: download
    when: rocm_system
    inputs: {of: ROCm, among: "${rocm_downloads}"}
    default: ${rocm_version}
    hint: or correct ROCM_VERSION
    ask: false
    bazel: build --repo_env=ROCM_VERSION=${value}
  rocm_parts:
    if: split_rocm
    help: The folders of a ROCm that is installed in parts, with colons between them
    when: rocm
    env: TF_ROCM_MULTIPLE_PATHS
    builds: []
    ask: false
    bazel: build --repo_env=TF_ROCM_MULTIPLE_PATHS=${value}
  rocm_llvm_path:
    if: split_rocm
    help: Where the LLVM of those parts is
    type: folder
    when: rocm_parts
    env: LLVM_PATH
    ask: false
    bazel: build --repo_env=LLVM_PATH=${value}
  rocm_path:
    detect: rocm
    when: rocm
    env: [ROCM_TOOLKIT_PATH, ROCM_PATH]
    needed_when:
      if: downloads_rocm
      then: {if: split_rocm, then: not (rocm_system or rocm_parts), else: not rocm_system}
    bazel: build --action_env=${tree.rocm_variable}=${value}
  rocm_amdgpu_targets:
    detect: rocm_targets
    when: rocm
    env: TF_ROCM_AMDGPU_TARGETS
    if_missing: fine
    bazel:
      if: cuda_flag
      then: build --repo_env=TF_ROCM_AMDGPU_TARGETS=${value}
      else: build --action_env=TF_ROCM_AMDGPU_TARGETS=${value}
  hip_platform:
    if: cuda_flag
    help: What HIP compiles for, such as amd
    when: rocm
    env: HIP_PLATFORM
    ask: false
    bazel: build --action_env=HIP_PLATFORM=${value}

configure:
  effects:
    - if: rocblas_path
      bazel: build --action_env=ROCBLAS_TENSILE_LIBPATH=${rocm_path}/lib/library
