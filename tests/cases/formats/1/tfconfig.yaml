# Every key of format 1, with more/settings.yaml.
format: 1
project: Café
include: [more/*.yaml]
supported: [linux, windows, haiku]
bazel: {package: //config, version: 7.4.1, switches: define}
cmake: {prefix: CAFE_WITH_}
env: {prefix: CAFE_NEED_}

platforms:
  haiku: {kind: os, cmake: [Haiku], constraints: ["//build:haiku"], aliases: [beos]}
  haiku_x86_64: {bazel_flags: [--cpu=haiku]}
  windows: {bazel: "//build:windows"}

features:
  cuda:
    help: NVIDIA GPUs
    platforms: not beos
    conflicts: [rocm]
    formerly: gpu
    former_names:
      gpu:
        bazel:
          enable: {config: use_gpu, define: gpu=yes, setting: gpu_yes}
          disable: {config: skip_gpu, define: gpu=no, setting: gpu_no}
          condition: has_gpu
          macro: if_gpu_build
          flag: gpu_flag
        cmake: USE_GPU
        c_macro: HAVE_GPU
        env: USE_GPU
  rocm: {manual: true}
  nccl:
    default: linux
    requires: cuda or rocm
    bazel:
      enable: {config: collectives, define: nccl=1, setting: nccl_asked, options: [--copt=-DNCCL]}
      disable: {config: alone, define: nccl=0, setting: nccl_declined, options: --copt=-UNCCL}
      condition: has_nccl
      macro: when_nccl
      flag: nccl_flag
      tree_default: false
      instead_of: cuda
    cmake: CAFE_NCCL
    c_macro: HAVE_NCCL
    env: USE_NCCL
  docs: &usual {default: yes}
  tests: {<<: *usual, help: The tests}
  tiny:

rules:
  - require: at_most_one(tiny, cuda) and (tests implies exactly_one(docs, tiny))
    message: a tiny build has no GPU, and no tests with docs

retired:
  kafka:
    message: it is a plugin now
    bazel: {macro: if_streaming}
    cmake: USE_KAFKA
    c_macro: HAVE_KAFKA
    env: USE_KAFKA

profiles:
  small: {help: For a watch, platform: linux_arm64, enable: [tiny], disable: docs}

outputs:
  bazelrc: .bazelrc
  build: config/BUILD.bazel
  bzl: config/features.bzl
  cmake: config/features.cmake
  help: tools/help.txt
  markdown: README.md
  presets: CMakePresets.json
