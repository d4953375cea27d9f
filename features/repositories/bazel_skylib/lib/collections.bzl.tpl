collections = struct(
    uniq = lambda items: {item: None for item in items}.keys(),
    before_each = lambda first, items: [x for item in items for x in (first, item)],
    after_each = lambda last, items: [x for item in items for x in (item, last)],
)
