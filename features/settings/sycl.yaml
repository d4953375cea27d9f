settings:
  host_cxx_compiler:
    detect: g++
    when: sycl
    env: HOST_CXX_COMPILER
    bazel: build --action_env=HOST_CXX_COMPILER=${value}
  host_c_compiler:
    detect: gcc
    when: sycl
    env: HOST_C_COMPILER
    bazel: build --action_env=HOST_C_COMPILER=${value}
  computecpp:
    help: Use ComputeCpp for SYCL, instead of triSYCL
    type: bool
    when: sycl
    env: TF_NEED_COMPUTECPP
    defaults: [{when: sycl_trisycl, value: false}]
    default: true
    bazel: build --action_env=TF_NEED_COMPUTECPP=${value}
  computecpp_toolkit_path:
    help: Where ComputeCpp is
    type: folder
    when: computecpp
    env: COMPUTECPP_TOOLKIT_PATH
    default: /usr/local/computecpp
    contains: lib/libComputeCpp.so
    if_missing: error
    bazel: build --action_env=COMPUTECPP_TOOLKIT_PATH=${value}
  trisycl_include_dir:
    help: Where triSYCL's headers are
    type: folder
    when: sycl and not computecpp
    env: TRISYCL_INCLUDE_DIR
    default: /usr/local/triSYCL/include
    if_missing: error
    bazel: build --action_env=TRISYCL_INCLUDE_DIR=${value}
