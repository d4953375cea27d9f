load("@bazel_skylib//rules:common_settings.bzl", "string_flag")

package(default_visibility = ["//visibility:public"])

string_flag(
    name = "backend",
    build_setting_default = "cpu",
    values = [
        "cpu",
        "gpu",
        "tpu",
    ],
)

[config_setting(
    name = name,
    flag_values = {":backend": name},
) for name in [
    "cpu",
    "gpu",
]]
