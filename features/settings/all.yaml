# The settings that TensorFlow and LiteRT share. Each may name those before it.
include:
  - bazel.yaml
  - python.yaml
  - {if: gpus and not hermetic_cuda, then: local_cuda.yaml}
  - {if: gpus and hermetic_cuda, then: hermetic_cuda.yaml}
  - {if: gpus, then: rocm.yaml}
  - {if: opencl_sycl, then: sycl.yaml}
  - {if: mpi and contrib, then: mpi.yaml}
  - compiler.yaml
  - system_libs.yaml
  - tests.yaml
  - android.yaml
  - ios.yaml
