settings:
  android_workspace:
    help: Set the workspace up for Android builds
    type: bool
    env: TF_SET_ANDROID_WORKSPACE
    ask: not android
  android_sdk_home:
    detect: android_sdk
    when: &android android_workspace or android
    env: [ANDROID_SDK_HOME, ANDROID_HOME, ANDROID_SDK_ROOT]
    bazel: build --action_env=ANDROID_SDK_HOME=${value} --action_env=ANDROID_HOME=${value}
  android_api_level:
    detect: android_api_level
    when: *android
    env: [ANDROID_API_LEVEL, ANDROID_SDK_API_LEVEL]
    bazel: build --action_env=ANDROID_SDK_API_LEVEL=${value}
  android_build_tools_version:
    detect: android_build_tools
    when: *android
    env: ANDROID_BUILD_TOOLS_VERSION
    bazel: build --action_env=ANDROID_BUILD_TOOLS_VERSION=${value}
  android_ndk_version:
    help: The version of the NDK to look for in the SDK, as 25.1 or r25b
    when: *android
    env: ANDROID_NDK_VERSION
    ask: false
  android_ndk_home:
    detect: android_ndk
    when: *android
    env: [ANDROID_NDK_HOME, ANDROID_NDK_ROOT]
    inputs:
      version: ${android_ndk_version}
      prefer:
        if: not newer_ndk_rules
        then: {if: ndk_rules, then: "25,21,20,19", else: {if: ndk_21, then: "21,20,19", else: "18,17,21,20,19"}}
    bazel:
      - build --action_env=ANDROID_NDK_HOME=${value}
      - {if: ndk_rules, then: "build --action_env=ANDROID_NDK_VERSION=${value.major}"}
  android_ndk_api_level:
    detect: android_ndk_api_level
    when: *android
    env: ANDROID_NDK_API_LEVEL
    defaults:
      # The first with 64 bits.
      - {if: ndk_level_below_21, when: android_arm64 or android_x86_64, value: 21}
    default: ${tree.ndk_level}
    bazel: build --action_env=ANDROID_NDK_API_LEVEL=${value}
    cmake: {}

configure:
  limits:
    - if: no_windows_android
      require: not (android_sdk_home and host.os == windows)
      message: ${tree.title} cannot be built for Android on Windows
      hint: leave out TF_SET_ANDROID_WORKSPACE, and any Android platform
    # Bazel's own rules read the folder platforms, which NDK 22 dropped.
    - require:
        if: ndk_rules
        then: not (android_ndk_home.major >= 22 and android_ndk_home.major <= 24)
        else: not android_ndk_home.major >= 22
      message: the rules of ${tree.title} cannot use NDK ${android_ndk_home.major}
      hint: install NDK ${tree.newest_ndk}, and name it in ANDROID_NDK_HOME
    - if: not newer_ndk_rules
      when: {if: ndk_rules, then: android_ndk_home, else: android_ndk_home.major < 22}
      require: >-
        android_ndk_home.major >= ${tree.oldest_ndk} and android_ndk_home.major <= ${tree.newest_ndk}
      severity: warning
      message: NDK ${android_ndk_home.major} is not one that ${tree.title} was tested with
      hint: the newest of those is ${tree.newest_ndk}
  effects:
    # The rules look for platforms/android-37, where the SDK has platforms/android-37.0.
    - bazel: >-
        build --action_env=ANDROID_SDK_HOME=${android_api_level.with_plain_level}
        --action_env=ANDROID_HOME=${android_api_level.with_plain_level}
    # A Bazel as old as TensorFlow 1's may lack --repo_env, and gets it only for an Android target.
    - when: android or android_workspace and bazel_path.version >= 0.27
      bazel:
        - build --repo_env=ANDROID_SDK_HOME=${android_sdk_home} --repo_env=ANDROID_HOME=${android_sdk_home}
        - >-
          build --repo_env=ANDROID_SDK_HOME=${android_api_level.with_plain_level}
          --repo_env=ANDROID_HOME=${android_api_level.with_plain_level}
        - build --repo_env=ANDROID_SDK_API_LEVEL=${android_api_level}
        - build --repo_env=ANDROID_BUILD_TOOLS_VERSION=${android_build_tools_version}
        - build --repo_env=ANDROID_NDK_HOME=${android_ndk_home}
        - build --repo_env=ANDROID_NDK_VERSION=${android_ndk_home.major}
        - build --repo_env=ANDROID_NDK_API_LEVEL=${android_ndk_api_level}
    - when: android
      cmake: {CMAKE_SYSTEM_NAME: Android, CMAKE_SYSTEM_VERSION: "${android_ndk_api_level}"}
    - when: android_arm64
      cmake: {CMAKE_ANDROID_ARCH_ABI: arm64-v8a}
    - when: android_arm
      cmake: {CMAKE_ANDROID_ARCH_ABI: armeabi-v7a}
    - when: android_x86_64
      cmake: {CMAKE_ANDROID_ARCH_ABI: x86_64}
    - when: android_x86
      cmake: {CMAKE_ANDROID_ARCH_ABI: x86}
