filegroup(
    name = "t",
    target_compatible_with = ["@platforms//os:linux"] + select({
        "@platforms//cpu:x86_64": ["@platforms//os:linux"],
        "//conditions:default": [],
    }),
)
