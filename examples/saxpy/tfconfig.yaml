format: 1
project: saxpy
cmake: {prefix: SAXPY_ENABLE_}
outputs: {bazelrc: false, build: false, bzl: false}

features:
  cuda:
    help: Compute on an NVIDIA GPU
    platforms: [linux, windows]

# Each detector knows the names that CMake and rules_cuda read.
settings:
  cuda_toolkit:
    detect: cuda
    when: cuda
  cuda_capabilities:
    detect: cuda_capabilities
    when: cuda
    env: SAXPY_CAPABILITIES

configure:
  limits:
    - require: cuda implies cuda_toolkit.version >= 11.0
