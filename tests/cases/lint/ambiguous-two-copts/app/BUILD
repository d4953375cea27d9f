filegroup(
    name = "srcs",
    srcs = select({
        "//config:a": ["a"],
        "//config:b": ["b"],
        "//conditions:default": [],
    }),
)
