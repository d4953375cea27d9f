features:
  mpi:
    if: mpi and contrib
    help: MPI transport and collectives
    platforms: not windows

retired:
  mpi: {if: [not mpi, not contrib], message: it went with tensorflow/contrib in 2.0}
