filegroup(
    name = "kernels",
    srcs = select({"//config:cuda": ["a"]}),
    tags = ["manual"],
)

filegroup(
    name = "srcs",
    srcs = select({
        "//config:cuda": [":kernels"],
        "//conditions:default": [],
    }),
)
