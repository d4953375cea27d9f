include: [../android.yaml, ../ios.yaml]

settings:
  android_ndk_home:
    detect: android_ndk
    when: android_workspace or android
    env: [ANDROID_NDK_HOME, ANDROID_NDK_ROOT]
    inputs: {version: "${android_ndk_version}", prefer: "18,17"}
    bazel: build --action_env=ANDROID_NDK_HOME=${value}
  android_ndk_api_level:
    detect: android_ndk_api_level
    when: android_workspace or android
    env: ANDROID_NDK_API_LEVEL
    defaults: [{when: android_arm64 or android_x86_64, value: 21}]  # The first with 64 bits.
    default: 18
    bazel: build --action_env=ANDROID_NDK_API_LEVEL=${value}
    cmake: {}

configure:
  limits:
    - require: not (android_sdk_home and host.os == windows)
      message: TensorFlow 1.15 cannot be built for Android on Windows
      hint: leave out TF_SET_ANDROID_WORKSPACE, and any Android platform
    - require: not (android_ndk_home.major < 10 or android_ndk_home.major > 18)
      severity: warning
      message: NDK ${android_ndk_home.major} is not one that this release's Bazel supports
      hint: those are 10 to 18
  effects:
    - when: configure_ios
      bazel: build --action_env=TF_CONFIGURE_IOS=1
      links:
        tensorflow/lite/experimental/ios/BUILD: BUILD.apple
        tensorflow/lite/experimental/objc/BUILD: BUILD.apple
        tensorflow/lite/experimental/swift/BUILD: BUILD.apple
        TensorFlowLiteObjC.podspec: tensorflow/lite/experimental/objc/TensorFlowLiteObjC.podspec
        TensorFlowLiteSwift.podspec: tensorflow/lite/experimental/swift/TensorFlowLiteSwift.podspec
    - when: not configure_ios
      bazel: build --action_env=TF_CONFIGURE_IOS=0
