settings:
  hermetic_python_version:
    help: The version of Python that Bazel downloads
    env: [HERMETIC_PYTHON_VERSION, TF_PYTHON_VERSION]
    ask: false
    bazel: build --repo_env=HERMETIC_PYTHON_VERSION=${value}
  cc_opt_flags:
    help: Compiler flags for --config=opt
    type: flags
    env: CC_OPT_FLAGS
    defaults:
      - {when: windows, value: "/arch:AVX"}
      - {when: ppc64le, value: -mcpu=native}
    default: -Wno-sign-compare
    bazel: build:opt --copt=${value} --host_copt=${value}
    cmake: {TF_CC_OPT_FLAGS: "${value}"}
  system_libs:
    help: Libraries to take from the system, instead of building them
    type: list
    env: TF_SYSTEM_LIBS
    ask: false
    choices: [absl_py, astor_archive, astunparse_archive, boringssl,
      com_github_googlecloudplatform_google_cloud_cpp, com_github_grpc_grpc, com_google_absl,
      com_google_protobuf, com_googlesource_code_re2, curl, cython, dill_archive, flatbuffers,
      functools32_archive, gast_archive, gif, hwloc, icu, jsoncpp_git, libjpeg_turbo, nasm,
      org_sqlite, pasta, png, pybind11, six_archive, snappy, tblib_archive, termcolor_archive,
      typing_extensions_archive, wrapt, zlib]
    choices_from: third_party/systemlibs/syslibs_configure.bzl
    adds: [{when: s390x, value: boringssl}]  # It has no big-endian build.
    bazel: build --action_env=TF_SYSTEM_LIBS=${value}
    cmake: {TF_SYSTEM_LIBS: "${value}"}
  protobuf_include_path:
    help: Where the system's Protobuf has its headers
    builds: []
    env: PROTOBUF_INCLUDE_PATH
    keeps_empty: true
    ask: false
    bazel: build --define=PROTOBUF_INCLUDE_PATH=${value}
  test_filters:
    help: Tags that `bazel test` filters by
    type: list
    ask: false
    defaults:
      - {when: windows, value: "-no_windows,-windows_excluded,-gpu"}
      - {when: macos or ios, value: "-gpu,-nomac,-no_mac,-mac_excluded"}
      - {when: cuda or rocm, value: -no_gpu}
    default: -gpu
    bazel:
      - test:v1 --build_tag_filters=-benchmark-test,-no_oss,-oss_excluded,${value}
      - test:v1 --test_tag_filters=-benchmark-test,-no_oss,-oss_excluded,-oss_serial,${value}
      - test:v2 --build_tag_filters=-benchmark-test,-no_oss,-oss_excluded,-v1only,${value}
      - test:v2 --test_tag_filters=-benchmark-test,-no_oss,-oss_excluded,-oss_serial,-v1only,${value}

configure:
  limits:
    - require: not (bazel_path.version < 2 or bazel_path.against_pin == older_major)
      message: Bazel ${bazel_path.version} is too old for this checkout
      hint: install the release that .bazelversion names, or Bazelisk
    - require: bazel_path.against_pin != other
      severity: warning
      message: this is Bazel ${bazel_path.version}, and .bazelversion names ${bazel_path.pinned}
      hint: Bazelisk would choose that one
    - require: not (windows and system_libs)
      severity: warning
      message: TensorFlow ignores TF_SYSTEM_LIBS on Windows
  effects:
    - next: bazel build --config=opt //tensorflow/tools/pip_package:wheel
    - when: cuda
      next: bazel build --config=opt --config=cuda_wheel //tensorflow/tools/pip_package:wheel
    - when: windows and use_clang
      next: bazel build --config=opt --config=win_clang //tensorflow/tools/pip_package:wheel
    - when: cuda or rocm
      bazel: test --test_env=LD_LIBRARY_PATH
    - when: avoid_symlinks
      bazel: startup --nowindows_enable_symlinks
