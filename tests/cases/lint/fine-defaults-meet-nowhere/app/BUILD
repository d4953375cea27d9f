filegroup(
    name = "srcs",
    srcs = select({
        "@platforms//os:linux": [],
        "//conditions:default": ["a"],
    }) + select({
        "@platforms//os:windows": [],
        "//conditions:default": ["a"],
    }),
)
