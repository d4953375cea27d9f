features:
  sycl:
    help: Intel GPUs through SYCL
    platforms: [linux]
    bazel:
      enable:
        define: using_sycl
        options:
          - --repo_env=TF_NEED_SYCL=1
          - --crosstool_top=@local_config_sycl//crosstool:toolchain

  tpu:
    help: Google Cloud TPUs
    conflicts: [monolithic]  # Its config sets framework_shared_object=true.
    bazel:
      enable:
        options: [--copt=-DLIBTPU_ON_GCE, --define=enable_mlir_bridge=true]
