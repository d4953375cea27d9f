load(":defs.bzl", "bundle")

bundle(
    name = "srcs",
    srcs = ["a"] + select({
        "//config:cuda": ["a"],
        "//conditions:default": [],
    }),
)
