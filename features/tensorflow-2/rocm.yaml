features:
  rocm:
    help: AMD ROCm
    platforms: [linux]
    conflicts: [sycl]
    manual: true
    bazel:
      enable:
        define: using_rocm_hipcc
        options:
          - --repo_env=TF_NEED_ROCM=1
          - --crosstool_top=@local_config_rocm//crosstool:toolchain

settings:
  rocm_path:
    detect: rocm
    when: rocm
    env: ROCM_PATH
    if_missing: warning  # TensorFlow can also download one.
    bazel: build --action_env=ROCM_PATH=${value}
  rocm_amdgpu_targets:
    detect: rocm_targets
    when: rocm
    env: TF_ROCM_AMDGPU_TARGETS
    if_missing: fine
    bazel: build --repo_env=TF_ROCM_AMDGPU_TARGETS=${value}
  hip_platform:
    help: What HIP compiles for, such as amd
    when: rocm
    env: HIP_PLATFORM
    ask: false
    bazel: build --action_env=HIP_PLATFORM=${value}
