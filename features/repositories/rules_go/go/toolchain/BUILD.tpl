load("//go/private:names.bzl", "CPUS", "SYSTEMS")

[alias(name = name, actual = "@platforms//%s:%s" % (kind, common)) if common else
 constraint_value(name = name, constraint_setting = "@platforms//%s:%s" % (kind, kind))
 for kind, names in [("os", SYSTEMS), ("cpu", CPUS)] for name, common in names.items()]
constraint_setting(name = "cgo_constraint")
[constraint_value(name = name, constraint_setting = "cgo_constraint") for name in [
    "cgo_off", "cgo_on"]]
[platform(name = os + "_" + cpu + ending, constraint_values = [os, cpu, cgo])
 for os in SYSTEMS for cpu in CPUS for ending, cgo in [("", "cgo_off"), ("_cgo", "cgo_on")]]
