retired:
  aws: {message: &moved the package tensorflow-io has it now}
  s3: {message: *moved}
  hdfs: {message: *moved}
  kafka: {message: *moved}
  ignite: {message: *moved}
  gdr: {message: &contrib it went with tensorflow/contrib in 2.0}
  mpi: {message: *contrib}
  verbs: {message: *contrib}
  jemalloc: {message: &dropped TensorFlow no longer has it}
  ngraph: {message: *dropped}
  opencl: {message: *dropped}
  opencl_sycl: {message: *dropped}
  computecpp: {message: *dropped}
  download_clang: {message: *dropped, env: TF_DOWNLOAD_CLANG}
  tensorrt: {message: this release has no config for it}
  numa: {message: it is always on for Linux}
