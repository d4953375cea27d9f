[config_setting(name = name, constraint_values = ["@platforms//os:" + os]) for name, os in {
    "darwin": "macos", "freebsd": "freebsd", "linux": "linux", "openbsd": "openbsd",
    "windows": "windows"}.items()]
[config_setting(
    name = name + "_" + cpu,
    constraint_values = ["@platforms//os:" + os, "@platforms//cpu:" + cpu.replace("x64", "x86_64")],
) for name, os, cpus in [
    ("darwin", "macos", ["x86_64", "arm64", "arm64e"]),
    ("linux", "linux", ["x86_64", "aarch64", "ppc", "ppc64le", "s390x", "mips64", "riscv64"]),
    ("windows", "windows", ["x64", "arm64"]),
] for cpu in cpus]
config_setting(name = "windows_msvc", values = {"cpu": "x64_windows_msvc"})
config_setting(name = "host_windows_x64_constraint", values = {"host_cpu": "x64_windows"})
config_setting(name = "host_windows_arm64_constraint", values = {"host_cpu": "arm64_windows"})
alias(name = "host_windows", actual = select({
    ":host_windows_arm64_constraint": ":host_windows_arm64_constraint",
    "//conditions:default": ":host_windows_x64_constraint"}))
config_setting(name = "remote", values = {"define": "EXECUTOR=remote"})
config_setting(name = "debian_build", values = {"define": "distribution=debian"})
