load("@bazel_skylib//rules:common_settings.bzl", "bool_flag")

package(default_visibility = ["//visibility:public"])

bool_flag(
    name = "xla",
    build_setting_default = False,
)

config_setting(
    name = "on",
    flag_values = {":xla": "true"},
)

config_setting(
    name = "both",
    define_values = {"cuda": "true"},
    flag_values = {":xla": "True"},
)
