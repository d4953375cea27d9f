filegroup(
    name = "srcs",
    srcs = select({
        "//config:linux": ["a"],
        "//config:linux_x86_64": ["b"],
        "//conditions:default": [],
    }),
)
