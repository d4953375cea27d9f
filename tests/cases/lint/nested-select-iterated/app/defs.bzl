def texts(name, stems):
    native.filegroup(name = name, srcs = [stem + ".txt" for stem in stems])
