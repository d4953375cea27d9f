package(default_visibility = ["//visibility:public"])

[config_setting(
    name = mode,
    values = {"compilation_mode": mode},
) for mode in [
    "dbg",
    "fastbuild",
    "opt",
]]
