# yaml-language-server: $schema=../../docs/tfconfig.schema.json
format: 1
project: tensorflow
cmake: {prefix: TF_ENABLE_}
platforms:
  windows: {bazel: //tensorflow:windows}
outputs:
  bazelrc: tools/bazel.rc
  build: tensorflow/BUILD
  bzl: tensorflow/tensorflow.bzl
  cmake: tensorflow/features.cmake
  help: configure.py

features:
  hdfs:
    help: HDFS support
    default: true
    platforms: not windows
