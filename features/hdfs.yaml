features:
  hdfs:
    if: hdfs
    help: Hadoop file system (HDFS)
    default: true
    platforms: not (android or ios or windows or linux_s390x)
    bazel: {component: hadoop_file_system}

retired:
  hdfs: {if: not hdfs, message: the package tensorflow-io has it now}
