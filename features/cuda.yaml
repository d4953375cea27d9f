features:
  cuda:
    help: NVIDIA CUDA
    platforms:
      - linux
      - {if: not no_windows_cuda, then: windows}
      - {if: not hermetic_cuda, then: macos}
    conflicts: [rocm, {if: [opencl_sycl, intel_sycl], then: sycl}]
    bazel:
      enable:
        if: cuda_flag
        then:
          in_tree: --repo_env=TF_NEED_CUDA=1
          options:
            - --repo_env=TF_NEED_CUDA=1
            - --crosstool_top=@local_config_cuda//crosstool:toolchain
            - --@local_config_cuda//:enable_cuda
        else:
          define: using_cuda
          options:
            - --define=using_cuda_nvcc=true
            - --action_env=TF_NEED_CUDA=1
            - --crosstool_top=@local_config_cuda//crosstool:toolchain

  cuda_clang:
    help: Clang as the CUDA compiler, instead of nvcc
    default: {if: cuda_clang_default, then: true}
    platforms: not windows
    requires: cuda
    env: TF_CUDA_CLANG
    bazel:
      tree_default: false  # It may be configure.py's default, but is never the tree's.
      # With both compilers' defines set, two keys of if_cuda match.
      instead_of: cuda
      enable:
        if: cuda_flag
        then:
          in_tree: --@local_config_cuda//:cuda_compiler=clang
          options: ["--@local_config_cuda//:cuda_compiler=clang"]
        else:
          define: using_cuda_clang
          options:
            - --define=using_clang=true
            - --define=using_cuda_nvcc=false
      disable: {if: cuda_flag, in_tree: "--@local_config_cuda//:cuda_compiler=nvcc"}

configure:
  dependent: cuda_clang
