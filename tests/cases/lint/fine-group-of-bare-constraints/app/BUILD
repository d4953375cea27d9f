filegroup(
    name = "srcs",
    srcs = select({
        "//config:arm_any": ["a"],
        "//config:ios": ["b"],
        "//conditions:default": [],
    }),
)
