features:
  clang_local:
    help: C++ toolchain of this machine, instead of a download
    default: macos or windows or android or ios or rocm or sycl
    bazel:
      enable:
        options:
          - --noincompatible_enable_cc_toolchain_resolution
          - --repo_env=USE_HERMETIC_CC_TOOLCHAIN=0
      disable:
        options:
          - --incompatible_enable_cc_toolchain_resolution
          - --repo_env=USE_HERMETIC_CC_TOOLCHAIN=1

settings:
  use_clang:
    help: Compile with Clang
    type: bool
    when: not cuda and (host.os == linux or host.os == windows)
    env: TF_NEED_CLANG
    default: true
  clang_compiler_path:
    detect: clang
    when: use_clang
    env: CLANG_COMPILER_PATH
    inputs: {releases: "18,17,16"}
    hint: TF_NEED_CLANG=0 builds without Clang
    bazel:
      - build --action_env=CLANG_COMPILER_PATH=${value}
      - build --repo_env=CC=${value} --repo_env=BAZEL_COMPILER=${value}
    cmake: {}
  power_compiler:
    help: The compiler whose linker decides the flags on POWER
    detect: gcc
    when: ppc64le and host.cpu == ppc64le
    env: [CXX, CC]
    inputs: {linker: true}
    if_missing: fine
    ask: false
    cmake: {}

configure:
  effects:
    - when: linux
      cmake: {CMAKE_C_COMPILER: "${clang_compiler_path}", CMAKE_CXX_COMPILER: "${clang_compiler_path.cxx}"}
    - when:
        - clang_compiler_path.version >= 16 and clang_compiler_path.version <= 17
        - clang_cuda_compiler_path.version >= 16 and clang_cuda_compiler_path.version <= 17
      bazel: build --copt=-Wno-gnu-offsetof-extensions
    - when: power_compiler.kind == gcc
      bazel: build --linkopt=-fuse-ld=gold
    - when: power_compiler.linker_version >= 2.35
      bazel: build --copt=-DEIGEN_ALTIVEC_ENABLE_MMA_DYNAMIC_DISPATCH=1
    - when: windows
      bazel: build --copt=/d2ReducedOptimizeHugeFunctions --host_copt=/d2ReducedOptimizeHugeFunctions
