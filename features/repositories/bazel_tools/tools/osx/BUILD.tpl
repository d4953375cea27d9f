[config_setting(name = cpu, values = {"cpu": cpu}) for cpu in [
    "darwin_arm64", "darwin_arm64e", "darwin_x86_64"]]
