features:
  numa:
    if: numa
    help: NUMA-aware allocation (hwloc)
    platforms: not (android or ios or windows or macos)

retired:
  numa: {if: not numa, message: it is always on for Linux}
