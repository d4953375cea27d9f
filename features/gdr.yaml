features:
  gdr:
    if: contrib
    help: GPUDirect RDMA transport

retired:
  gdr: {if: not contrib, message: it went with tensorflow/contrib in 2.0}
