load(":defs.bzl", "checked")

config_setting(name = "fast", values = {"compilation_mode": "fastbuild"})

checked(name = "t")

filegroup(name = "checker", srcs = select({":fast": []}), tags = ["manual"])
