constraint_setting(name = "cc_compiler")
[constraint_value(name = name, constraint_setting = "cc_compiler") for name in [
    "clang", "clang-cl", "gcc", "mingw", "msvc", "msys"]]
