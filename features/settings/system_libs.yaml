settings:
  system_libs:
    help: Libraries to take from the system, instead of building them
    type: list
    env: TF_SYSTEM_LIBS
    ask: false
    choices: ["${tree.system_libs}"]
    adds: [{if: s390x_boringssl, when: s390x, value: boringssl}]  # It has no big-endian build.
    bazel: build --action_env=TF_SYSTEM_LIBS=${value}
    cmake: {TF_SYSTEM_LIBS: "${value}"}
  prefix:
    help: Where system libraries are installed
    builds: []
    env: PREFIX
    keeps_empty: true
    ask: false
    bazel: build --define=PREFIX=${value}
    cmake: {TF_SYSTEM_PREFIX: "${value}"}
  libdir:
    if: libdir
    help: Where their binaries are
    builds: []
    env: LIBDIR
    keeps_empty: true
    ask: false
    bazel: build --define=LIBDIR=${value}
  includedir:
    if: libdir
    help: Where their headers are
    builds: []
    env: INCLUDEDIR
    keeps_empty: true
    ask: false
    bazel: build --define=INCLUDEDIR=${value}
  protobuf_include_path:
    if: protobuf_include
    help: Where the system's Protobuf has its headers
    builds: []
    env: PROTOBUF_INCLUDE_PATH
    keeps_empty: true
    ask: false
    bazel: build --define=PROTOBUF_INCLUDE_PATH=${value}

configure:
  limits:
    - require: not (windows and system_libs)
      message: TF_SYSTEM_LIBS is set, but TensorFlow ignores it on Windows
      hint: leave it unset
