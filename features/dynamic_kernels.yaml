features:
  dynamic_kernels:
    help: Dynamically loaded kernels (experimental)
    default: {if: linux_kernels, then: linux}
    conflicts: [monolithic]  # Its config_setting needs framework_shared_object=true.
    bazel:
      enable:
        define: dynamic_loaded_kernels
        in_tree: --define=dynamic_loaded_kernels=true
        options: [--copt=-DAUTOLOAD_DYNAMIC_KERNELS]
