load("@bazel_skylib//lib:selects.bzl", "selects")

package(default_visibility = ["//visibility:public"])

config_setting(
    name = "cuda",
    define_values = {"cuda": "true"},
)

selects.config_setting_group(
    name = "gpu",
    match_any = [
        ":cuda",
        ":rocm",
    ],
)
