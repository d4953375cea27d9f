load("@gpus//config:defs.bzl", "by_gpu")

filegroup(
    name = "srcs",
    srcs = by_gpu(
        ["a"],
        ["b"],
    ),
)
