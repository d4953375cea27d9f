features:
  clang_local:
    if: downloads_clang
    help: C++ toolchain of this machine, instead of a download
    default:
      - &without_download macos or windows or android or ios
      - {if: gpus, then: rocm or cuda and not cuda_clang}
      - &sycl {if: gpus and intel_sycl, then: sycl}
    bazel:
      tree_default: [*without_download, {if: gpus, then: rocm}, *sycl]
      enable:
        in_tree:
          if: clang_local_says_so
          then: --repo_env=USE_HERMETIC_CC_TOOLCHAIN=0
          else: --noincompatible_enable_cc_toolchain_resolution
        options:
          - --noincompatible_enable_cc_toolchain_resolution
          - --repo_env=USE_HERMETIC_CC_TOOLCHAIN=0
      disable:
        options:
          - --incompatible_enable_cc_toolchain_resolution
          - --repo_env=USE_HERMETIC_CC_TOOLCHAIN=1

retired:
  clang_local: {if: not downloads_clang, message: this release always uses the compiler here}
