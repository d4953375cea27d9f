filegroup(
    name = "srcs",
    srcs = glob(
        ["**/*.txt"],
        exclude = ["cuda*"],
    ) + select({
        "//config:cuda": [
            "cuda.txt",
            "//app/sub:more.txt",
        ],
        "//conditions:default": [],
    }),
)
