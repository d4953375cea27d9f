features:
  ignite:
    help: Apache Ignite datasets and file system
    default: true
    platforms: not (android or ios or windows or linux_s390x)
