# Go's names, each with that of @platforms. One that has none there is a value of its own.
SYSTEMS = {
    "aix": None, "android": "android", "darwin": "osx", "dragonfly": None, "freebsd": "freebsd",
    "illumos": None, "ios": "ios", "js": None, "linux": "linux", "nacl": None, "netbsd": None,
    "openbsd": None, "osx": None, "plan9": None, "qnx": "qnx", "solaris": None, "wasip1": None,
    "windows": "windows"}
CPUS = {
    "386": "x86_32", "amd64": "x86_64", "amd64p32": None, "arm": "armv7", "arm64": "aarch64",
    "loong64": "loongarch64", "mips": None, "mips64": None, "mips64le": None, "mipsle": None,
    "ppc64": "ppc", "ppc64le": "ppc64le", "riscv64": "riscv64", "s390x": "s390x", "wasm": None}
