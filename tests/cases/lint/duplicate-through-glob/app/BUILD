filegroup(
    name = "srcs",
    srcs = glob(["*.txt"]) + select({
        "//config:cuda": ["cuda.txt"],
        "//conditions:default": [],
    }),
)
