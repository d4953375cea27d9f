features:
  tpu:
    if: tpu
    help: Google Cloud TPUs
    conflicts: [monolithic]  # Its config sets framework_shared_object=true.
    bazel:
      enable:
        options: [--copt=-DLIBTPU_ON_GCE, --define=enable_mlir_bridge=true]
