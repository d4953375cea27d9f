def _bundle(name, visibility, srcs):
    native.filegroup(
        name = name,
        srcs = srcs + select({"//:a": ["x"], "//:b": ["y"], "//conditions:default": []}),
        visibility = visibility,
    )

bundle = macro(implementation = _bundle, attrs = {"srcs": attr.label_list()})
