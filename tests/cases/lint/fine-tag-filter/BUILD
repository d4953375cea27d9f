platform(name = "win", constraint_values = ["@platforms//os:windows", "@platforms//cpu:x86_64"])

filegroup(name = "t", srcs = select({"@platforms//os:linux": []}), tags = ["linux_only"])
