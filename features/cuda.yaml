features:
  cuda:
    help: NVIDIA CUDA
    platforms: [linux, windows, macos]
    conflicts: [rocm, sycl]
    bazel:
      enable:
        define: using_cuda
        options:
          - --define=using_cuda_nvcc=true
          - --action_env=TF_NEED_CUDA=1
          - --crosstool_top=@local_config_cuda//crosstool:toolchain

  cuda_clang:
    help: Clang as the CUDA compiler, instead of nvcc
    platforms: not windows
    requires: cuda
    env: TF_CUDA_CLANG
    bazel:
      # With both compilers' defines set, two keys of if_cuda match.
      instead_of: cuda
      enable:
        define: using_cuda_clang
        options:
          - --define=using_clang=true
          - --define=using_cuda_nvcc=false
