settings:
  ignore_max_bazel_version:
    help: Accept a Bazel that is newer than 0.26.1
    type: presence
    env: TF_IGNORE_MAX_BAZEL_VERSION
    ask: false
  cc_opt_flags:
    help: Compiler flags for --config=opt
    type: flags
    env: CC_OPT_FLAGS
    defaults:
      - {when: windows, value: "/arch:AVX"}
      - {when: ppc64le, value: -mcpu=native}
      - {when: android or ios, value: -Wno-sign-compare}
    default: -march=native -Wno-sign-compare
    bazel: build:opt --copt=${value} --define=with_default_optimizations=true
    cmake: {TF_CC_OPT_FLAGS: "${value}"}
  system_libs:
    help: Libraries to take from the system, instead of building them
    type: list
    env: TF_SYSTEM_LIBS
    ask: false
    choices: [absl_py, astor_archive, boringssl, com_github_googleapis_googleapis,
      com_github_googlecloudplatform_google_cloud_cpp, com_google_protobuf, com_googlesource_code_re2,
      curl, cython, double_conversion, enum34_archive, flatbuffers, gast_archive, gif_archive, grpc,
      hwloc, icu, jpeg, jsoncpp_git, keras_applications_archive, lmdb, nasm, nsync,
      opt_einsum_archive, org_sqlite, pasta, pcre, png_archive, six_archive, snappy, swig,
      termcolor_archive, wrapt, zlib_archive]
    choices_from: third_party/systemlibs/syslibs_configure.bzl
    bazel: build --action_env=TF_SYSTEM_LIBS=${value}
    cmake: {TF_SYSTEM_LIBS: "${value}"}
  libdir:
    help: Where their binaries are
    builds: []
    env: LIBDIR
    keeps_empty: true
    ask: false
    bazel: build --define=LIBDIR=${value}
  includedir:
    help: Where their headers are
    builds: []
    env: INCLUDEDIR
    keeps_empty: true
    ask: false
    bazel: build --define=INCLUDEDIR=${value}
  test_filters:
    help: Tags that `bazel test` filters by
    type: list
    ask: false
    defaults:
      - {when: windows and cuda, value: "-no_windows,-no_windows_gpu,-no_gpu"}
      - {when: windows, value: "-no_windows,-gpu"}
      - {when: macos or ios, value: "-gpu,-nomac,-no_mac"}
      - {when: cuda, value: -no_gpu}
    default: -gpu
    bazel:
      - test --build_tag_filters=-benchmark-test,-no_oss,${value}
      - test --test_tag_filters=-benchmark-test,-no_oss,-oss_serial,${value}

configure:
  limits:
    - require: not bazel_path.version < 0.24.1
      message: Bazel ${bazel_path.version} is too old
      hint: install one from 0.24.1 to 0.26.1
    - require: ignore_max_bazel_version or not bazel_path.version > 0.26.1
      message: Bazel ${bazel_path.version} is too new for TensorFlow 1.15
      hint: install one from 0.24.1 to 0.26.1, or set TF_IGNORE_MAX_BAZEL_VERSION=1
    - require: not (windows and system_libs)
      severity: warning
      message: TensorFlow ignores TF_SYSTEM_LIBS on Windows
  effects:
    - bazel: test --flaky_test_attempts=3
      next: bazel build --config=opt //tensorflow/tools/pip_package:build_pip_package
    - when: not (cc_opt_flags.given or windows or ppc64le)
      bazel: build:opt --host_copt=-march=native
    - when: ppc64le
      bazel: build --action_env=OMP_NUM_THREADS=1
    - when: windows
      bazel:
        - build --copt=-w --copt=-DWIN32_LEAN_AND_MEAN --copt=-DNOGDI
        - build --host_copt=-w --host_copt=-DWIN32_LEAN_AND_MEAN --host_copt=-DNOGDI
        - build --verbose_failures --distinct_host_configuration=false
