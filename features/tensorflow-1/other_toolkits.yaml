settings:
  rocm_path:
    detect: rocm
    when: rocm
    env: [ROCM_TOOLKIT_PATH, ROCM_PATH]
    if_missing: warning
    bazel: build --action_env=ROCM_TOOLKIT_PATH=${value}
  rocm_amdgpu_targets:
    detect: rocm_targets
    when: rocm
    env: TF_ROCM_AMDGPU_TARGETS
    if_missing: fine
    bazel: build --action_env=TF_ROCM_AMDGPU_TARGETS=${value}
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
  mpi_home: {detect: mpi, when: mpi, env: MPI_HOME}

configure:
  effects:
    - when: mpi
      links:
        third_party/mpi/mpi.h: ${mpi_home.include}/mpi.h
        third_party/mpi/libmpi.so: ${mpi_home.library}
    - when: mpi_home.kind == openmpi
      links:
        third_party/mpi/mpi_portable_platform.h: ${mpi_home.include}/mpi_portable_platform.h
      edits: [{file: third_party/mpi/mpi.bzl, from: OPENMPI = False, to: OPENMPI = True}]
    - when: mpi_home.kind == mpich
      links:
        third_party/mpi/mpio.h: ${mpi_home.include}/mpio.h
        third_party/mpi/mpicxx.h: ${mpi_home.include}/mpicxx.h
      edits: [{file: third_party/mpi/mpi.bzl, from: OPENMPI = True, to: OPENMPI = False}]
