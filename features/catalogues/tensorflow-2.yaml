# TensorFlow 2.21, under the names of its .bazelrc and with the limits of its BUILD files and
# its configure.py.
format: 1
project: tensorflow
cmake: {prefix: TF_ENABLE_}
env: {prefix: TF_NEED_}

include:
  - ../bazel.yaml
  - ../python.yaml
  - ../tensorflow-2/cuda.yaml
  - ../tensorflow-2/rocm.yaml
  - ../tensorflow-2/other_accelerators.yaml
  - ../nccl.yaml
  - ../tensorflow-2/kernels.yaml
  - ../tensorflow-2/compiler.yaml
  - ../tensorflow-2/build.yaml
  - ../tensorflow-2/mobile.yaml
  - ../tensorflow-2/retired.yaml

configure:
  ask: [cuda, cuda_clang, rocm]
