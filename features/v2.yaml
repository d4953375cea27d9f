features:
  v2:
    if: api_1
    help: TensorFlow 2 API, instead of 1
    default: {if: api_2, then: true}
    bazel:
      enable:
        define: tf_api_version=2
        setting: api_version_2
        options: [--action_env=TF2_BEHAVIOR=1]
      disable:
        config: v1
        define: tf_api_version=1
        setting: api_version_1
        options: [--action_env=TF2_BEHAVIOR=0]

retired:
  v2: {if: not api_1, message: this release has only the TensorFlow 2 API}

rules:
  # On the platforms named here, the tree leaves gcp out without --config=nogcp.
  - if: api_1 and contrib
    require: v2 implies (gcp or android or ios or windows or linux_s390x)
    message: v2 cannot be built without gcp, as the cloud ops would match both and Bazel refuses that
