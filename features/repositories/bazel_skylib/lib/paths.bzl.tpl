def _join(path, *parts):
    for part in parts:
        joint = "/" if path and not path.endswith("/") else ""
        path = part if part.startswith("/") else path + joint + part
    return path

def _split_extension(path):
    dot = path.rfind(".")
    return (path[:dot], path[dot:]) if dot > path.rfind("/") + 1 else (path, "")

paths = struct(
    basename = lambda path: path.split("/")[-1],
    dirname = lambda path: path[:path.rfind("/") + 1].rstrip("/") or ("/" if path[:1] == "/" else ""),
    is_absolute = lambda path: path[:1] == "/" or (len(path) > 2 and path[1] == ":"),
    join = _join,
    split_extension = _split_extension,
    replace_extension = lambda path, extension: _split_extension(path)[0] + extension,
    **{name: %{unknown} for name in ["is_normalized", "normalize", "relativize", "starts_with"]}
)
