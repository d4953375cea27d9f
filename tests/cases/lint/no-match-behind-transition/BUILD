load(":defs.bzl", "for_board")

platform(name = "board", constraint_values = ["@platforms//os:none", "@platforms//cpu:armv7"])

for_board(name = "t", image = ":image")

filegroup(name = "image", srcs = select({"@platforms//os:linux": []}), tags = ["manual"])
