load(":defs.bzl", "bundle")

bundle(
    name = "srcs",
    parts = ["a"] + select({
        "//config:cuda": ["a"],
        "//conditions:default": [],
    }),
)
