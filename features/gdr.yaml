features:
  gdr:
    help: GPUDirect RDMA transport
