def _nothing(_ctx):
    return []

bundle = rule(implementation = _nothing, attrs = {"parts": attr.label_list(allow_files = True), "srcs": attr.string_list()})
