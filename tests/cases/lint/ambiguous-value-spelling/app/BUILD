filegroup(
    name = "srcs",
    srcs = select({
        "//config:on": ["a"],
        "//config:both": ["b"],
        "//conditions:default": [],
    }),
)
