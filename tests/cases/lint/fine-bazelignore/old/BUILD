filegroup(
    name = "srcs",
    srcs = select({"//gone:cuda": ["a"]}),
)
