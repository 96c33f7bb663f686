"""check_kernel. docs/kernels.md has the method."""
