features:
  sycl:
    help: OpenCL through SYCL
    platforms: not windows
    env: TF_NEED_OPENCL_SYCL
    bazel:
      enable:
        define: using_sycl
        options:
          - --action_env=TF_NEED_OPENCL_SYCL=1
          - --crosstool_top=@local_config_sycl//crosstool:toolchain

  sycl_trisycl:
    help: triSYCL as the SYCL implementation, instead of ComputeCpp
    requires: sycl
    bazel:
      enable: {define: using_trisycl}

  sycl_nodouble:
    help: SYCL kernels without double precision
    requires: sycl
    bazel:
      enable:
        options: [--cxxopt=-DTENSORFLOW_SYCL_NO_DOUBLE]

  sycl_asan:
    help: AddressSanitizer in a SYCL build
    requires: sycl
    bazel:
      enable:
        options:
          - --copt=-fno-omit-frame-pointer
          - --copt=-fsanitize-coverage=3
          - --copt=-DGPR_NO_DIRECT_SYSCALLS
          - --linkopt=-fPIC
          - --linkopt=-fsanitize=address
