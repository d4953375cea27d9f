load("@bazel_skylib//lib:selects.bzl", "selects")

package(default_visibility = ["//visibility:public"])

platform(
    name = "ios_arm64",
    constraint_values = [
        "@platforms//os:ios",
        "@platforms//cpu:aarch64",
    ],
)

selects.config_setting_group(
    name = "arm_any",
    match_any = [
        "@platforms//cpu:aarch64",
        "@platforms//cpu:armv7",
    ],
)

config_setting(
    name = "ios",
    values = {"apple_platform_type": "ios"},
)
