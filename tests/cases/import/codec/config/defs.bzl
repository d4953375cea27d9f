def if_net(if_true, if_false = []):
    return select({
        "//config:no_net_support": if_false,
        "//config:windows": if_false,
        "//conditions:default": if_true,
    })

def if_accelerated(if_true, if_false = []):
    return select({
        "//config:gpu_on": if_true,
        "//conditions:default": if_false,
    })
