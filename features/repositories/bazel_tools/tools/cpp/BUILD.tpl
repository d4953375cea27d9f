[alias(name = name, actual = "@rules_cc//cc/private/toolchain:" + name) for name in [
    "cc_compiler", "clang", "clang-cl", "gcc", "mingw", "msvc", "msys"]]
