# The platforms that every catalogue knows. A catalogue's own `platforms` key extends this table.
# An OS or a CPU follows @platforms//KIND:NAME, and has its own name in CMake, unless it says more.
platforms:
  linux: {kind: os, bazel_compiler: gcc, cmake_variables: {LINUX: 1}}
  windows:
    kind: os
    aliases: [win, win32, win64]
    built_on: windows
    bazel_compiler: msvc-cl
    cmake_compiler: MSVC
    cmake_variables: {WIN32: 1, UNIX: ""}
  macos:
    kind: os
    aliases: [darwin, mac, macosx, osx]
    constraints: ["@platforms//os:osx"]
    cmake: [Darwin]
    built_on: macos
    cmake_compiler: AppleClang
    cmake_variables: {APPLE: 1}
  android:
    kind: os
    cmake_compiler: Clang
    cmake_variables: {ANDROID: 1, ANDROID_ABI: "{cpu}", CMAKE_ANDROID_ARCH_ABI: "{cpu}"}
  ios:
    kind: os
    cmake: [iOS]
    built_on: macos
    cmake_compiler: AppleClang
    cmake_variables: {APPLE: 1, IOS: 1}
  freebsd:
    kind: os
    cmake: [FreeBSD]
    built_on: freebsd
    cmake_compiler: Clang
    cmake_variables: {BSD: FreeBSD}

  x86_64: {kind: cpu, aliases: [amd64, x64], cmake: [x86_64, amd64, x64]}
  arm64:
    kind: cpu
    aliases: [aarch64, arm64_v8a]
    constraints: ["@platforms//cpu:aarch64", "@platforms//cpu:arm64"]
    cmake: [arm64, aarch64, arm64-v8a]
    cmake_variables: {CMAKE_SYSTEM_PROCESSOR: aarch64}
  arm:
    kind: cpu
    aliases: [arm32, armeabi_v7a, armhf, armv7, armv7l, armv8l]
    constraints: ["@platforms//cpu:armv7", "@platforms//cpu:arm"]
    cmake: [arm, armv6l, armv7, armv7-a, armv7l, armv8l, armhf, armeabi, armeabi-v7a]
    bits: 32
    cmake_variables: {CMAKE_SYSTEM_PROCESSOR: armv7l}
  x86:
    kind: cpu
    aliases: [i386, i686, x86_32]
    constraints: ["@platforms//cpu:x86_32", "@platforms//cpu:i386"]
    cmake: [x86, i386, i486, i586, i686, win32]
    bits: 32
    cmake_variables: {CMAKE_SYSTEM_PROCESSOR: i686}
  ppc64le:
    kind: cpu
    aliases: [powerpc64le, ppc64el]
    constraints: ["@platforms//cpu:ppc", "@platforms//cpu:ppc64le"]
    cmake: [ppc64le, ppc64el, powerpc64le]
  s390x: {kind: cpu}
  riscv64: {kind: cpu}

  # `--platform=OS` means the first row of that OS.
  linux_x86_64: {bazel_flags: [--cpu=k8]}
  linux_arm64: {bazel_flags: [--cpu=aarch64]}
  linux_arm: {bazel_flags: [--cpu=armhf], bazel_cpus: [arm]}
  linux_x86: {bazel_flags: [--cpu=piii]}
  linux_ppc64le: {bazel_flags: [--cpu=ppc], bazel_cpus: [ppc64le]}
  linux_s390x: {bazel_flags: [--cpu=s390x]}
  linux_riscv64: {bazel_flags: [--cpu=riscv64]}
  windows_x86_64:
    bazel_flags: [--cpu=x64_windows]
    bazel_cpus: [x64_windows_msvc]
    cmake_variables: {CMAKE_SYSTEM_PROCESSOR: AMD64}
  windows_arm64:
    bazel_flags: [--cpu=arm64_windows]
    bazel_cpus: [x64_arm64_windows]
    cmake_variables: {CMAKE_SYSTEM_PROCESSOR: ARM64}
  macos_x86_64:
    bazel_flags: [--cpu=darwin, --apple_platform_type=macos]
    bazel_cpus: [darwin_x86_64]
  macos_arm64:
    bazel_flags: [--cpu=darwin_arm64, --apple_platform_type=macos]
    bazel_cpus: [darwin_arm64e]
    usual: true
    cmake_variables: {CMAKE_SYSTEM_PROCESSOR: arm64}
  android_arm64:
    bazel_flags: [--cpu=arm64-v8a, "--crosstool_top=//external:android/crosstool"]
    cmake_variables: {ANDROID_ABI: arm64-v8a, CMAKE_ANDROID_ARCH_ABI: arm64-v8a}
  android_arm:
    bazel_flags: [--cpu=armeabi-v7a, "--crosstool_top=//external:android/crosstool"]
    cmake_variables: {CMAKE_SYSTEM_PROCESSOR: armv7-a, ANDROID_ABI: armeabi-v7a,
                      CMAKE_ANDROID_ARCH_ABI: armeabi-v7a}
  android_x86_64: {bazel_flags: [--cpu=x86_64, "--crosstool_top=//external:android/crosstool"]}
  android_x86: {bazel_flags: [--cpu=x86, "--crosstool_top=//external:android/crosstool"]}
  ios_arm64:
    bazel_flags: [--cpu=ios_arm64, --apple_platform_type=ios]
    bazel_cpus: [ios_arm64e, ios_sim_arm64]
    cmake_variables: {CMAKE_SYSTEM_PROCESSOR: arm64}
  ios_x86_64: {bazel_flags: [--cpu=ios_x86_64, --apple_platform_type=ios]}
  freebsd_x86_64:
    bazel_flags: [--cpu=freebsd]
    cmake_variables: {CMAKE_SYSTEM_PROCESSOR: amd64}
