package(default_visibility = ["//visibility:public"])

config_setting(
    name = "a",
    values = {"copt": "-DA"},
)

config_setting(
    name = "b",
    values = {"copt": "-DB"},
)
