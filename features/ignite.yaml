features:
  ignite:
    if: contrib
    help: Apache Ignite datasets and file system
    default: true
    platforms: not (android or ios or windows or linux_s390x)

retired:
  ignite: {if: not contrib, message: the package tensorflow-io has it now}
