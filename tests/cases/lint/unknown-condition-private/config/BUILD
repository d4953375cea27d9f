config_setting(
    name = "cuda",
    define_values = {"cuda": "true"},
    visibility = ["//visibility:private"],
)
