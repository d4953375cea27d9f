features:
  mpi:
    help: MPI transport and collectives
    platforms: not windows
