filegroup(
    name = "srcs",
    srcs = select({
        "@platforms//os:linux": ["a"],
        "@platforms//os:windows": ["b"],
    }),
)
