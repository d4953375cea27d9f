features:
  numa:
    help: NUMA-aware allocation (hwloc)
    platforms: not (android or ios or windows or macos)
