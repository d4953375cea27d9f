features:
  verbs:
    if: contrib
    help: InfiniBand transport (libibverbs)

retired:
  verbs: {if: not contrib, message: it went with tensorflow/contrib in 2.0}
