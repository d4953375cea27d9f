load("@bazel_skylib//lib:selects.bzl", "selects")

config_setting(name = "a", define_values = {"a": "1"})
config_setting(name = "b", define_values = {"b": "1"})
selects.config_setting_group(name = "both", match_all = [":a", ":b"], visibility = ["//visibility:private"])
alias(name = "also_a", actual = ":a", visibility = ["//visibility:private"])
