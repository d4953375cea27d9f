config_setting(
    name = "windows",
    values = {"cpu": "x64_windows"},
    visibility = ["//visibility:public"],
)

# tfconfig: begin build
# Generated with tfconfig 0.2.0 from tfconfig.yaml as tensorflow/BUILD. Do not edit.

# buildifier: disable=load-on-top
load(":tfconfig_runtime.bzl", "tfconfig_features")

tfconfig_features(
    name = "check",
    features = [
        # HDFS support (hdfs)
        dict(
            name = "hdfs",
            default = "true",
            disable = ("nohdfs", "no_hdfs_support=true", "no_hdfs_support"),
            enable = ("hdfs", "with_hdfs_support=true", "with_hdfs_support"),
            limits = [
                ("not windows", "hdfs cannot be enabled: hdfs is not available on windows"),
            ],
        ),
    ],
    settings = {
        "windows": "//tensorflow:windows",
    },
    systems = {
        "windows": [],
    },
)

# tfconfig: end build
