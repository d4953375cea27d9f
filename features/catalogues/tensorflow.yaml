# Every release of TensorFlow, under the names of its .bazelrc and with the limits of its BUILD
# files and its configure.py. `if` and ${tree.NAME} refer to the traits in ../checkouts.
format: 1
project: tensorflow
bazel: {if: usual_bazel, version: "${tree.usual_bazel}"}
cmake: {prefix: TF_ENABLE_}
env: {prefix: TF_NEED_}

include:
  # Accelerators
  - ../cuda.yaml
  - ../rocm.yaml
  - ../sycl.yaml
  - ../tpu.yaml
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
  - ../clang_local.yaml
  - ../settings/all.yaml

retired:
  jemalloc: {message: TensorFlow dropped it in 1.12}

configure:
  ask:
    - cuda
    - cuda_clang
    - {if: not hermetic_cuda, then: tensorrt}
    - rocm
    - {if: opencl_sycl, then: sycl}
    - {if: xla_asked, then: xla}
    - {if: mpi and contrib, then: mpi}
  effects:
    - if: not wheel_target
      when: not android
      next: bazel build --config=opt //tensorflow/tools/pip_package:build_pip_package
    - if: wheel_target
      when: not android
      next: bazel build --config=opt //tensorflow/tools/pip_package:wheel
    - if: wheel_target and cuda_wheel
      when: cuda
      next: bazel build --config=opt --config=cuda_wheel //tensorflow/tools/pip_package:wheel
    - when: android_arm64
      next: bazel build --config=android_arm64 //tensorflow/lite/java:tensorflow-lite
    - when: android_arm
      next: bazel build --config=android_arm //tensorflow/lite/java:tensorflow-lite
    - when: android_x86_64
      next: bazel build --config=android_x86_64 //tensorflow/lite/java:tensorflow-lite
    - when: android_x86
      next: bazel build --config=android_x86 //tensorflow/lite/java:tensorflow-lite
