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
