filegroup(name="srcs", srcs=select({
    "//config:cuda": ["a"],
    "//config:rocm": ["//app:a"],
    "//conditions:default": [],
}) + select({
    "//config:cuda": [],
    "//config:rocm": None,
    "//conditions:default": [],
}))
