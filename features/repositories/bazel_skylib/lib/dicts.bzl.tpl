dicts = struct(
    add = lambda *all, **more: {key: d[key] for d in all + (more,) for key in d},
    omit = lambda d, keys: {key: d[key] for key in d if key not in keys},
    pick = lambda d, keys: {key: d[key] for key in keys if key in d},
)
