# LiteRT, which took its configure.py and much of its .bazelrc from TensorFlow. `if` and
# ${tree.NAME} refer to the traits in ../checkouts.
format: 1
project: litert
cmake: {prefix: TF_ENABLE_}
env: {prefix: TF_NEED_}

include:
  - {if: gpus, then: ../cuda.yaml}
  - {if: gpus, then: ../rocm.yaml}
  - {if: gpus, then: ../nccl.yaml}
  - ../xla.yaml
  - ../monolithic.yaml
  - ../dynamic_kernels.yaml
  - ../clang_local.yaml
  - ../settings/all.yaml

retired:
  cuda: &no_gpus
    if: not gpus
    message: LiteRT's .bazelrc has no config for it
    severity: error
  cuda_clang: {<<: *no_gpus, env: TF_CUDA_CLANG, severity: warning}
  rocm: *no_gpus

configure:
  ask: [{if: gpus, then: cuda}, {if: gpus, then: cuda_clang}, {if: gpus, then: rocm}]
  effects:
    - when: not android
      next:
        if: litert_wheel
        then: bazel build --config=opt //ci/tools/python/wheel:litert_wheel
        else: bazel build --config=opt //tflite:framework
    - when: android_arm64
      next:
        if: litert_runtime
        then: bazel build --config=android_arm64 //litert/c:litert_runtime_c_api_so
        else: bazel build --config=android_arm64 //tflite:framework
    - when: android_arm
      next:
        if: litert_runtime
        then: bazel build --config=android_arm //litert/c:litert_runtime_c_api_so
        else: bazel build --config=android_arm //tflite:framework
    - when: android_x86_64
      next:
        if: litert_runtime
        then: bazel build --config=android_x86_64 //litert/c:litert_runtime_c_api_so
        else: bazel build --config=android_x86_64 //tflite:framework
    - when: android_x86
      next:
        if: litert_runtime
        then: bazel build --config=android_x86 //litert/c:litert_runtime_c_api_so
        else: bazel build --config=android_x86 //tflite:framework
