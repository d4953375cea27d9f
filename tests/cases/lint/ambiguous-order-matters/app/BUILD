filegroup(name="srcs", srcs=select({
    "//config:cuda": ["a", "b"],
    "//config:rocm": ["b", "a"],
    "//conditions:default": [],
}))
