constraint_setting(name = "os")
[constraint_value(name = name, constraint_setting = "os") for name in [
    "aix", "android", "chromiumos", "emscripten", "freebsd", "fuchsia", "haiku", "ios", "linux",
    "netbsd", "nixos", "none", "openbsd", "osx", "qnx", "tvos", "uefi", "visionos", "vxworks",
    "wasi", "watchos", "windows"]]
alias(name = "macos", actual = "osx")
