py_library(name = "t")
