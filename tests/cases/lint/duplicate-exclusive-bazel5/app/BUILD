filegroup(
    name = "srcs",
    srcs = select({
        "//config:cuda": ["gpu.txt"],
        "//conditions:default": [],
    }) + select({
        "//config:rocm": ["gpu.txt"],
        "//conditions:default": [],
    }),
)
