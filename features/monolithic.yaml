features:
  monolithic:
    help: Monolithic, mostly static linking
    default: windows
    bazel:
      tree_default: false  # configure.py turns it on for Windows; the tree does not.
      enable: {define: framework_shared_object=false, setting: monolithic_build}
      disable: {define: framework_shared_object=true}
