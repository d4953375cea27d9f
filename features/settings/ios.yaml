settings:
  configure_ios:
    help: Set the workspace up for iOS builds
    type: bool
    env: TF_CONFIGURE_IOS
    defaults: [{when: ios and host.os == macos, value: true}]
    ask: host.os == macos

configure:
  limits:
    - require: configure_ios implies host.os == macos
      message: TF_CONFIGURE_IOS is on, but iOS builds need macOS, and this is ${host.os}
      hint: write TF_CONFIGURE_IOS=0
  effects:
    - when: configure_ios
      links:
        ${tree.ios_folder}/ios/BUILD: BUILD.apple
        ${tree.ios_folder}/objc/BUILD: BUILD.apple
        ${tree.ios_folder}/swift/BUILD: BUILD.apple
        TensorFlowLiteObjC.podspec: ${tree.ios_folder}/objc/TensorFlowLiteObjC.podspec
        TensorFlowLiteSwift.podspec: ${tree.ios_folder}/swift/TensorFlowLiteSwift.podspec
    - if: ios_benchmark
      when: configure_ios
      links:
        ${tree.ios_benchmark}/BUILD: BUILD.apple
    - if: ios_variable
      when: configure_ios
      bazel: build --action_env=TF_CONFIGURE_IOS=1
    - if: ios_variable
      when: not configure_ios
      bazel: build --action_env=TF_CONFIGURE_IOS=0
