features:
  xla:
    help: XLA just-in-time compiler
    default: linux or macos
    env: TF_ENABLE_XLA
    bazel:
      tree_default: false  # configure.py turns it on; the tree does not.
      enable:
        options: [--action_env=TF_ENABLE_XLA=1]
