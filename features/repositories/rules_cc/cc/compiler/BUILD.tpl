[config_setting(name = name, flag_values = {"@bazel_tools//tools/cpp:compiler": name})
 for name in ["clang", "clang-cl", "emscripten", "gcc", "mingw-gcc", "msvc-cl"]]
