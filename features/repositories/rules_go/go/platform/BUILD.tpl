load("//go/private:names.bzl", "CPUS", "SYSTEMS")

[config_setting(name = "_".join(names), constraint_values = ["//go/toolchain:" + n for n in names])
 for names in [[os] for os in SYSTEMS] + [[cpu] for cpu in CPUS] +
              [[os, cpu] for os in SYSTEMS for cpu in CPUS]]
