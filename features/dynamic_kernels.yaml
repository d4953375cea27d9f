features:
  dynamic_kernels:
    help: Dynamically loaded kernels (experimental)
    conflicts: [monolithic]  # Its config_setting needs framework_shared_object=true.
    bazel:
      enable:
        define: dynamic_loaded_kernels
        options: [--copt=-DAUTOLOAD_DYNAMIC_KERNELS]
