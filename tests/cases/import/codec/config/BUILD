package(default_visibility = ["//visibility:public"])

config_setting(
    name = "windows",
    values = {"cpu": "x64_windows"},
)

config_setting(
    name = "gpu_on",
    define_values = {"using_gpu": "true"},
)

config_setting(
    name = "no_net_support",
    define_values = {"no_net_support": "true"},
)

config_setting(
    name = "threaded",
    values = {"define": "threads=true"},
)

config_setting(
    name = "secure",
    define_values = {"tls": "1"},
)

[config_setting(
    name = "log_" + level,
    define_values = {"log": level},
) for level in ("debug", "none")]
