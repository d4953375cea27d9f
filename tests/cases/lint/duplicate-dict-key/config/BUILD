package(default_visibility = ["//visibility:public"])
config_setting(name="cuda", define_values={"cuda": "true"})
config_setting(name="rocm", define_values={"rocm": "true"})
