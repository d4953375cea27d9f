# As CMake's #cmakedefine has it.
def _is_false(text):
    return text.upper() in ("", "0", "FALSE", "IGNORE", "N", "NO", "OFF") or text == "NOTFOUND" or text.endswith("-NOTFOUND")

def _macro_text(macro, state):
    if len(macro) == 4:
        return macro[2] if state.facts.get(macro[1]) else macro[3]
    value = state.words[macro[1]]
    if macro[2] == "quoted" and state.facts[macro[1]]:
        return "\"%s\"" % value.replace("\\", "\\\\").replace("\"", "\\\"")
    return value or None

def _header_impl(ctx):
    table = json.decode(ctx.attr.table)
    texts = {}
    for macro in table["macros"]:
        if texts.get(macro[0]) == None:
            texts[macro[0]] = _macro_text(macro, ctx.attr.check[_WordsInfo])
    if table["guard"]:
        lines = ["/* #undef %s */" % name if text == None else "#define %s %s" % (name, text) for name, text in texts.items()]
        lines = ["/* The build writes this file. */", "#ifndef " + table["guard"], "#define " + table["guard"]] + lines + ["#endif"]
        content = "".join([line + "\n" for line in lines])
    else:
        texts = {name: text or "" for name, text in texts.items()}
        lines = [line if type(line) == "string" else line[2 if _is_false(texts[line[0]]) else 1] for line in table["template"]]
        content = "".join([line + "\n" for line in lines]).format(**texts)
    ctx.actions.write(ctx.outputs.out, content)

_header = rule(_header_impl, attrs = {"check": attr.label(), "out": attr.output(), "table": attr.string()})

def tfconfig_header(name, check, out, guard = "", macros = [], template = []):
    """Writes the config header, with the same bytes as CMake does.

    Args:
      name: The name of the target.
      check: The target of tfconfig_features().
      out: The file.
      guard: Its include guard, if it has no template.
      macros: Each is a name, a fact, and its text while that is true and while it is false; or a
        name, a setting whose value it carries, and "bare" or "quoted".
      template: The lines of the project's template, in which {NAME} is a macro. A #cmakedefine is a
        macro, and the line while that is true and while it is false.
    """
    table = json.encode({"guard": guard, "macros": macros, "template": template})
    _header(name = name, check = check, out = out, table = table, tags = ["manual"], visibility = _PUBLIC)
