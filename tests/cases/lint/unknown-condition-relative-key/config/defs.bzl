def if_cuda(files):
    return select({":cuda": files, "//conditions:default": []})
