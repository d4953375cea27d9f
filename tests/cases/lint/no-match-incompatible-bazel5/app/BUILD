filegroup(
    name = "srcs",
    srcs = select({"@platforms//os:linux": ["a"]}),
    target_compatible_with = ["@platforms//os:linux"],
)
