filegroup(
    name = "srcs",
    srcs = [
        "a",
        select({
            "//config:cuda": "b",
            "//conditions:default": "c",
        }),
    ],
)
