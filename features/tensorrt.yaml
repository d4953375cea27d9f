features:
  tensorrt:
    help: NVIDIA TensorRT
    platforms: [linux]
    requires: cuda
    bazel:
      enable:
        options: [--action_env=TF_NEED_TENSORRT=1]
