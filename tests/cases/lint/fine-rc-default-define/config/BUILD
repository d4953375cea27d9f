package(default_visibility = ["//visibility:public"])

config_setting(
    name = "cpu",
    define_values = {"backend": "cpu"},
)

config_setting(
    name = "gpu",
    define_values = {"backend": "gpu"},
)
