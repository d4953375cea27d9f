def if_cuda(files):
    return select({"//config:cuda": files, "//conditions:default": []})

UNUSED = if_cuda(if_cuda(["a"]))

def gpu():
    return select({"//config:cuda": ["a"], "//config:rocm": ["b"]})
