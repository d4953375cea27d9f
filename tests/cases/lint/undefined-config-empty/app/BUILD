filegroup(
    name = "srcs",
    srcs = ["a"],
)
