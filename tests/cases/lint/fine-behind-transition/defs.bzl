def _to_board(_settings, _attr):
    return {"//command_line_option:platforms": "//:board"}

for_board = rule(
    implementation = lambda ctx: [],
    attrs = {"image": attr.label(cfg = transition(
        implementation = _to_board,
        inputs = [],
        outputs = ["//command_line_option:platforms"],
    ))},
)
