# Generated with tfconfig 0.2.0 from tfconfig.yaml as tfconfig/features.bzl. Do not edit.

"""Macros that depend on the optional features."""

def if_zlib(if_true, if_false = []):
    """Selects if_true in a build with zlib, and otherwise if_false."""
    return select({Label("//tfconfig:zlib"): if_true, "//conditions:default": if_false})

def tfconfig_defines():
    """The C macro of each feature, for `defines` or `local_defines`.

    Returns:
      NAME=1 or NAME=0 for each that is defined: the same as TFCONFIG_DEFINES in CMake.
    """
    defines = []
    defines += if_zlib(["PACKER_HAVE_ZLIB=1"], [])
    return defines
