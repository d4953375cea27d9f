settings:
  rocm_version:
    if: downloads_rocm
    help: The version of ROCm to download, instead of using one here
    type: version
    when: rocm
    env: ROCM_VERSION
    ask: false
    bazel: build --repo_env=ROCM_VERSION=${value}
  rocm_system:
    if: downloads_rocm
    help: The distribution that the download is for, such as ubuntu_22.04
    when: rocm_version
    env: OS
    if_missing: error
    bazel: build --repo_env=OS=${value}
  rocm_path:
    detect: rocm
    when: rocm
    env: [ROCM_TOOLKIT_PATH, ROCM_PATH]
    needed_when: {if: downloads_rocm, then: not rocm_version}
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
