load(":defs.bzl", "bundle")

config_setting(name = "a", define_values = {"a": "1"})

config_setting(name = "b", define_values = {"b": "1"})

bundle(name = "t", srcs = ["z"])
