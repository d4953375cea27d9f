features:
  mkl:
    help: Intel MKL
    platforms: [linux_x86_64, macos, windows]  # Where there are binaries of it.
    bazel:
      enable:
        define: build_with_mkl
        options:
          - --define=enable_mkl=true
          - --define=tensorflow_mkldnn_contraction_kernel=0
          - --compilation_mode=opt

  mkl_open_source_only:
    help: MKL-DNN alone, without Intel's binary libraries
    requires: mkl
    bazel:
      instead_of: mkl
      enable:
        define: build_with_mkl_dnn_only
        options: [--define=build_with_mkl_dnn_v1_only=true]
