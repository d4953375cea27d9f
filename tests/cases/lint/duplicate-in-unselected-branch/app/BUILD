filegroup(name="srcs", srcs=select({
    "//config:cuda": ["a", ":a"],
    "//conditions:default": [],
}))
