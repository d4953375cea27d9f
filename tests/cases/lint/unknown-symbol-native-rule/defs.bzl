def script(name):
    native.sh_library(name = name)
