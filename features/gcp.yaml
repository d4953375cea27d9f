features:
  gcp:
    help: Google Cloud Storage file system
    default: true
    platforms:
      if: windows_without_gcs
      then: not (android or ios or windows or linux_s390x)
      else: not (android or ios or linux_s390x)
    bazel: {component: gcs_file_system}

rules:
  - if: not optional_gcs
    require: gcp or android or ios or linux_s390x
    message: this release links the GCS file system whatever no_gcp_support says
