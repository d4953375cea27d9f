settings:
  test_filters:
    help: Tags that `bazel test` filters by
    type: list
    ask: false
    defaults:
      - {if: gpus, when: windows and cuda, value: "-no_windows,-no_windows_gpu,-no_gpu"}
      - when: windows
        value: {if: excluded_tags, then: "-no_windows,-windows_excluded,-gpu", else: "-no_windows,-gpu"}
      - when: macos or ios
        value: {if: excluded_tags, then: "-gpu,-nomac,-no_mac,-mac_excluded", else: "-gpu,-nomac,-no_mac"}
      - if: gpus
        when: {if: filters_by_api, then: cuda or rocm, else: cuda}
        value: -no_gpu
    default: -gpu
    bazel:
      if: excluded_tags
      then:
        - test:v1 --build_tag_filters=-benchmark-test,-no_oss,-oss_excluded,${value}
        - test:v1 --test_tag_filters=-benchmark-test,-no_oss,-oss_excluded,-oss_serial,${value}
        - test:v2 --build_tag_filters=-benchmark-test,-no_oss,-oss_excluded,-v1only,${value}
        - test:v2 --test_tag_filters=-benchmark-test,-no_oss,-oss_excluded,-oss_serial,-v1only,${value}
      else:
        if: filters_by_api
        then:
          - test:v1 --build_tag_filters=-benchmark-test,-no_oss,${value}
          - test:v1 --test_tag_filters=-benchmark-test,-no_oss,-oss_serial,${value}
          - test:v2 --build_tag_filters=-benchmark-test,-no_oss,-v1only,${value}
          - test:v2 --test_tag_filters=-benchmark-test,-no_oss,-oss_serial,-v1only,${value}
        else:
          - test --build_tag_filters=-benchmark-test,-no_oss,${value}
          - test --test_tag_filters=-benchmark-test,-no_oss,-oss_serial,${value}

configure:
  effects:
    - bazel: test --test_size_filters=small,medium
    - if: flaky_attempts
      bazel: test --flaky_test_attempts=3
    - if: gpus
      when: {if: filters_by_api, then: (cuda or rocm) and linux, else: cuda and linux}
      bazel: test --test_env=LD_LIBRARY_PATH
