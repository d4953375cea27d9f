load(":a.bzl", "A")

filegroup(
    name = "srcs",
    srcs = A,
)
