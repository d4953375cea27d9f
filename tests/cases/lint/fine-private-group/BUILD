filegroup(name = "t", srcs = select({"//config:both": [], "//conditions:default": []}))
filegroup(name = "u", srcs = select({"//config:also_a": [], "//conditions:default": []}))
