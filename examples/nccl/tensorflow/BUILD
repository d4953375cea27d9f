config_setting(
    name = "windows",
    values = {"cpu": "x64_windows"},
    visibility = ["//visibility:public"],
)

# tfconfig: begin build

# The constants true and false, for the conditions below.
config_setting(
    name = "tfconfig_stamp",
    values = {"stamp": "1"},
    visibility = ["//visibility:public"],
)

config_setting(
    name = "tfconfig_no_stamp",
    values = {"stamp": "0"},
    visibility = ["//visibility:public"],
)

alias(
    name = "tfconfig_true",
    actual = select({
        ":tfconfig_stamp": ":tfconfig_stamp",
        "//conditions:default": ":tfconfig_no_stamp",
    }),
    visibility = ["//visibility:public"],
)

alias(
    name = "tfconfig_false",
    actual = select({
        ":tfconfig_stamp": ":tfconfig_no_stamp",
        "//conditions:default": ":tfconfig_stamp",
    }),
    visibility = ["//visibility:public"],
)

# HDFS support (hdfs)
config_setting(
    name = "with_hdfs_support",
    define_values = {"with_hdfs_support": "true"},
    visibility = ["//visibility:public"],
)

config_setting(
    name = "no_hdfs_support",
    define_values = {"no_hdfs_support": "true"},
    visibility = ["//visibility:public"],
)

alias(
    name = "hdfs",
    actual = select({
        ":no_hdfs_support": ":tfconfig_false",
        ":windows": ":tfconfig_false",
        "//conditions:default": ":tfconfig_true",
    }),
    visibility = ["//visibility:public"],
)

alias(
    name = "hdfs_not_off",
    actual = select({
        ":no_hdfs_support": ":tfconfig_false",
        "//conditions:default": ":tfconfig_true",
    }),
    visibility = ["//visibility:public"],
)

alias(
    name = "hdfs_switch_ok",
    actual = select({
        ":with_hdfs_support": ":hdfs_not_off",
        "//conditions:default": ":tfconfig_true",
    }),
    visibility = ["//visibility:public"],
)

alias(
    name = "not_windows",
    actual = select({
        ":windows": ":tfconfig_false",
        "//conditions:default": ":tfconfig_true",
    }),
    visibility = ["//visibility:public"],
)

alias(
    name = "hdfs_platform_ok",
    actual = select({
        ":with_hdfs_support": ":not_windows",
        "//conditions:default": ":tfconfig_true",
    }),
    visibility = ["//visibility:public"],
)

# Fails in a configuration that the catalogue forbids. List it in the `data` of final
# targets, but not of tools: switches also reach a tool that is built for the host.
filegroup(
    name = "check",
    srcs = select(
        {":hdfs_switch_ok": []},
        no_match_error = "hdfs is switched both on and off: use --config=hdfs or --config=nohdfs, which each clear the other",
    ) + select(
        {":hdfs_platform_ok": []},
        no_match_error = "hdfs cannot be enabled: hdfs is not available on windows",
    ),
    visibility = ["//visibility:public"],
)

# tfconfig: end build
