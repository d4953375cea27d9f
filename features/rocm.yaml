features:
  rocm:
    help: AMD ROCm
    platforms: [linux]
    conflicts: [sycl]
    manual: true
    bazel:
      enable:
        define: using_rocm
        options:
          - --define=using_rocm_hipcc=true
          - --action_env=TF_NEED_ROCM=1
          - --crosstool_top=@local_config_rocm//crosstool:toolchain
