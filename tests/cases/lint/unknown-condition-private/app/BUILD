filegroup(
    name = "srcs",
    srcs = select({
        "//config:cuda": ["a"],
        "//conditions:default": [],
    }),
)
