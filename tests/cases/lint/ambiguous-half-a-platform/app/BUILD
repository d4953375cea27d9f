filegroup(
    name = "srcs",
    srcs = select({
        "//config:linux": ["a"],
        "//config:windows": ["b"],
        "//conditions:default": [],
    }),
)
