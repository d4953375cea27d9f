load("//config:defs.bzl", "if_cuda")

filegroup(
    name = "srcs",
    srcs = if_cuda(["a"]),
)
