constraint_setting(name = "incompatible_setting")
[constraint_value(name = name, constraint_setting = "incompatible_setting") for name in [
    "incompatible"]]
