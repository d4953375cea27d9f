config_setting(name = "phone", values = {"android_cpu": "x86"})

filegroup(name = "t", srcs = select({":phone": [], "//conditions:default": []}))
