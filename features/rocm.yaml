features:
  rocm:
    help: AMD ROCm
    platforms: [linux]
    conflicts: [{if: [opencl_sycl, intel_sycl], then: sycl}]
    manual: true
    bazel:
      enable:
        define: {if: cuda_flag, then: using_rocm_hipcc, else: using_rocm}
        options:
          - {if: not cuda_flag, then: --define=using_rocm_hipcc=true}
          - {if: cuda_flag, then: --repo_env=TF_NEED_ROCM=1, else: --action_env=TF_NEED_ROCM=1}
          - --crosstool_top=@local_config_rocm//crosstool:toolchain
