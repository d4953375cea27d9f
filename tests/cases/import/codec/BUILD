load("//config:defs.bzl", "if_accelerated", "if_net")

filegroup(
    name = "parts",
    srcs = if_net([":net"]) + if_accelerated([":gpu"]) + select({
        "//config:threaded": [":threads"],
        "//conditions:default": [],
    }) + select({
        "//config:secure": [":ssl"],
        "//conditions:default": [],
    }),
)

[filegroup(name = part) for part in ("net", "gpu", "threads", "ssl")]

cc_library(
    name = "codec",
    defines = if_net(["CODEC_NET=1"], ["CODEC_NET=0"]) + select({
        "//config:secure": ["HAVE_OPENSSL"],
        "//conditions:default": [],
    }),
    tags = ["manual"],
)
