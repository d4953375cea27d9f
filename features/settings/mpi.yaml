settings:
  mpi_home: {detect: mpi, when: mpi, env: MPI_HOME}

configure:
  effects:
    - when: mpi
      links:
        third_party/mpi/mpi.h: ${mpi_home.include}/mpi.h
        third_party/mpi/libmpi.so: ${mpi_home.library}
    - when: mpi_home.kind == openmpi
      links:
        third_party/mpi/mpi_portable_platform.h: ${mpi_home.include}/mpi_portable_platform.h
      edits: [{file: third_party/mpi/mpi.bzl, from: OPENMPI = False, to: OPENMPI = True}]
    - when: mpi_home.kind == mpich
      links:
        third_party/mpi/mpio.h: ${mpi_home.include}/mpio.h
        third_party/mpi/mpicxx.h: ${mpi_home.include}/mpicxx.h
      edits: [{file: third_party/mpi/mpi.bzl, from: OPENMPI = True, to: OPENMPI = False}]
