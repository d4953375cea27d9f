filegroup(
    name = "srcs",
    srcs = select({
        "//config:dbg": ["a"],
        "//config:fastbuild": ["b"],
        "//config:opt": ["c"],
    }),
)
