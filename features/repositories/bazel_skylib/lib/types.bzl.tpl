def _is(name):
    return lambda value: type(value) == name

types = struct(is_set = %{unknown}, **{
    "is_" + name: _is(name)
    for name in ["bool", "depset", "dict", "function", "int", "list", "string", "tuple"]
})
