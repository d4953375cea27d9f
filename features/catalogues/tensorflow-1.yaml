# TensorFlow 1.15, under the names of its .bazelrc and with the limits of its BUILD files and
# its configure.py.
format: 1
project: tensorflow
bazel: {version: 0.26.1}
cmake: {prefix: TF_ENABLE_}
env: {prefix: TF_NEED_}

include:
  # Accelerators
  - ../cuda.yaml
  - ../rocm.yaml
  - ../sycl.yaml
  - ../nccl.yaml
  - ../tensorrt.yaml
  # Compilers and kernels
  - ../xla.yaml
  - ../mkl.yaml
  - ../ngraph.yaml
  - ../numa.yaml
  # Storage and data
  - ../aws.yaml
  - ../gcp.yaml
  - ../hdfs.yaml
  - ../ignite.yaml
  - ../kafka.yaml
  # Networking
  - ../gdr.yaml
  - ../mpi.yaml
  - ../verbs.yaml
  # The shape of the build
  - ../monolithic.yaml
  - ../dynamic_kernels.yaml
  - ../v2.yaml
  # Settings
  - ../bazel.yaml
  - ../python.yaml
  - ../tensorflow-1/cuda_toolkit.yaml
  - ../tensorflow-1/other_toolkits.yaml
  - ../tensorflow-1/build.yaml
  - ../tensorflow-1/mobile.yaml

retired:
  jemalloc: {message: TensorFlow dropped it in 1.12}
  opencl: {message: "ask for sycl, with TF_NEED_OPENCL_SYCL"}

configure:
  ask: [cuda, cuda_clang, tensorrt, rocm, sycl, xla, mpi]
