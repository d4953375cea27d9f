features:
  nccl:
    help: NVIDIA NCCL
    default: true
    platforms: not windows
    requires: cuda or rocm  # Without a GPU toolkit its kernels are empty. ROCm brings RCCL.
