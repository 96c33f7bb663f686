#pragma once

// Marks a function that both the CPU's and the GPU's kernels call.
#ifdef __CUDACC__
#define OPTRUTH_PORTABLE __host__ __device__
#else
#define OPTRUTH_PORTABLE
#endif
