filegroup(
    name = "srcs",
    srcs = select({
        "//config:gpu": ["a"],
        "//conditions:default": [],
    }),
)
