constraint_setting(name = "target_environment")
[constraint_value(name = name, constraint_setting = "target_environment") for name in [
    "device", "simulator", "catalyst"]]
