load(":defs.bzl", "script")

script(name = "t")
