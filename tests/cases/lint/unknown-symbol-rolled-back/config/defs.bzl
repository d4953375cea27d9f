def if_cuda(files):
    return select({"//config:cuda": files, "//conditions:default": []})
