features:
  monolithic:
    help: One mostly static library, without libtensorflow_framework
    default: windows
    bazel:
      tree_default: false  # configure.py turns it on for Windows; the tree does not.
      enable: {define: framework_shared_object=false, setting: monolithic_build}
      disable: {define: framework_shared_object=true}
