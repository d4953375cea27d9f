# yaml-language-server: $schema=../../docs/tfconfig.schema.json
format: 1
project: packer
bazel: {version: 5.4.1, prefix: packer_}
cmake: {prefix: PACKER_ENABLE_}
header: packer/config.h
outputs: {markdown: README.md}

probes:
  has_zlib:
    cmake: {package: ZLIB 1.2}

features:
  zlib:
    help: Checksums and compression from zlib
    default: true
    requires: has_zlib
    c_macro: {name: PACKER_HAVE_ZLIB, if_off: undefined}
    brings:
      cmake: {libraries: ZLIB::ZLIB}
      bazel: {libraries: z}  # The system's. A module would be '@zlib'.

settings:
  backend:
    help: How blocks are packed
    choices:
      store:
      runs:
      deflate: {requires: zlib}
    defaults: [{when: zlib, value: deflate}]
    default: runs
    c_macro: {name: PACKER_BACKEND_NAME, quoted: true}
  block_size:
    help: The bytes in one block
    type: number
    default: 4096
    min: 16
    max: 65536
    c_macro: PACKER_BLOCK_SIZE
