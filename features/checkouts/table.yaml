# The built-in catalogue for a workspace that has none. The first row whose file holds its text counts.
checkouts:
  - {catalogue: tensorflow-2, file: tensorflow/tf_version.bzl, holds: 'TF_VERSION = "2.'}
  - catalogue: tensorflow-2
    file: tensorflow/core/public/version.h
    holds: "#define TF_MAJOR_VERSION 2"
    caveat: it describes 2.21, and this checkout is older; before 2.18, CUDA is set up in another way
  - {catalogue: tensorflow-1, file: tensorflow/core/public/version.h, holds: "#define TF_MAJOR_VERSION 1"}
otherwise: tensorflow-1
