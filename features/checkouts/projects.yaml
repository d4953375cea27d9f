# The projects that have built-in catalogues. The first that is found in a workspace counts.
#
# marks      Files, of which one makes the workspace a checkout of it.
# versions   Where its release is written, in the form of a trait.
# releases   Those that have a catalogue of their own name. Any other is decided from its script.
# series     For each major version, the catalogue that fits any checkout of it, and its release
#            elsewhere.
# like       For a project without releases, the release whose traits it has by default...
# traits     ...and those in which it differs.
# fixed      Traits that no checkout changes.
# goals      What people build. A request that breaks one of these is refused. A cross build, such as
#            for Android, has `mobile_goals` instead.
- name: TensorFlow
  catalogue: tensorflow
  marks: [tensorflow/tf_version.bzl, tensorflow/core/public/version.h]
  versions:
    - {in: tensorflow/tf_version.bzl, finds: 'TF_VERSION = "(\d+\.\d+)'}
    - in: tensorflow/core/public/version.h
      finds: '#define TF_MAJOR_VERSION +(\d+)\s+#define TF_MINOR_VERSION +(\d+)'
    - {in: tensorflow/tensorflow.bzl, finds: '(?m)^VERSION = "(\d+\.\d+)'}
    - {in: tensorflow/core/public/version.h, finds: '#define TF_MAJOR_VERSION +(1)\b'}
  releases: [1, 1.15, 2.0, 2.1, 2.2, 2.3, 2.4, 2.5, 2.6, 2.7, 2.8, 2.9, 2.10, 2.11, 2.12, 2.13, 2.14,
    2.15, 2.16, 2.17, 2.18, 2.19, 2.20, 2.21]
  series: {1: 1.15, 2: 2.21}
  fixed: {gpus: 1}
  goals:
    - //tensorflow/tools/pip_package:build_pip_package
    - //tensorflow/tools/pip_package:wheel
    - //tensorflow:libtensorflow.so
  mobile_goals:
    - //tensorflow/lite/java:tensorflow-lite
    - //tensorflow/lite:framework
    - //tensorflow/core:android_tensorflow_lib
    - //tensorflow/core:portable_tensorflow_lib

- name: LiteRT
  catalogue: litert
  marks: [litert/BUILD, tflite/BUILD]
  # Other projects carry a copy of those folders.
  confirmed_by:
    in: [WORKSPACE, WORKSPACE.bazel, MODULE.bazel, .bazelrc]
    finds: '(?:workspace|module)\(\s*name = "litert"|\.litert_configure\.bazelrc'
  like: 2.21
  traits:
    bazelrc: .litert_configure.bazelrc
    clang_releases: 19,18,17
    gpus: ""
    ios_folder: tflite
    ios_benchmark: tflite/tools/benchmark/experimental/ios
    libdir: 1
    ndk_level: 26
    python_script: ""
  fixed: {intel_sycl: "", opencl_sycl: ""}
  goals: ["//ci/tools/python/wheel:litert_wheel"]
  mobile_goals: ["//litert/c:litert_runtime_c_api_so", "//tflite:framework"]
