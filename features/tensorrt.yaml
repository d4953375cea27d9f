features:
  tensorrt:
    if: not hermetic_cuda
    help: NVIDIA TensorRT
    platforms: [linux, {if: windows_tensorrt and not no_windows_cuda, then: windows}]
    requires: cuda
    bazel:
      enable:
        in_tree: &variable
          if: cuda_flag
          then: --repo_env=TF_NEED_TENSORRT=1
          else: --action_env=TF_NEED_TENSORRT=1
        options: [*variable]

retired:
  tensorrt:
    if: hermetic_cuda
    message: releases that download CUDA are built without it
    severity: error
