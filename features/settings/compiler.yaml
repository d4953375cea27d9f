settings:
  use_clang:
    if: asks_clang
    help: Compile with Clang
    type: bool
    when:
      - if: gpus
        then:
          if: rocm_clang
          then: not cuda and host.os == linux
          else: not (cuda or rocm) and host.os == linux
        else: host.os == linux
      - {if: windows_clang, then: host.os == windows}
    env: TF_NEED_CLANG
    default: true
  clang_compiler_path:
    if: asks_clang
    detect: clang
    when: use_clang
    env: CLANG_COMPILER_PATH
    inputs: {releases: "${tree.clang_releases}"}
    needed_when: &builds_here
      - {if: downloads_clang, then: clang_local or not linux, else: true}
      - {if: downloads_arm_clang, then: not (x86_64 or arm64), else: not x86_64}
    ask: *builds_here
    hint: TF_NEED_CLANG=0 builds without Clang
    bazel:
      - build --action_env=CLANG_COMPILER_PATH=${value}
      - build --repo_env=CC=${value} --repo_env=BAZEL_COMPILER=${value}
    cmake: {}
  rocm_host_compiler:
    if: gpus
    help: The compiler that hipcc gives host code to, instead of the gcc on PATH
    type: program
    when: {if: asks_clang, then: rocm and not use_clang, else: rocm}
    env: GCC_HOST_COMPILER_PATH
    ask: false
    bazel: build --action_env=GCC_HOST_COMPILER_PATH=${value}
  power_compiler:
    if: power_mma
    help: The compiler whose linker decides the flags on POWER
    detect: gcc
    when: ppc64le and host.cpu == ppc64le
    env: [CXX, CC]
    inputs: {linker: true}
    if_missing: fine
    ask: false
    cmake: {}
  vc_version:
    if: asks_vc_version
    help: The version of Visual Studio's compiler, which from 16.4 on can compile faster
    type: version
    when: windows
    env: TF_VC_VERSION
    default: ${visual_studio.version}
    ask: false
  cc_opt_flags:
    help: Compiler flags for --config=opt
    type: flags
    env: CC_OPT_FLAGS
    defaults:
      - {when: windows, value: "/arch:AVX"}
      - {when: ppc64le, value: -mcpu=native}
      - {if: native_by_default, when: not (android or ios), value: -march=native -Wno-sign-compare}
    default: -Wno-sign-compare
    bazel:
      if: native_tools
      then: build:opt --copt=${value}
      else: build:opt --copt=${value} --host_copt=${value}
    cmake: {TF_CC_OPT_FLAGS: "${value}"}

retired:
  download_clang:
    if: not download_clang
    message: TensorFlow no longer has it
    env: TF_DOWNLOAD_CLANG

configure:
  limits:
    - if: asks_clang and downloads_clang
      when: &declined
        if: gpus
        then: linux and host.os == linux and not (cuda or use_clang)
        else: linux and host.os == linux and not use_clang
      require: clang_local
      message: TF_NEED_CLANG is off, but without clang_local Bazel downloads Clang and compiles with it
      hint: leave one of the two requests out
    - if: asks_clang and downloads_clang
      when: clang_compiler_path
      require: {if: downloads_arm_clang, then: clang_local, else: clang_local or not x86_64}
      severity: note
      message: Bazel compiles with a Clang that it downloads, and not with ${clang_compiler_path}
      hint: to use that one, set CLANG_COMPILER_PATH or pass --enable=clang_local
  effects:
    - if: asks_clang and downloads_clang
      when: [*declined, linux and clang_compiler_path.given]
      enable: clang_local
    - if: asks_clang
      when: linux
      cmake: {CMAKE_C_COMPILER: "${clang_compiler_path}", CMAKE_CXX_COMPILER: "${clang_compiler_path.cxx}"}
    - if: asks_clang
      when:
        - clang_compiler_path.version >= 16 and clang_compiler_path.version <= 17
        - if: gpus
          then: clang_cuda_compiler_path.version >= 16 and clang_cuda_compiler_path.version <= 17
      bazel: build --copt=-Wno-gnu-offsetof-extensions
    - if: gpus and asks_clang and rocm_clang
      when: rocm and use_clang
      bazel: build --action_env=TF_ROCM_CLANG=1
    - if: asks_clang and windows_clang and win_clang
      when: windows and use_clang
      bazel: build --config=win_clang
    - if: default_optimizations
      bazel: build:opt --define=with_default_optimizations=true
    - if: native_tools
      when: not (cc_opt_flags.given or windows or ppc64le)
      bazel: build:opt --host_copt=-march=native
    - if: power_threads
      when: ppc64le
      bazel: build --action_env=OMP_NUM_THREADS=1
    - if: power_mma and power_gold
      when: power_compiler.kind == gcc
      bazel: build --linkopt=-fuse-ld=gold
    - if: power_mma
      when: power_compiler.linker_version >= 2.35
      bazel: build --copt=-DEIGEN_ALTIVEC_ENABLE_MMA_DYNAMIC_DISPATCH=1
    - if: huge_functions
      when: {if: asks_vc_version, then: vc_version >= 16.4, else: windows}
      bazel: build --copt=/d2ReducedOptimizeHugeFunctions --host_copt=/d2ReducedOptimizeHugeFunctions
    - if: windows_flags
      when: windows
      bazel:
        - build --copt=-w --copt=-DWIN32_LEAN_AND_MEAN --copt=-DNOGDI
        - build --host_copt=-w --host_copt=-DWIN32_LEAN_AND_MEAN --host_copt=-DNOGDI
        - build --verbose_failures --distinct_host_configuration=false
