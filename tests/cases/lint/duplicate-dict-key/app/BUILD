filegroup(name="srcs", srcs=select({
    "//config:cuda": ["a"],
    "//config:cuda": ["b"],
    "//conditions:default": [],
}))
