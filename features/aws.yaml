features:
  aws:
    help: Amazon S3 file system and Kinesis
    default: true
    platforms: not (android or ios or windows or linux_s390x)
    formerly: s3
