filegroup(
    name = "srcs",
    srcs = select({
        "//config:cpu": ["a"],
        "//config:gpu": ["b"],
    }),
)
