"""The project's macros: one written by hand, and the generated ones."""

def if_windows(if_true, if_false = []):
    return select({
        Label("//tensorflow:windows"): if_true,
        "//conditions:default": if_false,
    })

# tfconfig: begin bzl
# Generated with tfconfig 0.2.0 from tfconfig.yaml as tensorflow/tensorflow.bzl. Do not edit.

def if_hdfs(if_true, if_false = []):
    """Selects if_true in a build with hdfs, and otherwise if_false."""
    return select({Label("//tensorflow:hdfs"): if_true, "//conditions:default": if_false})

def tfconfig_defines():
    """The C macro of each feature, for `defines` or `local_defines`.

    Returns:
      NAME=1 or NAME=0 for each that is defined: the same as TFCONFIG_DEFINES in CMake.
    """
    defines = []
    defines += if_hdfs(["TF_ENABLE_HDFS=1"], ["TF_ENABLE_HDFS=0"])
    return defines

# tfconfig: end bzl
