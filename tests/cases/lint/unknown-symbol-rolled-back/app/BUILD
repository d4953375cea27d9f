load("//config:defs.bzl", "if_cuda", "if_nccl")

filegroup(
    name = "srcs",
    srcs = if_cuda(["a"]) + if_nccl(["b"]),
)
