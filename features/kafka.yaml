features:
  kafka:
    help: Apache Kafka datasets
    default: true
    platforms: not (android or ios or windows or linux_s390x)
