features:
  monolithic:
    help: Monolithic, mostly static linking
    default: windows
    bazel:
      tree_default: {if: windows_flags, then: false}  # configure.py turns it on; the tree does not.
      enable:
        define: framework_shared_object=false
        setting: monolithic_build
        options: [{if: split_protobuf, then: --define=tsl_protobuf_header_only=false}]
      disable: {define: framework_shared_object=true}
