features:
  hdfs:
    help: Hadoop file system (HDFS)
    default: true
    platforms: not (android or ios or windows or linux_s390x)
