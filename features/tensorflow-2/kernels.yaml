features:
  xla:
    help: XLA just-in-time compiler
    default: true
    env: TF_ENABLE_XLA

  mkl:
    help: oneDNN with OpenMP
    bazel:
      enable:
        define: build_with_mkl
        options:
          - --define=enable_mkl=true
          - --define=tensorflow_mkldnn_contraction_kernel=0
          - --define=build_with_openmp=true

  mkl_threadpool:
    help: oneDNN on TensorFlow's own threads, instead of OpenMP
    requires: mkl
    bazel:
      instead_of: mkl
      enable:
        define: build_with_mkl_opensource
        options: [--define=build_with_openmp=false]

  mkl_aarch64:
    help: oneDNN with the Arm Compute Library
    platforms: [arm64]
    bazel:
      enable:
        define: build_with_mkl_aarch64
        options: [--define=build_with_openmp=true, --define=build_with_acl=true]

  mkl_aarch64_threadpool:
    help: oneDNN for Arm on TensorFlow's own threads, instead of OpenMP
    requires: mkl_aarch64
    bazel:
      instead_of: mkl_aarch64
      enable:
        options: [--define=build_with_openmp=false, --define=build_with_acl=false]

  gcp:
    help: Google Cloud Storage file system
    default: true
    platforms: not (android or ios or linux_s390x)

  monolithic:
    help: Monolithic, mostly static linking
    default: windows
    bazel:
      enable:
        define: framework_shared_object=false
        setting: monolithic_build
        options: [--define=tsl_protobuf_header_only=false]
      disable: {define: framework_shared_object=true}

  dynamic_kernels:
    help: Dynamically loaded kernels (experimental)
    default: linux
    conflicts: [monolithic]  # Its config_setting needs framework_shared_object=true.
    bazel:
      enable:
        define: dynamic_loaded_kernels
        options: [--copt=-DAUTOLOAD_DYNAMIC_KERNELS]
