package(default_visibility = ["//visibility:public"])

filegroup(name = "cuda")
