def files():
    return ["a"]

filegroup(name="srcs", srcs=files())
