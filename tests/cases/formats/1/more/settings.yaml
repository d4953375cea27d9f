format: 1
settings:
  release:
    help: The release to build for
    type: version
    env: [CAFE_RELEASE, RELEASE]
    defaults: [{when: windows, value: "11.8"}]
    default: 12.10
    bazel: build --define=release=${value}
    cmake: {CAFE_RELEASE: "${value}"}
  libraries:
    type: list
    choices: [curl, zlib]
    choices_from: lists/libraries.txt
    adds: [{when: cuda, value: zlib}]
    ask: false
    bazel: ["build --define=libraries=${value}"]
  flags: {type: flags, env: CAFE_FLAGS, keeps_empty: true, bazel: "build --copt=${value}"}
  owner: {cmake: {CAFE_OWNER: "${value}"}}
  data: {type: folder, when: tiny, contains: index, if_missing: warning, hint: it is optional}
  compiler:
    detect: gcc
    detect_when: not haiku
    inputs: {linker: true}
    bazel: build --repo_env=CC=${value} --define=compiler=${value.version}

configure:
  ask: [cuda]
  dependent: nccl
  limits:
    - when: cuda
      require: release >= 12.9 and host.os != haiku
      message: ${release} is too old
      hint: take 12.9 or later
      severity: warning
  unread: [{when: cuda, env: [CAFE_GPUS], hint: all are used}]
  effects:
    - when: libraries has curl
      bazel: build --define=pictures=1
      cmake: {CAFE_PICTURES: "ON"}
      leave_out: [docs]
      scripts: {tools/release.env: "RELEASE=${release}"}
      links: {tools/libraries: ../lists/libraries.txt}
      edits: [{file: lists/libraries.txt, from: draft, to: final}]
      delete: {tools: .tmp}
      next: make RELEASE=${release}
