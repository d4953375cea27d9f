features:
  gcp:
    help: Google Cloud Storage file system and cloud ops
    default: true
    platforms: not (android or ios or windows or linux_s390x)
