features:
  verbs:
    help: InfiniBand transport (libibverbs)
