platform(name = "win", constraint_values = ["@platforms//os:windows", "@platforms//cpu:x86_64"])

filegroup(name = "tool", srcs = select({"@platforms//os:windows": []}), tags = ["manual"])

genrule(
    name = "t",
    outs = ["o"],
    cmd = "",
    target_compatible_with = ["@platforms//os:windows"],
    tools = [":tool"],
)
