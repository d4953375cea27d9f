load(":defs.bzl", "texts")

texts(
    name = "srcs",
    stems = select({
        "//config:cuda": ["a"],
        "//conditions:default": [],
    }),
)
