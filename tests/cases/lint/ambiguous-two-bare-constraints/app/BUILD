filegroup(
    name = "srcs",
    srcs = select({
        "@platforms//os:linux": ["a"],
        "@platforms//cpu:aarch64": ["b"],
        "//conditions:default": [],
    }),
)
