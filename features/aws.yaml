features:
  aws:
    if: s3
    help: Amazon S3 file system and Kinesis
    default: true
    platforms: not (android or ios or windows or linux_s390x)
    formerly: s3
    bazel: {component: s3_file_system}

retired:
  aws: {if: not s3, message: the package tensorflow-io has it now}
  s3: {if: not s3, message: the package tensorflow-io has it now}
