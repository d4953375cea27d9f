include: [../android.yaml, ../ios.yaml]

settings:
  android_ndk_home:
    detect: android_ndk
    when: android_workspace or android
    env: [ANDROID_NDK_HOME, ANDROID_NDK_ROOT]
    inputs: {version: "${android_ndk_version}", prefer: "25,21,20,19"}
    bazel: build --action_env=ANDROID_NDK_HOME=${value} --action_env=ANDROID_NDK_VERSION=${value.major}
  android_ndk_api_level:
    detect: android_ndk_api_level
    when: android_workspace or android
    env: ANDROID_NDK_API_LEVEL
    default: 21
    bazel: build --action_env=ANDROID_NDK_API_LEVEL=${value}
    cmake: {}

configure:
  limits:
    - when: android_ndk_home
      require: android_ndk_home.major >= 19 and android_ndk_home.major <= 21 or android_ndk_home.major == 25
      severity: warning
      message: NDK ${android_ndk_home.major} is not one that this release supports
      hint: those are 19, 20, 21 and 25
  effects:
    - when: configure_ios
      links:
        tensorflow/lite/ios/BUILD: BUILD.apple
        tensorflow/lite/objc/BUILD: BUILD.apple
        tensorflow/lite/swift/BUILD: BUILD.apple
        tensorflow/lite/tools/benchmark/experimental/ios/BUILD: BUILD.apple
        TensorFlowLiteObjC.podspec: tensorflow/lite/objc/TensorFlowLiteObjC.podspec
        TensorFlowLiteSwift.podspec: tensorflow/lite/swift/TensorFlowLiteSwift.podspec
