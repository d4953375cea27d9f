filegroup(name = "plain")

filegroup(name = "tool", srcs = select({"@platforms//os:windows": []}), tags = ["manual"])

label_flag(name = "t", build_setting_default = ":plain")
