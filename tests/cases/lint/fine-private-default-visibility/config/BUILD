package(default_visibility = ["//visibility:private"])

config_setting(
    name = "cuda",
    define_values = {"cuda": "true"},
)
