features:
  kafka:
    if: contrib
    help: Apache Kafka datasets
    default: true
    platforms: not (android or ios or windows or linux_s390x)

retired:
  kafka: {if: not contrib, message: the package tensorflow-io has it now}
