features:
  mkl:
    help: {if: mkl_binaries, then: Intel MKL, else: oneDNN with OpenMP}
    platforms: {if: mkl_binaries, then: [linux_x86_64, macos, windows]}  # Where there are binaries.
    bazel:
      enable:
        define: build_with_mkl
        options:
          - --define=enable_mkl=true
          - --define=tensorflow_mkldnn_contraction_kernel=0
          - {if: mkl_binaries, then: --compilation_mode=opt, else: --define=build_with_openmp=true}

  mkl_open_source_only:
    if: mkl_open_source_only
    help: MKL-DNN alone, without Intel's binary libraries
    requires: mkl
    bazel:
      instead_of: mkl
      enable: {define: build_with_mkl_dnn_only}

  mkl_threadpool:
    if: mkl_threadpool
    help: oneDNN on TensorFlow's own threads, instead of OpenMP
    requires: mkl
    bazel:
      instead_of: mkl
      enable:
        define: build_with_mkl_opensource
        in_tree: --config=mkl_threadpool
        options: [--define=build_with_openmp=false]

  mkl_aarch64:
    if: mkl_aarch64
    help: oneDNN with the Arm Compute Library
    platforms: [arm64]
    bazel:
      enable:
        define: build_with_mkl_aarch64
        options: [--define=build_with_openmp=true, --define=build_with_acl=true]

  mkl_aarch64_threadpool:
    if: mkl_aarch64 and mkl_aarch64_threadpool
    help: oneDNN for Arm on TensorFlow's own threads, instead of OpenMP
    requires: mkl_aarch64
    bazel:
      instead_of: mkl_aarch64
      enable:
        in_tree: --config=mkl_aarch64_threadpool
        options: [--define=build_with_openmp=false, --define=build_with_acl=false]

configure:
  effects:
    # The tree's config asks for two versions of MKL-DNN, and mkl_deps() takes only one.
    - if: mkl_open_source_only
      when: mkl_open_source_only
      bazel: build --define=build_with_mkl_dnn_v1_only=false
