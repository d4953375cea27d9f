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
    help: The version of the NDK to look for in the SDK
    type: version
    when: *android
    env: ANDROID_NDK_VERSION
    ask: false

# Each release adds android_ndk_home and android_ndk_api_level.
configure:
  effects:
    # A Bazel as old as TensorFlow 1's may lack --repo_env, and gets it only for an Android target.
    - when: android or android_workspace and bazel_path.version >= 0.27
      bazel:
        - build --repo_env=ANDROID_SDK_HOME=${android_sdk_home} --repo_env=ANDROID_HOME=${android_sdk_home}
        - build --repo_env=ANDROID_SDK_API_LEVEL=${android_api_level}
        - build --repo_env=ANDROID_BUILD_TOOLS_VERSION=${android_build_tools_version}
        - build --repo_env=ANDROID_NDK_HOME=${android_ndk_home}
        - build --repo_env=ANDROID_NDK_VERSION=${android_ndk_home.major}
        - build --repo_env=ANDROID_NDK_API_LEVEL=${android_ndk_api_level}
    - when: android
      cmake: {CMAKE_SYSTEM_NAME: Android, CMAKE_SYSTEM_VERSION: "${android_ndk_api_level}"}
    - when: android_arm64
      cmake: {CMAKE_ANDROID_ARCH_ABI: arm64-v8a}
      next: bazel build --config=android_arm64 //tensorflow/lite/java:tensorflow-lite
    - when: android_arm
      cmake: {CMAKE_ANDROID_ARCH_ABI: armeabi-v7a}
      next: bazel build --config=android_arm //tensorflow/lite/java:tensorflow-lite
    - when: android_x86_64
      cmake: {CMAKE_ANDROID_ARCH_ABI: x86_64}
      next: bazel build --config=android_x86_64 //tensorflow/lite/java:tensorflow-lite
    - when: android_x86
      cmake: {CMAKE_ANDROID_ARCH_ABI: x86}
      next: bazel build --config=android_x86 //tensorflow/lite/java:tensorflow-lite
