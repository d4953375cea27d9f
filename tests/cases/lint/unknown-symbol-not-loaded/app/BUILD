filegroup(
    name = "srcs",
    srcs = if_cuda(["a"]),
)
