features:
  xla:
    help: XLA just-in-time compiler
    default: {if: xla_asked, then: linux or macos, else: true}
    env: TF_ENABLE_XLA
    bazel:
      tree_default: {if: xla_written, then: false}  # configure.py turns it on; the tree does not.
      enable:
        in_tree: {if: not xla_written, then: --define=with_xla_support=true}
        options: [{if: xla_written and xla_config, then: --action_env=TF_ENABLE_XLA=1}]
