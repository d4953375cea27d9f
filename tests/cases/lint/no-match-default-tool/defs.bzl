checked = rule(
    implementation = lambda ctx: [],
    attrs = {"_checker": attr.label(default = "//:checker", cfg = "exec")},
)
