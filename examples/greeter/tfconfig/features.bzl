# Generated with tfconfig 0.2.0 from tfconfig.yaml as tfconfig/features.bzl. Do not edit.

"""Macros that depend on the optional features."""

def if_unicode(if_true, if_false = []):
    """Selects if_true in a build with unicode, and otherwise if_false."""
    return select({Label("//tfconfig:unicode"): if_true, "//conditions:default": if_false})

def if_frame(if_true, if_false = []):
    """Selects if_true in a build with frame, and otherwise if_false."""
    return select({Label("//tfconfig:frame"): if_true, "//conditions:default": if_false})

def if_shout(if_true, if_false = []):
    """Selects if_true in a build with shout, and otherwise if_false."""
    return select({Label("//tfconfig:shout"): if_true, "//conditions:default": if_false})

def if_polite(if_true, if_false = []):
    """Selects if_true in a build with polite, and otherwise if_false."""
    return select({Label("//tfconfig:polite"): if_true, "//conditions:default": if_false})

def tfconfig_defines():
    """The C macro of each feature, for `defines` or `local_defines`.

    Returns:
      NAME=1 or NAME=0 for each that is defined: the same as TFCONFIG_DEFINES in CMake.
    """
    defines = []
    defines += if_unicode(["GREETER_ENABLE_UNICODE=1"], ["GREETER_ENABLE_UNICODE=0"])
    defines += if_frame(["GREETER_ENABLE_FRAME=1"], ["GREETER_ENABLE_FRAME=0"])
    defines += if_shout(["GREETER_ENABLE_SHOUT=1"], ["GREETER_ENABLE_SHOUT=0"])
    defines += if_polite(["GREETER_ENABLE_POLITE=1"], ["GREETER_ENABLE_POLITE=0"])
    return defines
