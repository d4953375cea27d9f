features:
  dynamic_kernels:
    help: Kernels in shared objects of their own (experimental)
    conflicts: [monolithic]  # Its config_setting needs framework_shared_object=true.
    bazel:
      enable:
        define: dynamic_loaded_kernels
        options: [--copt=-DAUTOLOAD_DYNAMIC_KERNELS]
