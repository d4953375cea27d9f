# Old workspaces name the constraints of @platforms through these.
[alias(name = name, actual = "@platforms//%s:%s" % (kind, name)) for kind, names in {
    "os": ["android", "freebsd", "ios", "linux", "osx", "windows"],
    "cpu": ["aarch64", "arm", "ppc", "s390x", "x86_32", "x86_64"]}.items() for name in names]
