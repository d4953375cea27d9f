features:
  sycl:
    if: [opencl_sycl, intel_sycl]
    help: {if: opencl_sycl, then: OpenCL through SYCL, else: Intel GPUs through SYCL}
    platforms: {if: opencl_sycl, then: not windows, else: linux}
    env: {if: opencl_sycl, then: TF_NEED_OPENCL_SYCL}
    bazel:
      enable:
        define: using_sycl
        options:
          - if: opencl_sycl
            then: --action_env=TF_NEED_OPENCL_SYCL=1
            else: --repo_env=TF_NEED_SYCL=1
          - --crosstool_top=@local_config_sycl//crosstool:toolchain

  sycl_trisycl:
    if: opencl_sycl
    help: triSYCL as the SYCL implementation, instead of ComputeCpp
    requires: sycl
    bazel:
      enable: {define: using_trisycl}

  sycl_nodouble:
    if: opencl_sycl
    help: SYCL kernels without double precision
    requires: sycl
    bazel:
      enable:
        in_tree: --cxxopt=-DTENSORFLOW_SYCL_NO_DOUBLE
        options: [--cxxopt=-DTENSORFLOW_SYCL_NO_DOUBLE]

  sycl_asan:
    if: opencl_sycl
    help: AddressSanitizer in a SYCL build
    requires: sycl
    bazel:
      enable:
        in_tree: --copt=-fsanitize-coverage=3
        options:
          - --copt=-fno-omit-frame-pointer
          - --copt=-fsanitize-coverage=3
          - --copt=-DGPR_NO_DIRECT_SYSCALLS
          - --linkopt=-fPIC
          - --linkopt=-fsanitize=address

retired:
  opencl:
    message:
      if: opencl_sycl
      then: ask for sycl, with TF_NEED_OPENCL_SYCL
      else: &dropped TensorFlow no longer has it
  opencl_sycl: {if: not opencl_sycl, message: *dropped, severity: error}
  computecpp: {if: not opencl_sycl, message: *dropped}
